import { type Contract, OPERATIONS, type Operation } from '../../model/contract.ts';
import { type ChangedFile, namesOf } from '../../model/files.ts';
import type { Snapshot, SnapshotFile, Weight } from '../../model/snapshot.ts';
import { storedValue, type Task } from '../../model/task.ts';
import type { Matcher } from '../../text/glob.ts';
import { pathMatcher } from '../../text/paths.ts';
import { scopeMatcher } from '../scope-rules.ts';

export type FileTest = (file: ChangedFile) => boolean;

export const OPERATION_OF: Record<ChangedFile['status'], Operation> = {
  added: 'create',
  modified: 'modify',
  removed: 'delete',
  renamed: 'rename',
};

export function isEdited({ added, deleted, weight }: ChangedFile & { weight?: Weight }): boolean {
  return added + deleted > 0 || (weight !== undefined && weight.why !== 'moved_in');
}

/** Whether the allowed operations that have paths cover a file. A rename may be a deletion and a creation. */
export function allowedBy({ allowed }: Contract): FileTest {
  const matcherOf = (operation: Operation): Matcher =>
    pathMatcher(
      allowed.flatMap(({ operations, paths }) => (operations.includes(operation) ? paths : [])),
      'allow',
    );
  const matchers = new Map(OPERATIONS.map((operation) => [operation, matcherOf(operation)]));
  const may = (operation: Operation, path: string): boolean => matchers.get(operation)?.(path) === true;
  return (file: ChangedFile): boolean => {
    const { path, previousPath: from } = file;
    if (!from) return may(OPERATION_OF[file.status], path);
    if (may('delete', from) && may('create', path)) return true;
    return (
      may('rename', from) && may('rename', path) && (!isEdited(file) || may('modify', from) || may('modify', path))
    );
  };
}

function claimedBy(task: Task): FileTest[] {
  const contract = storedValue(task.contract);
  if (contract && contract.role.value !== 'Executor') return [];
  if (contract?.allowed.every(({ paths }) => paths.length > 0)) return [allowedBy(contract)];
  const answer = task.scope && scopeMatcher(task.scope);
  const listed: FileTest = (file) => namesOf(file).every((path) => answer?.(path).kind === 'allowed');
  return contract ? [allowedBy(contract), listed] : [listed];
}

const claims = new WeakMap<SnapshotFile[], Map<Task, SnapshotFile[]>>();

/** Each task asks about all the others, so a task's files are worked out once. */
function filesClaimedBy(task: Task, files: SnapshotFile[]): SnapshotFile[] {
  const byTask = claims.get(files) ?? new Map<Task, SnapshotFile[]>();
  claims.set(files, byTask);
  if (!byTask.has(task))
    byTask.set(
      task,
      claimedBy(task).flatMap((test) => files.filter(test)),
    );
  return byTask.get(task) ?? [];
}

/** The code that a task answers for. Several tasks add up, so what another one allows is that one's work. */
export function codeOf({ files, tasks }: Snapshot, task: Task): SnapshotFile[] {
  const others = new Set(tasks.flatMap((entry) => (entry.task === task ? [] : filesClaimedBy(entry.task, files))));
  return files.filter((file) => file.role !== 'record' && !others.has(file));
}
