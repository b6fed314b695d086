import { hasApprovalFile } from '../gates/approval-state.ts';
import { currentRun } from '../gates/proofs.ts';
import { runPassed } from '../gates/run-state.ts';
import type { RunRecord } from '../generated/run.ts';
import type { Snapshot, TaskInChange } from '../model/snapshot.ts';
import { storedValue, type Task } from '../model/task.ts';

function stepsOf({ profile, steps }: RunRecord): string {
  return JSON.stringify([profile.hash, steps.map(({ command }) => command)]);
}

/** With no earlier run, only the policy's own profile is known to the Brain who approved. */
function isRerun(snapshot: Snapshot, entry: TaskInChange, then: Task | null): boolean {
  const [run, earlier] = [currentRun(snapshot, entry), then && storedValue(then.evidence)];
  if (!run || !runPassed(run)) return false;
  return earlier
    ? stepsOf(earlier) === stepsOf(run)
    : Object.values(snapshot.policy.profileHashes).includes(run.profile.hash);
}

/** The only files that may be written after a merge approval: a valid approval, and a passing run of the same steps. */
export function writableAfterApproval(snapshot: Snapshot, entry: TaskInChange, then: Task | null): string[] {
  const { task } = entry;
  const paths = [
    ...(hasApprovalFile(task) ? [task.approval.path] : []),
    ...(isRerun(snapshot, entry, then) ? [task.evidence.path] : []),
  ];
  return paths.filter((path) => snapshot.files.some((file) => file.path === path && file.role === 'record'));
}
