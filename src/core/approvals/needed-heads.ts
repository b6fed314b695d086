import type { Refusal } from '../model/authority.ts';
import type { PersonEvent, Push } from '../model/pull.ts';
import type { PullSnapshot } from '../model/snapshot.ts';
import { unique } from '../text/words.ts';
import { attemptIn, standingBinding } from './approvals.ts';
import { type Binding, bind, headAt } from './binding.ts';
import { pushesOfThoseWhoActed } from './contributors.ts';
import { strangersPushes } from './exemption.ts';
import { commandsOf, historyOf } from './history.ts';
import { ownerAttempts } from './owners.ts';
import { independentReviews, objections, reviewedHead } from './reviews.ts';

// Each costs requests. An act on a head beyond these is taken as stale.
const MOST_HEADS = 24;
const OLDEST_KEPT = 4;

/** The pushes of which the verdict asks whether they brought content. */
export function comparedPushes(snapshot: PullSnapshot): Push[] {
  return [...strangersPushes(snapshot), ...pushesOfThoseWhoActed(snapshot)];
}

/** The earlier heads that the verdict depends on. Acts that fail for another reason need none. */
export function neededHeads(facts: PullSnapshot): string[] {
  // Who is a contributor is known only once these heads are compared.
  const snapshot = { ...facts, policy: { ...facts.policy, contributors_may_approve: true } };
  const { pull } = snapshot;
  const history = historyOf(snapshot);
  const attempts = pull.events.flatMap((event) => attemptIn(snapshot, event) ?? []);
  const headsOf = ({ at }: PersonEvent, binding: Binding | Refusal): (string | null)[] =>
    'code' in binding ? [] : [...binding.possibleHeads, headAt(pull, at), binding.head];
  const heads = [
    ...attempts.flatMap((attempt) => headsOf(attempt.event, standingBinding(history, attempt))),
    ...ownerAttempts(snapshot).flatMap(({ event, binding }) => headsOf(event, binding)),
    ...commandsOf(history, 'waive', 'mode').flatMap((event) =>
      headsOf(event, history.permits(event) ?? bind(snapshot, event)),
    ),
    ...[...objections(history), ...independentReviews(snapshot)].flatMap((review) => {
      const binding = reviewedHead(snapshot, review);
      return 'code' in binding ? [] : [...binding.possibleHeads, binding.head];
    }),
    ...(pull.issues ?? []).map(({ label }) => (label ? headAt(pull, label.at) : null)),
    ...strangersPushes(snapshot).flatMap((push) => [push.before, push.after]),
  ];
  const earlierOf = (some: (string | null)[]): string[] =>
    unique(some.filter((head): head is string => head !== null && head !== pull.head));
  const earlier = earlierOf(heads);
  // These have a share of their own, so that one person's pushes cannot make another's approval stale.
  const pushed = earlierOf(pushesOfThoseWhoActed(facts).flatMap((push) => [push.before, push.after]));
  // The oldest may show that the plan came first; the newest are the likeliest to still cover the change.
  return unique([
    ...earlier.slice(0, OLDEST_KEPT),
    ...earlier.slice(OLDEST_KEPT - MOST_HEADS),
    ...pushed.slice(0, MOST_HEADS),
  ]);
}
