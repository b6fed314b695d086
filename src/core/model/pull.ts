import type { CheckSummary } from '../../generated/verdict.ts';
import type { Command } from './command.ts';

/** The name of the published result, by which gates were judged. */
export const RESULT_NAMES = { all: 'warrant', files: 'warrant/files' } as const;

/** The result of a base that does not share the plain name. */
export function resultNameOn(base: string, gates: keyof typeof RESULT_NAMES = 'all'): string {
  return `${RESULT_NAMES[gates]}@${base}`;
}

export function isOwnResult(name: string, gates?: keyof typeof RESULT_NAMES): boolean {
  const names: string[] = gates ? [RESULT_NAMES[gates]] : Object.values(RESULT_NAMES);
  return names.includes(name.toLowerCase().replace(/@.*/s, ''));
}

export interface Actor {
  /** A bot's login ends in `[bot]`. */
  login: string;
  bot: boolean;
}

interface EventBase {
  actor: Actor;
  /** In whole seconds since 1970, which is all that GitHub records. */
  at: number;
  /** Made with a person's token that an app holds. */
  viaApp: boolean;
  whileClosed?: true;
}

/** What a valid signature on a command covers. */
export interface CommandSignature {
  signer: string;
  head: string;
  at: number;
}

export interface CommandEvent extends EventBase {
  kind: 'command';
  /** Of the comment or the review whose text holds it. */
  commentId: string;
  command: Command;
  review?: { state: ReviewEvent['state'] | 'commented'; dismissed: boolean };
  editedBy: 'nobody' | 'author' | 'other';
  /** Set when the comment carries a signature, valid or not. */
  signature?: CommandSignature | { fault: string };
}

export interface LabelEvent extends EventBase {
  kind: 'labeled' | 'unlabeled';
  label: string;
}

export interface ReviewEvent extends EventBase {
  kind: 'review';
  state: 'approved' | 'changes_requested';
  /** The commit that GitHub says was reviewed. It may have moved, so it can only count against an approval. */
  commit: string | null;
  dismissal: EventBase | null;
  /** As the commands in its text have it. */
  commentId?: string;
  /** The commands in each version of its text, oldest first; null for a version that cannot be had. */
  texts?: (Command[] | null)[];
}

/** Voids the acts before it. */
export interface ResetEvent {
  kind: 'reset';
  at: number;
  cause: 'base' | 'tasks' | 'erased';
}

export type PersonEvent = CommandEvent | LabelEvent | ReviewEvent;
export type PullEvent = PersonEvent | ResetEvent;

/** An edit to the description or an issue that changed the plan. */
export interface PlanEdit {
  at: number;
  /** What changed, as clauses. */
  changes: string[];
}

/** An issue that the plan is read from. */
export interface PlanIssue {
  /** As in `#12`. */
  name: string;
  /** When its plan last changed; 0 if it never did. */
  editedAt: number;
  /** How the plan label that it carries came to be there. */
  label?: LabelEvent;
}

export interface Push {
  /** null when the branch was created. */
  before: string | null;
  after: string;
  at: number;
  actor: string;
  /** It only added commits. */
  fastForward?: true;
  /** No record shows it: it stands for one commit, and `actor` is whom that names as its author. */
  byAuthorship?: true;
}

/** An earlier head, compared with the current one. */
export interface EarlierHead {
  /** The paths where its change differs from the current one. */
  differences: string[];
  /** By the head that this one replaced, the paths where their changes differ. Only pushes that matter are compared. */
  pushedOver?: Record<string, string[]>;
  /** It belonged to other tasks, or covered other criteria. */
  otherTasks: boolean;
  /** By the path of each current task. */
  planDigests: Record<string, string | null>;
  paths: string[];
  heldCode: boolean;
  /** It forked from the base where the current head does, so comparing the two shows nothing of the base. */
  sameFork?: boolean;
}

export type Role = 'none' | 'triage' | 'write' | 'maintain' | 'admin';

/** null stands for what the token could not read. */
export interface PersonAccess {
  role: Role | null;
  /** By `@org/team` in lower case. */
  teams: Record<string, boolean | null>;
}

/** The latest that happened to the request for somebody's review. */
export interface ReviewRequest {
  /** A login or `@org/team`. */
  name: string;
  /** When it was made or removed. */
  at: number;
  pending: boolean;
}

export interface CheckFacts {
  name: string;
  /** The slug of the app that reported it; null for a person. */
  app: string | null;
  state: CheckSummary['state'];
  link?: string;
  /** Set where this stands for a whole workflow run whose jobs do not show its state: the names of those jobs. */
  jobs?: string[];
  /** For a job that GitHub runs by itself, such as Copilot's review: the name of its workflow. */
  service?: string;
  /** It failed, and every later run skipped it. */
  skippedSince?: true;
}

export interface PullFacts {
  repository: string;
  number: number;
  /** The repository's web address. */
  repositoryUrl: string;
  head: string;
  author: Actor;
  /** The account that publishes results, whose own labels and comments are never acts. */
  publisher: string | null;
  labels: string[];
  /** Oldest first. */
  events: PullEvent[];
  /** Both are set only where the description and its issues are the plan. */
  planEdits?: PlanEdit[];
  issues?: PlanIssue[];
  /** Oldest first, unbroken and ending at the head; empty when the records cannot be trusted. */
  pushes: Push[];
  /** How many of the first pushes led to a commit that the base holds, as on a branch that is merged again and again. */
  mergedPushes?: number;
  /** Where `pushes` do not reach back to the branch's birth: what the timeline and the commits tell of the rest. */
  unrecordedPushes?: Push[];
  /** Oldest first. The timeline has them even where the push records do not. */
  forcePushes?: Pick<Push, 'before' | 'at'>[];
  /** Every commit that is known to have been part of the pull request. */
  commitIds: string[];
  /** By commit id. One that could not be compared is absent. */
  earlierHeads: Record<string, EarlierHead>;
  /** By login in lower case. */
  people: Record<string, PersonAccess>;
  /** By a code owner's address in lower case: the login that GitHub ties it to. */
  accounts?: Record<string, string>;
  /** Read where the policy has `request_reviews`. */
  reviewRequests?: ReviewRequest[];
  /** Without Warrant's own; null if the token may not read them. */
  checks: CheckFacts[] | null;
  /** Where no check counts yet: a workflow of the base that is sure to run on the head. */
  awaitedWorkflow?: string;
  /** Where no check counts yet: the earlier heads on which one did. */
  checkedHeads?: string[];
}

export function actorsIn(events: PullEvent[]): Actor[] {
  return events.flatMap((event) => {
    if (event.kind === 'reset') return [];
    return event.kind === 'review' && event.dismissal ? [event.actor, event.dismissal.actor] : [event.actor];
  });
}

/** A signed command dates from its signature, which may be older than its comment. */
export function madeAt(event: PersonEvent): number {
  const signature = event.kind === 'command' ? event.signature : undefined;
  return signature && 'at' in signature ? Math.min(signature.at, event.at) : event.at;
}

export function toSeconds(time: string): number {
  return Math.floor(Date.parse(time) / 1000);
}

/** An ISO time as people read it. */
export function toMinuteText(time: string): string {
  return `${time.slice(0, 16).replace('T', ' ')} UTC`;
}

export function toTime(seconds: number): string {
  return new Date(seconds * 1000).toISOString().replace('.000', '');
}
