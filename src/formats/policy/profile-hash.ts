import { reportOf } from '../../core/model/step.ts';
import type { VerificationStep } from '../../generated/policy.ts';
import { sha256 } from '../../system/hash.ts';

/** Covers what decides a run's result. The order of keys and a time limit do not. */
export function profileHash(steps: readonly VerificationStep[]): string {
  const rows = steps.map((step) => {
    const { name, run, paths = null, setup = false, only = null, coverage = null } = step;
    // A step without these keeps the hash that stored runs hold.
    const ofWitness = setup || only || coverage ? [setup, only, coverage] : [];
    return [name, run, reportOf(step) ?? null, paths, ...ofWitness];
  });
  return sha256(`warrant-profile-v1\n${JSON.stringify(rows)}`);
}
