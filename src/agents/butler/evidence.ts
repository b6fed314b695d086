import type { Policy } from '../../core/model/policy.ts';
import { requiredProfile, stepFailure } from '../../core/proofs/run-state.ts';
import { unique } from '../../core/text/words.ts';
import { type Verification, verifyTask } from '../../evidence/verify.ts';
import type { IntentRoute } from '../../generated/policy.ts';
import {
  failedStep,
  inFreshCheckout,
  outputAndNotes,
  type StepsOutcome,
  VERIFICATION_FAILED,
  type WorkToTest,
} from './fresh-checkout.ts';
import { obstructionFrom, type RunObstruction } from './obstruction.ts';
import { stage, writeTree } from './worktree.ts';

export interface RecordedEvidence extends StepsOutcome {
  /** The work with its evidence/run.json, unless the policy has a witness. */
  tree: string;
}

/** The route's profile, then the one whose run the gate accepts, if that is another. */
export function profilesToRun(policy: Policy, route: IntentRoute | undefined): string[] {
  const required = requiredProfile(policy);
  return required.kind === 'named' ? unique([route?.verification_profile ?? required.name, required.name]) : [];
}

function runObstructions({ run }: Verification, paths: string[]): RunObstruction[] {
  const ofSteps = run.steps.flatMap((step) => {
    const failure = stepFailure(step);
    return failure ? [failedStep(step, failure, paths)] : [];
  });
  return run.failure ? [obstructionFrom(run.failure, VERIFICATION_FAILED), ...ofSteps] : ofSteps;
}

/** Runs the profiles that no witness will run. null means that the run was interrupted. */
export async function recordEvidence(work: WorkToTest): Promise<RecordedEvidence | null> {
  const { intake, delivery } = work;
  const { task, policy } = intake;
  const all = profilesToRun(policy, delivery.route);
  const [profiles, kept] = policy.witness ? [all.slice(0, -1), []] : [all, [task.evidence.path]];
  if (profiles.length === 0) return { tree: delivery.tree, obstructions: [], failingOutput: '', notes: [] };
  return inFreshCheckout(work, 'verify.log', async (request, checkout) => {
    let last: Verification | null = null;
    for (const profile of profiles) {
      last = await verifyTask({ ...request, task: task.path, profile });
      if (!last?.run.passed) break;
    }
    if (!last) return null;
    await stage(checkout, kept);
    return {
      tree: await writeTree(checkout),
      obstructions: runObstructions(last, kept),
      ...(await outputAndNotes(intake, last.run.steps.length, last.failingOutput)),
    };
  });
}
