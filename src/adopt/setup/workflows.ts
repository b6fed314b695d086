import { ACTION_FOLDER } from '../../core/model/policy.ts';
import type { Problem } from '../../core/model/problem.ts';
import { globMatcher } from '../../core/text/glob.ts';
import {
  type Fields,
  findGateJob,
  findWitnessJob,
  type GateJob,
  parseWorkflow,
  type Workflow,
  type WorkflowJob,
  wordsOf,
} from '../../formats/workflow/read.ts';
import { exists, type Project, readText } from './project.ts';

export * from '../../formats/workflow/read.ts';

export function readWorkflows(project: Project): { workflows: Workflow[]; problems: Problem[] } {
  const paths = project.paths.filter(
    (path) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path) && exists(project, path),
  );
  const read = paths.sort().map((path) => {
    const text = readText(project, path);
    return text.ok ? parseWorkflow(path, text.value ?? '') : text.problems;
  });
  return {
    workflows: read.flatMap((each) => (Array.isArray(each) ? [] : [each])),
    problems: read.flatMap((each) => (Array.isArray(each) ? each : [])),
  };
}

/** Where the Action's manifest may be, if the workflow takes it from the repository itself. */
export function localManifests({ uses }: GateJob): string[] {
  return uses.startsWith('./') ? ['action.yml', 'action.yaml'].map((name) => `${uses}/${name}`) : [];
}

export function runsCopy({ uses }: GateJob): boolean {
  return uses.replace(/\/$/, '') === `./${ACTION_FOLDER}`;
}

function onlyWitnesses(workflow: Workflow): boolean {
  return workflow.jobs.length === 1 && findWitnessJob(workflow) !== null;
}

/** The workflows, other than Warrant's, that may put checks on a pull request's head commit. */
export function ciWorkflows(workflows: Workflow[]): Workflow[] {
  const onBranches = (push?: Fields): boolean =>
    push !== undefined &&
    (push.branches
      ? wordsOf(push.branches).some((branch) => branch.includes('*'))
      : !push.tags && !push['tags-ignore']);
  return workflows.filter(
    (workflow) =>
      !findGateJob([workflow]) &&
      !onlyWitnesses(workflow) &&
      (workflow.on.pull_request || workflow.on.pull_request_target || onBranches(workflow.on.push)),
  );
}

/** Those whose end the gate must hear. A workflow that a review starts puts its checks on the head commit too. */
export function workflowsToHear(workflows: Workflow[]): Workflow[] {
  const ci = ciWorkflows(workflows);
  const followsReviews = ({ on }: Workflow): boolean =>
    Boolean(on.pull_request_review || on.pull_request_review_comment);
  return workflows.filter((each) => ci.includes(each) || (followsReviews(each) && !findGateJob([each])));
}

/** Whether the end of the workflow of this name starts the given one. */
export function hears({ on }: Workflow, name: string): boolean {
  const patterns = wordsOf(on.workflow_run?.workflows);
  return patterns.some((pattern) => pattern.replace(/\\(.)/g, '$1') === name) || globMatcher(patterns)(name);
}

/** The checks that are sure to run on every pull request into `branch`. Naming any other could leave one waiting. */
export function certainChecks({ on, jobs }: Workflow, branch: string): string[] {
  if (!on.pull_request) return [];
  const { branches = branch, types = ['opened', 'synchronize'], ...otherFilters } = on.pull_request;
  const onEveryPush = ['opened', 'synchronize'].every((type) => wordsOf(types).includes(type));
  if (!onEveryPush || !wordsOf(branches).includes(branch) || Object.keys(otherFilters).length > 0) return [];
  const isPlain = ({ name, fields }: WorkflowJob): boolean =>
    !name.includes('${{') && ['if', 'needs', 'strategy', 'uses', 'continue-on-error'].every((key) => !(key in fields));
  return jobs.filter(isPlain).map(({ name }) => name);
}
