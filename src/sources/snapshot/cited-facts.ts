import { planStandsOnBase } from '../../core/approvals/approval-state.ts';
import { type Precedent, watchesBase } from '../../core/model/contract.ts';
import { COMMIT_ID } from '../../core/model/files.ts';
import type { TaskInChange } from '../../core/model/snapshot.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { storedValue, type Task } from '../../core/model/task.ts';
import { unique } from '../../core/text/words.ts';
import { readTask } from '../../formats/task/read-task.ts';
import { isCalled, refuseTooManyTasks } from './find-tasks.ts';
import { expandRoots, listSubfolders } from './task-roots.ts';

function citationsOf(task: Task): string[] {
  return storedValue(task.contract)?.precedents.map(({ text }) => text) ?? [];
}

/** The base commit of the approval, if the contract has paths to compare since then. */
function watchedSince(task: Task): string | null {
  const watches = watchesBase(storedValue(task.contract));
  const commit = storedValue(task.approval)?.file._warrant?.base_commit ?? '';
  return watches && COMMIT_ID.test(commit) ? commit : null;
}

async function readPrecedents(source: ChangeSource, roots: readonly string[], names: string[]): Promise<Precedent[]> {
  if (names.length === 0) return [];
  const { read, trusted } = source;
  const all = await listSubfolders(read, [trusted], await expandRoots(read, [trusted], roots));
  const paths = all.filter((path) => names.some((name) => isCalled(path, name)));
  refuseTooManyTasks(paths.length);
  if (paths.length === 0) return [];
  const { folders } = await read({ folders: paths.map((path) => ({ revision: trusted, path })) });
  return folders
    .flatMap((folder) => readTask(folder) ?? [])
    .map((task) => ({
      path: task.path,
      approved: planStandsOnBase({ task, onBase: task }),
      contract: storedValue(task.contract),
    }));
}

/** Adds what the contracts cite from the base. A contract that cites nothing costs no read. */
export async function withCitedFacts(
  source: ChangeSource,
  roots: readonly string[],
  tasks: TaskInChange[],
): Promise<TaskInChange[]> {
  const commits = unique(tasks.flatMap(({ task }) => watchedSince(task) ?? []));
  const [precedents, diffs] = await Promise.all([
    readPrecedents(source, roots, unique(tasks.flatMap(({ task }) => citationsOf(task)))),
    Promise.all(commits.map((commit) => (commit === source.base ? [] : source.diff?.(commit, source.base)))),
  ]);
  return tasks.map((entry) => {
    if (entry.task.contract.state !== 'valid') return entry;
    const called = (name: string): Precedent[] => precedents.filter(({ path }) => isCalled(path, name));
    const cited = {
      precedents: new Map(citationsOf(entry.task).map((name) => [name, called(name)])),
      changedOnBase: diffs[commits.indexOf(watchedSince(entry.task) ?? '')] ?? null,
    };
    return { ...entry, cited };
  });
}
