import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import type { Task } from '../../core/model/task.ts';
import { expandGlob, type Matcher } from '../../core/text/glob.ts';
import { REVIEW_FILES } from '../../formats/task/file-names.ts';
import { isPlanDocument, LAYOUTS, layoutNamed } from '../../formats/task/layouts.ts';
import { folderFinder } from '../../sources/snapshot/task-roots.ts';

const OWN_FOLDER = '.github/warrant';
const REVIEWS: string[] = Object.values(REVIEW_FILES);

/** The policy, and every task's approvals, evidence, reviews and plan documents: what judges a Maid's work. */
export function protectedMatcher(policy: Policy, task: Task): Matcher {
  const folderOf = folderFinder(policy.task_roots);
  return (path: string): boolean => {
    const lower = path.toLowerCase();
    if (lower === POLICY_PATH || `${lower}/`.startsWith(`${OWN_FOLDER}/`)) return true;
    const folder = folderOf(path);
    if (!folder) return false;
    const name = lower.slice(folder.length + 1);
    if (/^(?:approvals|evidence)(?:\/|$)/.test(name) || REVIEWS.includes(name)) return true;
    // In the task's own folder, another layout's document matters only if it would change the layout.
    return LAYOUTS.some((layout) =>
      folder === task.path && layout !== layoutNamed(task.layout)
        ? layout.markers.includes(name)
        : isPlanDocument(layout, name),
    );
  };
}

/** Pathspecs that hold every protected path, so that git need not walk other ignored folders. */
export function protectedPathspecs(policy: Policy): string[] {
  // To git, brackets are only ever a character class.
  const roots = policy.task_roots.flatMap(expandGlob).map((root) => `:(glob)${root.replace(/[^/]*\[[^/]*/g, '*')}/**`);
  return [`:(icase)${POLICY_PATH}`, `:(icase)${OWN_FOLDER}`, ...roots];
}
