import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Mode } from '../../core/model/mode.ts';
import { offlineWords, type Policy } from '../../core/model/policy.ts';
import { WarrantError } from '../../core/model/problem.ts';
import type { Snapshot, TaskInChange } from '../../core/model/snapshot.ts';
import type { Task } from '../../core/model/task.ts';
import { listOf } from '../../core/text/words.ts';
import { judge } from '../../core/verdict/judge.ts';
import type { Repository } from '../../sources/git/repository.ts';
import { refuseWithoutFolder } from '../../sources/snapshot/folder-task.ts';
import { localSnapshot } from '../../sources/snapshot/local.ts';
import { entryOf, taskArgument } from '../../sources/snapshot/local-task.ts';
import { expectedMode } from '../prompt/expected-mode.ts';
import { overridesAt } from '../prompt/local.ts';
import type { Overrides } from '../prompt/overrides.ts';
import { readTaskDocuments, type TaskDocuments } from '../prompt/task-documents.ts';
import { commitTree, fromNulList, nulList } from './commits.ts';

/** A task as the Butler took it on. Nothing here changes during a run. */
export interface Intake {
  repository: Repository;
  /** The commit that the work begins from: the user's HEAD, with the task folder as it is on disk. */
  start: string;
  /** Whether `start` holds files that the user has not committed. */
  recordsTask: boolean;
  snapshot: Snapshot;
  entry: TaskInChange;
  task: Task;
  policy: Policy;
  mode: Mode;
  overrides: Overrides;
  documents: TaskDocuments;
  notes: string[];
}

/** HEAD's id and what is not committed. Without optional locks, git does not refresh the user's index. */
async function statusOf(repository: Repository): Promise<{ head: string; uncommitted: string[] }> {
  const args = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules'];
  const [head, status] = await Promise.all([
    repository.git(['rev-parse', 'HEAD']),
    repository.git(args, { env: { GIT_OPTIONAL_LOCKS: '0' } }),
  ]);
  return { head: head.trim(), uncommitted: fromNulList(status).map((line) => line.slice(3)) };
}

async function commitTaskFolder(repository: Repository, head: string, task: Task, paths: string[]): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'warrant-'));
  const env = { GIT_INDEX_FILE: join(folder, 'index') };
  try {
    await repository.git(['read-tree', head], { env });
    const update = ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'];
    await repository.git(update, { env, input: nulList(paths) });
    const tree = (await repository.git(['write-tree'], { env })).trim();
    return await commitTree(repository, { tree, parent: head, subject: `Record the task ${task.id}`, task });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Rules will see an agent in the name of the Butler's branch, and a base that a commit's id does not name. */
export function asButlersWork(snapshot: Snapshot, { origin: { bases } }: Snapshot): Snapshot {
  return { ...snapshot, origin: { ...snapshot.origin, branch: 'warrant/', bases } };
}

/** Reads the task, and the policy of the base. Throws a WarrantError where there is nothing to work from. */
export async function takeIn({
  cwd,
  base,
  task: typed,
}: {
  cwd: string;
  base?: string;
  task: string;
}): Promise<Intake> {
  const { repository, snapshot: onDisk } = await localSnapshot({ cwd, base, tasks: [typed] });
  if (onDisk.policyFacts.baseProblems.length > 0) throw new WarrantError(onDisk.policyFacts.baseProblems);
  const { task: found } = entryOf(onDisk, taskArgument({ cwd, repository }, typed));
  refuseWithoutFolder(found, 'run');
  const [{ head, uncommitted }, overrides] = await Promise.all([
    statusOf(repository),
    overridesAt(repository.root, onDisk.base),
  ]);
  const inTask = (path: string): boolean => path.startsWith(`${found.path}/`);
  const [own, others] = [uncommitted.filter(inTask), uncommitted.filter((path) => !inTask(path))];
  const start = own.length > 0 ? await commitTaskFolder(repository, head, found, own) : head;
  const pinned = { cwd: repository.root, base: onDisk.base, head: start, tasks: [found.path] };
  const snapshot = asButlersWork(others.length > 0 ? (await localSnapshot(pinned)).snapshot : onDisk, onDisk);
  const entry = entryOf(snapshot, found.path);
  const { policy } = snapshot;
  const notes = [
    ...offlineWords(policy),
    ...(own.length > 0 ? [`The uncommitted files of ${found.path} are the branch's first commit.`] : []),
    ...(others.length > 0 ? [`Not committed, and so not part of this run: ${listOf(others)}.`] : []),
  ];
  const mode = expectedMode(entry.task, policy, judge(snapshot).verdict);
  const documents = readTaskDocuments(repository.root, entry.task);
  const beginning = { start, recordsTask: start !== head };
  return { repository, ...beginning, snapshot, entry, task: entry.task, policy, mode, overrides, documents, notes };
}
