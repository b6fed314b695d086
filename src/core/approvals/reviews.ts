import { sameLogin } from '../model/login.ts';
import type { Actor, ReviewEvent } from '../model/pull.ts';
import type { PullSnapshot, Snapshot } from '../model/snapshot.ts';
import { changeDiffers, headAt, lapse } from './binding.ts';
import { commandsOf, type History } from './history.ts';
import { hasRole, isAuthor, isMaid } from './people.ts';
import { overruledByText } from './review-text.ts';

/** Each person's last approval or request for changes. A review that only comments, or whose text overrules it, is neither. */
export function latestReviews({ pull }: PullSnapshot): ReviewEvent[] {
  const reviews = pull.events
    .filter((event) => event.kind === 'review')
    .filter((review) => !overruledByText(pull, review));
  return [...new Map(reviews.map((review) => [review.actor.login, review])).values()];
}

/** Brains whose request for changes stands. Only a Brain's dismissal lifts one. */
export function objectors(history: History): string[] {
  const { events, snapshot } = history;
  const latest = latestReviews(snapshot);
  const liftedBy = (review: ReviewEvent): Actor[] => [
    ...(latest.includes(review) ? [] : [review.actor]),
    ...(review.dismissal && !history.mayPermit(review.dismissal) ? [review.dismissal.actor] : []),
  ];
  // A review or a dismissal takes only a token, so where signatures are required its maker must also sign.
  const confirms = ({ login }: Actor, review: ReviewEvent): boolean =>
    !snapshot.policy.require_signature ||
    commandsOf(history, 'approve').some(
      (event) => sameLogin(event.actor.login, login) && !history.permits(event) && history.follows(event, review),
    );
  const objections = events
    .filter((event) => event.kind === 'review')
    .filter(({ state }) => state === 'changes_requested');
  return [...new Map(objections.map((review) => [review.actor.login, review])).values()]
    .filter((review) => !history.mayBlock(review) && !liftedBy(review).some((actor) => confirms(actor, review)))
    .map(({ actor }) => actor.login);
}

/** The commit that a writer other than the author approved in this review, if that is what it is. */
export function independentlyReviewed(snapshot: PullSnapshot, review: ReviewEvent): string | null {
  const { actor, state, dismissal, commit, at } = review;
  const isWriter = !actor.bot && hasRole(snapshot.pull, actor.login, 'write') === true;
  if (state !== 'approved' || dismissal || !isWriter || isAuthor(snapshot, actor) || isMaid(snapshot, actor.login))
    return null;
  return commit ?? headAt(snapshot.pull, at);
}

export function independentReviewers(facts: Snapshot): string[] {
  if (!facts.pull) return [];
  const snapshot = { ...facts, pull: facts.pull };
  const retargeted =
    snapshot.pull.events.findLast((event) => event.kind === 'reset' && event.cause === 'base')?.at ?? -1;
  const covers = (review: ReviewEvent): boolean => {
    const head = independentlyReviewed(snapshot, review);
    return head !== null && review.at > retargeted && !lapse(snapshot, { head, possibleHeads: [] }, changeDiffers);
  };
  return latestReviews(snapshot)
    .filter(covers)
    .map(({ actor }) => actor.login);
}
