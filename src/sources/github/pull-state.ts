import { botLogin } from '../../core/model/login.ts';
import type { Actor } from '../../core/model/pull.ts';
import { unique } from '../../core/text/words.ts';
import { type CommitChecks, hidesChecks, isAboutChecks } from './check-query.ts';
import type { GitHub, GraphqlFault, GraphqlReply } from './client.ts';
import { GitHubError, InconsistentReply } from './errors.ts';
import { type IssueAnswer, type IssueNode, isAboutIssues, issueAnswers } from './issue-query.ts';
import { isOwnMarker } from './markers.ts';
import { openPulls } from './open-pulls.ts';
import { allNodes, type Connection } from './paging.ts';
import {
  type ActorNode,
  HEAD_QUERY,
  type HeadNode,
  LIST_NAMES,
  listQuery,
  type NeighbourNode,
  type OpenPullNode,
  type PullAnswer,
  type PullFields,
  type PullLists,
  pullQuery,
} from './pull-query.ts';
import { isMissingPolicy } from './tips.ts';

type Lists = { [List in keyof PullLists]: PullLists[List][] };

/** A pull request as GraphQL tells it, with every list read to its end. */
export interface PullState extends PullFields, Lists, CommitChecks {
  viewer: string;
  repositoryUrl: string;
  defaultBranch: string;
  commitCount: number;
  closingIssues: IssueNode[];
  /** Issues that were asked for by number. */
  otherIssues: IssueAnswer[];
  /** The token was refused some of the head's checks or statuses. */
  contextsHidden: boolean;
  /** Other open pull requests with the same head. */
  siblings: number[];
  /** The recently active open pull requests. */
  neighbours: NeighbourNode[];
}

/** GraphQL drops the `[bot]` that tells a bot from a person of the same name. */
export function actorOf(node: ActorNode): Actor {
  const bot = node?.__typename === 'Bot';
  const login = node?.login ?? 'ghost';
  return { login: bot ? botLogin(login) : login, bot };
}

/** For a reader that does not publish: the bot that does, known by its comments. */
export function publisherOf({ comments }: PullState): string | null {
  const authors = comments.filter(({ body }) => isOwnMarker(body)).map(({ author }) => actorOf(author));
  return authors.find(({ bot }) => bot)?.login ?? null;
}

// Without one of these, approvals are void, must name a commit or cost more requests; nothing passes for its lack.
const DISPENSABLE = ['userContentEdits', 'headRepository', 'associatedPullRequests'];

function tolerates(fault: GraphqlFault): boolean {
  const field = String(fault.path?.at(-1));
  if (isAboutIssues(fault) || isMissingPolicy(fault)) return true;
  return isAboutChecks(fault) || (fault.type === 'FORBIDDEN' && DISPENSABLE.includes(field));
}

async function askPull(github: GitHub, number: number, issues: number[]): Promise<GraphqlReply<PullAnswer>> {
  try {
    return await github.graphql<PullAnswer>(pullQuery(true, issues), { number }, tolerates);
  } catch (error) {
    if (!(error instanceof GitHubError && error.status === 422 && error.message.includes('stack'))) throw error;
    return github.graphql<PullAnswer>(pullQuery(false, issues), { number }, tolerates);
  }
}

async function readLists(github: GitHub, pull: PullAnswer['repository']['pullRequest']): Promise<Lists> {
  const read = async (name: keyof PullLists): Promise<[string, unknown[]]> => {
    const after = async (cursor: string): Promise<Connection<unknown>> => {
      type Page = { repository: { pullRequest: { page: Connection<unknown> } } };
      return (await github.graphql<Page>(listQuery(name), { number: pull.number, after: cursor })).data.repository
        .pullRequest.page;
    };
    const first = pull[name];
    const nodes = first ? await allNodes<unknown>(first, after) : [];
    if (nodes.includes(null) || (!first && name !== 'userContentEdits'))
      throw new InconsistentReply(`the ${name} are incomplete`);
    return [name, nodes];
  };
  return Object.fromEntries(await Promise.all(LIST_NAMES.map(read))) as Lists;
}

/** The checks and statuses on a commit, and the pull requests that hold it. */
export async function readHead(
  github: GitHub,
  oid: string,
  known?: HeadNode,
): Promise<CommitChecks & { head: HeadNode; faults: GraphqlFault[] }> {
  const faults: GraphqlFault[] = [];
  const ask = async (after: { contexts?: string; suites?: string } = {}): Promise<HeadNode> => {
    const { data, errors } = await github.graphql<{ repository: { object: HeadNode | null } }>(
      HEAD_QUERY,
      { oid, ...after },
      tolerates,
    );
    faults.push(...errors);
    if (!data.repository.object) throw new InconsistentReply(`the commit ${oid} is not there`);
    return data.repository.object;
  };
  const head = known?.oid === oid ? known : await ask();
  const all = async <T>(
    list: 'contexts' | 'suites',
    of: (node: HeadNode) => Connection<T | null> | null | undefined,
  ): Promise<T[]> => {
    const pageOf = (node: HeadNode): Connection<T | null> =>
      of(node) ?? { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };
    const nodes = await allNodes(pageOf(head), async (cursor) => pageOf(await ask({ [list]: cursor })));
    return nodes.filter((node) => node !== null);
  };
  const [contexts, suites] = await Promise.all([
    all('contexts', ({ statusCheckRollup }) => statusCheckRollup?.contexts),
    all('suites', ({ checkSuites }) => checkSuites),
  ]);
  return { head, contexts, suites, faults };
}

/**
 * A fork's commit may have no associated pull requests, so a list of them that lacks this one proves nothing.
 * The list can also hold those of other repositories, whose numbers mean nothing here.
 */
async function possibleSiblings(
  github: GitHub,
  number: number,
  { associatedPullRequests: associated }: HeadNode,
  { recent, url }: PullAnswer['repository'],
): Promise<Pick<OpenPullNode, 'number' | 'headRefOid'>[]> {
  const own = (associated?.nodes ?? []).filter((pull) => pull?.repository.url === url);
  const isWhole = own.some((pull) => pull.number === number) && !associated?.pageInfo.hasNextPage;
  if (!isWhole && recent.pageInfo.hasNextPage) return openPulls(github);
  return [...own, ...recent.nodes].filter(({ state }) => state === 'OPEN');
}

export async function readPullState(github: GitHub, number: number, issues: number[] = []): Promise<PullState> {
  const reply = await askPull(github, number, issues);
  const { data, errors } = reply;
  const { pullRequest, url, recent, defaultBranchRef } = data.repository;
  const { last, closingIssuesReferences: closing, ...pull } = pullRequest;
  const [lists, { head, contexts, suites, faults }] = await Promise.all([
    readLists(github, pullRequest),
    readHead(github, pull.headRefOid, last.nodes[0]?.commit),
  ]);
  const others = await possibleSiblings(github, number, head, data.repository);
  const sharing = others.filter((other) => other.headRefOid === pull.headRefOid && other.number !== number);
  return {
    ...pull,
    ...lists,
    viewer: data.viewer.login,
    repositoryUrl: url,
    defaultBranch: defaultBranchRef.name,
    commitCount: last.totalCount,
    closingIssues: (closing?.nodes ?? []).filter((node) => node !== null),
    otherIssues: issueAnswers(github, issues, reply),
    contexts,
    suites,
    contextsHidden: [...errors, ...faults].some(hidesChecks),
    neighbours: recent.nodes,
    siblings: unique(sharing.map((other) => other.number)).sort((a, b) => a - b),
  };
}
