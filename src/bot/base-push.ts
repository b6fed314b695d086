// Which open pull requests a push to their base can affect. docs/reference/bases.md gives the rule.
import { baseName } from '../core/model/files.ts';
import { OWNERS_PATHS } from '../core/model/owners.ts';
import { POLICY_PATH, type Policy } from '../core/model/policy.ts';
import { isOwnResult } from '../core/model/pull.ts';
import { normalised } from '../core/model/unicode.ts';
import { unique } from '../core/text/words.ts';
import { stackedOn } from '../sources/github/open-pulls.ts';
import { isOwnWorkflow } from '../sources/github/own-checks.ts';
import { type PullOverview, pullOverviews } from '../sources/github/pull-overview.ts';
import { readPushedChange } from '../sources/github/pushed-change.ts';
import { policyBasis, shownResults, WATCHES_BASE } from '../sources/github/shown-results.ts';
import { policyOf, readBranch } from '../sources/github/tips.ts';
import { planFileMatcher } from '../sources/snapshot/plan-files.ts';
import { folderFinder, unarchived } from '../sources/snapshot/task-roots.ts';
import { isTemplate } from '../sources/snapshot/text-plan.ts';
import type { Bot } from './evaluation.ts';
import type { Target } from './targets.ts';

/** A file of the base that every verdict reads. */
function isRule(path: string, policy: Policy): boolean {
  if (OWNERS_PATHS.includes(path)) return policy.code_owners !== 'off';
  return path === POLICY_PATH || baseName(path) === '.gitattributes' || isTemplate(path);
}

/** The task folders and plan files among these paths. */
function tasksAmong(paths: string[], policy: Policy): string[] {
  const [folderOf, isPlanFile] = [folderFinder(policy.task_roots), planFileMatcher(policy.plan_files)];
  return unique(paths.flatMap((path) => folderOf(path) ?? (isPlanFile(path) ? path : [])));
}

/** Errs towards yes: the task's id anywhere in its words is enough. */
function mayConcern({ traces }: PullOverview, tasks: string[]): boolean {
  if (!traces) return tasks.length > 0;
  const words = normalised(traces.words, 'NFKC').toLowerCase();
  return tasks.some(
    (task) =>
      words.includes(
        baseName(unarchived(task) ?? task)
          .replace(/\.md$/i, '')
          .toLowerCase(),
      ) || traces.paths.some((path) => `${path}/`.startsWith(`${task}/`)),
  );
}

/** The base's workflows say whether such a one has CI to wait for. */
function lacksCi({ contexts }: PullOverview, { ownJob }: Bot): boolean {
  return !contexts?.some((node) => {
    const workflow = node.checkSuite?.workflowRun?.workflow.name;
    return node.__typename === 'CheckRun' && workflow && !isOwnResult(node.name) && !isOwnWorkflow(workflow, ownJob);
  });
}

export async function pullsAffectedBy(
  bot: Bot,
  { branch, range }: Extract<Target, { kind: 'base' }>,
): Promise<PullOverview[]> {
  // A stricter policy must reach the passes that it outdates.
  const github = bot.github.urgently();
  const { tip, defaultBranch, openPulls } = await readBranch(github, branch);
  const isDefault = branch === defaultBranch;
  if (!tip || (openPulls === 0 && !isDefault)) return [];
  const [change, policy] = await Promise.all([
    range ? readPushedChange(github, range) : null,
    policyOf(github, tip, bot.cache),
  ]);
  if (!change || !policy.ok || change.paths.some((path) => isRule(path, policy.value))) {
    const all = await pullOverviews(github);
    // The default branch's policy names the results on every base.
    return isDefault && change?.paths.includes(POLICY_PATH) !== false ? all : stackedOn(branch, all);
  }
  if (openPulls === 0) return [];
  const tasks = tasksAmong(change.paths, policy.value);
  const awaitsCi = Object.values(policy.value.modes).some(({ gates }) => gates.checks === 'all');
  const changesCi = awaitsCi && change.paths.some((path) => path.startsWith('.github/workflows/'));
  // A pass under another policy is left from a push whose event was lost.
  const isOutdated = ({ baseRefName }: PullOverview, basis?: string): boolean =>
    basis === WATCHES_BASE || (basis !== undefined && baseRefName === branch && basis !== policyBasis(policy.value));
  return stackedOn(branch, await pullOverviews(github, tasks.length > 0)).filter(
    (pull) =>
      !pull.contexts ||
      shownResults(pull.contexts, bot.gates).some(({ basis }) => isOutdated(pull, basis)) ||
      pull.roots.some((commit) => change.commits.includes(commit)) ||
      mayConcern(pull, tasks) ||
      (changesCi && lacksCi(pull, bot)),
  );
}
