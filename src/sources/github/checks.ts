import { appSlug } from '../../core/model/login.ts';
import { type CheckFacts, RESULT_NAMES } from '../../core/model/pull.ts';
import type { ContextNode } from './pull-query.ts';
import { actorOf } from './pull-state.ts';

/** The workflow job that runs this Action, whatever it is called. */
export interface OwnJob {
  workflow: string;
  job: string;
}

const STATES: Record<string, CheckFacts['state']> = {
  SUCCESS: 'success',
  PENDING: 'running',
  EXPECTED: 'running',
  NEUTRAL: 'skipped',
  SKIPPED: 'skipped',
};

export function isOwnResult(name: string): boolean {
  return Object.values<string>(RESULT_NAMES).includes(name.toLowerCase());
}

/** Warrant's results and the jobs of workflows named after it. Counting them would make it wait for, or fail on, itself. */
export function isOwnContext(context: ContextNode, own?: OwnJob): boolean {
  if (context.__typename === 'StatusContext') return isOwnResult(context.context);
  const workflow = context.checkSuite.workflowRun?.workflow.name;
  const isThisJob = context.name === own?.job && (workflow ?? own.workflow) === own.workflow;
  return isOwnResult(context.name) || /^warrant\b/i.test(workflow ?? '') || isThisJob;
}

/** The latest run of each check. Runs of one name from different workflows or events all stand. */
export function checksOf(contexts: ContextNode[], own?: OwnJob): CheckFacts[] {
  const latest = new Map<string, CheckFacts>();
  const order = (context: ContextNode): number => (context.__typename === 'CheckRun' ? context.databaseId : 0);
  for (const context of contexts.filter((each) => !isOwnContext(each, own)).sort((a, b) => order(a) - order(b))) {
    if (context.__typename === 'StatusContext') {
      const [name, app] = [context.context, appSlug(actorOf(context.creator).login)];
      latest.set(`status ${name}`, { name, app, state: STATES[context.state] ?? 'failure' });
      continue;
    }
    const { name, status, conclusion, url, checkSuite } = context;
    const [app, run] = [checkSuite.app?.slug ?? null, checkSuite.workflowRun];
    const state = status === 'COMPLETED' ? (STATES[conclusion ?? ''] ?? 'failure') : 'running';
    // Without `actions: read` two workflows cannot be told apart, so neither may hide the other's failure.
    const source = run ? [run.workflow.name, run.event] : app === 'github-actions' && context.databaseId;
    latest.set(JSON.stringify([app, source, name]), { name, app, state, link: url });
  }
  return [...latest.values()];
}
