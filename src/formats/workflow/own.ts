import { OWN_WORKFLOWS } from '../../core/model/own-files.ts';
import { asText } from '../../core/text/words.ts';
import { findGateJob, findScheduledJob, findWitnessJob, parseWorkflow, stepsIn, type WorkflowJob } from './read.ts';

export function hasOwnName(path: string): boolean {
  return Object.values<string>(OWN_WORKFLOWS).includes(path);
}

function doesNothing(job: WorkflowJob): boolean {
  return stepsIn(job).every(({ run }) => asText(run) === 'true');
}

/** Whether a workflow has one job, and that is Warrant's. Under a name of the team's, it may also run no command. */
export function isOwnWorkflow(path: string, text: string): boolean {
  const workflow = parseWorkflow(path, text);
  if (Array.isArray(workflow)) return false;
  const [job, another] = workflow.jobs;
  if (!job || another) return false;
  const judging = findGateJob([workflow]) ?? findScheduledJob([workflow]);
  if (!hasOwnName(path)) return /warrant/i.test(judging?.uses ?? '') && stepsIn(job).every((step) => !('run' in step));
  if (path === OWN_WORKFLOWS.relay) return doesNothing(job);
  return (path === OWN_WORKFLOWS.witness ? findWitnessJob(workflow) : judging) !== null;
}
