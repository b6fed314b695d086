import type { Task } from '../../core/model/task.ts';
import type { ApprovalFile } from '../../generated/approval.ts';

export interface Decision {
  by: string;
  at: Date;
  baseCommit: string | null;
  conditions?: string;
  rejectionReason?: string;
}

function statusOf({
  conditions,
  rejectionReason,
}: Decision): Pick<ApprovalFile, 'c3_status' | 'conditions' | 'rejection_reason'> {
  if (rejectionReason) return { c3_status: 'REJECTED', rejection_reason: rejectionReason };
  return conditions ? { c3_status: 'CONDITIONAL', conditions } : { c3_status: 'APPROVED' };
}

/** The content of approvals/c3.json for a decision on the plan as it is now. */
export function approvalFileFor(task: Task, decision: Decision): ApprovalFile {
  return {
    task_id: task.id,
    phase: 'C-3',
    ...statusOf(decision),
    approved_by: decision.by,
    approved_at: decision.at.toISOString().replace(/\.\d+Z$/, 'Z'),
    plan_hash: task.planHash,
    _warrant: { version: 1, plan_digest: task.planDigest, base_commit: decision.baseCommit ?? undefined },
  };
}
