// The one query that tells nearly everything about a pull request, and the shape of its answer.
import { OWNERS_PATHS } from '../../core/model/owners.ts';
import { POLICY_PATH } from '../../core/model/policy.ts';
import { type CheckPages, checkFields } from './check-query.ts';
import {
  CLOSING_ISSUES,
  type IssueFields,
  type IssueNode,
  issueFields,
  TEXT_VERSION,
  type TextVersion,
} from './issue-query.ts';
import { type Connection, PAGE_INFO } from './paging.ts';

export type ActorNode = { __typename: string; login: string } | null;

export interface BlobNode {
  oid: string;
  byteSize: number;
  text?: string | null;
}

export interface TipFile {
  mode: number;
  oid: string;
  object: Partial<BlobNode> | null;
}

export interface TipNode {
  oid: string;
  policy: TipFile | null;
  /** One for each place where CODEOWNERS can be. */
  [place: `owners${number}`]: TipFile | null;
}

export interface WritingNode {
  id: string;
  fullDatabaseId: string;
  body: string;
  lastEditedAt: string | null;
  author: ActorNode;
  editor: ActorNode;
  reactionGroups: { viewerHasReacted: boolean }[] | null;
}

export interface CommentNode extends WritingNode {
  createdAt: string;
  viewerDidAuthor: boolean;
}

export interface ReviewNode extends WritingNode {
  state: string;
  submittedAt: string | null;
  commit: { oid: string } | null;
}

/** Each can add to a pull request's change while its head stays: what the base no longer holds becomes part of it. */
export const BASE_EVENTS = [
  'BaseRefChangedEvent',
  'AutomaticBaseChangeSucceededEvent',
  'BaseRefForcePushedEvent',
] as const;

export type TimelineNode = { createdAt: string } & (
  | { __typename: (typeof BASE_EVENTS)[number] }
  | { __typename: 'RenamedTitleEvent'; previousTitle: string; currentTitle: string }
  | {
      __typename: 'HeadRefForcePushedEvent';
      actor: ActorNode;
      beforeCommit: { oid: string } | null;
      afterCommit: { oid: string } | null;
    }
  | {
      __typename: 'ReviewDismissedEvent';
      actor: ActorNode;
      previousReviewState: string;
      review: { fullDatabaseId: string } | null;
    }
);

export interface CommitNode {
  oid: string;
  message: string;
  authors: { nodes: { name: string | null; email: string | null; user: { login: string } | null }[] };
}

export interface OpenPullNode {
  number: number;
  state: string;
  headRefOid: string;
}

export interface NeighbourNode extends OpenPullNode {
  baseRefName: string;
  headRefName: string;
  isCrossRepository: boolean;
}

export interface StackNode {
  baseRefName: string;
  size: number;
  entries: { nodes: ({ position: number; pullRequest: OpenPullNode | null } | null)[] };
}

export interface HeadNode extends CheckPages {
  oid: string;
  associatedPullRequests: Connection<OpenPullNode & { repository: { url: string } }> | null;
}

export interface PullLists {
  labels: { name: string };
  comments: CommentNode;
  reviews: ReviewNode;
  timelineItems: TimelineNode;
  commits: { commit: CommitNode };
  userContentEdits: TextVersion;
}

export interface PullFields {
  number: number;
  url: string;
  state: 'OPEN' | 'CLOSED' | 'MERGED';
  title: string;
  body: string;
  lastEditedAt: string | null;
  author: ActorNode;
  baseRefName: string;
  baseRef: { target: TipNode } | null;
  stack?: StackNode | null;
  headRefName: string;
  headRefOid: string;
  headRepository: { nameWithOwner: string } | null;
  isCrossRepository: boolean;
  changedFiles: number;
  isDraft: boolean;
  isInMergeQueue: boolean;
  lastLabelEvents: { nodes: { __typename: string; createdAt: string; actor: ActorNode }[] };
}

export interface PullAnswer {
  viewer: { login: string };
  repository: IssueFields & {
    url: string;
    defaultBranchRef: { name: string };
    recent: Connection<NeighbourNode>;
    pullRequest: PullFields & { [List in keyof PullLists]: Connection<PullLists[List]> | null } & {
      closingIssuesReferences: { nodes: (IssueNode | null)[] } | null;
      last: { totalCount: number; nodes: { commit: HeadNode }[] };
    };
  };
}

export const LAST_LABEL_EVENTS = 10;

export const ACTOR = '{ __typename login }';
const WRITING = `id fullDatabaseId body lastEditedAt author ${ACTOR} editor ${ACTOR} reactionGroups { viewerHasReacted }`;
const OPEN_PULL = 'number state headRefOid';
const STACK = `stack { baseRefName size entries(first: 100) { nodes { position pullRequest { ${OPEN_PULL} } } } }`;

const LISTS: Record<keyof PullLists, { filter?: string; node: string }> = {
  labels: { node: 'name' },
  comments: { node: `${WRITING} createdAt viewerDidAuthor` },
  reviews: {
    filter: 'states: [APPROVED, CHANGES_REQUESTED, COMMENTED, DISMISSED]',
    node: `${WRITING} state submittedAt commit { oid }`,
  },
  timelineItems: {
    filter: `itemTypes: [BASE_REF_CHANGED_EVENT, AUTOMATIC_BASE_CHANGE_SUCCEEDED_EVENT, RENAMED_TITLE_EVENT,
      BASE_REF_FORCE_PUSHED_EVENT, HEAD_REF_FORCE_PUSHED_EVENT, REVIEW_DISMISSED_EVENT]`,
    node: `__typename
      ${BASE_EVENTS.map((type) => `... on ${type} { createdAt }`).join(' ')}
      ... on RenamedTitleEvent { createdAt previousTitle currentTitle }
      ... on HeadRefForcePushedEvent { createdAt actor { __typename login } beforeCommit { oid } afterCommit { oid } }
      ... on ReviewDismissedEvent { createdAt actor ${ACTOR} previousReviewState review { fullDatabaseId } }`,
  },
  commits: { node: 'commit { oid message authors(first: 10) { nodes { name email user { login } } } }' },
  userContentEdits: { node: TEXT_VERSION },
};

export const LIST_NAMES = Object.keys(LISTS) as (keyof PullLists)[];

function list(name: keyof PullLists, after: string = ''): string {
  const { filter = '', node } = LISTS[name];
  return `${name}(first: 100 ${after} ${filter}) { ${PAGE_INFO} nodes { ${node} } }`;
}

function inRepository(variables: string, fields: string): string {
  return `query($owner: String!, $name: String!, ${variables}) { repository(owner: $owner, name: $name) { ${fields} } }`;
}

const FILE = '{ mode oid object { ... on Blob { oid byteSize text } } }';

/** A commit's fields as a `TipNode`. `path` is a variable or a quoted string. */
export function policyFields(path: string): string {
  return `oid policy: file(path: ${path}) ${FILE}`;
}

const OWNERS = OWNERS_PATHS.map((path, index) => `owners${index}: file(path: "${path}") ${FILE}`).join(' ');
const TIP = `target { oid ... on Commit { ${policyFields(`"${POLICY_PATH}"`)} ${OWNERS} } }`;

function head(checks: string = checkFields()): string {
  return `oid
    associatedPullRequests(first: 100) { ${PAGE_INFO} nodes { ${OPEN_PULL} repository { url } } }
    ${checks}`;
}

/** Older GitHub Enterprise Servers have no stacks, and refuse a query that names them. */
export function pullQuery(withStack: boolean, issues: number[]): string {
  return `query($owner: String!, $name: String!, $number: Int!) {
    viewer { login }
    repository(owner: $owner, name: $name) {
      url defaultBranchRef { name } ${issueFields(issues)}
      recent: pullRequests(states: OPEN, first: 100, orderBy: { field: UPDATED_AT, direction: DESC }) {
        ${PAGE_INFO} nodes { ${OPEN_PULL} baseRefName headRefName isCrossRepository } }
      pullRequest(number: $number) {
        number url state title body lastEditedAt author ${ACTOR}
        baseRefName baseRef { ${TIP} } ${withStack ? STACK : ''}
        headRefName headRefOid headRepository { nameWithOwner }
        isCrossRepository changedFiles isDraft isInMergeQueue
        lastLabelEvents: timelineItems(last: ${LAST_LABEL_EVENTS}, itemTypes: [LABELED_EVENT, UNLABELED_EVENT]) {
          nodes { __typename
            ... on LabeledEvent { createdAt actor ${ACTOR} } ... on UnlabeledEvent { createdAt actor ${ACTOR} } } }
        ${CLOSING_ISSUES}
        last: commits(last: 1) { totalCount nodes { commit { ${head()} } } }
        ${LIST_NAMES.map((name) => list(name)).join('\n')}
      }
    }
  }`;
}

export function listQuery(name: keyof PullLists): string {
  return inRepository(
    '$number: Int!, $after: String!',
    `pullRequest(number: $number) { page: ${list(name, 'after: $after')} }`,
  );
}

export const HEAD_QUERY = inRepository(
  '$oid: GitObjectID!, $contexts: String, $suites: String',
  `object(oid: $oid) { ... on Commit { ${head(checkFields('after: $contexts', 'after: $suites'))} } }`,
);

export interface BranchAnswer {
  repository: {
    ref: { target: TipNode } | null;
    defaultBranchRef: { name: string };
    pullRequests: { totalCount: number };
  };
}

export const BRANCH_QUERY = inRepository(
  '$ref: String!, $branch: String!',
  `ref(qualifiedName: $ref) { ${TIP} } defaultBranchRef { name }
  pullRequests(states: OPEN, baseRefName: $branch, first: 1) { totalCount }`,
);
