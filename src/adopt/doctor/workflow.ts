import type { Policy } from '../../core/model/policy.ts';
import { RESULT_NAMES } from '../../core/model/pull.ts';
import { globMatcher } from '../../core/text/glob.ts';
import { asText, listOf, unique } from '../../core/text/words.ts';
import { WORKFLOW } from '../../generated/setup-files.ts';
import { exists, type Project } from '../setup/project.ts';
import { RELAY_NAME } from '../setup/workflow-file.ts';
import {
  ciWorkflows,
  type Fields,
  fieldsOf,
  findScheduledJob,
  type GateJob,
  hears,
  localManifests,
  parseWorkflow,
  type Workflow,
  wordsOf,
  workflowsToHear,
} from '../setup/workflows.ts';
import { type DoctorFinding, note, problem } from './finding.ts';
import { scheduleFindings } from './schedule.ts';

/** What goes wrong without each event. Without those in `MINOR`, a verdict only comes late or in rare cases not at all. */
const WITHOUT: Record<string, string> = {
  pull_request_target: 'a pull request can edit its own gate, or gets no result',
  issue_comment: 'commands such as `/warrant approve` go unheard',
  issues: 'an edit to an issue leaves the approval of its plan standing',
  pull_request_review: 'a review changes no verdict',
  workflow_run: 'a pull request keeps waiting after its checks end',
  status: 'the result of CI outside GitHub Actions is heard late',
  check_run: "the end of another app's check is heard late",
  check_suite: "the end of another app's checks is heard late",
  merge_group: 'a merge queue would wait for ever',
  push: 'a new policy or plan approval on the base changes no verdict',
  label: 'an approval outlasts a label that is deleted or renamed',
};
const MINOR = ['status', 'check_run', 'check_suite', 'merge_group', 'push', 'label'];
const DEFAULT_TYPES: Record<string, string[]> = { pull_request_target: ['opened', 'synchronize', 'reopened'] };
const MINOR_TYPES: Record<string, string[]> = {
  pull_request_target: ['ready_for_review', 'stacked', 'closed'],
  pull_request_review: ['edited'],
  issues: ['closed'],
  label: ['edited', 'deleted'],
  workflow_run: ['requested', 'in_progress'],
};
const LEVELS = ['none', 'read', 'write'];

/** What the workflow that `warrant init` writes has, another one needs. */
function model(): Workflow {
  return parseWorkflow('', WORKFLOW) as Workflow;
}

export function placeIn({ path, lineOf }: Workflow, ...field: string[]): { path: string; line: number } {
  return { path, line: lineOf(field) };
}

function missingTypes(workflow: Workflow, event: string, wanted: string[]): DoctorFinding[] {
  const present = wordsOf(workflow.on[event]?.types ?? DEFAULT_TYPES[event] ?? wanted);
  const missing = wanted.filter((type) => !present.includes(type));
  if (missing.length === 0) return [];
  const cause = `\`${event}\` does not run on ${listOf(missing, 9, 'or')}, so a verdict can go out of date.`;
  const report = missing.every((type) => MINOR_TYPES[event]?.includes(type)) ? note : problem;
  const fix = `Set \`types: [${wanted.join(', ')}]\`.`;
  return [report('missing_trigger', { ...placeIn(workflow, 'on', event), cause, fix })];
}

function missingTriggers({ workflow }: GateJob, hasCi: boolean, policy: Policy | null): DoctorFinding[] {
  const { on } = model();
  const readsIssues = Object.values(policy?.modes ?? {}).some(({ plan_sources }) => plan_sources.includes('issue'));
  return Object.entries(WITHOUT).flatMap(([event, outcome]) => {
    if (event === 'issues' ? !readsIssues : !on[event]) return [];
    if (workflow.on[event]) return missingTypes(workflow, event, wordsOf(on[event]?.types));
    const report = MINOR.includes(event) || (event === 'workflow_run' && !hasCi) ? note : problem;
    const cause = `The workflow does not run on \`${event}\`, so ${outcome}.`;
    const filters =
      Object.keys(on[event] ?? {}).length > 0
        ? ` ${JSON.stringify(on[event]).replaceAll('"', '').replace(/[:,]/g, '$& ')}`
        : '';
    const fix = `Add \`${event}:${filters}\` under \`on\`.`;
    return [report('missing_trigger', { ...placeIn(workflow, 'on'), cause, fix })];
  });
}

/** The relay must hear of a fork's review whatever the gate hears of any other. */
function relayTypes(workflows: Workflow[]): DoctorFinding[] {
  const relay = workflows.find(({ name }) => name === RELAY_NAME);
  return relay ? missingTypes(relay, 'pull_request_review', wordsOf(model().on.pull_request_review?.types)) : [];
}

/** The filters of a trigger that keep some pull requests into `branch` from starting it. */
export function skippingFilters(filters: Fields, branch: string): string[] {
  const names = (key: string): boolean => globMatcher(wordsOf(filters[key]))(branch);
  return Object.keys(filters).filter(
    (key) =>
      key.startsWith('paths') || (key === 'branches' && !names(key)) || (key === 'branches-ignore' && names(key)),
  );
}

function filteredOut({ workflow }: GateJob, branch: string): DoctorFinding[] {
  return skippingFilters(workflow.on.pull_request_target ?? {}, branch).map((key) =>
    problem('trigger_filtered', {
      ...placeIn(workflow, 'on', 'pull_request_target', key),
      cause: `The \`${key}\` filter skips pull requests into ${branch}, which then wait for ever.`,
      fix: 'Remove the filter.',
    }),
  );
}

function unwatched({ workflow }: GateJob, ci: Workflow[]): DoctorFinding[] {
  if (!workflow.on.workflow_run) return [];
  const names = unique(ci.map(({ name }) => name)).filter((name) => !hears(workflow, name));
  if (names.length === 0) return [];
  return [
    problem('missing_trigger', {
      ...placeIn(workflow, 'on', 'workflow_run', 'workflows'),
      cause: `Warrant does not hear when ${listOf(names, 9, 'or')} ends, so a pull request keeps waiting for its checks.`,
      fix: `Add ${listOf(names, 9)} to \`workflows\`.`,
    }),
  ];
}

function countsEveryCheck(policy: Policy | null): boolean {
  return Object.values(policy?.modes ?? {}).some(({ gates }) => gates.checks === 'all');
}

/** The input `github-token` holds something other than the workflow's own token. */
export function hasOwnToken({ inputs }: GateJob): boolean {
  return !/github\.token|secrets\.GITHUB_TOKEN/i.test(asText(inputs['github-token'] ?? 'github.token'));
}

function missingPermissions(gate: GateJob): DoctorFinding[] {
  const { workflow, job, filesOnly } = gate;
  const given = job.fields.permissions ?? workflow.permissions;
  if (hasOwnToken(gate) || given === 'write-all') return [];
  const levelOf = (scope: string): number =>
    LEVELS.indexOf(given === 'read-all' ? 'read' : asText(fieldsOf(given)[scope]));
  const needed = filesOnly
    ? { contents: 'read', 'pull-requests': 'read', statuses: 'write' }
    : fieldsOf(model().permissions);
  const missing = Object.entries(needed)
    .filter(([scope, level]) => levelOf(scope) < LEVELS.indexOf(asText(level)))
    .map(([scope, level]) => `\`${scope}: ${level}\``);
  if (missing.length === 0) return [];
  const place = placeIn(workflow, ...(job.fields.permissions ? ['jobs', job.id] : []), 'permissions');
  const cause = `The job is not given ${listOf(missing, 9, 'or')}, which Warrant needs to read and publish.`;
  return [problem('missing_permission', { ...place, cause, fix: `Add ${listOf(missing, 9)} under \`permissions\`.` })];
}

export function missingAction(gate: GateJob, project: Project): DoctorFinding[] {
  const { workflow, job, uses } = gate;
  const isThere = localManifests(gate).some((path) => exists(project, path));
  if (uses.startsWith('./') ? isThere : !uses.startsWith('OWNER/')) return [];
  const fix = uses.startsWith('./') ? 'Run `warrant init` to copy it there.' : 'Name your copy of the Action.';
  return [
    problem('action_missing', {
      ...placeIn(workflow, 'jobs', job.id),
      cause: `There is no Action at \`${uses}\`.`,
      fix,
    }),
  ];
}

function namesakes(workflows: Workflow[]): DoctorFinding[] {
  return workflows.flatMap((workflow) =>
    workflow.jobs
      .filter(({ name }) => name === RESULT_NAMES.all)
      .map(({ id }) =>
        problem('job_named_warrant', {
          ...placeIn(workflow, 'jobs', id),
          cause: 'This job shares its name with the status `warrant`, so GitHub requires both to pass.',
          fix: 'Rename the job.',
        }),
      ),
  );
}

/** `policy` is null where it cannot be read. */
export function workflowFindings(
  gate: GateJob,
  workflows: Workflow[],
  project: Project,
  policy: Policy | null,
): DoctorFinding[] {
  const ci = ciWorkflows(workflows);
  const witnesses = workflows.filter(({ path }) => path === policy?.witness?.workflow);
  // Beside the App, the Action only checks files, and nothing waits for it.
  const triggers = gate.filesOnly
    ? []
    : [
        ...missingTriggers(gate, ci.length + witnesses.length > 0, policy),
        ...relayTypes(workflows),
        ...filteredOut(gate, project.defaultBranch),
        ...unwatched(gate, [...(countsEveryCheck(policy) ? workflowsToHear(workflows) : ci), ...witnesses]),
      ];
  const scheduled = findScheduledJob(workflows);
  const ofJobs = [gate, ...(scheduled ? [scheduled] : [])].flatMap((job) => [
    ...missingPermissions(job),
    ...missingAction(job, project),
  ]);
  return [...triggers, ...scheduleFindings(gate, scheduled, policy), ...ofJobs, ...namesakes(workflows)];
}
