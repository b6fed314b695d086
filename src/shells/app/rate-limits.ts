import { setTimeout as sleep } from 'node:timers/promises';
import { rateLimitWait } from '../../sources/github/client.ts';
import type { Reply, Request, Transport } from '../../sources/github/transport.ts';

export type Resource = 'core' | 'graphql';

interface RateLimit {
  limit: number;
  remaining: number;
  /** Both by this machine's clock. */
  resetAt: number;
  closedUntil: number;
}

/** One installation's rate limits, as GitHub's last replies gave them. */
export type Budgets = Partial<Record<Resource, RateLimit>>;

/** A longer wait would keep a worker from other installations, so the job is put off instead. */
export const LONGEST_WAIT_SECONDS = 2;

export function resourceOf({ url }: Request): Resource {
  return url.endsWith('/graphql') ? 'graphql' : 'core';
}

function note(budget: RateLimit, reply: Reply): void {
  const { headers } = reply;
  const theirNow = Date.parse(String(headers.date)) || Date.now();
  if (headers['x-ratelimit-remaining'] !== undefined) {
    budget.limit = Number(headers['x-ratelimit-limit']);
    budget.remaining = Number(headers['x-ratelimit-remaining']);
    budget.resetAt = Date.now() + Number(headers['x-ratelimit-reset']) * 1000 - theirNow;
  }
  const wait = rateLimitWait(reply, theirNow);
  if (wait !== undefined) budget.closedUntil = Math.max(budget.closedUntil, Date.now() + wait * 1000);
}

/**
 * Sends nothing to a resource that GitHub has closed, and answers as GitHub would. The other resource stays open, so
 * that an outdated pass can still be withdrawn over REST when GraphQL is used up.
 */
export function withinLimits(transport: Transport, budgets: Budgets): Transport {
  return async (request) => {
    const resource = resourceOf(request);
    budgets[resource] ??= { limit: 0, remaining: 0, resetAt: 0, closedUntil: 0 };
    const budget = budgets[resource];
    const seconds = (budget.closedUntil - Date.now()) / 1000;
    if (seconds > LONGEST_WAIT_SECONDS) return { status: 429, headers: { 'retry-after': seconds }, data: {} };
    if (seconds > 0) await sleep(seconds * 1000);
    const reply = await transport(request);
    note(budget, reply);
    return reply;
  };
}

/** How long work that can wait should: half of each limit is kept for events. */
export function secondsUntilSpare(budgets: Budgets): number {
  const times = Object.values(budgets).map(({ limit, remaining, resetAt, closedUntil }) =>
    Math.max(closedUntil, remaining < limit / 2 ? resetAt : 0),
  );
  return Math.ceil(Math.max(0, ...times.map((time) => time - Date.now())) / 1000);
}
