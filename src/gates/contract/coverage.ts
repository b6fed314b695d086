import { type Contract, OPERATIONS, type Operation } from '../../model/contract.ts';
import { type ChangedFile, namesOf } from '../../model/files.ts';
import type { Snapshot, SnapshotFile } from '../../model/snapshot.ts';
import { storedValue, type Task } from '../../model/task.ts';
import type { Matcher } from '../../text/glob.ts';
import { scopeMatcher } from '../scope-rules.ts';
import { pathMatcher } from './operations.ts';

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

/** Whether the allowed operations that have paths cover a change. A rename may also be a deletion and a creation. */
export function allowedBy({ allowed }: Contract): FileTest {
  const matcherOf = (operation: Operation): Matcher =>
    pathMatcher(
      allowed.flatMap(({ operations, paths }) => (operations.includes(operation) ? paths : [])),
      'allow',
    );
  const may = Object.fromEntries(OPERATIONS.map((each) => [each, matcherOf(each)])) as Record<Operation, Matcher>;
  return (file: ChangedFile): boolean => {
    if (!file.previousPath) return may[OPERATION_OF[file.status]](file.path);
    if (may.delete(file.previousPath) && may.create(file.path)) return true;
    return namesOf(file).every(may.rename) && (!isEdited(file) || namesOf(file).some(may.modify));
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

/** The code that a task answers for. Several tasks add up, so what another one allows is that one's work. */
export function codeOf({ files, tasks }: Snapshot, task: Task): SnapshotFile[] {
  const others = tasks.flatMap((entry) => (entry.task === task ? [] : claimedBy(entry.task)));
  return files.filter((file) => file.role !== 'record' && !others.some((claims) => claims(file)));
}
