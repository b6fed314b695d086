// The run that a level of `acceptance` rests on: the witness's, the author's own, or any check.
import { FILES_ONLY, type Finding } from '../model/gate.ts';
import { type Snapshot, type TaskInChange, writes } from '../model/snapshot.ts';
import { hasFolder, type Task } from '../model/task.ts';
import { successfulCheck } from './checked.ts';
import { type AcceptanceLevel, currentRun, isWitnessLevel } from './criteria.ts';
import { runFindings } from './run-findings.ts';
import { runPassed, verifyCommand } from './run-state.ts';
import { witnessBecause, witnessFindings, witnessStanding } from './witness.ts';

export interface RunEvidence {
  /** A clause, where there is something to say. */
  because?: string;
  findings: Finding[];
  /** What the tests will show is not known yet, so asking for more would mislead. */
  isPending: boolean;
}

export interface EvidenceQuestion {
  level: AcceptanceLevel;
  /** The mode itself says `checked`. */
  needsCheck: boolean;
  /** Every criterion has a result without the recorded run. */
  claimsSuffice: boolean;
}

export function needsRun(level: AcceptanceLevel): boolean {
  return level !== 'checked' && level !== 'claimed';
}

function fails({ status }: Finding): boolean {
  return status === 'fail';
}

/** Claims need no run. One that failed or is unreadable still blocks, and a stale one is worth a word. */
function optionalRunFindings(snapshot: Snapshot, task: Task, claimsSuffice: boolean): Finding[] {
  const written = hasFolder(task) && writes(snapshot, task.evidence.path);
  return runFindings(snapshot, task).flatMap((finding): Finding[] => {
    if (finding.code === 'run_failed') return [finding];
    if (!written) return [];
    return [claimsSuffice && finding.code !== 'evidence_invalid' ? { ...finding, status: 'note' } : finding];
  });
}

function ownEvidence(snapshot: Snapshot, entry: TaskInChange, question: EvidenceQuestion): RunEvidence {
  const { level, needsCheck, claimsSuffice } = question;
  const run = currentRun(snapshot, entry);
  const check = needsCheck && !run ? successfulCheck(snapshot) : null;
  const ofRun = needsRun(level)
    ? runFindings(snapshot, entry.task)
    : optionalRunFindings(snapshot, entry.task, claimsSuffice);
  const noRun = needsRun(level) ? 'no current run' : check?.because;
  return {
    because: run ? `the run ${runPassed(run) ? 'passed' : 'failed'}` : noRun,
    findings: [...ofRun, ...(check?.findings ?? [])],
    isPending: ofRun.some(fails),
  };
}

export function runEvidence(snapshot: Snapshot, entry: TaskInChange, question: EvidenceQuestion): RunEvidence {
  if (!snapshot.policy.witness) return ownEvidence(snapshot, entry, question);
  const { level } = question;
  const standing = witnessStanding(snapshot);
  // Until the witness has spoken, a level that does not ask for it is met as it is without one.
  const doesWithout = !needsRun(level) || (!isWitnessLevel(level) && currentRun(snapshot, entry));
  if (standing?.state !== 'found' && doesWithout) return ownEvidence(snapshot, entry, question);
  const ofRun = optionalRunFindings(snapshot, entry.task, true);
  if (!standing) return { because: `the witness is left out, since ${FILES_ONLY}`, findings: ofRun, isPending: true };
  const [fault] = witnessFindings(snapshot, standing);
  const ownRunWouldDo = standing.state === 'refused' && !isWitnessLevel(level) && hasFolder(entry.task);
  const orVerify = ownRunWouldDo ? ` Or commit a run of your own: \`${verifyCommand(snapshot, entry.task)}\`.` : '';
  return {
    because: fault ? witnessBecause(fault) : "the witness's run passed",
    findings: [...(fault ? [{ ...fault, next: fault.next + orVerify }] : []), ...ofRun],
    isPending: fault !== undefined,
  };
}
