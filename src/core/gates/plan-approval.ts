import {
  approvalsOnIssues,
  approvedOnBase,
  changesApproval,
  howToApprove,
  needsApprovalFile,
} from '../approvals/approval-state.ts';
import {
  type Finding,
  findingOf,
  forEachTask,
  type Gate,
  type GateInput,
  type GateOutcome,
  notRequired,
} from '../model/gate.ts';
import type { ModeRules } from '../model/mode.ts';
import type { Policy } from '../model/policy.ts';
import { type TaskInChange, touches } from '../model/snapshot.ts';
import { planName } from '../model/task.ts';
import { approvalFaults, approveCommand, liftedRejection, signatureNotes } from '../proofs/approval-findings.ts';

function backing({ authority, rules }: GateInput, entry: TaskInChange): string | null {
  if (approvedOnBase(entry, rules)) return 'it is on the base';
  if (entry.approvalSigner) return `it is signed by ${entry.approvalSigner}`;
  const [label] = approvalsOnIssues(authority, entry.task);
  if (label) return `${label.event.actor.login} approved ${label.issue}`;
  const act = authority?.acts.find((each) => each.backs.includes(entry.task.path));
  return act ? `${act.event.actor.login} approved this plan on the pull request` : null;
}

/** A plan may land before its approval file does, so until there is code a Brain's act is all that is waited for. */
function withoutFile(input: GateInput, entry: TaskInChange): GateOutcome {
  const { snapshot, stage, mode } = input;
  const { task } = entry;
  const backedBy = backing(input, entry);
  const removed = touches(snapshot, task.approval.path) ? ' This change removes its approval file.' : '';
  const cause = backedBy
    ? `The plan of ${task.id} has no approval file. ${backedBy}, but in ${mode} the policy also asks for the file.`
    : `The plan of ${task.id} is not approved.`;
  const fix = backedBy
    ? 'Write the file and push it. With `plan_approval: act` in the policy, approving on GitHub would be enough.'
    : `Read the plan, then approve it${stage === 'plan' ? ', so that the work can begin' : ''}.`;
  const finding = {
    ...findingOf({ path: task.planPath, cause: cause + removed, fix }, 'approval_missing'),
    command: approveCommand(task),
  };
  const because = 'there is no approval file';
  if (stage === 'change' || snapshot.tasks.some(changesApproval)) return { because, findings: [finding] };
  if (backedBy || snapshot.gates === 'files')
    return { ...notRequired(`${because} yet`), findings: [{ ...finding, status: 'note' }] };
  return { because, findings: [{ ...finding, status: 'waiting' }] };
}

function judgeTask(input: GateInput, entry: TaskInChange): GateOutcome {
  const { task } = entry;
  const { snapshot, rules } = input;
  const hasFile = task.approval.state !== 'missing';
  if (liftedRejection(entry).length > 0) return { because: 'the change deletes a rejection' };
  if (approvalFaults(task).length > 0) return notRequired('the approval file does not approve this plan');
  if (!hasFile && needsApprovalFile(task, rules)) return withoutFile(input, entry);
  if (snapshot.gates === 'files')
    return hasFile
      ? { because: 'the approval file matches the plan' }
      : notRequired("a Brain's act on GitHub approves this plan");
  const backedBy = backing(input, entry);
  const notes = signatureNotes(entry);
  if (backedBy) return { because: `the plan is approved: ${backedBy}`, findings: notes };
  const reason = hasFile
    ? `The approval file of ${task.id} matches the plan, but anyone can write one and no Brain has backed it yet.`
    : `No Brain has approved the ${planName(task)} yet.`;
  const { how, command } = howToApprove(snapshot, 'plan');
  const next = `Read the plan and ${how}. Approving the merge does it too.`;
  const waits: Finding = {
    status: 'waiting',
    code: 'approval_unbacked',
    paths: [task.planPath],
    reason,
    next,
    command,
  };
  return {
    because: hasFile ? 'the approval file is not backed by a Brain' : 'no Brain has approved the plan',
    findings: [waits, ...notes],
  };
}

/** A plan may be revised in a pull request of its own, which leaves the old approval or rejection behind. */
function inAnyMode({ snapshot, stage }: GateInput): Finding[] {
  const faults = snapshot.tasks.flatMap((entry) => [...approvalFaults(entry.task), ...liftedRejection(entry)]);
  return stage === 'change' || snapshot.tasks.some(changesApproval)
    ? faults
    : faults.map((fault) => ({ ...fault, status: 'note' }));
}

const WITH_A_FILE =
  '`warrant approve` writes the record, which counts once it is on the base, is signed, or is backed by a ' +
  "Brain's approval on the pull request.";
const BY_AN_ACT = 'Approving the pull request, or the plan label on it or on its issue, is enough.';

export const planApproval: Gate = {
  id: 'plan_approval',
  code: 'C-3',
  about: `A Brain approved exactly this plan. ${WITH_A_FILE} Under \`act\`, no record is needed. Any edit to the plan needs a new approval.`,
  field: 'warrant_required.authority_required',
  owner: 'brain',
  needsTask: true,
  missedInReplay: "the approval file is judged, and the Brain's act behind it is not",
  settings: ['act'],
  butler: ['before'],
  briefing: (_policy: Policy, { gates }: ModeRules): string =>
    `A Brain approves exactly this plan. ${gates.plan_approval === 'act' ? BY_AN_ACT : WITH_A_FILE} Any edit to the plan needs a new approval.`,
  judge: (input: GateInput): GateOutcome => forEachTask(input, (entry) => judgeTask(input, entry)),
  inAnyMode,
};
