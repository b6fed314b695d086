import type { GitHub } from './client.ts';
import { allNodes, type Connection, PAGE_INFO } from './paging.ts';

export interface OpenPull {
  number: number;
  headRefOid: string;
  baseRefName: string;
}

const QUERY = `query($owner: String!, $name: String!, $after: String) { repository(owner: $owner, name: $name) {
  pullRequests(states: OPEN, first: 100, after: $after) { ${PAGE_INFO} nodes { number headRefOid baseRefName headRefName isCrossRepository } } } }`;

type Node = OpenPull & { headRefName: string; isCrossRepository: boolean };

export async function openPulls(github: GitHub): Promise<Node[]> {
  const page = async (after?: string): Promise<Connection<Node>> =>
    (await github.graphql<{ repository: { pullRequests: Connection<Node> } }>(QUERY, { after })).data.repository
      .pullRequests;
  return allNodes(await page(), page);
}

/** The pull requests that merge into a branch, and those stacked on them. */
export function stackedOn(branch: string, pulls: Node[]): OpenPull[] {
  const branches = new Set([branch]);
  for (const base of branches) {
    for (const pull of pulls) if (pull.baseRefName === base && !pull.isCrossRepository) branches.add(pull.headRefName);
  }
  return pulls.filter((pull) => branches.has(pull.baseRefName));
}
