import { removeDuplicates, writeReport } from './comments.ts';
import { answerCommands, tidyLabels } from './conversation.ts';
import { type Bot, type Evaluation, evaluate, publishOrPlain, withdrawsPass } from './evaluation.ts';
import { followUpsOfClosed, followUpsOfOpen, recheckSeconds } from './follow-ups.ts';
import { headResults, type Publication } from './head-results.ts';
import { changeLabel, type LabelChange } from './labels.ts';
import { attempt, nothingToPublish, type ReconcileResult } from './outcome.ts';
import { withReportData } from './report-data.ts';
import { requestReviews } from './review-requests.ts';
import { type Reading, type Round, untilSettled } from './settle.ts';
import { skipPull } from './skipped.ts';
import { withdrawFromClosed, withdrawFromFormerHeads, withdrawStrays } from './stray-results.ts';
import type { PullTarget } from './targets.ts';

/** Reopened, or opened anew by a token that starts no run, it would otherwise merge on its old pass. */
async function afterClosing(bot: Bot, evaluation: Extract<Evaluation, { kind: 'closed' }>): Promise<Round> {
  const { state } = evaluation;
  const errors: unknown[] = [];
  const withdrawn = (await withdrawFromClosed(bot, state).catch((error: unknown) => void errors.push(error))) ?? [];
  const read = withdrawn.length > 0 && bot.overlapping ? [{ state, labelled: [] }] : [];
  const outcome = nothingToPublish(followUpsOfClosed(state, withdrawn), errors);
  return { ...outcome, evaluation, passMayStand: errors.length > 0, read, passed: [] };
}

async function changeLabels({ github }: Bot, number: number, changes: LabelChange[]): Promise<void> {
  for (const change of changes) await changeLabel(github, number, change);
}

async function evaluateAndWrite(bot: Bot, target: PullTarget, labelsFirst: boolean = false): Promise<Round> {
  const { github, gates } = bot;
  const errors: unknown[] = [];
  const first = await evaluate(bot, target.number);
  if (first.kind === 'closed') return afterClosing(bot, first);
  if (first.kind === 'skipped') return { ...(await skipPull(bot, first.state)), read: [], passed: [] };
  const tidied = first.kind === 'judged' ? await tidyLabels(bot, first, errors, !labelsFirst) : null;
  const evaluation = tidied?.judged ?? first;
  const { state } = evaluation;
  const looked = new Map<number, Evaluation>([[target.number, evaluation]]);
  const look = async (number: number): Promise<Evaluation> => {
    const other = looked.get(number) ?? (await evaluate(bot, number));
    looked.set(number, other);
    return other;
  };
  const { own, publications, dependants } = await headResults(bot, target, evaluation, { look, errors });
  errors.unshift(...[...looked.values()].flatMap((each) => (each.kind === 'failed' ? [each.error] : [])));
  const [main] = publications;

  const report =
    evaluation.kind === 'judged'
      ? withReportData(own.markdown, evaluation.verdict, evaluation.snapshot.policy.banned_words)
      : own.markdown;

  const strayErrors: unknown[] = [];
  const kept = publications.map(({ destination }) => destination.name);
  const head = state && { sha: state.headRefOid, contexts: state.contexts };
  const [written, isLabelled] = await Promise.all([
    Promise.all(publications.map((each) => attempt(errors, () => publishOrPlain(bot, each.destination, each.result)))),
    attempt([], () => changeLabels(bot, target.number, tidied?.deferred ?? [])),
    head &&
      attempt(strayErrors, () => withdrawStrays(bot, state, head, { kept, why: 'the pull request has another base' })),
    evaluation.kind === 'judged' && attempt(strayErrors, () => withdrawFromFormerHeads(bot, evaluation, own)),
    state && bot.comment && attempt(errors, () => writeReport(github, state, gates, report)),
    state && attempt(errors, () => removeDuplicates(github, state)),
    evaluation.kind === 'judged' && attempt(errors, () => answerCommands(bot, evaluation, errors)),
    evaluation.kind === 'judged' && attempt(errors, () => requestReviews(bot, evaluation)),
  ]);
  const followUps = state
    ? await followUpsOfOpen(bot, state, [...looked.values()], main)
    : ((await dependants?.(strayErrors)) ?? []);
  // The result counted on the labels, so all is read and written again, this time in order.
  if (!isLabelled) {
    const again = await evaluateAndWrite(bot, target, true);
    return { ...again, followUps: [...followUps, ...again.followUps] };
  }
  const read = [...looked.values()].flatMap((each): Reading[] =>
    each.state ? [{ state: each.state, labelled: each === evaluation ? (tidied?.changes ?? []) : [] }] : [],
  );
  const isOwed = ({ destination, result }: Publication, index: number): boolean =>
    !written[index] && withdrawsPass(bot, destination, result);
  const published = main !== undefined && !written.includes(false);
  return {
    evaluation,
    result: main?.result ?? own,
    published,
    errors: [...errors, ...strayErrors],
    followUps,
    recheckSeconds: recheckSeconds(evaluation),
    passMayStand: !main || publications.some(isOwed) || strayErrors.length > 0,
    read: written.includes(true) && (bot.overlapping || read.length > 1) ? read : [],
    passed: publications.flatMap(({ destination, result }) => (result.state === 'success' ? destination : [])),
  };
}

/** Brings a pull request's labels, result and report in line with its live state. */
export function reconcilePull(bot: Bot, target: PullTarget): Promise<ReconcileResult> {
  return untilSettled(bot, () => evaluateAndWrite(bot, target));
}
