// What can be wrong with a task's approval file.
import { baseName } from '../model/files.ts';
import { type Finding, findingOf } from '../model/gate.ts';
import type { TaskInChange } from '../model/snapshot.ts';
import { storedValue, type Task } from '../model/task.ts';
import { shellWord, shorten } from '../text/words.ts';

export function approveCommand(task: Task): string {
  return `warrant approve ${shellWord(task.id)}`;
}

/** What is wrong with an approval file that exists. */
export function approvalFaults(task: Task): Finding[] {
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
export function liftedRejection({ task, onBase }: TaskInChange): Finding[] {
  const before = onBase && storedValue(onBase.approval)?.file;
  if (before?.c3_status !== 'REJECTED' || task.approval.state !== 'missing') return [];
  const cause = `This change deletes the rejection of ${task.id}: ${shorten(before.rejection_reason ?? '', 500)}`;
  const fix = 'Only a new approval lifts a rejection. Read the plan, then approve it.';
  const finding = findingOf({ path: task.approval.path, cause, fix }, 'rejection_deleted');
  return [{ ...finding, command: approveCommand(task) }];
}

export function signatureNotes({ task, signatureFault }: TaskInChange): Finding[] {
  if (!signatureFault) return [];
  const cause = `The approval file of ${task.id} does not count as signed: ${signatureFault}.`;
  const fix = "Read the plan, then sign it with a key in the policy's `signers`.";
  const finding = findingOf({ path: task.approval.path, cause, fix }, 'approval_signature_invalid');
  return [{ ...finding, status: 'note', command: `${approveCommand(task)} --sign KEY` }];
}
