import { baseName, type ChangedFile, type StoredFile } from '../../core/model/files.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { isFullyTicked, type Task } from '../../core/model/task.ts';
import type { Matcher } from '../../core/text/glob.ts';
import { pathMatcher } from '../../core/text/paths.ts';
import { sameName, unique } from '../../core/text/words.ts';
import { fileTask } from '../../formats/task/written-task.ts';
import { MOST_CANDIDATES, refuseTooManyTasks } from './find-tasks.ts';

/** A plan that is one file, on both sides of a change. */
export interface PlanFile {
  path: string;
  /** As it will be once merged. */
  task: Task | null;
  onBase: Task | null;
  /** The `Task:` lines that name it. */
  names: string[];
}

/** A folder of plans often has a README or an index, which is none. */
export function planFileMatcher(globs: readonly string[]): Matcher {
  const matches = pathMatcher(globs);
  return (path: string): boolean =>
    /\.md$/i.test(path) && matches(path) && !/^(?:readme|index|template)\./i.test(baseName(path));
}

/** As with folders, a file that the change leaves alone comes from the base's tip. */
export async function readPlanFiles(source: ChangeSource, paths: string[]): Promise<Omit<PlanFile, 'names'>[]> {
  if (paths.length === 0) return [];
  const changed = new Map<string, ChangedFile>(source.files.map((file) => [file.path, file]));
  const { files } = await source.read({
    files: paths.flatMap((path) => [
      { revision: changed.has(path) ? source.head : source.base, path },
      { revision: source.trusted, path: changed.get(path)?.previousPath ?? path },
    ]),
  });
  const taskIn = (file?: StoredFile | null): Task | null => (file ? fileTask(file) : null);
  return paths.map((path, at) => ({ path, task: taskIn(files[at * 2]), onBase: taskIn(files[at * 2 + 1]) }));
}

/** The plan files that a change touches, and those that these names stand for, by path or by the name of a touched one. */
export function locatePlanFiles({ files }: ChangeSource, isPlanFile: Matcher, names: string[]): Map<string, string[]> {
  const touched = files.map(({ path }) => path).filter(isPlanFile);
  const calls = (path: string, name: string): boolean =>
    path === name || [name, `${name}.md`].some((each) => sameName(baseName(path), each));
  const paths = unique([...touched, ...names.filter(isPlanFile)]);
  refuseTooManyTasks(paths.length, MOST_CANDIDATES);
  return new Map(paths.map((path) => [path, names.filter((name) => calls(path, name))]));
}

/** Old plans are seldom marked as done, so an edit makes one a task only if it ticks a box. Removal frees no mode. */
export function isWorkedOn({ task, onBase }: PlanFile): boolean {
  const ticks = ({ boxes, criteria }: Task): number => [...boxes, ...criteria].filter(({ ticked }) => ticked).length;
  if (!task) return !!onBase?.declaredMode && !isFullyTicked(onBase);
  return onBase === null || ticks(task) > ticks(onBase);
}
