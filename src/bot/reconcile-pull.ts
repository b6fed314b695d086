import { RESULT_NAMES, toSeconds } from '../core/model/pull.ts';
import { removeDuplicates, writeReport } from './comments.ts';
import { answerCommands, tidyLabels } from './conversation.ts';
import { type Bot, type Evaluation, evaluate, publishOrPlain, resultOf, worstResult } from './evaluation.ts';
import { changeLabel } from './labels.ts';
import { attempt, nothingToPublish, type ReconcileResult } from './outcome.ts';
import type { Result } from './publishers.ts';
import { type Reading, type Round, untilSettled } from './settle.ts';
import type { Target } from './targets.ts';

type PullTarget = Extract<Target, { kind: 'pull' }>;

const RECORDS_CATCH_UP_SECONDS = 30;
const RECORDS_GIVEN_UP_SECONDS = 600;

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

async function evaluateAndWrite(bot: Bot, target: PullTarget, labelsFirst: boolean = false): Promise<Round> {
  const { github, gates } = bot;
  const errors: unknown[] = [];
  const first = await evaluate(bot, target.number);
  if (first.kind === 'closed') {
    const followUps = first.state.siblings.map((number): Target => ({ kind: 'pull', number }));
    return { ...nothingToPublish(followUps), evaluation: first, read: [], passed: [] };
  }
  // A token that has posted a comment here can set a label too, so no pass is shown only to be taken back.
  const mayDefer = !labelsFirst && first.state?.comments.some(({ viewerDidAuthor }) => viewerDidAuthor) === true;
  const tidied = first.kind === 'judged' ? await tidyLabels(bot, first, errors, mayDefer) : null;
  const evaluation = tidied?.judged ?? first;
  const { state } = evaluation;
  const own = resultOf(evaluation, bot.sealer);
  const results = new Map<number, Result>([[target.number, own]]);
  const read: Reading[] = state ? [{ state, labelled: tidied?.changes ?? [] }] : [];
  if (evaluation.kind === 'failed') errors.push(evaluation.error);
  for (const number of state?.siblings ?? []) {
    const sibling = await evaluate(bot, number);
    if (sibling.kind !== 'closed') results.set(number, resultOf(sibling, bot.sealer));
    if (sibling.kind === 'failed') errors.push(sibling.error);
    if (sibling.state) read.push({ state: sibling.state, labelled: [] });
  }
  const result = worstResult(results) ?? own;
  const sha = state?.headRefOid ?? (await headWithoutState(bot, target));
  const shown = state && { contexts: state.contexts, viewer: state.viewer };
  const [published, isLabelled] = await Promise.all([
    sha !== undefined &&
      attempt(errors, () => publishOrPlain(bot, { name: RESULT_NAMES[gates], sha, link: state?.url, shown }, result)),
    attempt([], () => Promise.all(tidied?.deferred.map((change) => changeLabel(github, target.number, change)) ?? [])),
    state && bot.comment && attempt(errors, () => writeReport(github, state, gates, own.markdown)),
    state && attempt(errors, () => removeDuplicates(github, state)),
    evaluation.kind === 'judged' && attempt(errors, () => answerCommands(bot, evaluation, errors)),
  ]);
  // The result counted on the label, so all is read and written again, this time in order.
  if (!isLabelled) return evaluateAndWrite(bot, target, true);
  const followUps: Target[] = state?.isInMergeQueue ? [{ kind: 'queue', branch: state.baseRefName }] : [];
  const outcome = { evaluation, result, published, errors, followUps, recheckSeconds: recheckSeconds(evaluation) };
  const mayOverwrite = published && (bot.overlapping || read.length > 1);
  return { ...outcome, read: mayOverwrite ? read : [], passed: sha && result.state === 'success' ? [sha] : [] };
}

/** Brings a pull request's labels, result and report in line with its live state. */
export function reconcilePull(bot: Bot, target: PullTarget): Promise<ReconcileResult> {
  return untilSettled(bot, () => evaluateAndWrite(bot, target));
}
