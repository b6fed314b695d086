// The order in which one job works through its targets, within the rate limit.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bot } from '../../bot/evaluation.ts';
import {
  attempt,
  nothingToPublish,
  type ReconcileResult,
  retrySeconds,
  WITHDRAWAL_PAUSES_SECONDS,
} from '../../bot/outcome.ts';
import { reconcile, targetKey } from '../../bot/reconcile.ts';
import { withdrawal } from '../../bot/stray-results.ts';
import type { PullTarget, Target } from '../../bot/targets.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { type Budgets, secondsUntilAbove } from '../../sources/github/budget.ts';

export interface AgendaLimits {
  budgets: Budgets;
  /** For how long a failed withdrawal is tried again. */
  retrySeconds: number;
}

interface AgendaItem {
  target: Target;
  outcome?: ReconcileResult;
  tries: number;
  /** When to try again, while a pass may stand. */
  dueAt?: number;
}

const LONGEST_WAIT_SECONDS = 70;
const SHARE_KEPT_FOR_EVENTS = 0.25;
const UNJUDGED = withdrawal(
  'The base has changed, and the rate limit is too low to judge this again. Comment /warrant recheck.',
);

/** A rate limit that ends soon is waited out. By then the outdated result has been withdrawn, if that was possible. */
async function reconcilePatiently(bot: Bot, target: Target): Promise<ReconcileResult> {
  const outcome = await reconcile(bot, target);
  const wait = retrySeconds(outcome);
  if (!wait || wait > LONGEST_WAIT_SECONDS || outcome.passMayStand) return outcome;
  await sleep(wait * 1000);
  return reconcile(bot, target);
}

function isOneOfMany(target: Target): target is PullTarget & { passes: string[] } {
  return target.kind === 'pull' && target.passes !== undefined;
}

/** Withdrawing a pass costs one request, where judging costs several. */
async function setAside(
  { github, publish }: Bot,
  { head, passes = [] }: PullTarget,
  isOutdated: boolean,
  wait: number,
): Promise<ReconcileResult> {
  const errors: unknown[] = [];
  for (const name of isOutdated && head ? passes : [])
    await attempt(errors, () => publish(github.urgently(), { name, sha: head as string }, UNJUDGED));
  const skipped = new WarrantError({
    cause: 'Some open pull requests were not judged, so that a share of the rate limit is left for events.',
    fix: `Run this workflow again in ${Math.ceil(wait / 60)} min, or leave them to the next scheduled run.`,
  });
  return { ...nothingToPublish([], [...errors, skipped]), passMayStand: errors.length > 0 };
}

/** Gives each target's last outcome, in the order in which the targets came up. */
export async function workThrough(bot: Bot, first: Target[], limits: AgendaLimits): Promise<ReconcileResult[]> {
  const items = new Map<string, AgendaItem>();
  const add = (target: Target): unknown =>
    items.has(targetKey(target)) || items.set(targetKey(target), { target, tries: 0 });
  const baseMoved = first.some(({ kind }) => kind === 'base');
  let giveUpAt = Infinity;

  function secondsUntilRoom(): number {
    const passesLeft = [...items.values()].filter(
      ({ target, outcome }) => !outcome && isOneOfMany(target) && target.passes.length > 0,
    );
    const waits = Object.values(limits.budgets).map((budget) =>
      secondsUntilAbove(budget, SHARE_KEPT_FOR_EVENTS, baseMoved ? passesLeft.length : 0),
    );
    return Math.max(0, ...waits);
  }

  async function work(item: AgendaItem): Promise<void> {
    const { target } = item;
    const wait = isOneOfMany(target) ? secondsUntilRoom() : 0;
    const outcome = await (wait > 0 && isOneOfMany(target)
      ? setAside(bot, target, baseMoved, wait)
      : reconcilePatiently(bot, target));
    const asked = outcome.passMayStand ? retrySeconds(outcome) : null;
    const pause = WITHDRAWAL_PAUSES_SECONDS.at(Math.min(item.tries, WITHDRAWAL_PAUSES_SECONDS.length - 1)) ?? 0;
    const dueAt = asked === null ? Infinity : Date.now() + Math.max(asked, pause) * 1000;
    if (asked !== null) giveUpAt = Math.min(giveUpAt, Date.now() + limits.retrySeconds * 1000);
    Object.assign(item, { outcome, tries: item.tries + 1, dueAt: dueAt < giveUpAt ? dueAt : undefined });
    for (const next of outcome.followUps) add(next);
  }

  for (const target of first) add(target);
  for (;;) {
    const all = [...items.values()];
    const [owed] = all.filter(({ dueAt }) => dueAt !== undefined).sort((a, b) => Number(a.dueAt) - Number(b.dueAt));
    const pause = (owed?.dueAt ?? Infinity) - Date.now();
    const next = (pause > 0 && all.find(({ outcome }) => !outcome)) || owed;
    if (!next) return all.flatMap(({ outcome }) => outcome ?? []);
    if (next === owed && pause > 0) await sleep(pause);
    await work(next);
  }
}
