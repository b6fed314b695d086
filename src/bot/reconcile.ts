import { RESULT_NAMES } from '../core/model/pull.ts';
import { type OpenPull, openPulls, pullsNaming } from '../sources/github/open-pulls.ts';
import { type PullOverview, pullOverviews } from '../sources/github/pull-overview.ts';
import { passingNames } from '../sources/github/shown-results.ts';
import { pullsAffectedBy } from './base-push.ts';
import type { Bot } from './evaluation.ts';
import { nothingToPublish, type ReconcileResult } from './outcome.ts';
import { reconcilePull } from './reconcile-pull.ts';
import { reconcileQueue } from './reconcile-queue.ts';
import { type PullTarget, passesFirst, type Target } from './targets.ts';

/**
 * A pull request that still has one of this one's earlier heads may show this one's verdict, and gets no event.
 * It is no follow-up, since two that had swapped heads would follow each other for ever.
 */
async function reconcileWithFormerSiblings(bot: Bot, target: PullTarget): Promise<ReconcileResult> {
  const outcome = await reconcilePull(bot, target);
  if (outcome.evaluation?.kind !== 'judged') return outcome;
  const { state, snapshot } = outcome.evaluation;
  const left = new Set(snapshot.pull.pushes.map(({ before }) => before));
  for (const { number, headRefOid: head } of state.neighbours) {
    if (head === state.headRefOid || !left.has(head)) continue;
    const { errors, passMayStand } = await reconcilePull({ ...bot, overlapping: true }, { kind: 'pull', number, head });
    outcome.errors.push(...errors);
    outcome.passMayStand ||= passMayStand;
  }
  return outcome;
}

function targetOf({ number, headRefOid: head }: OpenPull): PullTarget {
  return { kind: 'pull', number, head };
}

function oneOfMany({ gates }: Bot, pull: PullOverview): PullTarget {
  const passes = pull.contexts ? passingNames(pull.contexts, gates) : [RESULT_NAMES[gates]];
  return { ...targetOf(pull), passes };
}

async function pullsOf(bot: Bot, target: Target): Promise<PullTarget[]> {
  const github = target.kind === 'policy' ? bot.github.urgently() : bot.github;
  if (target.kind === 'issue') return (await pullsNaming(github, target.number)).map(targetOf);
  if (target.kind === 'commit')
    return (await openPulls(github)).filter((pull) => pull.headRefOid === target.sha).map(targetOf);
  const many = await (target.kind === 'base' ? pullsAffectedBy(bot, target) : pullOverviews(github));
  return passesFirst(many.map((pull) => oneOfMany(bot, pull)));
}

/** The one entry to the bot, for the Action and the App alike. It never throws. */
export async function reconcile(bot: Bot, target: Target): Promise<ReconcileResult> {
  if (target.kind === 'pull') return reconcileWithFormerSiblings(bot, target);
  if (target.kind === 'queue') return reconcileQueue(bot, target);
  try {
    return nothingToPublish(await pullsOf(bot, target));
  } catch (error) {
    // A sweep has heard of no change. Any other target has, and could not find the passes that it outdates.
    return { ...nothingToPublish([], [error]), passMayStand: target.kind !== 'all' };
  }
}

/** Equal for two targets that ask for the same work. */
export function targetKey(target: Target): string {
  if (target.kind === 'pull') return `pull/${target.number}`;
  if (target.kind === 'base') return ['base', target.branch, ...Object.values(target.range ?? {})].join('/');
  return Object.values(target).join('/');
}
