// The texts that can hold commands: comments, and the summaries of reviews.
import type { GitHub } from './client.ts';
import { TEXT_VERSION, type TextVersion } from './issue-query.ts';
import { allNodes, type Connection, PAGE_INFO } from './paging.ts';
import type { ReviewNode, WritingNode } from './pull-query.ts';
import type { PullState } from './pull-state.ts';
import { editsOf } from './text-history.ts';

export interface Writing extends WritingNode {
  /** Comments and reviews are numbered apart, so their ids can be equal. */
  key: string;
  createdAt: string;
  review?: ReviewNode;
}

/** By a review's id, its texts before the current one. null stands for one that cannot be had. */
export type EarlierTexts = Map<string, (string | null)[]>;

export function reviewKey(id: string): string {
  return `review-${id}`;
}

/** What its author rewrote while it was pending is no edit. */
function editedAt({ lastEditedAt, submittedAt }: ReviewNode): string | null {
  return lastEditedAt && submittedAt && Date.parse(lastEditedAt) >= Date.parse(submittedAt) ? lastEditedAt : null;
}

/** Oldest first. */
export function writingsOf({ comments, reviews }: PullState): Writing[] {
  const ofReviews = reviews.flatMap((review): Writing[] => {
    const { fullDatabaseId: id, submittedAt: createdAt } = review;
    return createdAt ? [{ ...review, key: reviewKey(id), createdAt, lastEditedAt: editedAt(review), review }] : [];
  });
  const ofComments = comments.map((comment): Writing => ({ ...comment, key: comment.fullDatabaseId }));
  return [...ofComments, ...ofReviews].sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
}

const VERSIONS_QUERY = `query($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) {
    reviews(first: 100, after: $after, states: [APPROVED, DISMISSED]) {
      ${PAGE_INFO} nodes { fullDatabaseId userContentEdits(first: 100) { nodes { ${TEXT_VERSION} } } } } } } }`;

type VersionsNode = { fullDatabaseId: string; userContentEdits: { nodes: (TextVersion | null)[] } | null } | null;

/** Costs a request only where an approving review was edited, which may have taken a reservation out of it. */
export async function readEarlierTexts(github: GitHub, { number, reviews }: PullState): Promise<EarlierTexts> {
  const edited = reviews.filter((review) => ['APPROVED', 'DISMISSED'].includes(review.state) && editedAt(review));
  if (edited.length === 0) return new Map();
  const page = async (after: string | null): Promise<Connection<VersionsNode>> => {
    type Answer = { repository: { pullRequest: { reviews: Connection<VersionsNode> } } };
    const { data } = await github.graphql<Answer>(
      VERSIONS_QUERY,
      { number, after },
      ({ type, path }) => type === 'FORBIDDEN' && path?.at(-1) === 'userContentEdits',
    );
    return data.repository.pullRequest.reviews;
  };
  const nodes = await allNodes(await page(null), page);
  const versions = new Map(nodes.map((node) => [node?.fullDatabaseId, node?.userContentEdits?.nodes ?? []]));
  return new Map(
    edited.map((review) => {
      const listed = versions.get(review.fullDatabaseId) ?? [];
      const userContentEdits = listed.every((version) => version !== null) ? listed : [];
      return [review.fullDatabaseId, editsOf({ ...review, userContentEdits }).map(({ before }) => before)];
    }),
  );
}
