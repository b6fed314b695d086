import type { Refusal } from '../model/authority.ts';
import { sameLogin } from '../model/login.ts';
import type { Actor, PullFacts, ReviewEvent } from '../model/pull.ts';
import type { PullSnapshot, Snapshot } from '../model/snapshot.ts';
import { type Binding, bind, changeDiffers, lapse } from './binding.ts';
import { commandsOf, type History, RESETS } from './history.ts';
import { asContributor, hasRole, isAuthor, isMaid } from './people.ts';
import { overruledByText } from './review-text.ts';

/** Each person's last approval or request for changes. A review that only comments, or whose text overrules it, is neither. */
export function latestReviews({ pull }: PullSnapshot): ReviewEvent[] {
  const reviews = pull.events
    .filter((event) => event.kind === 'review')
    .filter((review) => !overruledByText(pull, review));
  return [...new Map(reviews.map((review) => [review.actor.login, review])).values()];
}

/** The Brains' requests for changes that stand. Only a Brain's dismissal lifts one. */
export function objections(history: History): ReviewEvent[] {
  const { events, snapshot } = history;
  const latest = latestReviews(snapshot);
  const liftedBy = (review: ReviewEvent): Actor[] => [
    ...(latest.includes(review) ? [] : [review.actor]),
    ...(review.dismissal && !history.mayPermit(review.dismissal, review.dismissal.at) ? [review.dismissal.actor] : []),
  ];
  // A review or a dismissal takes only a token, so where signatures are required its maker must also sign.
  const confirms = ({ login }: Actor, review: ReviewEvent): boolean =>
    !snapshot.policy.require_signature ||
    commandsOf(history, 'approve').some(
      (event) => sameLogin(event.actor.login, login) && !history.permits(event) && history.follows(event, review),
    );
  const requests = events
    .filter((event) => event.kind === 'review')
    .filter(({ state }) => state === 'changes_requested');
  return [...new Map(requests.map((review) => [review.actor.login, review])).values()].filter(
    (review) => !history.mayBlock(review) && !liftedBy(review).some((actor) => confirms(actor, review)),
  );
}

/** GitHub can move a review's commit to a head that was pushed after the review. */
function mayHaveMoved({ pushes, forcePushes = [] }: PullFacts, { at, commit }: ReviewEvent): boolean {
  const forced = forcePushes.find((push) => push.at >= at);
  if (forced && forced.before !== commit) return true;
  return pushes.some((push) => push.at > at && push.after === commit);
}

/** What a review was about: its commit where that can be trusted, and otherwise the head at its time. */
export function reviewedHead(snapshot: PullSnapshot, review: ReviewEvent): Binding | Refusal {
  if (review.commit && !mayHaveMoved(snapshot.pull, review)) return { head: review.commit, possibleHeads: [] };
  // A closed pull request goes on showing its old head, whatever is pushed to its branch.
  return review.whileClosed ? { code: 'voided', why: 'the pull request was closed then' } : bind(snapshot, review);
}

/** Whether the change or its plan is no longer what was reviewed. A clean rebase answers nothing. */
export function isAnswered(snapshot: PullSnapshot, review: ReviewEvent): boolean {
  const { pull } = snapshot;
  if (pull.planEdits?.some(({ at, changes }) => at > review.at && changes.length > 0)) return true;
  const binding = reviewedHead(snapshot, review);
  if ('code' in binding) return mayHaveMoved(pull, review);
  return lapse(snapshot, { head: binding.head, possibleHeads: [] }, changeDiffers) !== null;
}

/** The standing approvals of writers other than the author. */
export function independentReviews(snapshot: PullSnapshot): ReviewEvent[] {
  return latestReviews(snapshot).filter(({ actor, state, dismissal }) => {
    const isWriter = !actor.bot && hasRole(snapshot.pull, actor.login, 'write') === true;
    return (
      state === 'approved' && !dismissal && isWriter && !isAuthor(snapshot, actor) && !isMaid(snapshot, actor.login)
    );
  });
}

/** Who gave an independent review, with a refusal where it does not cover the current change. */
export function independentReviewers(facts: Snapshot): { login: string; refusal: Refusal | null }[] {
  if (!facts.pull) return [];
  const snapshot = { ...facts, pull: facts.pull };
  const retargeted =
    snapshot.pull.events.findLast((event) => event.kind === 'reset' && event.cause === 'base')?.at ?? -1;
  const refusalOf = (review: ReviewEvent): Refusal | null => {
    if (review.at <= retargeted) return { code: 'voided', why: RESETS.base };
    const binding = asContributor(snapshot, review.actor.login) ?? reviewedHead(snapshot, review);
    return 'code' in binding ? binding : lapse(snapshot, binding, changeDiffers);
  };
  return independentReviews(snapshot).map((review) => ({ login: review.actor.login, refusal: refusalOf(review) }));
}
