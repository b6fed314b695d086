import type { VerificationStep } from '../../generated/policy.ts';
import type { RunRecord, StepRecord } from '../../generated/run.ts';
import { allNames } from '../model/files.ts';
import type { Policy } from '../model/policy.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { isDigestOf, type Task } from '../model/task.ts';
import { pathMatcher } from '../text/paths.ts';
import { count, listOf, shellWord } from '../text/words.ts';

export type RequiredProfile =
  | { kind: 'none' }
  | { kind: 'ambiguous'; names: string[] }
  | { kind: 'named'; name: string; steps: VerificationStep[] };

/** The profile whose run is evidence: `default`, else that of the `implement` route, else the only one. */
export function requiredProfile(policy: Policy): RequiredProfile {
  const profiles = new Map(Object.entries(policy.verification_profiles));
  const names = [...profiles.keys()];
  const routed = policy.intent_maid_routes.implement?.verification_profile;
  for (const name of ['default', routed, names.length === 1 ? names[0] : undefined]) {
    const steps = name !== undefined && profiles.get(name);
    if (steps) return { kind: 'named', name, steps };
  }
  return names.length ? { kind: 'ambiguous', names } : { kind: 'none' };
}

/** Task records call for no step: writing the run down would otherwise change what it must hold. */
export function stepsFor(snapshot: Snapshot, steps: readonly VerificationStep[]): VerificationStep[] {
  const changed = allNames(snapshot.files.filter((file) => file.role !== 'record'));
  return steps.filter(({ paths }) => !paths?.length || changed.some(pathMatcher(paths)));
}

/** A step's own `passed` is not enough: its exit status and its tests must agree. */
export function stepFailure(step: StepRecord): string | null {
  if (step.failure) return step.failure;
  if (step.tests?.failed) return `${count(step.tests.failed, 'test')} failed.`;
  if (step.exit_status === null) return 'It did not finish.';
  if (step.exit_status !== 0) return `It exited with status ${step.exit_status}.`;
  return step.passed ? null : 'It is recorded as failed.';
}

export function runPassed(run: RunRecord): boolean {
  const stepsPassed = run.steps.every((step) => stepFailure(step) === null);
  return run.passed && !run.failure && stepsPassed && run.criteria.every((proof) => proof.failed === 0);
}

function profileMismatch(snapshot: Snapshot, run: RunRecord): string | null {
  const profile = requiredProfile(snapshot.policy);
  if (profile.kind === 'none') return run.steps.length ? null : 'it has no steps';
  if (profile.kind === 'ambiguous') return 'the policy does not say which profile counts';
  if (run.profile.hash !== snapshot.policy.profileHashes[profile.name]) {
    if (run.profile.name === profile.name) return `the profile \`${profile.name}\` changed after the run`;
    const ran = run.profile.name === null ? 'a command of its own' : `the profile \`${run.profile.name}\``;
    return `it ran ${ran}, and the policy asks for the profile \`${profile.name}\``;
  }
  const absent = stepsFor(snapshot, profile.steps)
    .filter(({ name, run: command }) => !run.steps.some((step) => step.name === name && step.command === command))
    .map(({ name }) => `\`${name}\``);
  return absent.length ? `it lacks ${listOf(absent)}, which the profile asks for on this change` : null;
}

/** Why a run says nothing about this change, as clauses. None means that it is current. */
export function staleReasons(snapshot: Snapshot, task: Task, run: RunRecord): string[] {
  if (run.task_id !== task.id) return [`it was recorded for ${run.task_id}`];
  return [
    run.change_digest === snapshot.changeDigest ? null : 'the code changed after the run',
    isDigestOf(task, run.plan_digest) ? null : 'the plan changed after the run',
    profileMismatch(snapshot, run),
  ].filter((reason) => reason !== null);
}

/** What a command needs to take the same base, with a space before it. */
export function baseOption({ unusualBase }: Pick<Snapshot, 'unusualBase'>): string {
  return unusualBase === undefined ? '' : ` --base ${shellWord(unusualBase)}`;
}

/** With no profile, the last run's command is offered again, as one word that `verify` hands to the shell. */
export function verifyCommand(snapshot: Snapshot, task: Task): string {
  const command = `warrant verify ${shellWord(task.id)}${baseOption(snapshot)}`;
  if (requiredProfile(snapshot.policy).kind !== 'none') return command;
  const steps = task.evidence.state === 'valid' ? task.evidence.value.steps : [];
  const step = steps.length === 1 ? steps[0] : undefined;
  if (!step) return `${command} -- YOUR_TEST_COMMAND`;
  const plain = step.command.split(' ').every((word) => shellWord(word) === word);
  const junit = step.junit ? ` --junit ${shellWord(step.junit)}` : '';
  return `${command}${junit} -- ${plain ? step.command : shellWord(step.command)}`;
}
