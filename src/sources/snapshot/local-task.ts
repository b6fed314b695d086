import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { parentOf } from '../../core/model/files.ts';
import type { Policy } from '../../core/model/policy.ts';
import { orThrow, stopOn, WarrantError } from '../../core/model/problem.ts';
import type { Snapshot, TaskInChange } from '../../core/model/snapshot.ts';
import type { Task } from '../../core/model/task.ts';
import { sameName } from '../../core/text/words.ts';
import { resolvePolicy } from '../../formats/policy/resolve.ts';
import { openObjectStore } from '../git/objects.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { findBase } from '../git/revisions.ts';
import { openScratch, workingTreeId } from '../git/working-tree.ts';
import { findTasks } from './find-tasks.ts';
import { gitReader } from './git-reader.ts';
import { localParents } from './local-parents.ts';
import { readPlanFiles } from './plan-files.ts';
import { policyAt } from './policy-chain.ts';
import { nameProblems } from './task-roots.ts';

/** What the commands that work on one task need. They work before there is a base, with the default policy. */
export interface Workspace {
  cwd: string;
  repository: Repository;
  policy: Policy;
  base: string | null;
}

export async function openWorkspace({ cwd, base: ref }: { cwd: string; base?: string }): Promise<Workspace> {
  const repository = await openRepository(cwd);
  const store = openObjectStore(repository.root);
  try {
    const base = await findBase(store, ref);
    const policy = base ? orThrow(await policyAt(gitReader(store), base, localParents(repository))) : resolvePolicy();
    return { cwd, repository, base, policy };
  } finally {
    store.close();
  }
}

/** A task as typed: an id stays an id, and a folder becomes its path from the repository's root. */
export function taskArgument({ cwd, repository }: Pick<Workspace, 'cwd' | 'repository'>, typed: string): string {
  const isPath =
    typed === '.' || /\.md$/i.test(typed) || isAbsolute(typed) || typed.includes('/') || typed.includes(sep);
  const here = resolve(realpathSync(cwd), typed);
  const inside = isPath && existsSync(here) ? relative(repository.root, here).replaceAll(sep, '/') : '';
  const name = inside && !typed.split(/[/\\]/).includes('..') ? inside : typed.replace(/(?<=.)\/$/, '');
  stopOn(nameProblems(name));
  return name;
}

/** A task as it stands in the working tree, by id, folder or Markdown file. */
export async function openTask(workspace: Workspace, typed: string): Promise<Task> {
  const { repository, policy } = workspace;
  const name = taskArgument(workspace, typed);
  const scratch = openScratch(repository);
  const store = openObjectStore(repository.root, scratch.env);
  try {
    const tree = await workingTreeId(repository, scratch);
    const source = { base: tree, trusted: tree, head: tree, files: [], read: gitReader(store) };
    const [file] = /\.md$/i.test(name) ? await readPlanFiles(source, [name]) : [];
    if (file?.task) return file.task;
    // A folder may be shown before the policy lists its root.
    const roots = name.includes('/') ? [parentOf(name).replace(/\/archive$/, '')] : policy.task_roots;
    const { named, unknown, problems } = await findTasks(source, roots, [name]);
    const task = named.get(name)?.task;
    if (!task) throw new WarrantError([...problems, ...unknown.values()]);
    return task;
  } finally {
    store.close();
    scratch.remove();
  }
}

/** The snapshot's task of this id or folder. */
export function entryOf(snapshot: Snapshot, name: string): TaskInChange {
  const entry = snapshot.tasks.find(({ task }) => task.path === name || sameName(task.id, name));
  if (entry) return entry;
  if (snapshot.taskProblems.length > 0) throw new WarrantError(snapshot.taskProblems);
  throw new WarrantError({ cause: `The working tree has no task ${name}.`, fix: "Give the task's folder." });
}
