import { approvedOnBase, howToApprove } from '../approvals/approval-state.ts';
import { baseName } from '../model/files.ts';
import { type Finding, findingOf, forEachTask, type Gate, type GateInput, type GateOutcome } from '../model/gate.ts';
import { type TaskInChange, touches } from '../model/snapshot.ts';
import { storedValue, type Task } from '../model/task.ts';
import { shellWord, shorten } from '../text/words.ts';

function approveCommand(task: Task): string {
  return `warrant approve ${shellWord(task.id)}`;
}

/** What is wrong with an approval file that exists. */
function approvalFaults(task: Task): Finding[] {
  const { approval } = task;
  const command = approveCommand(task);
  if (approval.state === 'missing') return [];
  if (approval.state === 'invalid') {
    return approval.problems.map((problem) => ({ ...findingOf(problem, 'approval_invalid'), command }));
  }
  const { file, current, hashLine } = approval.value;
  const { path } = approval;
  if (file.c3_status === 'REJECTED') {
    const cause = `The plan of ${task.id} was rejected: ${shorten(file.rejection_reason ?? '', 500)}`;
    return [
      findingOf(
        { path, cause, fix: 'Revise the plan, then ask a Brain to approve it again.' },
        'approval_rejected',
        'maid',
      ),
    ];
  }
  if (current) return [];
  const changed = file._warrant ? 'The plan, its criteria or its contract' : baseName(task.planPath);
  const cause = `${changed} changed after the approval of ${shorten(file.approved_at, 40).replace(/T\d\d:.*/, '')}.`;
  const fix = 'Read the plan as it is now, with the base merged in, and approve it again.';
  return [{ ...findingOf({ path, line: hashLine, cause, fix }, 'approval_stale'), command }];
}

/** Where the mode asks for no approval, nothing else would show that a Brain's rejection is gone. */
function liftedRejection({ task, onBase }: TaskInChange): Finding[] {
  const before = onBase && storedValue(onBase.approval)?.file;
  if (before?.c3_status !== 'REJECTED' || task.approval.state !== 'missing') return [];
  const cause = `This change deletes the rejection of ${task.id}: ${shorten(before.rejection_reason ?? '', 500)}`;
  const fix = 'Only a new approval lifts a rejection. Read the plan, then approve it.';
  const finding = findingOf({ path: task.approval.path, cause, fix }, 'rejection_deleted');
  return [{ ...finding, command: approveCommand(task) }];
}

function backing({ authority }: GateInput, entry: TaskInChange): string | null {
  if (approvedOnBase(entry)) return 'it is on the base';
  if (entry.approvalSigner) return `it is signed by ${entry.approvalSigner}`;
  const act = authority?.acts.find((each) => each.backs.includes(entry.task.path));
  return act ? `${act.event.actor.login} approved this plan on the pull request` : null;
}

function signatureNotes({ task, signatureFault }: TaskInChange): Finding[] {
  if (!signatureFault) return [];
  const cause = `The approval file of ${task.id} does not count as signed: ${signatureFault}.`;
  const fix = "Read the plan, then sign it with a key in the policy's `signers`.";
  const finding = findingOf({ path: task.approval.path, cause, fix }, 'approval_signature_invalid');
  return [{ ...finding, status: 'note', command: `${approveCommand(task)} --sign KEY` }];
}

function judgeTask(input: GateInput, entry: TaskInChange): GateOutcome {
  const { task } = entry;
  const { snapshot } = input;
  const hasFile = task.approval.state !== 'missing';
  if (liftedRejection(entry).length > 0) return { because: 'the change deletes a rejection' };
  if (approvalFaults(task).length > 0) return { because: 'the approval file does not approve this plan' };
  if (!hasFile && task.parts.includes('approval_file')) {
    const removed = touches(snapshot, task.approval.path) ? ' This change removes its approval file.' : '';
    const problem = {
      path: task.planPath,
      cause: `The plan of ${task.id} is not approved.${removed}`,
      fix: 'Read the plan, then approve it.',
    };
    return {
      because: 'there is no approval file',
      findings: [{ ...findingOf(problem, 'approval_missing'), command: approveCommand(task) }],
    };
  }
  if (snapshot.gates === 'files') {
    return hasFile
      ? { because: 'the approval file matches the plan' }
      : { because: "a Brain's act approves this layout", required: false };
  }
  const backedBy = backing(input, entry);
  const notes = signatureNotes(entry);
  if (backedBy) return { because: `the plan is approved: ${backedBy}`, findings: notes };
  const reason = hasFile
    ? `The approval file of ${task.id} matches the plan, but anyone can write one and no Brain has backed it yet.`
    : `No Brain has approved the plan of ${task.id} yet.`;
  const { how, command } = howToApprove(snapshot, 'plan');
  const next = `Read the plan and ${how}. Approving the merge does it too.`;
  return {
    because: hasFile ? 'the approval file is not backed by a Brain' : 'no Brain has approved the plan',
    findings: [
      { status: 'waiting', code: 'approval_unbacked', paths: [task.planPath], reason, next, command },
      ...notes,
    ],
  };
}

export const planApproval: Gate = {
  id: 'plan_approval',
  code: 'C-3',
  about:
    'A Brain approved exactly this plan. `warrant approve` writes the record, which counts once it is on the base, ' +
    "is signed, or is backed by a Brain's approval on the pull request. Any edit to the plan needs a new approval.",
  field: 'warrant_required.authority_required',
  owner: 'brain',
  needsTask: true,
  missedInReplay: "the approval file is judged, and the Brain's act behind it is not",
  stages: ['approval', 'change'],
  settings: ['act'],
  butler: ['before'],
  judge: (input: GateInput): GateOutcome => forEachTask(input, (entry) => judgeTask(input, entry)),
  inAnyMode: ({ snapshot }: GateInput): Finding[] =>
    snapshot.tasks.flatMap((entry) => [...approvalFaults(entry.task), ...liftedRejection(entry)]),
};
