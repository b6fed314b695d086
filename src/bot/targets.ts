import { commandsIn } from '../core/approvals/commands.ts';
import { sameLogin } from '../core/model/login.ts';
import { isOwnResult } from '../core/model/pull.ts';
import { isOwnMarker } from '../sources/github/markers.ts';
import type { PushRange } from '../sources/github/pushed-change.ts';
import type { Trunk } from './result-name.ts';

export interface PullTarget {
  kind: 'pull';
  number: number;
  /** Both say where to report a failure if nothing can be read. */
  head?: string;
  trunk?: Trunk;
  /** Set where it is one of many, and had no event of its own: the names under which it shows a pass. */
  passes?: string[];
}

/** What an event says to look at. A payload never decides anything else, since it may be late or repeated. */
export type Target =
  | PullTarget
  | { kind: 'commit'; sha: string }
  | { kind: 'issue'; number: number }
  | { kind: 'base'; branch: string /** Without it, anything may have changed. */; range?: PushRange }
  | { kind: 'queue'; branch: string /** One group; by default every group in the queue. */; sha?: string }
  /** A parent of the repository's policy has changed. */
  | { kind: 'policy' }
  | { kind: 'all' };

interface OnCommit {
  name?: string;
  app?: { id?: number } | null;
  head_sha?: string;
  head_branch?: string | null;
  check_suite?: { head_branch?: string | null };
  pull_requests?: ({ number?: number; base?: { repo?: { id?: number } } } | null)[];
}

/** A pull request as REST and the events give it. */
export interface PullNotice {
  number?: number;
  body?: unknown;
  head?: { sha?: string; ref?: unknown };
  base?: { ref?: unknown; repo?: { default_branch?: unknown } | null };
  stack?: { base?: { ref?: unknown } } | null;
}

/** Every field is optional: a payload may be malformed. */
export interface Payload {
  action?: string;
  sender?: { login?: string };
  repository?: { id?: number };
  review?: { state?: string; body?: unknown };
  pull_request?: PullNotice;
  issue?: { number?: number; body?: unknown; pull_request?: unknown };
  comment?: { body?: string; user?: { login?: string } };
  changes?: { body?: { from?: string }; name?: unknown };
  check_run?: OnCommit;
  check_suite?: OnCommit;
  workflow_run?: OnCommit;
  merge_group?: { head_sha?: string; head_ref?: string };
  context?: string;
  sha?: string;
  ref?: string;
  before?: string;
  after?: string;
  deleted?: boolean;
}

const WITHOUT_EFFECT = /^((un)?assigned|(de)?milestoned|(un)?locked|(en|de)queued|review_request.*|auto_merge.*)$/;
const ISSUE_ACTIONS = ['closed', 'reopened', 'deleted', 'transferred', 'labeled', 'unlabeled'];

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

function isSha(value: unknown): value is string {
  return typeof value === 'string' && /^[0-9a-f]{40,64}$/.test(value);
}

function isNumber(value: unknown): value is number {
  return typeof value === 'number' && Number.isSafeInteger(value) && value > 0;
}

export function trunkIn(pull: PullNotice | undefined): Trunk | undefined {
  const branch = textOf(pull?.stack?.base?.ref ?? pull?.base?.ref);
  return branch ? { branch, defaultBranch: textOf(pull?.base?.repo?.default_branch) || undefined } : undefined;
}

export function pullTarget(number: unknown, pull?: PullNotice): Target[] {
  if (!isNumber(number)) return [];
  const [head, trunk] = [pull?.head?.sha, trunkIn(pull)];
  return [{ kind: 'pull', number, ...(isSha(head) && { head }), ...(trunk && { trunk }) }];
}

/** Only a pull request that shows a pass can merge meanwhile. */
export function passesFirst(targets: PullTarget[]): PullTarget[] {
  return targets.toSorted((a, b) => (b.passes?.length ?? 0) - (a.passes?.length ?? 0));
}

/** The description of the pull request that an event is about, where the event carries it. */
export function descriptionIn({ pull_request: pull, issue }: Payload): { number: number; body: string } | undefined {
  const { number, body } = pull ?? issue ?? {};
  return isNumber(number) ? { number, body: textOf(body) } : undefined;
}

export function rangeIn({ before, after }: Payload): PushRange | undefined {
  return isSha(before) && isSha(after) ? { before, after } : undefined;
}

function queueTarget(ref: unknown, sha: unknown): Target[] {
  const branch = /^(?:refs\/heads\/)?gh-readonly-queue\/(.+)\/pr-\d+-[0-9a-f]+$/.exec(textOf(ref))?.[1];
  return branch && isSha(sha) ? [{ kind: 'queue', branch, sha }] : [];
}

/** The payload lists no pull request for a fork, and may list those of other repositories. */
function commitTargets(subject: OnCommit | undefined, { repository }: Payload): Target[] {
  if (!subject || !isSha(subject.head_sha)) return [];
  const listed = Array.isArray(subject.pull_requests) ? subject.pull_requests : [];
  const own = listed
    .filter((pull) => pull?.base?.repo?.id === repository?.id)
    .flatMap((pull) => pullTarget(pull?.number));
  return own.length > 0 ? own : [{ kind: 'commit', sha: subject.head_sha }];
}

function rerunTargets(subject: OnCommit | undefined, payload: Payload): Target[] {
  const [group] = queueTarget(subject?.head_branch ?? subject?.check_suite?.head_branch, subject?.head_sha);
  // Only `merge_group` vouches that a commit is a group; a branch's name does not.
  return group?.kind === 'queue' ? [{ kind: 'queue', branch: group.branch }] : commitTargets(subject, payload);
}

function commentMatters({ action, comment, changes, sender }: Payload): boolean {
  const texts = [comment?.body, changes?.body?.from].filter((text) => typeof text === 'string');
  const tamperedWith =
    action !== 'created' && !sameLogin(textOf(sender?.login), textOf(comment?.user?.login)) && texts.some(isOwnMarker);
  return tamperedWith || texts.some((text) => commandsIn(text).length > 0);
}

function reviewMatters({ action, review, changes }: Payload): boolean {
  const isTextOnly = action === 'edited' || (action === 'submitted' && review?.state === 'commented');
  return !isTextOnly || [review?.body, changes?.body?.from].some((text) => commandsIn(textOf(text)).length > 0);
}

/** An issue's title is no part of a plan. */
function issueTargets({ action, issue, changes }: Payload): Target[] {
  const matters = action === 'edited' ? changes?.body !== undefined : ISSUE_ACTIONS.includes(textOf(action));
  return matters && isNumber(issue?.number) ? [{ kind: 'issue', number: issue.number }] : [];
}

/** Nothing for an event that cannot change a verdict, which then costs no request. */
export function targetsOf(event: string, payload: Payload): Target[] {
  const { pull_request: pull, check_run: run } = payload;
  const action = textOf(payload.action);
  const ofPull = pullTarget(pull?.number, pull);
  switch (event) {
    case 'pull_request':
    case 'pull_request_target':
      return WITHOUT_EFFECT.test(action) ? [] : ofPull;
    case 'pull_request_review':
      return reviewMatters(payload) ? ofPull : [];
    case 'issue_comment':
      return payload.issue?.pull_request && commentMatters(payload) ? pullTarget(payload.issue.number) : [];
    case 'issues':
      return issueTargets(payload);
    case 'check_run':
      if (action === 'rerequested' || action === 'requested_action') return rerunTargets(run, payload);
      return isOwnResult(textOf(run?.name)) ? [] : commitTargets(run, payload);
    case 'check_suite':
      if (action === 'rerequested') return rerunTargets(payload.check_suite, payload);
      return action === 'completed' ? commitTargets(payload.check_suite, payload) : [];
    case 'workflow_run':
      return commitTargets(payload.workflow_run, payload);
    case 'status':
      return isOwnResult(textOf(payload.context)) ? [] : commitTargets({ head_sha: payload.sha }, payload);
    case 'merge_group':
      return action === 'checks_requested'
        ? queueTarget(payload.merge_group?.head_ref, payload.merge_group?.head_sha)
        : [];
    case 'push': {
      const branch = /^refs\/heads\/(?!gh-readonly-queue\/)(.+)$/.exec(textOf(payload.ref))?.[1];
      const range = rangeIn(payload);
      return branch && !payload.deleted ? [{ kind: 'base', branch, ...(range && { range }) }] : [];
    }
    case 'label':
      return action === 'deleted' || payload.changes?.name ? [{ kind: 'all' }] : [];
    case 'schedule':
    case 'workflow_dispatch':
      return [{ kind: 'all' }];
    default:
      return [];
  }
}
