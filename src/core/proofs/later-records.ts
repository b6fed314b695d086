import type { RunRecord } from '../../generated/run.ts';
import { hasApprovalFile } from '../approvals/approval-state.ts';
import { watchesBase } from '../model/contract.ts';
import type { Snapshot, TaskInChange } from '../model/snapshot.ts';
import { storedValue, type Task } from '../model/task.ts';
import { currentRun } from './criteria.ts';
import { runPassed } from './run-state.ts';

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

/** A contract is invalidated from the base commit in its approval, so moving that commit is a decision of its own. */
function keepsWatchedBase(task: Task, then: Task | null): boolean {
  const watches = watchesBase(storedValue(task.contract));
  const baseOf = (each: Task | null): string | undefined =>
    (each && storedValue(each.approval))?.file._warrant?.base_commit;
  return !watches || baseOf(task) === baseOf(then);
}

/** The only files that may be written after a merge approval: a valid approval, and a passing run of the same steps. */
export function writableAfterApproval(snapshot: Snapshot, entry: TaskInChange, then: Task | null): string[] {
  const { task } = entry;
  const paths = [
    ...(hasApprovalFile(task) && keepsWatchedBase(task, then) ? [task.approval.path] : []),
    ...(isRerun(snapshot, entry, then) ? [task.evidence.path] : []),
  ];
  return paths.filter((path) => snapshot.files.some((file) => file.path === path && file.role === 'record'));
}
