import type { Authority, IssueApproval } from '../model/authority.ts';
import type { ModeRules } from '../model/mode.ts';
import type { Snapshot, TaskInChange } from '../model/snapshot.ts';
import { DESCRIPTION, storedValue, type Task } from '../model/task.ts';

/** Whether the task's approval file approves its plan as it is. */
export function hasApprovalFile(task: Task): boolean {
  const approval = storedValue(task.approval);
  return approval?.current === true && approval.file.c3_status !== 'REJECTED';
}

export function changesApproval({ task, onBase }: TaskInChange): boolean {
  const recordOf = (each: Task | null): string =>
    JSON.stringify(each?.approval.state === 'valid' ? each.approval.value.file : (each?.approval.state ?? 'missing'));
  return recordOf(task) !== recordOf(onBase);
}

/** Whether this mode takes only a file for the approval of this task's plan. */
export function needsApprovalFile({ parts }: Task, rules?: ModeRules): boolean {
  return parts.includes('approval_file') && rules?.gates.plan_approval !== 'act';
}

/** Whether the base has these plan documents, approved. Where no approval file is needed, merging them was that. */
export function planStandsOnBase({ task, onBase }: Pick<TaskInChange, 'task' | 'onBase'>, rules?: ModeRules): boolean {
  if (onBase?.planDigest !== task.planDigest) return false;
  return hasApprovalFile(onBase) || (!needsApprovalFile(onBase, rules) && onBase.approval.state === 'missing');
}

export function approvedOnBase(entry: TaskInChange, rules?: ModeRules): boolean {
  return planStandsOnBase(entry, rules) && !changesApproval(entry);
}

/** The labels that approve this plan, if every issue that it is read from has one that counts. */
export function approvalsOnIssues(authority: Authority | null, task: Task): IssueApproval[] {
  const issues = task.sources.includes('issue') ? task.planDocuments.filter((path) => path !== DESCRIPTION) : [];
  const counting = authority?.issueApprovals.filter(({ issue, refusal }) => !refusal && issues.includes(issue)) ?? [];
  return counting.length === issues.length ? counting : [];
}

/** The act that would count, as a clause in the imperative and as a command. */
export function howToApprove({ policy, pull }: Snapshot, kind: 'plan' | 'merge'): { how: string; command?: string } {
  const words = kind === 'plan' ? 'approve plan' : 'approve';
  const label = kind === 'plan' ? policy.labels.plan_approved : policy.labels.approved;
  if (policy.require_signature) {
    const target = pull ? `${pull.repository}#${pull.number}` : 'OWNER/REPO#N';
    return {
      how: 'post a signed approval on the pull request',
      command: `warrant sign "/warrant ${words}" --pr ${target} --key KEY`,
    };
  }
  if (!pull)
    return { how: kind === 'merge' ? 'approve its pull request' : `apply the label \`${label}\` on the pull request` };
  if (pull.pushes.length === 0) {
    return {
      how: "comment with the commit's id, since GitHub's push records do not reach it",
      command: `/warrant ${words} ${pull.head}`,
    };
  }
  const command = `/warrant ${words}`;
  if (kind === 'plan') return { how: `apply the label \`${label}\` or comment \`${command}\``, command };
  return { how: `approve it by review, by the label \`${label}\` or by \`${command}\``, command };
}
