import { parseDocument } from 'yaml';
import { dataOf } from '../git/objects.ts';
import { walkTree } from '../git/trees.ts';
import { DEFAULT_BRANCH, type World } from './model.ts';
import { resolveTree } from './refs.ts';

const MOST_IDLE_DAYS = 60;

export function workflowFiles(world: World) {
  const tree = resolveTree(world, world.repo, DEFAULT_BRANCH) as string;
  return walkTree(world.store, tree).filter(({ path }) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path));
}

/** GitHub disables the whole workflow, with all its triggers, and later activity does not enable it again. */
export function disableIdleSchedules(world: World, days: number): void {
  if (days < MOST_IDLE_DAYS) return;
  for (const { path, oid } of workflowFiles(world)) {
    const hasSchedule = parseDocument(dataOf(world.store, oid).toString()).hasIn(['on', 'schedule']);
    if (hasSchedule) world.disabledWorkflows.set(path, 'disabled_inactivity');
  }
}
