// Where the App skips a repository, it publishes nothing, and ends whatever it has published before.
import { botLogin, sameLogin } from '../core/model/login.ts';
import type { ContextNode } from '../sources/github/check-query.ts';
import { reportMarker } from '../sources/github/markers.ts';
import { queueBranches } from '../sources/github/merge-queue.ts';
import { type PullState, readHead } from '../sources/github/pull-state.ts';
import { shownResults } from '../sources/github/shown-results.ts';
import { ownComment, writeReport } from './comments.ts';
import type { Bot } from './evaluation.ts';
import { attempt, nothingToPublish, type ReconcileResult } from './outcome.ts';
import type { Destination } from './publishers.ts';
import { withdrawal, withdrawFromClosed } from './stray-results.ts';

type Shown = NonNullable<Destination['shown']>;

const SKIPPED = 'Not judged: this repository has no policy of its own.';

function ownRunsIn({ contexts, viewer }: Shown): ContextNode[] {
  return contexts.filter(
    (node) => node.__typename === 'CheckRun' && sameLogin(botLogin(node.checkSuite.app?.slug ?? ''), viewer),
  );
}

/** As cancelled, since a neutral or skipped run would satisfy a rule that requires it. */
async function endResults(bot: Bot, sha: string, shown: Shown, onlyFor?: string): Promise<void> {
  for (const { name, link } of shownResults(ownRunsIn(shown), bot.gates)) {
    if (link === (onlyFor ?? link))
      await bot.publish(bot.github.urgently(), { name, sha, link: link || undefined, shown }, withdrawal(SKIPPED));
  }
}

export async function skipPull(bot: Bot, state: PullState): Promise<ReconcileResult> {
  const { github, gates } = bot;
  const errors: unknown[] = [];
  const hasReport = ownComment(state, reportMarker(gates)) !== undefined;
  const ended = await attempt(errors, async () => {
    // Another pull request on the same head may go into a branch that has a policy.
    await endResults(bot, state.headRefOid, state, state.siblings.length > 0 ? state.url : undefined);
    if (hasReport) await withdrawFromClosed(bot, { ...state, contexts: [] }, 'the repository has no policy of its own');
  });
  if (hasReport) await attempt(errors, () => writeReport(github, state, gates, SKIPPED));
  const branch = state.stack?.baseRefName ?? state.baseRefName;
  return { ...nothingToPublish(state.isInMergeQueue ? [{ kind: 'queue', branch }] : [], errors), passMayStand: !ended };
}

export async function skipQueue(bot: Bot, branch: string): Promise<void> {
  const { github } = bot;
  const query =
    'query($owner: String!, $name: String!) { viewer { login } repository(owner: $owner, name: $name) { id } }';
  const [groups, { data }] = await Promise.all([
    queueBranches(github, branch),
    github.graphql<{ viewer: { login: string } }>(query, {}),
  ]);
  for (const { sha } of groups)
    await endResults(bot, sha, { contexts: (await readHead(github, sha)).contexts, viewer: data.viewer.login });
}
