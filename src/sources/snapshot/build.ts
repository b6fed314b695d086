import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import type { Parsed } from '../../core/model/problem.ts';
import type { Origin, Snapshot, TaskInChange } from '../../core/model/snapshot.ts';
import type { ChangeSource, Read } from '../../core/model/source.ts';
import { storedValue } from '../../core/model/task.ts';
import { unique } from '../../core/text/words.ts';
import { readPolicy } from '../../formats/policy/read.ts';
import { resolvePolicy } from '../../formats/policy/resolve.ts';
import { changeDigest } from './change-digest.ts';
import { withCitedFacts } from './cited-facts.ts';
import { onlyRetiresTasks, withRoles } from './file-roles.ts';
import { findTasks } from './find-tasks.ts';
import { generatedMatcher } from './generated-files.ts';
import { readPolicyFacts } from './policy-facts.ts';
import { selectTasks } from './select-tasks.ts';
import { taskLinesOf } from './task-lines.ts';

export interface SnapshotRequest {
  source: ChangeSource;
  policy: Parsed<Policy>;
  origin: Origin;
  /** Tasks named from outside the change, as by --task. */
  tasks?: string[];
  now: string;
}

export async function policyAt(read: Read, revision: string): Promise<Parsed<Policy>> {
  const { files } = await read({ files: [{ revision, path: POLICY_PATH }] });
  return readPolicy(files[0] ?? null);
}

async function withSigners(policy: Policy, tasks: TaskInChange[]): Promise<TaskInChange[]> {
  if (tasks.every(({ task }) => storedValue(task.approval)?.file._warrant?.signature === undefined)) return tasks;
  return (await import('../../trust/signing/approval.ts')).withApprovalSigners(policy, tasks);
}

/** The facts that the files give, the same from git and from GitHub. What only GitHub knows is added to it. */
export async function buildSnapshot(request: SnapshotRequest): Promise<Snapshot> {
  const { source, origin, now } = request;
  const policy = request.policy.ok ? request.policy.value : resolvePolicy();
  const lines = [...(request.tasks ?? []).map((name) => ({ name, covers: null })), ...taskLinesOf(origin)];
  const [found, isGenerated, policyFacts] = await Promise.all([
    findTasks(source, policy.task_roots, unique(lines.map((line) => line.name))),
    generatedMatcher(source),
    readPolicyFacts(source, request.policy),
  ]);
  const files = withRoles(source.files, { roots: policy.task_roots, touched: found.touched, isGenerated });
  const retiresTasks = onlyRetiresTasks(files, found.touched);
  const { tasks, problems } = retiresTasks
    ? { tasks: [], problems: [] }
    : await selectTasks(source, found, lines, origin);
  return {
    now,
    gates: 'all',
    base: source.base,
    head: source.head,
    policy,
    policyFacts,
    files,
    changeDigest: changeDigest(files),
    tasks: await withCitedFacts(source, policy.task_roots, await withSigners(policy, tasks)),
    taskProblems: problems,
    touchesTask: found.touched.length > 0,
    retiresTasks,
    origin,
    pull: null,
  };
}
