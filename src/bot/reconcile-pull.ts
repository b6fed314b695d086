import { commandsIn } from '../acts/commands.ts';
import { isOwnContext } from '../github/checks.ts';
import { InconsistentReply } from '../github/errors.ts';
import { type PullState, readPullState } from '../github/pull-state.ts';
import { RESULT_NAMES, toSeconds } from '../model/pull.ts';
import { removeDuplicates, writeReport } from './comments.ts';
import { answerCommands, tidyLabels } from './conversation.ts';
import {
  type Bot,
  type Evaluation,
  evaluate,
  failureResult,
  publishOrPlain,
  resultOf,
  worstResult,
} from './evaluation.ts';
import { attempt, nothingToPublish, type Outcome } from './outcome.ts';
import type { Result } from './publishers.ts';
import type { Target } from './targets.ts';

type PullTarget = Extract<Target, { kind: 'pull' }>;

const MOST_ROUNDS = 5;
const RECORDS_CATCH_UP_SECONDS = 30;
const RECORDS_GIVEN_UP_SECONDS = 600;

/** Equal for two readings that give the same verdict. The bot's own comments, reactions and results are left out. */
function fingerprint(state: PullState, bot: Bot): string {
  const commands = state.comments
    .filter(({ body }) => commandsIn(body).length > 0)
    .map(({ reactionGroups: _, ...comment }) => comment);
  return JSON.stringify({
    ...state,
    neighbours: [],
    comments: commands,
    contexts: state.contexts.filter((each) => !isOwnContext(each, bot.ownJob)),
  });
}

function recheckSeconds(evaluation: Evaluation): number | undefined {
  if (evaluation.kind !== 'judged') return undefined;
  const now = toSeconds(evaluation.snapshot.now);
  const unplaced = evaluation.authority?.acts.some(
    ({ refusal, event }) => refusal?.code === 'head_unknown' && now - event.at < RECORDS_GIVEN_UP_SECONDS,
  );
  const { recheck_at: due } = evaluation.verdict;
  return unplaced ? RECORDS_CATCH_UP_SECONDS : due ? Math.max(1, toSeconds(due) - now) : undefined;
}

/** With no reading at all, the head comes from REST, whose rate limit is separate, or else from the event. */
async function headWithoutState({ github }: Bot, { number, head }: PullTarget): Promise<string | undefined> {
  const live = await github.get<{ head: { sha: string } }>(`~/pulls/${number}`).catch(() => null);
  return live?.data.head?.sha ?? head;
}

async function evaluateAndWrite(bot: Bot, target: PullTarget): Promise<Outcome & { sha?: string; read: PullState[] }> {
  const { github, gates } = bot;
  const errors: unknown[] = [];
  const first = await evaluate(bot, target.number);
  if (first.kind === 'closed') {
    const followUps = first.state.siblings.map((number): Target => ({ kind: 'pull', number }));
    return { ...nothingToPublish(followUps), evaluation: first, read: [] };
  }
  const evaluation = first.kind === 'judged' ? await tidyLabels(bot, first, errors) : first;
  const { state } = evaluation;
  const own = resultOf(evaluation, bot.sealer);
  const results = new Map<number, Result>([[target.number, own]]);
  const read = state ? [state] : [];
  if (evaluation.kind === 'failed') errors.push(evaluation.error);
  for (const number of state?.siblings ?? []) {
    const sibling = await evaluate(bot, number);
    if (sibling.kind !== 'closed') results.set(number, resultOf(sibling, bot.sealer));
    if (sibling.kind === 'failed') errors.push(sibling.error);
    if (sibling.state) read.push(sibling.state);
  }
  const result = worstResult(results) ?? own;
  const sha = state?.headRefOid ?? (await headWithoutState(bot, target));
  const shown = state && { contexts: state.contexts, viewer: state.viewer };
  const [published] = await Promise.all([
    sha !== undefined &&
      attempt(errors, () => publishOrPlain(bot, { name: RESULT_NAMES[gates], sha, link: state?.url, shown }, result)),
    state && bot.comment && attempt(errors, () => writeReport(github, state, gates, own.markdown)),
    state && attempt(errors, () => removeDuplicates(github, state)),
    evaluation.kind === 'judged' && attempt(errors, () => answerCommands(bot, evaluation, errors)),
  ]);
  const followUps: Target[] = state?.isInMergeQueue ? [{ kind: 'queue', branch: state.baseRefName }] : [];
  return { evaluation, result, published, errors, followUps, recheckSeconds: recheckSeconds(evaluation), sha, read };
}

async function hasMoved(bot: Bot, before: PullState): Promise<boolean> {
  const now = await readPullState(bot.github, before.number);
  const reports = ({ comments }: PullState): number => comments.filter((comment) => comment.viewerDidAuthor).length;
  // A run beside this one may have posted the same comment; reading again finds and removes the double.
  if (reports(now) > reports(before) + 1) await removeDuplicates(bot.github, now).catch(() => {});
  return fingerprint(now, bot) !== fingerprint(before, bot);
}

/**
 * Brings a pull request's labels, result and report in line with its live state. Where runs can overlap, it reads
 * again after writing, so that the run which writes last always wrote what is true.
 */
export async function reconcilePull(bot: Bot, target: PullTarget): Promise<Outcome> {
  for (let round = 1; ; round += 1) {
    const { sha, read, ...outcome } = await evaluateAndWrite(bot, target);
    if (!outcome.published || !sha || !(bot.overlapping || read.length > 1)) return outcome;
    try {
      if (!(await Promise.all(read.map((state) => hasMoved(bot, state)))).includes(true)) return outcome;
      if (round === MOST_ROUNDS) throw new InconsistentReply('the pull request kept changing while it was judged');
    } catch (error) {
      const errors = [...outcome.errors, error];
      if (outcome.result?.state !== 'success') return { ...outcome, errors };
      // A pass that cannot be confirmed may have overwritten a newer block.
      const policy = outcome.evaluation?.kind === 'judged' ? outcome.evaluation.snapshot.policy : undefined;
      const result = failureResult(error, policy);
      const published = await attempt(errors, () =>
        bot.publish(bot.github, { name: RESULT_NAMES[bot.gates], sha }, result),
      );
      return { ...outcome, evaluation: { kind: 'failed', error, policy }, result, published, errors };
    }
  }
}
