// An owner's repositories, and what the gate has published on their pull requests.
import { OWN_WORKFLOWS } from '../../core/model/own-files.ts';
import { POLICY_PATH } from '../../core/model/policy.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { hidesChecks, isAboutChecks } from './check-query.ts';
import type { GitHub, GraphqlFault } from './client.ts';
import { GitHubError, InconsistentReply } from './errors.ts';
import { allNodes, type Connection, PAGE_INFO } from './paging.ts';
import { ACTOR, type ActorNode, policyFields, type TipNode } from './pull-query.ts';
import { isMissingPolicy } from './tips.ts';

export interface ListedRepository {
  nameWithOwner: string;
  isArchived: boolean;
}

export type PublishedNode =
  | {
      __typename: 'StatusContext';
      name: string;
      state: string;
      headline: string | null;
      createdAt: string;
      creator: ActorNode;
    }
  | {
      __typename: 'CheckRun';
      databaseId: number;
      name: string;
      conclusion: string | null;
      headline: string | null;
      startedAt: string | null;
      checkSuite: { app: { slug: string; databaseId: number } | null };
    };

export interface ReportNode {
  body: string;
  author: ActorNode;
  editor: ActorNode;
  lastEditedAt: string | null;
}

export interface ActivityPull {
  number: number;
  title: string;
  url: string;
  isDraft: boolean;
  author: ActorNode;
  createdAt: string;
  updatedAt: string;
  mergedAt: string | null;
  mergedBy: ActorNode;
  baseRefName: string;
  headRefOid: string;
  comments: Connection<ReportNode | null>;
  statusCheckRollup: { contexts: Connection<PublishedNode | null> } | null;
  /** Both are read of open ones only. */
  ready?: { nodes: { createdAt: string }[] };
  reviewRequests?: {
    nodes: ({ requestedReviewer: { __typename: string; login?: string; combinedSlug?: string } | null } | null)[];
  } | null;
}

type PullPage = Connection<ActivityPull> & { totalCount: number };

export interface ActivityStart {
  url: string;
  /** null in an empty repository. */
  defaultBranchRef: { name: string; target: TipNode } | null;
  workflow: { __typename: string } | null;
  open: PullPage;
  merged: PullPage;
}

export interface ActivityReader {
  /** One request, with the first page of each list. */
  start(): Promise<ActivityStart>;
  open(first: PullPage): Promise<ActivityPull[]>;
  /** Those merged at `since` or later. */
  merged(first: PullPage, since: string): Promise<ActivityPull[]>;
  /** Whether GitHub has refused to show some status or check run so far. */
  hidResults(): boolean;
}

// GitHub ends a query after ten seconds, so none asks for more than 50 pull requests.
const [FIRST_PAGE, LATER_PAGE] = [25, 50];

const commentsField = (after: string = ''): string =>
  `comments(first: 100 ${after}) { ${PAGE_INFO} nodes { body lastEditedAt author ${ACTOR} editor ${ACTOR} } }`;

const resultsField = (after: string = ''): string =>
  `statusCheckRollup { contexts(first: 100 ${after}) { ${PAGE_INFO} nodes { __typename
    ... on StatusContext { name: context state headline: description createdAt creator ${ACTOR} }
    ... on CheckRun { databaseId name conclusion headline: title startedAt checkSuite { app { slug databaseId } } } } } }`;

const PULL = `number title url isDraft author ${ACTOR} createdAt updatedAt mergedAt mergedBy ${ACTOR} baseRefName headRefOid
  ${commentsField()} ${resultsField()}`;

function openField(page: string, namesTeams: boolean): string {
  return `open: pullRequests(states: OPEN, ${page}) { totalCount ${PAGE_INFO} nodes { ${PULL}
    ready: timelineItems(last: 1, itemTypes: [READY_FOR_REVIEW_EVENT]) { nodes { ... on ReadyForReviewEvent { createdAt } } }
    reviewRequests(first: 100) { nodes { requestedReviewer { __typename
      ... on User { login } ... on Bot { login } ${namesTeams ? '... on Team { combinedSlug }' : ''} } } } } }`;
}

function mergedField(page: string): string {
  return `merged: pullRequests(states: MERGED, orderBy: { field: UPDATED_AT, direction: DESC }, ${page}) {
    totalCount ${PAGE_INFO} nodes { ${PULL} } }`;
}

function isTolerated(fault: GraphqlFault): boolean {
  const hidesTeam = fault.type === 'FORBIDDEN' && fault.path?.includes('requestedReviewer') === true;
  return isMissingPolicy(fault) || isAboutChecks(fault) || hidesTeam;
}

/** Those that the token can see, by name. The client is the owner's. */
export async function listRepositories(github: GitHub): Promise<{ login: string; listed: ListedRepository[] }> {
  type Owner = { login: string; repositories: Connection<ListedRepository | null> };
  const query = `query($owner: String!, $after: String) { repositoryOwner(login: $owner) { login
    repositories(first: 100, after: $after, ownerAffiliations: [OWNER], orderBy: { field: NAME, direction: ASC }) {
      ${PAGE_INFO} nodes { nameWithOwner isArchived } } } }`;
  async function page(after?: string): Promise<Owner> {
    const { data } = await github.graphql<{ repositoryOwner: Owner | null }>(query, { after });
    if (data.repositoryOwner) return data.repositoryOwner;
    throw new WarrantError({
      cause: `GitHub has no organisation or user named \`${github.repository}\`.`,
      fix: 'Check the name. For GitHub Enterprise Server, set GITHUB_API_URL.',
    });
  }
  const { login, repositories } = await page();
  const nodes = await allNodes(repositories, async (after) => (await page(after)).repositories);
  if (nodes.includes(null)) throw new InconsistentReply('the list of repositories has a gap');
  return { login, listed: nodes as ListedRepository[] };
}

export function activityReader(github: GitHub): ActivityReader {
  let [namesTeams, hid] = [true, false];

  async function ask<T>(fields: () => string, after?: string): Promise<T> {
    const query = `query($owner: String!, $name: String! ${after ? '$after: String!' : ''}) {
      repository(owner: $owner, name: $name) { ${fields()} } }`;
    try {
      const { data, errors } = await github.graphql<{ repository: T }>(query, { after }, isTolerated);
      hid ||= errors.some(hidesChecks);
      return data.repository;
    } catch (error) {
      // A classic token without `read:org` is refused any query that names a team.
      if (!(namesTeams && error instanceof GitHubError && error.message.includes('required scopes'))) throw error;
      namesTeams = false;
      return ask(fields, after);
    }
  }

  /** A long conversation or a large build can push the report or the result off the first page. */
  async function completed(pulls: ActivityPull[]): Promise<ActivityPull[]> {
    for (const { number, comments, statusCheckRollup: rollup } of pulls) {
      const more = async (field: string, after: string): Promise<ActivityPull> =>
        (await ask<{ pullRequest: ActivityPull }>(() => `pullRequest(number: ${number}) { ${field} }`, after))
          .pullRequest;
      comments.nodes = await allNodes(
        comments,
        async (at) => (await more(commentsField('after: $after'), at)).comments,
      );
      if (!rollup) continue;
      rollup.contexts.nodes = await allNodes(rollup.contexts, async (at) => {
        const page = (await more(resultsField('after: $after'), at)).statusCheckRollup?.contexts;
        if (!page) throw new InconsistentReply(`pull request ${number} changed while it was read`);
        return page;
      });
    }
    return pulls;
  }

  const later = `first: ${LATER_PAGE}, after: $after`;
  return {
    start: (): Promise<ActivityStart> =>
      ask(
        () => `url defaultBranchRef { name target { ... on Commit { ${policyFields(`"${POLICY_PATH}"`)} } } }
          workflow: object(expression: "HEAD:${OWN_WORKFLOWS.gate}") { __typename }
          ${openField(`first: ${FIRST_PAGE}`, namesTeams)} ${mergedField(`first: ${FIRST_PAGE}`)}`,
      ),
    async open(first: PullPage): Promise<ActivityPull[]> {
      const page = async (after: string): Promise<PullPage> =>
        (await ask<{ open: PullPage }>(() => openField(later, namesTeams), after)).open;
      return completed(await allNodes(first, page));
    },
    async merged(first: PullPage, since: string): Promise<ActivityPull[]> {
      // GitHub cannot order by the merge's time, but no pull request was last updated before its merge.
      const cut = ({ nodes, pageInfo }: PullPage): Connection<ActivityPull> => ({
        nodes: nodes.filter(({ mergedAt }) => (mergedAt ?? '') >= since),
        pageInfo: {
          ...pageInfo,
          hasNextPage: pageInfo.hasNextPage && nodes.every(({ updatedAt }) => updatedAt >= since),
        },
      });
      const pulls = await allNodes(cut(first), async (after) =>
        cut((await ask<{ merged: PullPage }>(() => mergedField(later), after)).merged),
      );
      return completed([...new Map(pulls.map((pull) => [pull.number, pull])).values()]);
    },
    hidResults: (): boolean => hid,
  };
}
