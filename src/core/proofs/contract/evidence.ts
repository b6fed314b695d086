import { type Clause, isName } from '../../model/contract.ts';
import { joinPath } from '../../model/files.ts';
import { FILES_ONLY } from '../../model/gate.ts';
import { storedValue } from '../../model/task.ts';
import { sameName, shorten } from '../../text/words.ts';
import { namedCheckFindings } from '../checks.ts';
import { currentRun } from '../criteria.ts';
import { runFindings } from '../run-findings.ts';
import { requiredProfile, stepFailure, stepsFor, verifyCommand } from '../run-state.ts';
import { stepFailed, witnessBecause, witnessFindings, witnessOf, witnessStanding } from '../witness.ts';
import { AMEND, type ClauseResult, type ContractInput, forBrain, held, unmet } from './clause-result.ts';

function needs(clause: Clause, what: string, name: string): string {
  return `The contract needs the ${what} \`${shorten(name, 100)}\` (\`${clause.field}\`).`;
}

function judgeWitnessedStep(it: ContractInput, clause: Clause, name: string): ClauseResult {
  const standing = witnessStanding(it.snapshot);
  if (!standing) return forBrain(clause, FILES_ONLY);
  const step = standing.state === 'found' && standing.record.steps.find((each) => sameName(each.name, name));
  const [fault] = witnessFindings(it.snapshot, standing);
  if (!fault || (step && !stepFailed(step))) return held(clause, `the witness saw the step \`${name}\` pass`);
  return unmet(it, clause, witnessBecause(fault), {
    ...fault,
    reason: `${needs(clause, 'step', name)} ${fault.reason}`,
  });
}

/** null if neither the profile nor the recorded run has a step of this name. */
function judgeStep(it: ContractInput, clause: Clause, name: string): ClauseResult | null {
  const { snapshot, task } = it;
  const profile = requiredProfile(snapshot.policy);
  const isIt = (step: { name: string }): boolean => sameName(step.name, name);
  const planned = profile.kind === 'named' ? profile.steps.filter(isIt) : [];
  const known = profile.kind === 'named' ? planned : (storedValue(task.evidence)?.steps.filter(isIt) ?? []);
  if (known.length === 0) return null;
  if (planned.length > 0 && stepsFor(snapshot, planned).length === 0)
    return forBrain(clause, `the step \`${name}\` does not run on these paths`);
  const run = currentRun(snapshot, it);
  if (snapshot.policy.witness && (!run || witnessOf(snapshot))) return judgeWitnessedStep(it, clause, name);
  const step = run?.steps.find(isIt);
  const failure = step && (stepFailure(step) ?? run?.failure?.cause);
  if (step && !failure) return held(clause, `the step \`${name}\` passed in the recorded run`);
  const [ofRun] = runFindings(snapshot, task);
  return unmet(it, clause, failure ? `the step \`${name}\` failed` : 'there is no current run of the step', {
    code: failure ? 'step_failed' : 'step_not_run',
    paths: [task.evidence.path],
    reason: `${needs(clause, 'step', name)} ${shorten(failure || ofRun?.reason || 'It did not run.', 600)}`,
    next: ofRun?.next ?? 'Record the run again, and commit it.',
    command: verifyCommand(snapshot, task),
  });
}

function judgeCheck(it: ContractInput, clause: Clause): ClauseResult | null {
  const { policy, pull, gates } = it.snapshot;
  const isIt = ({ name }: { name: string }): boolean => sameName(name, clause.text);
  const reported = pull?.checks?.find(isIt);
  const check = policy.checks.find(isIt) ?? (reported && { name: reported.name });
  if (!check) return null;
  if (gates === 'files') return forBrain(clause, FILES_ONLY);
  const reason = needs(clause, 'check', check.name);
  if (pull && !pull.checks) {
    const next = 'Give the token the permissions Checks: read and Commit statuses: read.';
    return unmet(it, clause, 'the token cannot read checks', { code: 'cannot_verify', owner: 'brain', reason, next });
  }
  if (!pull?.checks) {
    const next = 'Push, and let the check run on the pull request.';
    return unmet(it, clause, 'checks run on GitHub', { status: 'waiting', code: 'checks_unknown', reason, next });
  }
  const faults = namedCheckFindings(check, pull.checks).map((each) => ({
    ...each,
    reason: `${reason} ${each.reason}`,
  }));
  return faults.length > 0
    ? unmet(it, clause, 'the check has not succeeded', ...faults)
    : held(clause, 'the check succeeded');
}

function judgeGate(it: ContractInput, clause: Clause): ClauseResult | null {
  const named = it.others?.find(({ id, code = id }) => sameName(id, clause.text) || sameName(code, clause.text));
  const step = named && it.demand?.(named);
  if (!step) return null;
  const { gate, status, because, obstructions } = step;
  if (status === 'pass') return held(clause, `the gate passes: ${because}`);
  if (status === 'waived' || because === FILES_ONLY) return forBrain(clause, because);
  return unmet(it, clause, because, {
    status: status === 'waiting' ? 'waiting' : 'fail',
    code: 'gate_not_passed',
    owner: obstructions[0]?.owner,
    reason: `${needs(clause, 'gate', gate)} It does not pass: ${because}.`,
    next: obstructions[0]?.next_needed_decision ?? `Give the gate something to judge, or ${AMEND}.`,
    command: obstructions[0]?.command,
  });
}

function judgeFile(it: ContractInput, clause: Clause): ClauseResult | null {
  const { task } = it;
  const name = clause.text.replace(/^\.\//, '').replace(`${task.path}/`, '');
  const found = task.records.find((record) => sameName(record, name));
  const read = [task.handoff, task.evidence, task.result, task.approval, ...Object.values(task.reviews)];
  const path = joinPath(task.path, found ?? name);
  const unusable = read.some((record) => record.path === path && record.state === 'invalid');
  if (found && !unusable) return held(clause, 'the file is in the task folder');
  if (!found && !/^\S+\.[a-z][a-z\d]{1,5}$/i.test(name)) return null;
  const state = found ? 'is not filled in, or not valid' : 'is missing or empty';
  return unmet(it, clause, `the file ${state}`, {
    code: 'evidence_file_missing',
    reason: `${needs(clause, 'file', name)} It ${state}.`,
    next: `Write ${shorten(path, 300)}.`,
  });
}

/** A name is tried as a step, a check, a gate and a file, in that order. */
export function judgeEvidence(it: ContractInput, clause: Clause): ClauseResult {
  const judged =
    judgeStep(it, clause, clause.text) ?? judgeCheck(it, clause) ?? judgeGate(it, clause) ?? judgeFile(it, clause);
  if (judged || !isName(clause.text)) return judged ?? forBrain(clause);
  return unmet(it, clause, 'nothing has this name', {
    code: 'evidence_unknown',
    reason: `${needs(clause, 'evidence', clause.text)} No verification step, check, other gate or file in the task folder has that name.`,
    next: "Correct the name, or add it to the policy's verification profile or `checks`. To leave it to the Brain, describe it in several words.",
  });
}

/** An invariant's `unchanged` is judged with the changed files. */
export function judgeInvariants(it: ContractInput): ClauseResult[] {
  return it.contract.invariants.flatMap((invariant) => {
    const { step, paths, field } = invariant;
    if (step === null) return paths.length > 0 ? [] : forBrain(invariant);
    return (
      judgeStep(it, invariant, step) ??
      unmet(it, invariant, 'no verification step has this name', {
        code: 'step_unknown',
        reason: `\`${field}\` names the step \`${shorten(step, 100)}\`, which the verification profile does not have.`,
        next: "Correct the name, or add the step to the policy's verification profile.",
      })
    );
  });
}
