import { POLICY_PATH } from '../core/model/policy.ts';
import { WarrantError } from '../core/model/problem.ts';
import { type Snapshot, touches } from '../core/model/snapshot.ts';
import { requiredProfile, stepsFor } from '../core/proofs/run-state.ts';
import { listOf } from '../core/text/words.ts';
import { profileHash } from '../formats/policy/profile-hash.ts';
import type { VerificationStep } from '../generated/policy.ts';
import type { RunRecord } from '../generated/run.ts';

export interface StepChoice {
  /** Default: the profile whose run the gate accepts. */
  profile?: string;
  /** For a policy that has no profile. */
  command?: Omit<VerificationStep, 'name' | 'paths'>;
}

export interface ChosenSteps {
  profile: RunRecord['profile'];
  steps: VerificationStep[];
  /** The names of the steps whose paths did not change. */
  leftOut: string[];
}

function noProfile(snapshot: Snapshot): WarrantError {
  const proposed = touches(snapshot, POLICY_PATH) ? ' A profile that this change adds applies once it is merged.' : '';
  return new WarrantError({
    cause: `The policy on the base branch has no verification profile.${proposed}`,
    fix: `Give a command, as in \`warrant verify TASK -- npm test\`, or add \`verification_profiles\` to ${POLICY_PATH}.`,
  });
}

export function chooseSteps(snapshot: Snapshot, { profile, command }: StepChoice): ChosenSteps {
  const profiles = new Map(Object.entries(snapshot.policy.verification_profiles));
  const names = [...profiles.keys()];
  if (profiles.size === 0) {
    if (!command || profile !== undefined) throw noProfile(snapshot);
    const steps = [{ name: 'command', ...command }];
    return { profile: { name: null, hash: profileHash(steps) }, steps, leftOut: [] };
  }
  if (command) {
    throw new WarrantError({
      cause: 'The policy has a verification profile, so a command of your own would not count as evidence.',
      fix: 'Leave out the command.',
    });
  }
  const required = requiredProfile(snapshot.policy);
  const name = profile ?? (required.kind === 'named' ? required.name : undefined);
  const all = name === undefined ? undefined : profiles.get(name);
  if (name === undefined || !all) {
    throw new WarrantError({
      path: POLICY_PATH,
      cause: name === undefined ? 'No verification profile is named `default`.' : `There is no profile \`${name}\`.`,
      fix: `Choose ${listOf(names, 10, 'or')} with --profile.`,
    });
  }
  const steps = stepsFor(snapshot, all);
  const leftOut = all.filter((step) => !steps.includes(step)).map((step) => step.name);
  return { profile: { name, hash: profileHash(all) }, steps, leftOut };
}
