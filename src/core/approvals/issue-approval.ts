import type { IssueApproval, Refusal } from '../model/authority.ts';
import type { PlanIssue } from '../model/pull.ts';
import type { PullSnapshot } from '../model/snapshot.ts';
import { count } from '../text/words.ts';
import { headAt, heldCode } from './binding.ts';
import type { History } from './history.ts';
import { revokedLabel } from './mirror-labels.ts';

function refusalOf(history: History, { label, editedAt }: Required<PlanIssue>): Refusal | null {
  const { settle_seconds: settle } = history.snapshot.policy;
  const refusal = history.permits(label);
  if (refusal) return refusal;
  if (label.at <= editedAt) return { code: 'stale', why: "the issue's plan was edited after it" };
  if (label.at <= editedAt + settle)
    return { code: 'too_soon', why: `it came within ${count(settle, 'second')} of an edit` };
  const revoked = history.revocations.get(revokedLabel(label.actor.login))?.last;
  return revoked && revoked.at >= label.at ? { code: 'withdrawn', why: `${label.actor.login} revoked it` } : null;
}

/** Push records that do not reach back to the branch's birth cannot show that there was no code. */
function isBeforeCode(snapshot: PullSnapshot, at: number): boolean {
  const head = headAt(snapshot.pull, at);
  return head === null ? snapshot.pull.pushes[0]?.before === null : !heldCode(snapshot, head);
}

/** The plan label on each issue of the plan that has one, and whether it counts. */
export function readIssueApprovals(history: History): IssueApproval[] {
  const { snapshot } = history;
  return (snapshot.pull.issues ?? []).flatMap(({ name, label, editedAt }) => {
    if (!label) return [];
    const refusal = refusalOf(history, { name, label, editedAt });
    return [{ issue: name, event: label, refusal, beforeCode: isBeforeCode(snapshot, label.at) }];
  });
}
