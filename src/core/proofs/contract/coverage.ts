import type { Contract, Operation } from '../../model/contract.ts';
import { allNames, type ChangedFile, namesOf } from '../../model/files.ts';
import type { Snapshot, SnapshotFile } from '../../model/snapshot.ts';
import { storedValue, type Task } from '../../model/task.ts';
import { scopeMatcher } from '../scope-rules.ts';
import { pathSearch } from './path-search.ts';

export type FileTest = (file: ChangedFile) => boolean;

export const OPERATION_OF: Record<ChangedFile['status'], Operation> = {
  added: 'create',
  modified: 'modify',
  removed: 'delete',
  renamed: 'rename',
};

export function isEdited({ added, deleted }: ChangedFile): boolean {
  return added + deleted > 0;
}

/** Whether the allowed operations that have paths cover one of `files`. A rename may be a deletion and a creation. */
export function allowedBy({ allowed }: Contract, files: ChangedFile[]): FileTest {
  const search = pathSearch(allNames(files), 'allow');
  const found: Partial<Record<Operation, Set<string>>> = {};
  const may = (operation: Operation, path: string): boolean => {
    found[operation] ??= search(allowed.flatMap((each) => (each.operations.includes(operation) ? each.paths : [])));
    return found[operation].has(path);
  };
  return (file: ChangedFile): boolean => {
    const { path, previousPath: from } = file;
    if (!from) return may(OPERATION_OF[file.status], path);
    if (may('delete', from) && may('create', path)) return true;
    return (
      may('rename', from) && may('rename', path) && (!isEdited(file) || may('modify', from) || may('modify', path))
    );
  };
}

function claimedBy(task: Task, files: ChangedFile[]): FileTest[] {
  const contract = storedValue(task.contract);
  if (contract && contract.role.value !== 'Executor') return [];
  if (contract?.allowed.every(({ paths }) => paths.length > 0)) return [allowedBy(contract, files)];
  const answer = task.scope && scopeMatcher(task.scope);
  const listed: FileTest = (file) => namesOf(file).every((path) => answer?.(path).kind === 'allowed');
  return contract ? [allowedBy(contract, files), listed] : [listed];
}

const claims = new WeakMap<SnapshotFile[], Map<Task, SnapshotFile[]>>();

/** Each task asks about all the others, so a task's files are worked out once. */
function filesClaimedBy(task: Task, files: SnapshotFile[]): SnapshotFile[] {
  const byTask = claims.get(files) ?? new Map<Task, SnapshotFile[]>();
  claims.set(files, byTask);
  if (!byTask.has(task))
    byTask.set(
      task,
      claimedBy(task, files).flatMap((test) => files.filter(test)),
    );
  return byTask.get(task) ?? [];
}

/** The code that a task answers for. Several tasks add up, so what another one allows is that one's work. */
export function codeOf({ files, tasks }: Snapshot, task: Task): SnapshotFile[] {
  const others = new Set(tasks.flatMap((entry) => (entry.task === task ? [] : filesClaimedBy(entry.task, files))));
  return files.filter((file) => file.role !== 'record' && !others.has(file));
}
