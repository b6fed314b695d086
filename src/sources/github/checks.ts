import { appSlug } from '../../core/model/login.ts';
import { type CheckFacts, isOwnResult } from '../../core/model/pull.ts';
import type { NamedCheck } from '../../generated/policy.ts';
import type { CheckRunNode, CommitChecks, StatusNode } from './check-query.ts';
import { checkRunFacts, stateNamed } from './check-states.ts';
import { isNamedAfterWarrant, isThisJob, type OwnJob } from './own-checks.ts';
import { actorOf } from './pull-state.ts';
import { isFromActions, jobChecks, runsByWorkflow, wholeRunChecks } from './workflow-runs.ts';

function statusFacts({ context: name, state, creator, targetUrl }: StatusNode): CheckFacts {
  const facts = { name, app: appSlug(actorOf(creator).login), state: stateNamed(state) };
  return targetUrl ? { ...facts, link: targetUrl } : facts;
}

/** Another app runs a check again by making a new one. Apps that the token cannot name differ by their suites. */
function latestOfEach(runs: CheckRunNode[]): CheckRunNode[] {
  const keyOf = ({ name, checkSuite }: CheckRunNode): string =>
    JSON.stringify([checkSuite.app?.slug ?? checkSuite.databaseId, name]);
  return [...new Map(runs.map((run) => [keyOf(run), run])).values()];
}

/** The checks that stand on a commit, without Warrant's own. Another app's suite says nothing: most stay queued. */
export function checksOf({ contexts, suites }: CommitChecks, named: NamedCheck[], own?: OwnJob): CheckFacts[] {
  const statuses = contexts.filter((context) => context.__typename === 'StatusContext');
  const runs = contexts
    .filter((context) => context.__typename === 'CheckRun')
    .sort((a, b) => a.databaseId - b.databaseId);
  const workflows = runsByWorkflow(
    runs.filter(({ checkSuite }) => isFromActions(checkSuite)),
    suites.filter(isFromActions),
  );
  const counts = (job: CheckRunNode): boolean =>
    !isThisJob(job, own) &&
    (!isNamedAfterWarrant(job.checkSuite.workflowRun?.workflow.name) || named.some(({ name }) => name === job.name));
  const reported = [
    ...statuses.map(statusFacts),
    ...latestOfEach(runs.filter(({ checkSuite }) => !isFromActions(checkSuite))).map(checkRunFacts),
    ...workflows.flatMap((workflow) => jobChecks(workflow, counts)),
  ];
  return [
    ...reported.filter(({ name }) => !isOwnResult(name)),
    ...workflows.flatMap((workflow) => wholeRunChecks(workflow, own)),
  ];
}
