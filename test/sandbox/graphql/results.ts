import { webUrl } from '../rest/json/repos.ts';
import { runUrl, workflowId } from '../rest/json/results.ts';
import { ACTIONS_APP } from '../state/accounts.ts';
import { type CheckRun, iso, type Status, type Suite, sameName } from '../state/model.ts';
import { checkState, latestResults, resultsOf, statusState, suiteState, worstState } from '../state/results.ts';
import { actorNode, connection, gitHubError, identifiers, type Node, permit, type Scope } from './parts.ts';

function contextNode(scope: Scope, { id, context, state, description, targetUrl, at, by }: Status): Node {
  permit(scope, 'statuses');
  const facts = { context, state: state.toUpperCase(), description, targetUrl, createdAt: iso(at), updatedAt: iso(at) };
  return { __typename: 'StatusContext', id: `SC_${id}`, ...facts, creator: actorNode(scope, by) };
}

function checkRunNode(scope: Scope, checkRun: CheckRun): Node {
  permit(scope, 'checks');
  const { id, name, status, conclusion, title, summary, text, externalId, detailsUrl, startedAt, completedAt } =
    checkRun;
  return {
    __typename: 'CheckRun',
    ...identifiers('CR', id),
    name,
    title,
    summary,
    text,
    externalId,
    detailsUrl,
    status: status.toUpperCase(),
    conclusion: conclusion?.toUpperCase() ?? null,
    startedAt,
    completedAt,
    url: `${webUrl(scope.world)}/runs/${id}`,
    annotations: (args: any) =>
      connection(args, checkRun.annotations, ({ path, message, title = null }) => ({ path, message, title })),
    checkSuite: () => suiteNode(scope, checkRun.suite),
  };
}

function suiteNode(scope: Scope, suite: Suite): Node {
  permit(scope, 'checks');
  const { world, by } = scope;
  const { id, sha, app, run } = suite;
  const { status, conclusion } = suiteState(world, suite);
  return {
    ...identifiers('CS', id),
    status: status.toUpperCase(),
    conclusion: conclusion?.toUpperCase() ?? null,
    createdAt: iso(suite.createdAt),
    updatedAt: iso(suite.updatedAt),
    url: `${webUrl(world)}/commit/${sha}/checks?check_suite_id=${id}`,
    app: () => {
      if (app.private && by.app?.id === ACTIONS_APP.id)
        throw gitHubError('FORBIDDEN', 'Resource not accessible by integration');
      return { ...identifiers('A', app.id), slug: app.slug, name: app.slug };
    },
    workflowRun: () => {
      if (!run) return null;
      permit(scope, 'actions');
      const workflow = { ...identifiers('W', workflowId(world, run)), name: run.name };
      const facts = { event: run.event, url: runUrl(world, run), runAttempt: suite.attempt };
      return { ...identifiers('WFR', run.id), ...facts, workflow };
    },
    checkRuns: (args: any) => {
      const runs = latestResults(world, sha).checkRuns.filter((checkRun) => checkRun.suite === suite);
      return connection(args, runs, (checkRun) => checkRunNode(scope, checkRun));
    },
  };
}

export function suitesNode(scope: Scope, sha: string, args: any): Node {
  const suites = resultsOf(scope.world, sha).suites.filter(({ app }) => app.id === (args.filterBy?.appId ?? app.id));
  return connection(args, suites, (suite) => orError(() => suiteNode(scope, suite)));
}

/** A result that the token may not read comes back as a null node with an error. */
function orError(build: () => Node): any {
  try {
    return build();
  } catch (error) {
    return error;
  }
}

export function rollupNode(scope: Scope, sha: string): Node | null {
  const { statuses, checkRuns } = latestResults(scope.world, sha);
  const all = [...checkRuns, ...statuses];
  if (all.length === 0) return null;
  const toNode = (item: CheckRun | Status) =>
    orError(() => ('suite' in item ? checkRunNode(scope, item) : contextNode(scope, item)));
  const counts = { checkRunCount: checkRuns.length, statusContextCount: statuses.length };
  return {
    state: worstState([...checkRuns.map(checkState), ...statuses.map(statusState)]).toUpperCase(),
    contexts: (args: any) => ({ ...connection(args, all, toNode), ...counts }),
  };
}

export function statusNode(scope: Scope, sha: string): Node | null {
  const { statuses } = latestResults(scope.world, sha);
  if (statuses.length === 0) return null;
  const contexts = statuses.map((status) => contextNode(scope, status));
  const context = ({ name }: any) => contexts.find((node) => sameName(node.context as string, name)) ?? null;
  return { state: worstState(statuses.map(statusState)).toUpperCase(), contexts, context };
}
