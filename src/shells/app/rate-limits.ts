import { setTimeout as sleep } from 'node:timers/promises';
import { type Budgets, budgetFor, keepingReserve, secondsUntilAbove } from '../../sources/github/budget.ts';
import { rateLimitWait } from '../../sources/github/client.ts';
import type { Transport } from '../../sources/github/transport.ts';

/** A longer wait would keep a worker from other installations, so the job is put off instead. */
export const LONGEST_WAIT_SECONDS = 2;

/**
 * Sends nothing to a resource that GitHub has closed, and answers as GitHub would. The other resource stays open, so
 * that an outdated pass can still be withdrawn over REST when GraphQL is used up.
 */
export function withinLimits(transport: Transport, budgets: Budgets): Transport {
  return keepingReserve(async (request) => {
    const budget = budgetFor(request, budgets);
    const seconds = (budget.closedUntil - Date.now()) / 1000;
    if (seconds > LONGEST_WAIT_SECONDS) return { status: 429, headers: { 'retry-after': seconds }, data: {} };
    if (seconds > 0) await sleep(seconds * 1000);
    const reply = await transport(request);
    const wait = rateLimitWait(reply, Date.parse(String(reply.headers.date)) || Date.now());
    if (wait !== undefined) budget.closedUntil = Math.max(budget.closedUntil, Date.now() + wait * 1000);
    return reply;
  }, budgets);
}

/** How long work that can wait should: half of each limit is kept for events. */
export function secondsUntilSpare(budgets: Budgets): number {
  const waits = Object.values(budgets).flatMap((budget) => [
    Math.ceil((budget.closedUntil - Date.now()) / 1000),
    secondsUntilAbove(budget, 0.5),
  ]);
  return Math.max(0, ...waits);
}
