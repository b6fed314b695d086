// Whether CI is known to be coming, for a head that has no check yet.
import { kindOfMode } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { Policy } from '../../core/model/policy.ts';
import type { CheckFacts } from '../../core/model/pull.ts';
import { withoutIgnored } from '../../core/proofs/checks.ts';
import { findGateJob, parseWorkflow, type Workflow } from '../../formats/workflow/read.ts';
import { runsOnEveryPush } from '../../formats/workflow/triggers.ts';
import { type CheckPages, checkFields, isAboutChecks } from './check-query.ts';
import { checksOf } from './checks.ts';
import type { GitHub } from './client.ts';
import type { GitHubObjects } from './objects.ts';
import { isOwnWorkflow, type OwnJob } from './own-checks.ts';
import type { PullState } from './pull-state.ts';

export interface CiQuestion {
  github: GitHub;
  objects: GitHubObjects;
  state: PullState;
  policy: Policy;
  ownJob?: OwnJob;
}

const FOLDER = '.github/workflows';

/** Only `checks: all` passes a head with no check, so nothing is asked under any other policy. */
export function mayAwaitCi(checks: CheckFacts[] | null, policy: Policy): boolean {
  const countsAll = Object.values(policy.modes).some(({ gates }) => gates.checks === 'all');
  return countsAll && checks !== null && withoutIgnored(checks, policy).length === 0;
}

function willReport(workflow: Workflow, { state, policy, ownJob }: CiQuestion): boolean {
  if (isOwnWorkflow(workflow.name, ownJob) || findGateJob([workflow])) return false;
  const hasRun = state.suites.some(({ workflowRun }) => workflowRun?.workflow.name === workflow.name);
  const bases = [state.baseRefName, state.stack?.baseRefName ?? state.baseRefName];
  return (
    !hasRun &&
    withoutIgnored(workflow.jobs, policy).length > 0 &&
    bases.every((base) => runsOnEveryPush(workflow, base))
  );
}

/** The name of a workflow of the base that is sure to put a counted check on the head. It joins the current batch. */
export async function readAwaitedWorkflow(question: CiQuestion, base: string): Promise<string | undefined> {
  const { objects } = question;
  const files = [...(await objects.filesAt({ revision: base, path: FOLDER }))].filter(
    ([name, { mode, size = 0 }]) =>
      /\.ya?ml$/.test(name) &&
      !['link', 'submodule'].includes(kindOfMode(mode)) &&
      size > 0 &&
      size <= LIMITS.policyBytes,
  );
  const texts = await Promise.all(files.map(async ([, { id }]) => Buffer.from(await objects.bytes(id)).toString()));
  for (const [index, text] of texts.entries()) {
    if (!text.includes('pull_request')) continue;
    const workflow = parseWorkflow(`${FOLDER}/${files[index]?.[0]}`, text);
    if (!Array.isArray(workflow) && willReport(workflow, question)) return workflow.name;
  }
  return undefined;
}

/** Those of these commits that have a counted check, in one request. */
export async function readCheckedHeads({ github, policy, ownJob }: CiQuestion, heads: string[]): Promise<string[]> {
  const variables = heads.map((_, index) => `$h${index}: GitObjectID!`).join(' ');
  const fields = heads.map((_, index) => `h${index}: object(oid: $h${index}) { ...Checks }`).join(' ');
  const { data } = await github.graphql<{ repository: Record<string, CheckPages | null> }>(
    `query($owner: String!, $name: String!, ${variables}) { repository(owner: $owner, name: $name) { ${fields} } }
    fragment Checks on Commit { ${checkFields()} }`,
    Object.fromEntries(heads.map((head, index) => [`h${index}`, head])),
    isAboutChecks,
  );
  return heads.filter((_, index) => {
    const commit = data.repository[`h${index}`];
    const contexts = commit?.statusCheckRollup?.contexts.nodes.filter((node) => node !== null) ?? [];
    const suites = commit?.checkSuites?.nodes.filter((node) => node !== null) ?? [];
    return withoutIgnored(checksOf({ contexts, suites }, policy.checks, ownJob), policy).length > 0;
  });
}
