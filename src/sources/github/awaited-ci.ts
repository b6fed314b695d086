// Whether CI is known to be coming, though it has not reported on the head.
import { kindOfMode } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { Policy } from '../../core/model/policy.ts';
import type { CheckFacts } from '../../core/model/pull.ts';
import { withoutIgnored } from '../../core/proofs/checks.ts';
import { sameName } from '../../core/text/words.ts';
import { findGateJob, parseWorkflow, type Workflow } from '../../formats/workflow/read.ts';
import { isSureToStart } from '../../formats/workflow/triggers.ts';
import { readChecksOn } from './check-query.ts';
import { checksOf } from './checks.ts';
import type { GitHub } from './client.ts';
import { readDisabledWorkflows } from './disabled-workflows.ts';
import type { GitHubObjects } from './objects.ts';
import { isOwnWorkflow, type OwnJob } from './own-checks.ts';
import type { PullState } from './pull-state.ts';
import { isFromActions } from './workflow-runs.ts';

export interface CiQuestion {
  github: GitHub;
  objects: GitHubObjects;
  state: PullState;
  policy: Policy;
  ownJob?: OwnJob;
  paths: string[];
  /** Some check that counts has reported on the head. */
  hasChecks: boolean;
}

const FOLDER = '.github/workflows';

/** Only `checks: all` waits for checks that nobody has named, so nothing is asked under any other policy. */
export function ciQuestion(facts: Omit<CiQuestion, 'hasChecks'>, checks: CheckFacts[] | null): CiQuestion | null {
  const countsAll = Object.values(facts.policy.modes).some(({ gates }) => gates.checks === 'all');
  return countsAll && checks ? { ...facts, hasChecks: withoutIgnored(checks, facts.policy).length > 0 } : null;
}

function isOverdue(workflow: Workflow, { github, state, policy, ownJob, paths }: CiQuestion): boolean {
  if (isOwnWorkflow(workflow.name, ownJob) || findGateJob([workflow])) return false;
  const hasRun = state.suites.some(({ workflowRun }) => workflowRun?.workflow.name === workflow.name);
  const bases = [state.baseRefName, state.stack?.baseRefName ?? state.baseRefName];
  const branch = sameName(state.headRepository?.nameWithOwner ?? '', github.repository) ? state.headRefName : null;
  return (
    !hasRun && withoutIgnored(workflow.jobs, policy).length > 0 && isSureToStart(workflow, { bases, branch, paths })
  );
}

/** The folder joins the current batch, and brings its files' text with it. */
async function overdueWorkflows(question: CiQuestion, revision: string): Promise<Workflow[]> {
  const { objects } = question;
  const files = [...(await objects.filesAt({ revision, path: FOLDER }))].filter(
    ([name, { mode, size = 0 }]) =>
      /\.ya?ml$/.test(name) &&
      !['link', 'submodule'].includes(kindOfMode(mode)) &&
      size > 0 &&
      size <= LIMITS.policyBytes,
  );
  const texts = await Promise.all(files.map(async ([, { id }]) => Buffer.from(await objects.bytes(id)).toString()));
  return texts.flatMap((text, index) => {
    const workflow = /pull_request|push/.test(text) ? parseWorkflow(`${FOLDER}/${files[index]?.[0]}`, text) : [];
    return !Array.isArray(workflow) && isOverdue(workflow, question) ? workflow : [];
  });
}

/**
 * The name of a workflow of the base that must put a counted check on the head, and has not.
 * A green labeller or licence bot says nothing of CI, so other checks do not end the wait.
 */
export async function readAwaitedWorkflow(question: CiQuestion, base: string): Promise<string | undefined> {
  const { github, state, hasChecks } = question;
  // Without `actions: read`, a run does not say which workflow it is of.
  if (hasChecks && state.suites.some((suite) => isFromActions(suite) && !suite.workflowRun)) return undefined;
  const overdue = await overdueWorkflows(question, base);
  if (overdue.length === 0) return undefined;
  // The head lacks a workflow that is newer than the branch, or that the change renames or removes.
  const [disabled, onHead] = await Promise.all([
    readDisabledWorkflows(github),
    hasChecks ? overdueWorkflows(question, state.headRefOid) : overdue,
  ]);
  return overdue.find(({ path }) => !disabled.has(path) && onHead.some((same) => same.path === path))?.name;
}

/** Those of these commits that have a counted check, in one request. */
export async function readCheckedHeads({ github, policy, ownJob }: CiQuestion, heads: string[]): Promise<string[]> {
  const counted = (await readChecksOn(github, heads)).map((shown) =>
    withoutIgnored(checksOf(shown, policy.checks, ownJob), policy),
  );
  return heads.filter((_, index) => counted[index]?.length);
}
