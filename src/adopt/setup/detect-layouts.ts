import { ancestorsOf, parentOf } from '../../core/model/files.ts';
import type { Problem } from '../../core/model/problem.ts';
import { DEFAULT_TASK_ROOTS, detectLayout } from '../../formats/task/layouts.ts';
import { folderFinder, isArchive } from '../../sources/snapshot/task-roots.ts';

export interface TaskRoot {
  root: string;
  layout: string;
  tasks: number;
}

/** Copies of other projects, and OpenSpec's main specs, which look like spec-kit's tasks. */
const NOT_OUR_TASKS =
  /(^|\/)(node_modules|vendor|third_party|fixtures|testdata|examples?|samples?|tests?|openspec\/specs)\//;

function rootOf(path: string): string | undefined {
  const isRoot = (folder: string): boolean => DEFAULT_TASK_ROOTS.some((root) => `/${folder}`.endsWith(`/${root}`));
  const root = ancestorsOf(path).find(isRoot);
  return root === undefined || NOT_OUR_TASKS.test(`${root}/`) ? undefined : root;
}

/** The folders that hold tasks, at any depth, and the task folders that fit two layouts. */
export function detectTaskRoots(paths: string[]): { roots: TaskRoot[]; problems: Problem[] } {
  const folderOf = folderFinder([...new Set(paths.flatMap((path) => rootOf(path) ?? []))]);
  const namesByFolder = new Map<string, string[]>();
  for (const path of paths) {
    const folder = folderOf(path);
    if (!folder) continue;
    if (!namesByFolder.has(folder)) namesByFolder.set(folder, []);
    namesByFolder.get(folder)?.push(path.slice(folder.length + 1).toLowerCase());
  }
  const roots = new Map<string, TaskRoot>();
  const problems: Problem[] = [];
  for (const [folder, names] of namesByFolder) {
    const found = detectLayout(folder, names);
    if (!found) continue;
    const parent = parentOf(folder);
    const root = isArchive(parent) ? parentOf(parent) : parent;
    roots.set(root, { root, layout: found.layout.name, tasks: (roots.get(root)?.tasks ?? 0) + 1 });
    problems.push(...found.problems);
  }
  return { roots: [...roots.values()].sort((a, b) => (a.root < b.root ? -1 : 1)), problems };
}
