// A pass that a pull request has left behind counts again the moment that its head, base or state comes back.
import { unique } from '../core/text/words.ts';
import { type ContextNode, readChecksOn } from '../sources/github/check-query.ts';
import { BASE_EVENTS } from '../sources/github/pull-query.ts';
import type { PullState } from '../sources/github/pull-state.ts';
import { readPossibleHeads } from '../sources/github/pushes.ts';
import { shownResults } from '../sources/github/shown-results.ts';
import type { Bot, JudgedPull } from './evaluation.ts';
import type { Destination, Result } from './publishers.ts';

type Reason = { kept?: string[]; why: string };

const MOST_FORMER_HEADS = 50;

/** A result that is no verdict, in place of one that no longer holds. */
export function withdrawal(headline: string): Result {
  return { state: 'pending', headline, markdown: headline, annotations: [], isLast: true };
}

/** Ends what was published on a commit for this pull request and still passes or runs, under any name but `kept`. */
export async function withdrawStrays(
  bot: Bot,
  { url: link, viewer }: PullState,
  { sha, contexts }: { sha: string; contexts: ContextNode[] },
  { kept = [], why }: Reason,
): Promise<boolean> {
  const strays = shownResults(contexts, bot.gates).filter(
    (shown) => shown.link === link && (shown.state === 'success' || shown.isOpenRun) && !kept.includes(shown.name),
  );
  for (const { name, state } of strays) {
    const destination: Destination = { name, sha, link, shown: { contexts, viewer } };
    const github = state === 'success' ? bot.github.urgently() : bot.github;
    await bot.publish(github, destination, withdrawal(`Withdrawn: ${why}.`));
  }
  return strays.length > 0;
}

/** Gives those of the commits on which something was withdrawn. */
async function withdrawFromHeads(bot: Bot, state: PullState, heads: string[], reason: Reason): Promise<string[]> {
  if (heads.length === 0) return [];
  const shown = await readChecksOn(bot.github, heads);
  const written = await Promise.all(
    heads.map((sha, index) => withdrawStrays(bot, state, { sha, contexts: shown[index]?.contexts ?? [] }, reason)),
  );
  return heads.filter((_, index) => written[index]);
}

/** Where the record of pushes cannot be trusted, any of its commits may have been its head. */
function formerHeads({ state, snapshot: { pull } }: JudgedPull): string[] {
  const heads = pull.pushes.length > 0 ? pull.pushes.map(({ after }) => after) : pull.commitIds;
  const inUse = new Set([pull.head, ...state.neighbours.map(({ headRefOid }) => headRefOid)]);
  return unique(heads.filter((head) => !inUse.has(head))).slice(-MOST_FORMER_HEADS);
}

/** While the pull request passes on the base that it always had, so may its former heads, and nothing is read. */
export async function withdrawFromFormerHeads(bot: Bot, judged: JudgedPull, result: Result): Promise<void> {
  const { state, naming } = judged;
  const passes = result.state === 'success';
  const changedBase = state.timelineItems.some(({ __typename: type }) => BASE_EVENTS.some((each) => each === type));
  const heads = passes && !changedBase ? [] : formerHeads(judged);
  const reason = { kept: passes ? [naming.name] : [], why: 'the pull request has moved on from this commit' };
  await withdrawFromHeads(bot, state, heads, reason);
}

/** Gives the commits on which something was withdrawn. Of a merged pull request, nothing is. */
export async function withdrawFromClosed(
  bot: Bot,
  state: PullState,
  why: string = 'the pull request was closed',
): Promise<string[]> {
  if (state.state === 'MERGED') return [];
  const { headRefOid: sha, contexts } = state;
  const reason = { why };
  const onHead = (await withdrawStrays(bot, state, { sha, contexts }, reason)) ? [sha] : [];
  const former = (await readPossibleHeads(bot.github, state)).filter((head) => head !== sha);
  const latest = unique(former.toReversed()).slice(0, MOST_FORMER_HEADS);
  return [...onHead, ...(await withdrawFromHeads(bot, state, latest, reason))];
}
