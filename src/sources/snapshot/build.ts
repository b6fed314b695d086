import type { Ownership } from '../../core/model/owners.ts';
import type { Policy } from '../../core/model/policy.ts';
import type { Snapshot, TaskInChange } from '../../core/model/snapshot.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { storedValue } from '../../core/model/task.ts';
import { resolvePolicy } from '../../formats/policy/resolve.ts';
import { changeDigest } from './change-digest.ts';
import { withCitedFacts } from './cited-facts.ts';
import { idleEditsOf } from './idle-edits.ts';
import { touchesOnlyOwnFiles } from './own-files.ts';
import { readOwnership } from './ownership.ts';
import type { LoadedPolicy, ParentSource } from './policy-chain.ts';
import { readPolicyFacts } from './policy-facts.ts';
import { readTasks, type TaskRequest } from './read-tasks.ts';
import { testEditsOf } from './test-edits.ts';
import { lookAhead, withWeights } from './weights.ts';

export interface SnapshotRequest extends Omit<TaskRequest, 'policy'> {
  policy: LoadedPolicy;
  /** For the parents of a policy that the change proposes. */
  parents: ParentSource;
  now: string;
  /** In place of reading CODEOWNERS from the source; null where owners are not judged. */
  ownership?: Promise<Ownership | null> | null;
}

async function withSigners(policy: Policy, tasks: TaskInChange[]): Promise<TaskInChange[]> {
  if (tasks.every(({ task }) => storedValue(task.approval)?.file._warrant?.signature === undefined)) return tasks;
  return (await import('../../trust/signing/approval.ts')).withApprovalSigners(policy, tasks);
}

async function readAddedTexts(source: ChangeSource, policy: Policy): Promise<Snapshot['addedTexts']> {
  if (policy.rules.every(({ when }) => !when.adds)) return undefined;
  return (await import('./added-texts.ts')).addedTextsOf(source, policy);
}

/** The facts that the files give, the same from git and from GitHub. What only GitHub knows is added to it. */
export async function buildSnapshot(request: SnapshotRequest): Promise<Snapshot> {
  const { source, origin, now } = request;
  const policy = request.policy.ok ? request.policy.value : resolvePolicy();
  const { ownership: owning = policy.code_owners === 'off' ? null : readOwnership(source) } = request;
  const [{ files, tasks, ...found }, policyFacts, idleEdits, testEdits, onlyOwnFiles, addedTexts, ownership] =
    await Promise.all([
      readTasks({ ...request, policy }),
      readPolicyFacts(request),
      idleEditsOf(source, policy),
      testEditsOf(source, policy),
      touchesOnlyOwnFiles(source, policy),
      readAddedTexts(source, policy),
      owning,
      lookAhead(source, policy),
    ]);
  const [weighed, cited] = await Promise.all([
    withWeights(source, policy, files),
    withSigners(policy, tasks).then((signed) => withCitedFacts(source, policy.task_roots, signed)),
  ]);
  return {
    now,
    gates: 'all',
    base: source.base,
    head: source.head,
    policy,
    policyFacts,
    files: weighed,
    idleEdits,
    testEdits,
    ...(addedTexts && { addedTexts }),
    ...(ownership && { ownership }),
    changeDigest: changeDigest(files),
    tasks: cited,
    ...found,
    ...(onlyOwnFiles ? { onlyOwnFiles } : {}),
    origin,
    pull: null,
  };
}
