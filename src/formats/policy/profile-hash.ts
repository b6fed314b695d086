import type { VerificationStep } from '../../generated/policy.ts';
import { sha256 } from '../../system/hash.ts';

/** Covers what decides a run's result. The order of keys and a time limit do not. */
export function profileHash(steps: readonly VerificationStep[]): string {
  const rows = steps.map(({ name, run, junit, paths }) => [name, run, junit ?? null, paths ?? null]);
  return sha256(`warrant-profile-v1\n${JSON.stringify(rows)}`);
}
