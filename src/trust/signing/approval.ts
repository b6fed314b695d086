import { changesApproval } from '../../core/approvals/approval-state.ts';
import type { Policy } from '../../core/model/policy.ts';
import type { TaskInChange } from '../../core/model/snapshot.ts';
import { storedValue } from '../../core/model/task.ts';
import type { ApprovalFile } from '../../generated/approval.ts';
import { canonicalJson } from '../../report/pipeline/json-value.ts';
import { holds, identifySigner, type SignatureFault } from './signers.ts';
import { type Message, signMessage } from './ssh-keygen.ts';

/** Every key of the file but the signature and other tools' free keys, so that reformatting it does no harm. */
function approvalMessage(file: ApprovalFile): Message {
  const fields = Object.fromEntries(Object.entries(file).filter(([key]) => !key.startsWith('_')));
  const text = canonicalJson({ ...fields, _warrant: { ...file._warrant, signature: undefined } });
  return { namespace: 'warrant-approval-v1', text: `${text}\n` };
}

export async function signApproval(file: ApprovalFile, keyFile: string): Promise<ApprovalFile> {
  const signature = await signMessage(approvalMessage(file), keyFile);
  return { ...file, _warrant: file._warrant && { ...file._warrant, signature } };
}

/** Why the policy will not count a signature that was just made; null if it will. */
export function signerFault(policy: Policy, file: ApprovalFile): string | null {
  const claim = identifySigner({ policy }, file._warrant?.signature ?? '');
  return 'fault' in claim ? claim.fault : null;
}

/** A signature stays valid for ever, so an old file could be put back over a rejection or over added conditions. */
function isSuperseded(entry: TaskInChange, file: ApprovalFile): boolean {
  const standing = entry.onBase && storedValue(entry.onBase.approval)?.file;
  if (!standing || !changesApproval(entry)) return false;
  return !(Date.parse(file.approved_at) > Date.parse(standing.approved_at));
}

async function signerOf(policy: Policy, entry: TaskInChange): Promise<string | SignatureFault | null> {
  const file = storedValue(entry.task.approval)?.file;
  if (file?._warrant?.signature === undefined) return null;
  const claim = identifySigner({ policy }, file._warrant.signature);
  if ('fault' in claim) return claim;
  if (!(await holds(claim, approvalMessage(file)))) return { fault: 'its signature does not match what it says now' };
  if (isSuperseded(entry, file)) return { fault: 'it was not signed after the decision that the base holds' };
  return claim.logins[0];
}

/** The tasks, each with the signer of its approval file or with why its signature does not count. */
export async function withApprovalSigners(policy: Policy, tasks: TaskInChange[]): Promise<TaskInChange[]> {
  const checked: TaskInChange[] = [];
  for (const entry of tasks) {
    const found = await signerOf(policy, entry);
    checked.push(
      typeof found === 'string' ? { ...entry, approvalSigner: found } : { ...entry, signatureFault: found?.fault },
    );
  }
  return checked;
}
