import { hasApprovalFile } from '../approvals/approval-state.ts';
import type { GateInput } from '../model/gate.ts';
import { toTime } from '../model/pull.ts';
import type { TaskInChange } from '../model/snapshot.ts';
import { storedValue } from '../model/task.ts';
import type { ApprovalSummary, ClauseSummary, TaskSummary } from '../model/verdict.ts';
import { criteriaSummaries, currentRun } from '../proofs/criteria.ts';
import { shorten } from '../text/words.ts';

const LONGEST_TEXT = 2000;

export function taskSummary({ snapshot }: GateInput, entry: TaskInChange, clauses: ClauseSummary[]): TaskSummary {
  const { task } = entry;
  const conditions = storedValue(task.approval)?.file.conditions;
  return {
    id: task.id,
    path: task.path,
    layout: task.layout,
    plan_digest: task.planDigest,
    goal: task.goal && shorten(task.goal, LONGEST_TEXT),
    ...(conditions ? { conditions } : {}),
    criteria: criteriaSummaries(snapshot, entry).map((each) => ({ ...each, text: shorten(each.text, LONGEST_TEXT) })),
    steps: (currentRun(snapshot, entry)?.steps ?? []).map(({ name, command, passed }) => ({ name, command, passed })),
    clauses,
  };
}

/** Each person's latest approval of each kind that counts, and the signed approval files. */
export function approvalSummaries({ snapshot, authority }: GateInput): ApprovalSummary[] {
  const signedFiles = snapshot.tasks.flatMap(({ task, approvalSigner: by }): ApprovalSummary[] => {
    const at = storedValue(task.approval)?.file.approved_at ?? '';
    return by && hasApprovalFile(task) ? [{ kind: 'plan', by, via: 'file', at, head: null, signed: true }] : [];
  });
  const latest = new Map<string, ApprovalSummary>();
  for (const { kind, via, event, head, signed, refusal } of authority?.acts ?? []) {
    const by = event.actor.login;
    if (!refusal) latest.set(`${kind} ${by}`, { kind, by, via, at: toTime(event.at), head, signed });
  }
  return [...signedFiles, ...latest.values()];
}
