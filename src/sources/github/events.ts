import { commandsIn } from '../../core/approvals/commands.ts';
import { isRevokedLabel, modeOfLabel } from '../../core/approvals/mirror-labels.ts';
import { sameLogin } from '../../core/model/login.ts';
import type { Policy } from '../../core/model/policy.ts';
import {
  type Actor,
  type CommandEvent,
  type LabelEvent,
  type PersonEvent,
  type PullEvent,
  type PullFacts,
  type ResetEvent,
  type ReviewEvent,
  toSeconds,
} from '../../core/model/pull.ts';
import { asList } from '../../core/model/rule.ts';
import { namesMatcher } from '../../core/text/names.ts';
import { sameName } from '../../core/text/words.ts';
import { InconsistentReply } from './errors.ts';
import { BASE_EVENTS, type ReviewNode, type TimelineNode } from './pull-query.ts';
import { actorOf, type PullState } from './pull-state.ts';
import { editedInAt, type WritingEdits } from './writing-edits.ts';
import { reviewKey, writingsOf } from './writings.ts';

/** The REST timeline alone gives the order of events, a label's name at the time, and whether an app was used. */
export interface TimelineItem {
  event?: string;
  id?: number;
  created_at?: string;
  actor?: { login: string; type: string } | null;
  label?: { name: string };
  performed_via_github_app?: object | null;
  dismissed_review?: { review_id: number };
  /** Of a review. */
  user?: { login: string } | null;
  requested_reviewer?: { login: string } | null;
  requested_team?: { slug: string } | null;
}

type OrderedEvent = { event: PersonEvent; place: number };

const REVIEW_STATES: Record<string, ReviewEvent['state']> = {
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes_requested',
};

function restActor(user: TimelineItem['actor']): Actor {
  return actorOf(user ? { __typename: user.type, login: user.login } : null);
}

function placesIn(timeline: TimelineItem[], kind: string): Map<string, number> {
  return new Map(timeline.flatMap((item, place) => (item.event === kind ? [[String(item.id), place] as const] : [])));
}

export function labelEventOf(item: TimelineItem): LabelEvent | null {
  const { event: kind, label, actor, created_at: time = '', performed_via_github_app: app } = item;
  if ((kind !== 'labeled' && kind !== 'unlabeled') || !label) return null;
  return { kind, label: label.name, actor: restActor(actor), at: toSeconds(time), viaApp: Boolean(app) };
}

function labelEvents(state: PullState, timeline: TimelineItem[], policy: Policy): OrderedEvent[] {
  const all = timeline.flatMap((item, place) => {
    const event = labelEventOf(item);
    return event ? [{ event, place }] : [];
  });
  const times = state.lastLabelEvents.nodes.map(({ createdAt }) => toSeconds(createdAt));
  const latest = times.at(-1);
  // Several can fall in one second, so they are counted.
  if (all.filter(({ event }) => event.at === latest).length < times.filter((at) => at === latest).length)
    throw new InconsistentReply('the timeline lacks the latest label event');
  const isInRule = namesMatcher(policy.rules.flatMap(({ when }) => asList(when.labels)));
  const matters = (label: string): boolean =>
    isInRule(label) ||
    Object.values(policy.labels).some((name) => sameName(name, label)) ||
    isRevokedLabel(label) ||
    modeOfLabel(label) !== null;
  return all.filter(({ event }) => matters(event.label));
}

type Dismissal = Extract<TimelineNode, { __typename: 'ReviewDismissedEvent' }>;

function dismissalOf({ timelineItems }: PullState, { fullDatabaseId: id, state }: ReviewNode): Dismissal | undefined {
  if (state === 'COMMENTED') return undefined;
  const dismissed = timelineItems.findLast(
    (item): item is Dismissal => item.__typename === 'ReviewDismissedEvent' && item.review?.fullDatabaseId === id,
  );
  if (state === 'DISMISSED' && !dismissed)
    throw new InconsistentReply(`the dismissal of the review ${id} is not listed`);
  return dismissed;
}

/** The state that a review was submitted with, and whether it was dismissed since. */
function standingOf(state: PullState, review: ReviewNode): NonNullable<CommandEvent['review']> {
  const dismissed = dismissalOf(state, review);
  return {
    state: REVIEW_STATES[dismissed?.previousReviewState ?? review.state] ?? 'commented',
    dismissed: dismissed !== undefined,
  };
}

function commandEvents(state: PullState, timeline: TimelineItem[], edits: WritingEdits): OrderedEvent[] {
  const places = { comment: placesIn(timeline, 'commented'), review: placesIn(timeline, 'reviewed') };
  return writingsOf(state).flatMap((writing) =>
    commandsIn(writing.body).map((command): OrderedEvent => {
      const kind = writing.review ? 'review' : 'comment';
      const place = places[kind].get(writing.fullDatabaseId);
      if (place === undefined) throw new InconsistentReply(`the timeline lacks the ${kind} ${writing.fullDatabaseId}`);
      const actor = actorOf(writing.author);
      const editor = sameLogin(actorOf(writing.editor).login, actor.login) ? 'author' : 'other';
      const editedIn = editedInAt(command, edits.get(writing.key));
      const event: CommandEvent = {
        kind: 'command',
        commentId: writing.key,
        command,
        actor,
        at: Math.max(toSeconds(writing.createdAt), editedIn ?? 0),
        viaApp: Boolean(timeline[place]?.performed_via_github_app),
        editedBy: writing.lastEditedAt ? editor : 'nobody',
        ...(writing.review && { review: standingOf(state, writing.review) }),
      };
      // The timeline has no place for an edit, so within its second the block comes last.
      return { event, place: editedIn === undefined ? place : timeline.length };
    }),
  );
}

function reviewEvents(state: PullState, timeline: TimelineItem[], edits: WritingEdits): OrderedEvent[] {
  const places = placesIn(timeline, 'reviewed');
  return state.reviews.flatMap((review): OrderedEvent[] => {
    const { fullDatabaseId: id, submittedAt, author, commit, body } = review;
    const given = standingOf(state, review).state;
    if (!submittedAt || given === 'commented') return [];
    const dismissed = dismissalOf(state, review);
    const place = places.get(id) ?? -1;
    const viaApp = (item?: TimelineItem): boolean => Boolean(item?.performed_via_github_app);
    const dismissedViaApp = viaApp(timeline.find((item) => String(item.dismissed_review?.review_id) === id));
    const earlier = edits.get(reviewKey(id))?.map(({ before }) => before) ?? [];
    const event: ReviewEvent = {
      kind: 'review',
      state: given,
      actor: actorOf(author),
      at: toSeconds(submittedAt),
      viaApp: viaApp(timeline[place]),
      commit: commit?.oid ?? null,
      dismissal: dismissed
        ? { actor: actorOf(dismissed.actor), at: toSeconds(dismissed.createdAt), viaApp: dismissedViaApp }
        : null,
      commentId: reviewKey(id),
      texts: [...earlier, body].map((text) => (text === null ? null : commandsIn(text))),
    };
    return [{ event, place }];
  });
}

function closedPlaces(timeline: TimelineItem[]): boolean[] {
  let closed = false;
  return timeline.map(({ event }) => {
    if (event === 'closed' || event === 'reopened') closed = event === 'closed';
    return closed;
  });
}

/** A reset comes after whatever else happened in its second, so that doubt voids an act. */
export function withResets(events: PullEvent[], resets: ResetEvent[]): PullEvent[] {
  return [...events, ...resets].sort((a, b) => a.at - b.at);
}

export function eventsOf(state: PullState, timeline: TimelineItem[], policy: Policy, edits: WritingEdits): PullEvent[] {
  const acts = [
    ...labelEvents(state, timeline, policy),
    ...reviewEvents(state, timeline, edits),
    ...commandEvents(state, timeline, edits),
  ];
  const retargets = state.timelineItems
    .filter(({ __typename: type }) => BASE_EVENTS.some((each) => each === type))
    .map(({ createdAt }): ResetEvent => ({ kind: 'reset', cause: 'base', at: toSeconds(createdAt) }));
  const closed = closedPlaces(timeline);
  const ordered = acts
    .toSorted((a, b) => a.place - b.place)
    .map(({ event, place }): PersonEvent => (closed[place] ? { ...event, whileClosed: true } : event));
  return withResets(ordered, retargets);
}

export function forcePushesOf({ timelineItems }: PullState): NonNullable<PullFacts['forcePushes']> {
  return timelineItems.flatMap((item) =>
    'beforeCommit' in item ? [{ before: item.beforeCommit?.oid ?? null, at: toSeconds(item.createdAt) }] : [],
  );
}
