import { OWN_WORKFLOWS } from '../../core/model/own-files.ts';
import { asText } from '../../core/text/words.ts';
import {
  findGateJob,
  findScheduledJob,
  findWitnessJob,
  parseWorkflow,
  stepsIn,
  type Workflow,
  type WorkflowJob,
} from './read.ts';

/** What Warrant's own workflows do. */
const USUAL_STEP = /^(uses actions\/(checkout|upload-artifact)|uses \S*\/warrant(-gate|-action|\/action)?|run true)$/i;

function hasOwnName(path: string): boolean {
  return Object.values<string>(OWN_WORKFLOWS).includes(path);
}

/** Each step's command, or its action without the version. */
function stepsOf(job: WorkflowJob): string[] {
  return stepsIn(job).map((step) =>
    'run' in step ? `run ${asText(step.run)}` : `uses ${asText(step.uses).split('@')[0]}`,
  );
}

/** Whether its one job is Warrant's. Under a name of the team's, that may also run no command. */
function hasOwnJob(workflow: Workflow): boolean {
  const { path, jobs } = workflow;
  const [job, another] = jobs;
  if (!job || another) return false;
  const judging = findGateJob([workflow]) ?? findScheduledJob([workflow]);
  if (!hasOwnName(path)) return /warrant/i.test(judging?.uses ?? '') && stepsIn(job).every((step) => !('run' in step));
  if (path === OWN_WORKFLOWS.relay) return stepsOf(job).every((step) => step === 'run true');
  return (path === OWN_WORKFLOWS.witness ? findWitnessJob(workflow) : judging) !== null;
}

/** The steps of Warrant's job; none if there is no file, and null if the workflow is not Warrant's. */
function ownSteps(path: string, text: string | undefined): string[] | null {
  if (text === undefined) return [];
  const workflow = parseWorkflow(path, text);
  if (Array.isArray(workflow) || !hasOwnJob(workflow)) return null;
  // A witness's tools are the project's own. On `pull_request` alone, they can do no more than any branch's workflow.
  const isHarmless = Object.keys(workflow.on).join() === 'pull_request';
  return path === OWN_WORKFLOWS.witness && isHarmless ? [] : workflow.jobs.flatMap(stepsOf);
}

/** It is Warrant's before and after, and gains no step of another kind. Only the base can say that one of another name is. */
export function staysOwnWorkflow(path: string, before: string | undefined, after: string | undefined): boolean {
  if (before === undefined && !hasOwnName(path)) return false;
  const [had, has] = [ownSteps(path, before), ownSteps(path, after)];
  if (!had || !has) return false;
  return has.every((step) => had.includes(step) || USUAL_STEP.test(step));
}
