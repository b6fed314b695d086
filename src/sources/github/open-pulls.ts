import { sameName } from '../../core/text/words.ts';
import { issuesNamedIn } from '../../formats/task/written/issue-references.ts';
import type { GitHub } from './client.ts';
import { allNodes, type Connection, PAGE_INFO } from './paging.ts';

export interface OpenPull {
  number: number;
  headRefOid: string;
  baseRefName: string;
}

export type BranchedPull = OpenPull & { headRefName: string; isCrossRepository: boolean };

async function readOpen<Fields>(github: GitHub, fields: string): Promise<(OpenPull & Fields)[]> {
  type Page = Connection<OpenPull & Fields>;
  const query = `query($owner: String!, $name: String!, $after: String) { repository(owner: $owner, name: $name) {
    pullRequests(states: OPEN, first: 100, after: $after) { ${PAGE_INFO} nodes { number headRefOid baseRefName ${fields} } } } }`;
  const page = async (after?: string): Promise<Page> =>
    (await github.graphql<{ repository: { pullRequests: Page } }>(query, { after })).data.repository.pullRequests;
  return allNodes(await page(), page);
}

export function openPulls(github: GitHub): Promise<OpenPull[]> {
  return readOpen<object>(github, '');
}

/** The numbers of this repository's issues that a description names. */
export function ownIssuesIn(body: string, { repository: here }: GitHub): number[] {
  return issuesNamedIn(body).flatMap(({ repository, number }) => (sameName(repository ?? here, here) ? [number] : []));
}

/** By the descriptions, since GitHub's own links lag and leave out pull requests into other branches. */
export async function pullsNaming(github: GitHub, issue: number): Promise<OpenPull[]> {
  const pulls = await readOpen<{ body: string }>(github, 'body');
  return pulls.filter(({ body }) => ownIssuesIn(body, github).includes(issue));
}

/** The pull requests that merge into a branch, and those stacked on them. */
export function stackedOn<Pull extends BranchedPull>(branch: string, pulls: Pull[]): Pull[] {
  const branches = new Set([branch]);
  for (const base of branches) {
    for (const pull of pulls) if (pull.baseRefName === base && !pull.isCrossRepository) branches.add(pull.headRefName);
  }
  return pulls.filter((pull) => branches.has(pull.baseRefName));
}
