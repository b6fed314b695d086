import { sameName } from '../../core/text/words.ts';
import type { GitHub, GraphqlFault, GraphqlReply } from './client.ts';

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

export function isAboutIssues({ type, path = [] }: GraphqlFault): boolean {
  const isOfIssue = path.includes('closingIssuesReferences') || /^issue\d+$/.test(String(path[1]));
  return (type === 'FORBIDDEN' || type === 'NOT_FOUND') && isOfIssue;
}

export function isOwnIssue(github: GitHub, issue: IssueNode): boolean {
  return sameName(issue.repository.nameWithOwner, github.repository);
}

/** A repository's answer to `issueFields`. */
export type IssueFields = Record<`issue${number}`, IssueNode | { __typename: 'PullRequest' } | null>;

export function issueFields(numbers: number[]): string {
  return numbers
    .map((number) => `issue${number}: issueOrPullRequest(number: ${number}) { __typename ... on Issue { ${ISSUE} } }`)
    .join(' ');
}

export function issueAnswers(
  github: GitHub,
  numbers: number[],
  { data, errors }: GraphqlReply<{ repository: IssueFields }>,
): IssueAnswer[] {
  return numbers.map((number): IssueAnswer => {
    const node = data.repository[`issue${number}`];
    if (node?.__typename === 'PullRequest') return { number, fault: 'is a pull request and no issue' };
    if (node) return isOwnIssue(github, node) ? node : { number, fault: 'was moved to another repository' };
    const isGone = errors.some(({ type, path = [] }) => type === 'NOT_FOUND' && path[1] === `issue${number}`);
    return {
      number,
      fault: isGone
        ? 'does not exist, or was deleted or moved'
        : 'cannot be read without the permission `issues: read`',
    };
  });
}

/** The issues of this repository with these numbers, in one request. */
export async function askIssues(github: GitHub, numbers: number[]): Promise<IssueAnswer[]> {
  if (numbers.length === 0) return [];
  const query = `query($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { ${issueFields(numbers)} } }`;
  return issueAnswers(github, numbers, await github.graphql(query, {}, isAboutIssues));
}
