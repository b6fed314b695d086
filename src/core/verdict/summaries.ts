import { approvalsOnIssues, hasApprovalFile } from '../approvals/approval-state.ts';
import { comparisonLink } from '../approvals/binding.ts';
import { countingOwnerActs } from '../approvals/owners.ts';
import type { GateInput } from '../model/gate.ts';
import { toTime } from '../model/pull.ts';
import type { TaskInChange } from '../model/snapshot.ts';
import { DESCRIPTION, isOutsideGit, storedValue } from '../model/task.ts';
import type { ApprovalSummary, ChangeSinceApproval, ClauseSummary, TaskSummary } from '../model/verdict.ts';
import { criteriaSummaries, currentRun } from '../proofs/criteria.ts';
import { shorten } from '../text/words.ts';

const LONGEST_TEXT = 2000;
const MOST_LISTED = 200;

function someOf(texts: string[]): string[] {
  return texts.slice(0, MOST_LISTED).map((text) => shorten(text, LONGEST_TEXT));
}

export function taskSummary(
  { snapshot, rules }: GateInput,
  entry: TaskInChange,
  clauses: ClauseSummary[],
): TaskSummary {
  const { task } = entry;
  const conditions = storedValue(task.approval)?.file.conditions;
  const issues = task.planDocuments.flatMap((path) =>
    isOutsideGit(task) && path !== DESCRIPTION ? Number(path.slice(1)) : [],
  );
  return {
    id: task.id,
    path: task.path,
    layout: task.layout,
    source: task.sources[0],
    ...(issues.length > 0 ? { issues } : {}),
    ...(entry.planOnly ? { plan_only: true } : {}),
    plan_digest: task.planDigest,
    goal: task.goal && shorten(task.goal, LONGEST_TEXT),
    known_issues: someOf(task.knownIssues),
    open_boxes: someOf(task.boxes.filter(({ ticked }) => !ticked).map(({ text }) => text)),
    ...(conditions ? { conditions } : {}),
    criteria: criteriaSummaries(snapshot, entry, rules.gates.acceptance).map((each) => ({
      ...each,
      text: shorten(each.text, LONGEST_TEXT),
    })),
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
  const onIssues = snapshot.tasks.flatMap(({ task }) => approvalsOnIssues(authority, task));
  const latest = new Map<string, ApprovalSummary>();
  for (const { event } of onIssues) {
    const by = event.actor.login;
    latest.set(`plan ${by}`, { kind: 'plan', by, via: 'label', at: toTime(event.at), head: null, signed: false });
  }
  for (const { kind, via, event, head, signed, refusal } of authority?.acts ?? []) {
    const by = event.actor.login;
    if (!refusal) latest.set(`${kind} ${by}`, { kind, by, via, at: toTime(event.at), head, signed });
  }
  const { pull } = snapshot;
  const ofOwners = pull && authority ? countingOwnerActs({ ...snapshot, pull }, authority.ownerActs) : [];
  for (const { via, event, head, signed } of ofOwners) {
    const by = event.actor.login;
    if (!latest.has(`merge ${by}`))
      latest.set(`owned_files ${by}`, { kind: 'owned_files', by, via, at: toTime(event.at), head, signed });
  }
  return [...signedFiles, ...latest.values()];
}

/** What each Brain whose approval of the merge went stale has yet to read. */
export function changesSince({ snapshot: { pull }, authority }: GateInput): ChangeSinceApproval[] {
  const latest = new Map<string, ChangeSinceApproval>();
  for (const { kind, event, refusal } of authority?.acts ?? []) {
    const by = event.actor.login;
    if (!pull || kind !== 'merge' || !refusal?.since || authority?.approvers.includes(by)) continue;
    const { head, paths, plan = [] } = refusal.since;
    const compared = paths.length > 0 && {
      link: comparisonLink(pull, head),
      link_shows_base: !pull.earlierHeads[head]?.sameFork,
    };
    latest.set(by, { by, at: toTime(event.at), head, paths, plan: someOf(plan), ...compared });
  }
  return [...latest.values()];
}
