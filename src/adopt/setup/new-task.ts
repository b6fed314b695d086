// Where `warrant new` puts a task, and which gates its templates are for.

import { realpathSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { GATES } from '../../core/gates/registry.ts';
import { isExcused } from '../../core/model/gate.ts';
import type { Mode, ModeRules } from '../../core/model/mode.ts';
import type { Policy } from '../../core/model/policy.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { expandGlob, hasWildcard } from '../../core/text/glob.ts';
import { PLAN } from '../../formats/task/file-names.ts';
import type { Layout } from '../../formats/task/layouts/layout.ts';
import { DEFAULT_LAYOUT, layoutNamed, layoutOfRoot } from '../../formats/task/layouts.ts';
import type { Workspace } from '../../sources/snapshot/local-task.ts';
import { rootMatcher } from '../../sources/snapshot/task-roots.ts';
import { detectTaskRoots } from './detect-layouts.ts';
import { listPaths } from './project.ts';

function plainRoot({ task_roots }: Policy): string {
  const roots = task_roots.flatMap((root) => expandGlob(root.replace(/\/$/, ''))).filter((root) => !hasWildcard(root));
  const root = roots.includes(DEFAULT_LAYOUT.root) ? DEFAULT_LAYOUT.root : roots[0];
  if (root !== undefined) return root;
  throw new WarrantError({
    cause: "None of the policy's `task_roots` is a plain folder, so there is no one place for a new task.",
    fix: `Start the task's ${PLAN} where it belongs and run this again, or add a plain folder to \`task_roots\`.`,
  });
}

/** The root with the most tasks, below the current folder if there is one; else one that the policy names. */
export async function placeForNewTask({
  cwd,
  repository,
  policy,
}: Workspace): Promise<{ root: string; layout: Layout }> {
  const isRoot = rootMatcher(policy.task_roots);
  const { roots } = detectTaskRoots(await listPaths(repository));
  const used = roots.filter(({ root }) => isRoot(root)).sort((a, b) => b.tasks - a.tasks);
  const here = relative(repository.root, realpathSync(cwd)).replaceAll(sep, '/');
  const chosen = used.find(({ root }) => `${root}/`.startsWith(`${here}/`)) ?? used[0];
  if (chosen) return { root: chosen.root, layout: layoutNamed(chosen.layout) };
  const root = plainRoot(policy);
  return { root, layout: layoutOfRoot(`${root}/`) ?? DEFAULT_LAYOUT };
}

/** A layout is asked for a record that it lacks only where the policy says so, or results have to be claimed. */
export function gatesAskedOf(layout: Layout, policy: Policy, mode: Mode): ModeRules['gates'] {
  const { gates } = policy.modes[mode];
  const excused = GATES.filter((gate) => isExcused(gate, layout, policy, mode)).map(({ id }) => [id, false]);
  const needsHandoff = layout.parts.includes('handoff') || gates.acceptance === 'claimed';
  return { ...gates, ...Object.fromEntries(excused), acceptance: needsHandoff && gates.acceptance };
}
