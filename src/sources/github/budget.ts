// How much of a token's hourly rate limits is left, and the share that only the withdrawal of a pass may spend.
import type { Request, Transport } from './transport.ts';

export type Resource = 'core' | 'graphql';

export interface RateLimit {
  limit: number;
  remaining: number;
  /** Both by this machine's clock. */
  resetAt: number;
  closedUntil: number;
}

/** One token's rate limits, as GitHub's last replies gave them. */
export type Budgets = Partial<Record<Resource, RateLimit>>;

const RESERVED_SHARE = 0.1;

export function resourceOf({ url }: Request): Resource {
  return url.endsWith('/graphql') ? 'graphql' : 'core';
}

export function budgetFor(request: Request, budgets: Budgets): RateLimit {
  const resource = resourceOf(request);
  budgets[resource] ??= { limit: 0, remaining: 0, resetAt: 0, closedUntil: 0 };
  return budgets[resource];
}

/** The seconds until more than this share of the limit, and `extra` requests, are left. */
export function secondsUntilAbove({ limit, remaining, resetAt }: RateLimit, share: number, extra: number = 0): number {
  return remaining > limit * share + extra ? 0 : Math.max(0, Math.ceil((resetAt - Date.now()) / 1000));
}

/** Results are written over REST, so its last requests go only to what is urgent. The rest is answered as GitHub would. */
export function keepingReserve(transport: Transport, budgets: Budgets): Transport {
  return async (request) => {
    const budget = budgetFor(request, budgets);
    const seconds = request.urgent || resourceOf(request) !== 'core' ? 0 : secondsUntilAbove(budget, RESERVED_SHARE);
    if (seconds > 0) return { status: 429, headers: { 'retry-after': seconds }, data: {} };
    const reply = await transport(request);
    const { headers } = reply;
    if (headers['x-ratelimit-remaining'] !== undefined) {
      const theirNow = Date.parse(String(headers.date)) || Date.now();
      budget.limit = Number(headers['x-ratelimit-limit']);
      budget.remaining = Number(headers['x-ratelimit-remaining']);
      budget.resetAt = Date.now() + Number(headers['x-ratelimit-reset']) * 1000 - theirNow;
    }
    return reply;
  };
}

/** This request is free, and its headers say what is left. If it fails, the next reply does. */
export async function learnRateLimit(transport: Transport): Promise<void> {
  await transport({ method: 'GET', url: '/rate_limit' });
}
