import { GitHubError, isTransient } from '../sources/github/errors.ts';
import type { Evaluation } from './evaluation.ts';
import type { Result } from './publishers.ts';
import type { Target } from './targets.ts';

/** What came of looking at one target. */
export interface ReconcileResult {
  /** Of the pull request that was the target. */
  evaluation?: Evaluation;
  /** null when there was nothing to publish. */
  result: Result | null;
  published: boolean;
  /** Every read or write that failed. */
  errors: unknown[];
  /** More to look at, now. */
  followUps: Target[];
  /** Look again after this long: a delay will have run out, or GitHub's records caught up. */
  recheckSeconds?: number;
  /** A pass that no longer holds may still be shown, so trying again comes before all other work. */
  passMayStand?: boolean;
}

/** The pauses between tries while a pass may stand: short at first, and about five minutes in all. */
export const WITHDRAWAL_PAUSES_SECONDS = [1, 2, 4, 4, 4, 8, 8, 15, 15, 30, 30, 60, 60, 60];

export function nothingToPublish(followUps: Target[] = [], errors: unknown[] = []): ReconcileResult {
  return { result: null, published: false, errors, followUps };
}

/** How long to wait before trying a target again; null if no failure was a passing one. */
export function retrySeconds({ errors }: Pick<ReconcileResult, 'errors'>): number | null {
  const waits = errors
    .filter(isTransient)
    .map((error) => (error instanceof GitHubError ? (error.waitSeconds ?? 0) : 0));
  return waits.length > 0 ? Math.max(...waits) : null;
}

/** Runs a write, and keeps its failure from stopping the others. */
export async function attempt(errors: unknown[], write: () => Promise<unknown>): Promise<boolean> {
  try {
    await write();
    return true;
  } catch (error) {
    errors.push(error);
    return false;
  }
}
