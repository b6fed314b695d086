// Counting Warrant's own results and jobs would make it wait for, or fail on, itself.
import type { CheckRunNode } from './check-query.ts';

/** The workflow job that runs this Action, whatever it is called. */
export interface OwnJob {
  workflow: string;
  job: string;
}

/** The witness's workflow runs the project's tests, so it is CI like any other. */
export function isNamedAfterWarrant(workflow: string | undefined): boolean {
  return /^warrant\b(?!\W+witness\b)/i.test(workflow ?? '');
}

export function isOwnWorkflow(workflow: string | undefined, own?: OwnJob): boolean {
  return isNamedAfterWarrant(workflow) || (own !== undefined && workflow === own.workflow);
}

export function isThisJob({ name, checkSuite }: CheckRunNode, own?: OwnJob): boolean {
  return name === own?.job && (checkSuite.workflowRun?.workflow.name ?? own.workflow) === own.workflow;
}
