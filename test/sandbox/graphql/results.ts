import { webUrl } from '../rest/json/repos.ts';
import { type CheckRun, iso, type Status, sameName } from '../state/model.ts';
import { checkState, latestResults, statusState, worstState } from '../state/results.ts';
import { actorNode, connection, identifiers, type Node, permit, type Scope } from './parts.ts';

function contextNode(scope: Scope, { id, context, state, description, targetUrl, at, by }: Status): Node {
  permit(scope, 'statuses');
  const facts = { context, state: state.toUpperCase(), description, targetUrl, createdAt: iso(at), updatedAt: iso(at) };
  return { __typename: 'StatusContext', id: `SC_${id}`, ...facts, creator: actorNode(scope, by) };
}

function checkRunNode(scope: Scope, checkRun: CheckRun): Node {
  permit(scope, 'checks');
  const { id, name, status, conclusion, title, summary, text, externalId, detailsUrl, startedAt, completedAt } =
    checkRun;
  const { app, run } = checkRun.suite;
  const workflowRun = () => {
    if (!run) return null;
    permit(scope, 'actions');
    const url = `${webUrl(scope.world)}/actions/runs/${run.id}`;
    return { ...identifiers('WFR', run.id), event: run.event, url, runAttempt: 1, workflow: { name: run.name } };
  };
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
    checkSuite: {
      ...identifiers('CS', checkRun.suite.id),
      app: { ...identifiers('A', app.id), slug: app.slug, name: app.slug },
      workflowRun,
    },
  };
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
