import { type OpenPull, openPulls, pullsNaming, stackedOn } from '../sources/github/open-pulls.ts';
import type { Bot } from './evaluation.ts';
import { nothingToPublish, type ReconcileResult } from './outcome.ts';
import { reconcilePull } from './reconcile-pull.ts';
import { reconcileQueue } from './reconcile-queue.ts';
import type { Target } from './targets.ts';

/**
 * A pull request that still has one of this one's earlier heads may show this one's verdict, and gets no event.
 * It is no follow-up, since two that had swapped heads would follow each other for ever.
 */
async function reconcileWithFormerSiblings(
  bot: Bot,
  target: Extract<Target, { kind: 'pull' }>,
): Promise<ReconcileResult> {
  const outcome = await reconcilePull(bot, target);
  if (outcome.evaluation?.kind !== 'judged') return outcome;
  const { state, snapshot } = outcome.evaluation;
  const left = new Set(snapshot.pull.pushes.map(({ before }) => before));
  for (const { number, headRefOid: head } of state.neighbours) {
    if (head === state.headRefOid || !left.has(head)) continue;
    const { errors } = await reconcilePull({ ...bot, overlapping: true }, { kind: 'pull', number, head });
    outcome.errors.push(...errors);
  }
  return outcome;
}

async function pullsOf({ github }: Bot, target: Target): Promise<OpenPull[]> {
  if (target.kind === 'issue') return pullsNaming(github, target.number);
  const open = await openPulls(github);
  if (target.kind === 'base') return stackedOn(target.branch, open);
  return open.filter((pull) => target.kind !== 'commit' || pull.headRefOid === target.sha);
}

/** The one entry to the bot, for the Action and the App alike. It never throws. */
export async function reconcile(bot: Bot, target: Target): Promise<ReconcileResult> {
  if (target.kind === 'pull') return reconcileWithFormerSiblings(bot, target);
  if (target.kind === 'queue') return reconcileQueue(bot, target);
  try {
    const pulls = await pullsOf(bot, target);
    return nothingToPublish(pulls.map(({ number, headRefOid }) => ({ kind: 'pull', number, head: headRefOid })));
  } catch (error) {
    return nothingToPublish([], [error]);
  }
}

/** Equal for two targets that ask for the same work. */
export function targetKey(target: Target): string {
  if (target.kind === 'pull') return `pull/${target.number}`;
  return Object.values(target).join('/');
}
