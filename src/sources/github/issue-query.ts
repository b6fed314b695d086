import { sameName } from '../../core/text/words.ts';
import type { GitHub, GraphqlFault } from './client.ts';

/** `diff` is the whole text of that version, unless somebody has erased it. */
export interface TextVersion {
  editedAt: string;
  deletedAt: string | null;
  diff: string | null;
}

export const TEXT_VERSION = 'editedAt deletedAt diff';

export interface EditedText {
  body: string;
  lastEditedAt: string | null;
  userContentEdits: TextVersion[];
}

export interface IssueNode extends Omit<EditedText, 'userContentEdits'> {
  __typename: 'Issue';
  number: number;
  state: 'OPEN' | 'CLOSED';
  closedAt: string | null;
  repository: { nameWithOwner: string };
  labels: { nodes: { name: string }[] } | null;
  userContentEdits: { nodes: (TextVersion | null)[] } | null;
  timelineItems: {
    nodes: {
      __typename: string;
      createdAt: string;
      label?: { name: string };
      actor?: { __typename: string; login: string } | null;
    }[];
  };
}

/** An issue, or why there is none under that number. */
export type IssueAnswer = IssueNode | { number: number; fault: string };

export const MOST_ISSUES = 10;

const ISSUE = `__typename number state closedAt body lastEditedAt repository { nameWithOwner }
  labels(first: 100) { nodes { name } }
  userContentEdits(first: 100) { nodes { ${TEXT_VERSION} } }
  timelineItems(last: 100, itemTypes: [LABELED_EVENT, REOPENED_EVENT]) { nodes { __typename
    ... on LabeledEvent { createdAt label { name } actor { __typename login } }
    ... on ReopenedEvent { createdAt } } }`;

/** Asked with the pull request, so that the issues which it closes cost no round trip. It may lag or leave one out. */
export const CLOSING_ISSUES = `closingIssuesReferences(first: ${MOST_ISSUES}) { nodes { ${ISSUE} } }`;

export function isAboutClosingIssues({ type, path = [] }: GraphqlFault): boolean {
  return (type === 'FORBIDDEN' || type === 'NOT_FOUND') && path.includes('closingIssuesReferences');
}

export function isOwnIssue(github: GitHub, issue: IssueNode): boolean {
  return sameName(issue.repository.nameWithOwner, github.repository);
}

/** The issues of this repository with these numbers, in one request. */
export async function askIssues(github: GitHub, numbers: number[]): Promise<IssueAnswer[]> {
  if (numbers.length === 0) return [];
  const fields = numbers.map(
    (number) => `i${number}: issueOrPullRequest(number: ${number}) { __typename ... on Issue { ${ISSUE} } }`,
  );
  const { data, errors } = await github.graphql<{
    repository: Record<string, IssueNode | { __typename: 'PullRequest' } | null>;
  }>(
    `query($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { ${fields.join(' ')} } }`,
    {},
    ({ type, path = [] }) => (type === 'FORBIDDEN' || type === 'NOT_FOUND') && path.length > 1,
  );
  return numbers.map((number): IssueAnswer => {
    const node = data.repository[`i${number}`];
    if (node?.__typename === 'PullRequest') return { number, fault: 'is a pull request and no issue' };
    if (node) return isOwnIssue(github, node) ? node : { number, fault: 'was moved to another repository' };
    const isGone = errors.some(({ type, path = [] }) => type === 'NOT_FOUND' && path[1] === `i${number}`);
    return {
      number,
      fault: isGone
        ? 'does not exist, or was deleted or moved'
        : 'cannot be read without the permission `issues: read`',
    };
  });
}
