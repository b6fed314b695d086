import type { Problem } from '../../core/model/problem.ts';
import type { TaskInChange } from '../../core/model/snapshot.ts';
import { storedValue, type Task, type TaskNote } from '../../core/model/task.ts';
import type { Matcher } from '../../core/text/glob.ts';
import { pathMatcher } from '../../core/text/paths.ts';
import { listOf, unique } from '../../core/text/words.ts';
import { referenceReader } from '../../formats/task/references.ts';
import { refuseTooManyTasks } from './find-tasks.ts';
import { isWorkedOn, type PlanFile } from './plan-files.ts';
import { type ChoiceFacts, chooseFolders, hasPlan } from './select-folders.ts';
import { refuseTooManyGlobs } from './task-globs.ts';
import type { TaskLine } from './task-lines.ts';

export interface Selection {
  tasks: TaskInChange[];
  problems: Problem[];
  notes: TaskNote[];
}

type TaskPlace = Pick<PlanFile, 'path' | 'task' | 'onBase'>;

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

/** Its plan is new, it has no results, and it lists none of the code that the named tasks leave unexplained. */
function isOnlyProposed({ task, onBase }: TaskPlace, unexplained: string[]): boolean {
  if (!task || hasPlan(onBase)) return false;
  const hasResults = [task.handoff, task.evidence, task.result].some(({ state }) => state === 'valid');
  return !hasResults && !task.boxes.some(({ ticked }) => ticked) && !unexplained.some(listedBy([task]));
}

function listedBy(tasks: (Task | null)[]): Matcher {
  const globsOf = ({ scope, contract }: Task): string[] => [
    ...(scope?.allow.map(({ pattern }) => pattern) ?? []),
    ...(storedValue(contract)?.allowed.flatMap(({ paths }) => paths) ?? []),
  ];
  return pathMatcher(
    tasks.flatMap((task) => (task ? globsOf(task) : [])),
    'allow',
  );
}

/** The tasks in folders and files. Where the change removes a plan, the one on the base stands in. */
export async function selectTasks(facts: ChoiceFacts, planFiles: PlanFile[], lines: TaskLine[]): Promise<Selection> {
  const { source, found, code } = facts;
  const folders = await chooseFolders(facts);
  const named = [
    ...folders.named,
    ...planFiles.filter(({ names, task, onBase }) => names.length > 0 && (task || onBase)),
  ];
  const unnamed = [...folders.unnamed, ...planFiles.filter((file) => file.names.length === 0 && isWorkedOn(file))];
  refuseTooManyGlobs(
    [...named, ...unnamed].flatMap(({ task }) => task ?? []),
    source,
  );
  const isExplained = listedBy(named.map(({ task }) => task));
  const unexplained = named.length > 0 && unnamed.length > 0 ? code.filter((path) => !isExplained(path)) : [];
  const proposed = named.length > 0 ? unnamed.filter((each) => isOnlyProposed(each, unexplained)) : [];
  const planOnly = new Set<TaskPlace>(code.length > 0 ? [...folders.approved, ...proposed] : []);
  const chosen = [...new Map([...folders.approved, ...unnamed, ...named].map((each) => [each.path, each])).values()];
  refuseTooManyTasks(chosen.length);
  const problems = [...found.problems];
  const pathOf = ({ name }: TaskLine): string | undefined =>
    (found.named.get(name) ?? planFiles.find(({ names }) => names.includes(name)))?.path;
  const entryOf = (candidate: TaskPlace): TaskInChange => {
    const { path, onBase } = candidate;
    const task = candidate.task ?? { ...(onBase as Task), planProblems: [] };
    const covers = sliceOf(
      task,
      lines.filter((line) => pathOf(line) === path),
      problems,
    );
    return { task, onBase, covers, approvalSigner: null, ...(planOnly.has(candidate) ? { planOnly: true } : {}) };
  };
  return { tasks: chosen.sort((a, b) => (a.path < b.path ? -1 : 1)).map(entryOf), problems, notes: folders.notes };
}
