import type { PathClause } from '../../core/model/contract.ts';
import { allNames, baseName } from '../../core/model/files.ts';
import { type Problem, WarrantError } from '../../core/model/problem.ts';
import type { Origin, TaskInChange } from '../../core/model/snapshot.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { type ScopeEntry, storedValue, type Task } from '../../core/model/task.ts';
import { normalised } from '../../core/model/unicode.ts';
import { overGlobBudget } from '../../core/text/glob-budget.ts';
import type { PathPattern, PathUse } from '../../core/text/paths.ts';
import { listOf, unique } from '../../core/text/words.ts';
import { referenceReader } from '../../formats/task/references.ts';
import { type FoundTasks, refuseTooManyTasks } from './find-tasks.ts';
import { type FolderInChange, readFolders } from './task-folders.ts';
import type { TaskLine } from './task-lines.ts';

export interface Selection {
  tasks: TaskInChange[];
  problems: Problem[];
}

function altersPlanOrApproval({ task, onBase, merged, before }: FolderInChange): boolean {
  if (!task) return false;
  const approval = task.approval.path.slice(task.path.length + 1);
  return (
    task.planDigest !== onBase?.planDigest || merged.files.get(approval)?.blob !== before.files.get(approval)?.blob
  );
}

/** The folders whose id stands in a title or branch. An id that is a plain word must be a whole part of it. */
export function foldersMentioned(text: string, folders: string[]): string[] {
  const lower = normalised(text, 'NFKC').toLowerCase();
  const idOf = (folder: string): string => baseName(folder).toLowerCase();
  const standsIn = (id: string): boolean => {
    if (!/\d|-|_/.test(id) || /^\d+$/.test(id)) return lower.split('/').includes(id);
    const pieces = lower.split(id);
    return pieces
      .slice(1)
      .some((after, index) => !/^[a-z0-9]/.test(after) && !/[a-z0-9]$/.test(pieces[index] as string));
  };
  const found = folders.filter((folder) => lower.includes(idOf(folder)) && standsIn(idOf(folder)));
  return found.filter(
    (folder) => !found.some((other) => idOf(other) !== idOf(folder) && idOf(other).includes(idOf(folder))),
  );
}

async function byTitleOrBranch(source: ChangeSource, found: FoundTasks, origin: Origin): Promise<FolderInChange[]> {
  if (!origin.title && !origin.branch) return [];
  const folders = await found.allFolders();
  const inTitle = foldersMentioned(origin.title, folders);
  const paths = inTitle.length > 0 ? inTitle : foldersMentioned(origin.branch, folders);
  refuseTooManyTasks(paths.length);
  return paths.length > 0 ? (await readFolders(source, paths)).filter((folder) => folder.task) : [];
}

function sliceOf(task: Task, lines: TaskLine[], problems: Problem[]): string[] | null {
  const lists = unique(lines.flatMap(({ covers }) => covers ?? []));
  if (lists.length === 0) return null;
  const slices = lists.map(referenceReader(task.criteria));
  const ids = unique(slices.flatMap((slice) => slice.ids));
  const unknown = slices.flatMap((slice) => slice.unknown);
  if (unknown.length === 0 && ids.length > 0) return ids;
  problems.push({
    path: task.planPath,
    cause: `\`Task: ${task.id} covers …\` names ${unknown.length ? `${listOf(unknown)}, which the plan does not have` : 'no criterion'}.`,
    fix: `Choose from ${listOf(
      task.criteria.map((criterion) => criterion.id),
      8,
    )}.`,
  });
  return null;
}

/** The tasks' globs add up, and so does the time that matching them takes. */
function refuseTooManyGlobs(tasks: Task[], { files }: ChangeSource): void {
  const globs = tasks.flatMap(({ scope, contract }) => {
    const { allowed = [], forbidden = [], invariants = [], stopConditions = [] } = storedValue(contract) ?? {};
    const listed = (use: PathUse, entries: ScopeEntry[] = [], ...clauses: PathClause[][]): PathPattern[] => [
      ...entries.map(({ pattern }) => ({ glob: pattern, use })),
      ...clauses.flat().flatMap(({ paths }) => paths.map((glob) => ({ glob, use }))),
    ];
    const banned = listed('ban', scope?.deny, forbidden, invariants, stopConditions);
    return [...listed('allow', scope?.allow, allowed), ...banned];
  });
  const excess = overGlobBudget(globs, allNames(files).join('').length);
  if (!excess) return;
  const cause = `The tasks of the change list too many globs. ${excess.cause}`;
  throw new WarrantError({ cause, fix: 'List folders instead, or split the change into several pull requests.' });
}

/** The named tasks and those whose plan or approval changes; else the only one touched; else by title or branch. */
export async function selectTasks(
  source: ChangeSource,
  found: FoundTasks,
  lines: TaskLine[],
  origin: Origin,
): Promise<Selection> {
  const problems = [...found.problems];
  const touched = found.touched.filter((folder) => folder.task);
  let folders = [...found.named.values(), ...touched.filter(altersPlanOrApproval)];
  if (folders.length === 0 && problems.length === 0) {
    folders = touched.length === 1 ? touched : await byTitleOrBranch(source, found, origin);
  }
  const distinct = [...new Map(folders.map((folder) => [folder.path, folder])).values()];
  refuseTooManyTasks(distinct.length);
  refuseTooManyGlobs(
    distinct.flatMap(({ task }) => task ?? []),
    source,
  );
  const tasks = distinct
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .flatMap(({ path, task, onBase }): TaskInChange[] => {
      const own = lines.filter((line) => found.named.get(line.name)?.path === path);
      return task ? [{ task, onBase, covers: sliceOf(task, own, problems), approvalSigner: null }] : [];
    });
  return { tasks, problems };
}
