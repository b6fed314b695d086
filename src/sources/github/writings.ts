// The texts that can hold commands: comments, and the summaries of reviews.
import type { ReviewNode, WritingNode } from './pull-query.ts';
import type { PullState } from './pull-state.ts';

export interface Writing extends WritingNode {
  /** Comments and reviews are numbered apart, so their ids can be equal. */
  key: string;
  createdAt: string;
  review?: ReviewNode;
}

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
