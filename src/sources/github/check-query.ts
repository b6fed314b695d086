// What is asked about the checks on a commit, and the shape of the answer.
import type { GitHub, GraphqlFault } from './client.ts';
import { type Connection, PAGE_INFO } from './paging.ts';

/** `app` is null for a private App, and `workflowRun` without `actions: read`. */
export interface SuiteOrigin {
  databaseId: number;
  app: { slug: string } | null;
  workflowRun: { event: string; url: string; workflow: { databaseId: number; name: string } } | null;
}

export interface CheckProgress {
  status: string;
  conclusion: string | null;
  url: string;
}

/** GitHub Actions has one suite for each workflow run. Any other app has one for the commit, used or not. */
export type SuiteNode = SuiteOrigin & CheckProgress;

export interface CheckRunNode extends CheckProgress {
  __typename: 'CheckRun';
  databaseId: number;
  name: string;
  externalId: string | null;
  detailsUrl: string | null;
  checkSuite: SuiteOrigin;
}

export interface StatusNode {
  __typename: 'StatusContext';
  context: string;
  state: string;
  description: string | null;
  targetUrl: string | null;
  creator: { __typename: string; login: string } | null;
}

export type ContextNode = CheckRunNode | StatusNode;

export interface CheckPages {
  statusCheckRollup: { contexts: Connection<ContextNode | null> } | null;
  checkSuites: Connection<SuiteNode | null> | null;
}

/** All that a commit shows. The rollup lacks a workflow run that has no jobs, so the suites are read too. */
export interface CommitChecks {
  contexts: ContextNode[];
  suites: SuiteNode[];
}

const ORIGIN = 'databaseId app { slug } workflowRun { event url workflow { databaseId name } }';

export function checkFields(contextsAfter: string = '', suitesAfter: string = ''): string {
  return `statusCheckRollup { contexts(first: 100 ${contextsAfter}) { ${PAGE_INFO} nodes { __typename
      ... on CheckRun { databaseId name status conclusion externalId url detailsUrl checkSuite { ${ORIGIN} } }
      ... on StatusContext { context state description targetUrl creator { __typename login } } } } }
    checkSuites(first: 100 ${suitesAfter}) { ${PAGE_INFO} nodes { status conclusion url ${ORIGIN} } }`;
}

export function isAboutChecks({ type, path = [] }: GraphqlFault): boolean {
  return type === 'FORBIDDEN' && (path.includes('statusCheckRollup') || path.includes('checkSuites'));
}

/** A refusal to say where a check came from leaves the check itself readable. */
export function hidesChecks(fault: GraphqlFault): boolean {
  return isAboutChecks(fault) && !fault.path?.some((field) => field === 'workflowRun' || field === 'app');
}

/** The first page of what each of these commits shows, in one request. */
export async function readChecksOn(github: GitHub, commits: string[]): Promise<CommitChecks[]> {
  const variables = commits.map((_, index) => `$h${index}: GitObjectID!`).join(' ');
  const fields = commits.map((_, index) => `h${index}: object(oid: $h${index}) { ...Checks }`).join(' ');
  const { data } = await github.graphql<{ repository: Record<string, CheckPages | null> }>(
    `query($owner: String!, $name: String!, ${variables}) { repository(owner: $owner, name: $name) { ${fields} } }
    fragment Checks on Commit { ${checkFields()} }`,
    Object.fromEntries(commits.map((commit, index) => [`h${index}`, commit])),
    isAboutChecks,
  );
  return commits.map((_, index) => {
    const commit = data.repository[`h${index}`];
    return {
      contexts: commit?.statusCheckRollup?.contexts.nodes.filter((node) => node !== null) ?? [],
      suites: commit?.checkSuites?.nodes.filter((node) => node !== null) ?? [],
    };
  });
}
