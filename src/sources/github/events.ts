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
  type ResetEvent,
  type ReviewEvent,
  toSeconds,
} from '../../core/model/pull.ts';
import { sameName } from '../../core/text/words.ts';
import { InconsistentReply } from './errors.ts';
import { BASE_EVENTS } from './pull-query.ts';
import { actorOf, type PullState } from './pull-state.ts';

/** The REST timeline alone gives the order of events, a label's name at the time, and whether an app was used. */
export interface TimelineItem {
  event?: string;
  id?: number;
  created_at?: string;
  actor?: { login: string; type: string } | null;
  label?: { name: string };
  performed_via_github_app?: object | null;
  dismissed_review?: { review_id: number };
}

type OrderedEvent = { event: PersonEvent; place: number };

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
  const matters = (label: string): boolean =>
    Object.values(policy.labels).some((name) => sameName(name, label)) ||
    isRevokedLabel(label) ||
    modeOfLabel(label) !== null;
  return all.filter(({ event }) => matters(event.label));
}

function commandEvents(state: PullState, timeline: TimelineItem[]): OrderedEvent[] {
  const places = placesIn(timeline, 'commented');
  return state.comments.flatMap((comment) =>
    commandsIn(comment.body).map((command): OrderedEvent => {
      const place = places.get(comment.fullDatabaseId);
      if (place === undefined) throw new InconsistentReply(`the timeline lacks the comment ${comment.fullDatabaseId}`);
      const actor = actorOf(comment.author);
      const editor = sameLogin(actorOf(comment.editor).login, actor.login) ? 'author' : 'other';
      const event: CommandEvent = {
        kind: 'command',
        commentId: comment.fullDatabaseId,
        command,
        actor,
        at: toSeconds(comment.createdAt),
        viaApp: Boolean(timeline[place]?.performed_via_github_app),
        editedBy: comment.lastEditedAt ? editor : 'nobody',
      };
      return { event, place };
    }),
  );
}

function reviewEvents(state: PullState, timeline: TimelineItem[]): OrderedEvent[] {
  const places = placesIn(timeline, 'reviewed');
  const dismissals = state.timelineItems.filter((item) => item.__typename === 'ReviewDismissedEvent');
  return state.reviews.flatMap(({ fullDatabaseId: id, state: now, submittedAt, author, commit }): OrderedEvent[] => {
    const dismissed = dismissals.findLast((item) => item.review?.fullDatabaseId === id);
    if (now === 'DISMISSED' && !dismissed)
      throw new InconsistentReply(`the dismissal of the review ${id} is not listed`);
    const given = dismissed?.previousReviewState ?? now;
    if (!submittedAt || (given !== 'APPROVED' && given !== 'CHANGES_REQUESTED')) return [];
    const place = places.get(id) ?? -1;
    const viaApp = (item?: TimelineItem): boolean => Boolean(item?.performed_via_github_app);
    const dismissedViaApp = viaApp(timeline.find((item) => String(item.dismissed_review?.review_id) === id));
    const event: ReviewEvent = {
      kind: 'review',
      state: given === 'APPROVED' ? 'approved' : 'changes_requested',
      actor: actorOf(author),
      at: toSeconds(submittedAt),
      viaApp: viaApp(timeline[place]),
      commit: commit?.oid ?? null,
      dismissal: dismissed
        ? { actor: actorOf(dismissed.actor), at: toSeconds(dismissed.createdAt), viaApp: dismissedViaApp }
        : null,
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

export function eventsOf(state: PullState, timeline: TimelineItem[], policy: Policy): PullEvent[] {
  const acts = [
    ...labelEvents(state, timeline, policy),
    ...commandEvents(state, timeline),
    ...reviewEvents(state, timeline),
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

export function actorsIn(events: PullEvent[]): Actor[] {
  return events.flatMap((event) => {
    if (event.kind === 'reset') return [];
    return event.kind === 'review' && event.dismissal ? [event.actor, event.dismissal.actor] : [event.actor];
  });
}
