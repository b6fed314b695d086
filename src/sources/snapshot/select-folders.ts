// Which task folders are a change's tasks. docs/reference/task-folder.md gives the rule.
import { allNames } from '../../core/model/files.ts';
import type { Origin } from '../../core/model/snapshot.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { isFullyTicked, type Task, type TaskNote } from '../../core/model/task.ts';
import { ACCEPTANCE_RESULT, needsBytes, RESULT } from '../../formats/task/file-names.ts';
import { type FoundTasks, refuseTooManyTasks } from './find-tasks.ts';
import { type FolderInChange, readFolders } from './task-folders.ts';
import { byTitleOrBranch } from './task-mentions.ts';
import { unarchived } from './task-roots.ts';

export interface FolderChoice {
  /** Those that a `Task:` line, the title or the branch names. */
  named: FolderInChange[];
  /** Open tasks that the change works on without naming them. */
  unnamed: FolderInChange[];
  /** No tasks of the change, but it adds or alters their approval. */
  approved: FolderInChange[];
  notes: TaskNote[];
}

export interface ChoiceFacts {
  source: ChangeSource;
  origin: Origin;
  found: FoundTasks;
  /** The changed paths that are not task records. */
  code: string[];
  /** It is an exact revert, which takes a task back together with its code. */
  isRevert: boolean;
}

export function hasPlan(task: Task | null): task is Task {
  return task?.planDocuments.includes(task.planPath) === true;
}

/** The base decides, so that a change cannot free itself by finishing its task. */
function isFinished({ onBase }: FolderInChange): boolean {
  if (!hasPlan(onBase)) return false;
  return unarchived(onBase.path) !== null || onBase.handoff.state === 'valid' || isFullyTicked(onBase);
}

function isBacklog({ task, onBase }: FolderInChange): boolean {
  return !hasPlan(task) && !hasPlan(onBase);
}

function isOpen(folder: FolderInChange): boolean {
  return !isBacklog(folder) && !isFinished(folder);
}

function altersApproval({ task, merged, before }: FolderInChange): boolean {
  const name = task?.approval.path.slice(task.path.length + 1) ?? '';
  return merged.files.get(name)?.blob !== before.files.get(name)?.blob;
}

/** None of the files that change in it is a document of the task. */
function changesOnlyData({ path }: FolderInChange, { files }: ChangeSource): boolean {
  const inside = allNames(files).flatMap((name) => (name.startsWith(`${path}/`) ? name.slice(path.length + 1) : []));
  const isLooseJson = (name: string): boolean =>
    /^[^/]+\.json$/.test(name) && ![RESULT, ACCEPTANCE_RESULT].includes(name);
  return inside.every((name) => !needsBytes(name) || isLooseJson(name.toLowerCase()));
}

/** Only a change with no better sign of its task costs a listing of every folder. */
async function namedByTitleOrBranch(facts: ChoiceFacts, touched: FolderInChange[]): Promise<FolderInChange[]> {
  const { source, origin, found } = facts;
  const planned = touched.filter(({ task }) => hasPlan(task));
  const mentioned = byTitleOrBranch(
    origin,
    planned.map(({ path }) => path),
  );
  if (mentioned.length > 0) return planned.filter(({ path }) => mentioned.includes(path));
  const hasOwnTask = touched.some((folder) => isOpen(folder) && !changesOnlyData(folder, source));
  if (hasOwnTask || (!origin.title && !origin.branch)) return [];
  const paths = byTitleOrBranch(origin, await found.allFolders());
  refuseTooManyTasks(paths.length);
  return paths.length > 0 ? (await readFolders(source, paths)).filter((folder) => folder.task && isOpen(folder)) : [];
}

/** Where only records change, a task is judged if its plan or approval does, or if it is the only one. */
function amongRecords(open: FolderInChange[], hasNamed: boolean): FolderInChange[] {
  const kept = open.filter(({ task }) => task);
  const altered = kept.filter(
    (folder) => folder.task?.planDigest !== folder.onBase?.planDigest || altersApproval(folder),
  );
  return altered.length === 0 && kept.length === 1 && !hasNamed ? kept : altered;
}

function noteOn(folder: FolderInChange, isAdopted: boolean): TaskNote[] {
  const { path, task, onBase } = folder;
  const { id, planPath } = (task ?? onBase) as Task;
  const note = (code: string, cause: string, fix: string): TaskNote[] => [{ code, path, cause, fix }];
  const orName = `If it does continue ${id}, add the line \`Task: ${id}\` to the description or a commit message.`;
  if (isAdopted && !task) {
    const cause = `This change removes the plan of ${id}, which is not finished, so the plan on the base still binds it.`;
    return note('plan_removed', cause, 'Restore the plan, or remove the task in a pull request of its own.');
  }
  if (isAdopted) {
    const cause = `${id} was already finished on the base, so its plan may not describe this change.`;
    return isFinished(folder) ? note('task_finished', cause, 'Start a new task for new work.') : [];
  }
  if (isBacklog(folder))
    return task
      ? note(
          'task_without_plan',
          `${id} has no plan yet, so it is not a task of this change.`,
          `Write ${planPath} when its work begins.`,
        )
      : [];
  return isFinished(folder)
    ? note('finished_task_edited', `This change edits ${id}, which is finished, so that is not its task.`, orName)
    : [];
}

export async function chooseFolders(facts: ChoiceFacts): Promise<FolderChoice> {
  const { source, found, code, isRevert } = facts;
  const archived = new Set(found.touched.flatMap(({ path, task }) => (task && unarchived(path)) ?? []));
  const touched = found.touched.filter(({ path, task }) => task || !(isRevert || archived.has(path)));
  const isSpokenFor = found.named.size > 0 || found.problems.length > 0;
  const named = isSpokenFor ? [...new Set(found.named.values())] : await namedByTitleOrBranch(facts, touched);
  const others = touched.filter(({ path }) => !named.some((folder) => folder.path === path));
  const open = others.filter(isOpen);
  const unnamed =
    code.length > 0
      ? open.filter((folder) => named.length === 0 || !changesOnlyData(folder, source))
      : amongRecords(open, named.length > 0);
  const left = others.filter((folder) => !unnamed.includes(folder));
  return {
    named,
    unnamed,
    approved: left.filter(altersApproval),
    notes: [
      ...[...named, ...unnamed].flatMap((folder) => noteOn(folder, true)),
      ...left.flatMap((folder) => noteOn(folder, false)),
    ],
  };
}
