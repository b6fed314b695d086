import { joinPath } from '../../model/files.ts';
import { POLICY_PATH } from '../../model/policy.ts';
import { CANDIDATE } from '../../task/file-names.ts';
import { type Access, excludedMatcher, readAnswer, writeAnswer } from '../access.ts';
import { profilesToRun } from '../evidence.ts';
import type { Intake } from '../intake.ts';
import type { Assessment, Delivery, Job, Surroundings } from '../job.ts';
import { obstruction, type RunObstruction } from '../obstruction.ts';
import { contractObstructions, planObstructions } from '../readiness.ts';
import type { Maid } from '../routing.ts';
import { verifyWork } from '../verifier.ts';

const ASSIGNMENT = [
  'You are the Executor. Change the files in this worktree, and leave them uncommitted.',
  'Warrant runs the verification and records the evidence when you end, so do not run `warrant` yourself.',
  'An edit to a plan document, an approval, a review, evidence or the policy fails the attempt: gates that need those are not yours to meet.',
  'Where no test proves a criterion, give its result in handoff.md in the task folder, as in `| AC-1 | PASS |` under `## Results`, and add `## Known issues`.',
  'To stop for a decision, list it in result.json there, under `obstructions`, with `reason`, `affected_contract_field` and `next_needed_decision`.',
].join(' ');

function noProfile(): RunObstruction {
  return obstruction({
    code: 'no_verification_profile',
    owner: 'brain',
    field: 'warrant_required.evidence_required',
    paths: [POLICY_PATH],
    reason: "The base's policy names no verification profile, so a Maid's work could not be checked.",
    next: 'Add `verification_profiles.default` to the policy on the base branch.',
  });
}

/** Once a candidate is adopted, the Executor is not shown the others. */
async function rejectedCandidates({ task }: Intake): Promise<string[]> {
  if (!task.records.includes(CANDIDATE)) return [];
  const { CANDIDATE_OFFERS } = await import('../../documents/kinds/candidates.ts');
  return CANDIDATE_OFFERS.map((name) => joinPath(task.path, name));
}

export async function implementJob(intake: Intake, around: Surroundings): Promise<Job> {
  const { policy } = intake;
  const route = policy.intent_maid_routes.implement;
  const profiles = profilesToRun(policy, route);
  const steps = profiles.flatMap((name) => policy.verification_profiles[name] ?? []);
  const ofContract = contractObstructions(intake);
  const ofPlan = planObstructions(intake);
  const excluded = excludedMatcher(intake, await rejectedCandidates(intake));
  return {
    role: 'Executor',
    phase: 'execute',
    blockers: {
      outcome: ofContract.length > 0 ? 'obstructed' : 'awaiting_approval',
      obstructions: [...ofContract, ...ofPlan],
    },
    unfit: profiles.length > 0 ? [] : [noProfile()],
    excluded,
    handouts: {},
    assignment: ASSIGNMENT,
    access: ({ entry }: Maid): Access => ({
      read: readAnswer(excluded),
      write: writeAnswer(intake, excluded),
      commands: [...steps.map(({ run }) => run.trim()), ...(entry.allow_commands ?? [])],
    }),
    assess: (delivery: Delivery): Promise<Assessment> => verifyWork(intake, delivery, around),
  };
}
