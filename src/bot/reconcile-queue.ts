import type { Policy } from '../core/model/policy.ts';
import { WarrantError } from '../core/model/problem.ts';
import { InconsistentReply } from '../sources/github/errors.ts';
import { type Group, queueBranches, readGroups } from '../sources/github/merge-queue.ts';
import { readHead } from '../sources/github/pull-state.ts';
import { rereading } from '../sources/github/reread.ts';
import { shownResults } from '../sources/github/shown-results.ts';
import { policyOf, readBranch } from '../sources/github/tips.ts';
import { treated, treatmentOf } from '../sources/github/without-policy.ts';
import {
  type Bot,
  type Evaluation,
  evaluate,
  failureResult,
  publishOrPlain,
  resultOf,
  withdrawsPass,
  worstResult,
} from './evaluation.ts';
import { attempt, nothingToPublish, type ReconcileResult } from './outcome.ts';
import type { Destination, Result } from './publishers.ts';
import { namesForError, namingOn } from './result-name.ts';
import { type Reading, type Round, untilSettled } from './settle.ts';
import { skipQueue } from './skipped.ts';
import type { Target } from './targets.ts';

type QueueTarget = Extract<Target, { kind: 'queue' }>;

/** None for a group that was judged and has left the queue: a late event must not fail a merged commit. */
async function groupsOf({ github, gates }: Bot, { branch, sha }: QueueTarget): Promise<Group[]> {
  const groups = await readGroups(github, branch, sha);
  if (!sha || groups.length > 0) return groups;
  const { contexts } = await readHead(github, sha);
  if (shownResults(contexts, gates).length > 0) return [];
  throw new InconsistentReply('the commit is not in the merge queue');
}

/** Under `advise` not even a failure blocks, so a failure that comes before the policy is known asks for it. */
async function policyOfBranch({ github, cache, withoutPolicy }: Bot, branch: string): Promise<Policy | undefined> {
  try {
    const { tip, defaultBranch } = await readBranch(github, branch);
    if (!tip) return undefined;
    const treatment = await treatmentOf(github, { branch, tip, defaultBranch }, withoutPolicy);
    const parsed = treated(await policyOf(github, tip, cache), treatment);
    return parsed.ok ? parsed.value : undefined;
  } catch {
    return undefined;
  }
}

async function isSkipped({ github, withoutPolicy }: Bot, branch: string): Promise<boolean> {
  if (withoutPolicy !== 'skip') return false;
  const { tip, defaultBranch } = await readBranch(github, branch);
  return tip !== null && (await treatmentOf(github, { branch, tip, defaultBranch }, withoutPolicy)) === 'skip';
}

function hasLeftQueue({ state }: Evaluation): boolean {
  return state !== undefined && !state.isInMergeQueue;
}

/** A pull request that has left may have changed since, so its verdict says nothing of what the group holds. */
function doubtAbout({ inferred, incomplete }: Group, members: Evaluation[]): WarrantError | null {
  const left = inferred ? members.find((each) => hasLeftQueue(each) && each.state?.state !== 'MERGED') : undefined;
  if (!incomplete && !left) return null;
  return new WarrantError({
    cause: left
      ? `This merge group holds pull request ${left.state?.number}, which has left the queue.`
      : "This merge group holds commits of a pull request that the queue's branches do not name.",
    fix: 'Take the pull request out of the queue, and add it again.',
  });
}

/** Without one group to speak of, all wait: failing them would empty the queue, and a later try restores their passes. */
async function publishError(
  bot: Bot,
  { branch, sha }: QueueTarget,
  { error, policy }: Evaluation & { kind: 'failed' },
  errors: unknown[],
): Promise<Pick<ReconcileResult, 'result' | 'published' | 'passMayStand'>> {
  const github = bot.github.urgently();
  const names = await namesForError(github, bot.gates, { branch });
  // An error passes under `advise`, which it may do under its own base's name alone.
  const failure = failureResult(error, names.length === 1 ? policy : undefined);
  if (!sha && failure.state === 'success') return { result: failure, published: false };
  const result: Result = sha ? failure : { ...failure, state: 'pending' };
  const published = await attempt(errors, async () => {
    const heads = sha ? [sha] : (await queueBranches(github, branch)).map((each) => each.sha);
    for (const head of heads) for (const name of names) await bot.publish(github, { name, sha: head }, result);
  });
  return { result, published, passMayStand: !published || !sha };
}

/** A group's commit holds every pull request ahead of it, and may be the only one that must pass, so all are judged. */
async function evaluateAndWrite(bot: Bot, target: QueueTarget): Promise<Round> {
  const { github } = bot;
  let name: string | undefined;
  const errors: unknown[] = [];
  const evaluations = new Map<number, Evaluation>();
  const results = new Map<Evaluation, Result>();
  const read = new Map<Evaluation, Reading>();
  const passed: Destination[] = [];
  let outcome = nothingToPublish([], errors);
  const failed = async (error: unknown): Promise<Evaluation & { kind: 'failed' }> => {
    errors.push(error);
    return { kind: 'failed', error, policy: await policyOfBranch(bot, target.branch) };
  };
  const evaluateOnce = async (number: number): Promise<Evaluation> => {
    const known = evaluations.get(number);
    if (known) return known;
    const first = await evaluate(bot, number);
    const evaluation = first.kind === 'failed' ? { ...(await failed(first.error)), ...first } : first;
    if (evaluation.kind === 'skipped') throw new InconsistentReply('the policy went while the queue was judged');
    evaluations.set(number, evaluation);
    if (evaluation.kind !== 'closed') results.set(evaluation, resultOf(evaluation));
    return evaluation;
  };

  async function judgeGroup(group: Group): Promise<void> {
    const { sha, pulls, inferred } = group;
    const members: Evaluation[] = [];
    for (const number of pulls) members.push(await evaluateOnce(number));
    if (inferred && !target.sha && members.slice(-1).some(hasLeftQueue)) return;
    const own = members.flatMap((each, index) => {
      const result = results.get(each);
      return result ? [[pulls[index] as number, result] as const] : [];
    });
    const doubt = doubtAbout(group, members);
    const failure = doubt && (await failed(doubt));
    const result = failure ? resultOf(failure) : worstResult(new Map(own));
    if (!result) return;
    const head = await readHead(github, sha).catch(() => null);
    // A branch that only imitates the queue's must not get a pass for its commit, which any pull request could wear.
    const isGenuine =
      !inferred || target.sha || head?.suites.some(({ workflowRun }) => workflowRun?.event === 'merge_group');
    if (result.state === 'success' && !isGenuine) return;
    const viewer = members.at(-1)?.state?.viewer;
    const shown = viewer ? { contexts: head?.contexts ?? [], viewer } : undefined;
    const defaultBranch = members.at(-1)?.state?.defaultBranch;
    name ??= (await namingOn(github, bot.gates, { branch: target.branch, defaultBranch }, bot.cache)).name;
    const destination = { name, sha, shown };
    const published = await attempt(errors, () => publishOrPlain(bot, destination, result));
    if (published && result.state === 'success') {
      passed.push(destination);
      for (const each of bot.overlapping ? members : [])
        if (each.state) read.set(each, { state: each.state, labelled: [] });
    }
    const evaluation = failure ?? members.findLast((each) => results.get(each)?.state === result.state);
    const passMayStand = outcome.passMayStand || (!published && withdrawsPass(bot, destination, result));
    outcome = { ...outcome, evaluation, result, published, passMayStand };
  }

  try {
    if (await isSkipped(bot, target.branch)) await skipQueue(bot, target.branch);
    else for (const group of await rereading(() => groupsOf(bot, target))) await judgeGroup(group);
  } catch (error) {
    const evaluation = await failed(error);
    outcome = { ...outcome, evaluation, ...(await publishError(bot, target, evaluation, errors)) };
  }
  return { ...outcome, read: [...read.values()], passed };
}

export function reconcileQueue(bot: Bot, target: QueueTarget): Promise<ReconcileResult> {
  return untilSettled(bot, () => evaluateAndWrite(bot, target));
}
