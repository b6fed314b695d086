import type { Problem } from '../../core/model/problem.ts';
import type { FieldPath } from '../../core/text/schema-problems.ts';
import { asText } from '../../core/text/words.ts';
import { parseYaml } from '../../core/text/yaml.ts';

export type Fields = Record<string, unknown>;

export interface Workflow {
  path: string;
  /** What `workflow_run` knows it by. */
  name: string;
  /** Each event with its filters. */
  on: Record<string, Fields>;
  /** The `cron` of each entry under `schedule`. */
  crons: string[];
  permissions: unknown;
  jobs: WorkflowJob[];
  lineOf(field: FieldPath): number;
}

export interface WorkflowJob {
  id: string;
  /** The name of its check, before a matrix or a called workflow adds to it. */
  name: string;
  fields: Fields;
}

/** Where a workflow runs Warrant's Action. */
export interface GateJob {
  workflow: Workflow;
  job: WorkflowJob;
  uses: string;
  inputs: Fields;
  /** It publishes `warrant/files`, and leaves `warrant` to the App. */
  filesOnly: boolean;
}

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

export function wordsOf(value: unknown): string[] {
  return [value ?? []].flat().filter((word) => typeof word === 'string');
}

export function parseWorkflow(path: string, text: string): Workflow | Problem[] {
  const yaml = parseYaml(path, text);
  if (!yaml.ok) return yaml.problems;
  const { name, on, permissions, jobs } = fieldsOf(yaml.value.data);
  const events = [...wordsOf(on), ...Object.keys(fieldsOf(on))];
  return {
    path,
    name: asText(name ?? path),
    on: Object.fromEntries(events.map((event) => [event, fieldsOf(fieldsOf(on)[event])])),
    crons: [fieldsOf(on).schedule].flat().flatMap((entry) => wordsOf(fieldsOf(entry).cron)),
    permissions,
    jobs: Object.entries(fieldsOf(jobs)).map(([id, job]) => ({
      id,
      name: asText(fieldsOf(job).name ?? id),
      fields: fieldsOf(job),
    })),
    lineOf: yaml.value.lineOf,
  };
}

/** A team's copy of the Action may have any name, so its own input `fail-job` marks it too. */
function runsWarrant({ uses, with: inputs }: Fields): boolean {
  return (
    typeof uses === 'string' && (/\/warrant(-gate|-action)?([@/]|$)/i.test(uses) || 'fail-job' in fieldsOf(inputs))
  );
}

export function stepsIn({ fields }: WorkflowJob): Fields[] {
  return [fields.steps].flat().map(fieldsOf);
}

function runsWitness({ uses, with: inputs }: Fields): boolean {
  return typeof uses === 'string' && asText(fieldsOf(inputs).job).trim().toLowerCase() === 'witness';
}

function jobsWith(workflow: Workflow, isWanted: (step: Fields) => boolean): GateJob[] {
  return workflow.jobs.flatMap((job) =>
    stepsIn(job)
      .filter(isWanted)
      .map((step): GateJob => {
        const inputs = fieldsOf(step.with);
        const filesOnly = asText(inputs.gates).toLowerCase() === 'files';
        return { workflow, job, uses: asText(step.uses), inputs, filesOnly };
      }),
  );
}

/** The job that publishes `warrant`, else one that publishes `warrant/files`. */
function findWarrantJob(workflows: Workflow[]): GateJob | null {
  const found = workflows.flatMap((workflow) => jobsWith(workflow, (step) => runsWarrant(step) && !runsWitness(step)));
  return found.find(({ filesOnly }) => !filesOnly) ?? found[0] ?? null;
}

/** The job that runs the tests with and without a change. It judges nothing. */
export function findWitnessJob(workflow: Workflow): GateJob | null {
  return jobsWith(workflow, runsWitness)[0] ?? null;
}

function isOnlyScheduled({ on }: Workflow): boolean {
  return 'schedule' in on && Object.keys(on).every((event) => ['schedule', 'workflow_dispatch'].includes(event));
}

/** The job that answers what happens to a pull request. */
export function findGateJob(workflows: Workflow[]): GateJob | null {
  return findWarrantJob(workflows.filter((workflow) => !isOnlyScheduled(workflow)));
}

/** The job that runs Warrant by the clock, in a workflow of its own. */
export function findScheduledJob(workflows: Workflow[]): GateJob | null {
  return findWarrantJob(workflows.filter(isOnlyScheduled));
}

/** Every job that runs the Action, for whatever purpose. */
export function warrantJobs(workflows: Workflow[]): GateJob[] {
  return workflows.flatMap((workflow) => jobsWith(workflow, (step) => runsWarrant(step) || runsWitness(step)));
}
