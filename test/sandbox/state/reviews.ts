import { pullSummaryJson, reviewJson } from '../rest/json/pulls.ts';
import { raise, record } from './events.ts';
import { type Caller, invalid, type Pull, type Review, type World } from './model.ts';
import { resolveCommit } from './refs.ts';
import { answerRequests } from './review-requests.ts';
import { checkBodyLength, rewrite } from './threads.ts';

type NewReview = { event?: string; body?: string; commit_id?: string };

const STATES: Record<string, string> = {
  APPROVE: 'APPROVED',
  REQUEST_CHANGES: 'CHANGES_REQUESTED',
  COMMENT: 'COMMENTED',
};

/** Only its author sees a pending review. */
export const reviewsSeenBy = (by: Caller, pull: Pull) =>
  pull.reviews.filter(({ state, author }) => state !== 'PENDING' || author === by.account);

function raiseOnReview(world: World, by: Caller, pull: Pull, review: Review, action: string, changes?: object): void {
  const payload = { ...reviewJson(world, pull, review), state: review.state.toLowerCase(), body: review.body || null };
  raise(world, by, 'pull_request_review', {
    action,
    changes,
    review: payload,
    pull_request: pullSummaryJson(world, pull),
  });
}

export function submitReview(
  world: World,
  by: Caller,
  pull: Pull,
  review: Review,
  { event = '', body = review.body }: NewReview,
): void {
  const state = STATES[event];
  if (!state || review.state !== 'PENDING') throw invalid('Could not submit the review');
  if (state !== 'COMMENTED' && by.account === pull.author) throw invalid('Can not review your own pull request');
  if (state !== 'APPROVED' && !body) throw invalid('Body is required for this kind of review');
  checkBodyLength(body);
  Object.assign(review, { state, body, at: world.now() });
  answerRequests(pull, by.account);
  record(world, by, pull, { event: 'reviewed', review });
  raiseOnReview(world, by, pull, review, 'submitted');
}

/** Without an event it stays pending. */
export function writeReview(world: World, by: Caller, pull: Pull, fields: NewReview): Review {
  const sha = resolveCommit(world, world.repo, fields.commit_id ?? pull.headSha);
  if (!sha) throw invalid('The commit is not part of the pull request');
  const writing = {
    id: world.nextId(),
    author: by.account,
    body: fields.body ?? '',
    createdAt: world.now(),
    edits: [],
  };
  const review = { ...writing, state: 'PENDING', sha, at: world.now(), reactions: [] };
  if (fields.event) submitReview(world, by, pull, review, fields);
  pull.reviews.push(review);
  return review;
}

export function editReview(world: World, by: Caller, pull: Pull, review: Review, body: string): void {
  const from = review.body;
  checkBodyLength(body);
  if (body === from) return;
  rewrite(world, by, review, body);
  if (review.state !== 'PENDING') raiseOnReview(world, by, pull, review, 'edited', { body: { from } });
}

export function dismissReview(world: World, by: Caller, pull: Pull, review: Review, message: string): void {
  const previous = review.state;
  if (previous !== 'APPROVED' && previous !== 'CHANGES_REQUESTED')
    throw invalid(`Can not dismiss a ${previous.toLowerCase()} review`);
  review.state = 'DISMISSED';
  record(world, by, pull, { event: 'review_dismissed', review, previous, message });
  raiseOnReview(world, by, pull, review, 'dismissed');
}
