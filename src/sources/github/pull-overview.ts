// Enough of every open pull request to choose which to judge, and in which order.
import { hidesChecks, isAboutChecks } from './check-query.ts';
import type { GitHub } from './client.ts';
import type { BranchedPull } from './open-pulls.ts';
import { allNodes, type Connection, PAGE_INFO } from './paging.ts';
import type { ResultNode } from './shown-results.ts';

export type OverviewContext = ResultNode & { checkSuite?: { workflowRun: { workflow: { name: string } } | null } };

export interface PullOverview extends BranchedPull {
  /** null where not all that the head shows could be read. */
  contexts: OverviewContext[] | null;
  /** Its oldest commit, and that commit's parents. */
  roots: string[];
  /** Where it may name a task or touch one; null if that was not asked for, or is too much for one reply. */
  traces: { words: string; paths: string[] } | null;
}

interface OverviewNode extends BranchedPull {
  oldest: { nodes: { commit: { oid: string; parents: { nodes: { oid: string }[] } } }[] };
  newest: { nodes: { commit: { statusCheckRollup: { contexts: Connection<OverviewContext | null> } | null } }[] };
  title?: string;
  body?: string;
  files?: Connection<{ path: string; changeType: string }> | null;
  commits?: Connection<{ commit: { message: string } }>;
}

const TRACES = `title body files(first: 100) { ${PAGE_INFO} nodes { path changeType } }
  commits(first: 100) { ${PAGE_INFO} nodes { commit { message } } }`;

function overviewQuery(withTraces: boolean): string {
  return `query($owner: String!, $name: String!, $after: String) { repository(owner: $owner, name: $name) {
    pullRequests(states: OPEN, first: 50, after: $after) { ${PAGE_INFO} nodes {
      number headRefOid baseRefName headRefName isCrossRepository ${withTraces ? TRACES : ''}
      oldest: commits(first: 1) { nodes { commit { oid parents(first: 2) { nodes { oid } } } } }
      newest: commits(last: 1) { nodes { commit { statusCheckRollup { contexts(first: 100) { ${PAGE_INFO} nodes { __typename
        ... on CheckRun { databaseId name conclusion detailsUrl checkSuite { workflowRun { workflow { name } } } }
        ... on StatusContext { context state targetUrl } } } } } } } } } } }`;
}

/** GraphQL does not tell where a renamed file was before. */
function tracesOf({ title, body, headRefName, files, commits }: OverviewNode): PullOverview['traces'] {
  if (!files || !commits || files.pageInfo.hasNextPage || commits.pageInfo.hasNextPage) return null;
  if (files.nodes.some(({ changeType }) => changeType === 'RENAMED')) return null;
  const words = [title, body, headRefName, ...commits.nodes.map(({ commit }) => commit.message)].join('\n');
  return { words, paths: files.nodes.map(({ path }) => path) };
}

function contextsOf({ newest }: OverviewNode, isHidden: boolean): PullOverview['contexts'] {
  const page = newest.nodes[0]?.commit.statusCheckRollup?.contexts;
  if (!page) return isHidden ? null : [];
  return page.pageInfo.hasNextPage ? null : page.nodes.filter((node) => node !== null);
}

/** One request for every 50. */
export async function pullOverviews(github: GitHub, withTraces: boolean = false): Promise<PullOverview[]> {
  type Answer = { repository: { pullRequests: Connection<OverviewNode> } };
  const page = async (after?: string): Promise<Connection<PullOverview>> => {
    const { data, errors } = await github.graphql<Answer>(overviewQuery(withTraces), { after }, isAboutChecks);
    const { nodes, pageInfo } = data.repository.pullRequests;
    const overviews = nodes.map((node) => ({
      ...node,
      contexts: contextsOf(node, errors.some(hidesChecks)),
      roots: node.oldest.nodes.flatMap(({ commit }) => [commit, ...commit.parents.nodes].map(({ oid }) => oid)),
      traces: tracesOf(node),
    }));
    return { nodes: overviews, pageInfo };
  };
  return allNodes(await page(), page);
}
