import { targetKey } from '../../bot/reconcile.ts';
import type { Target } from '../../bot/targets.ts';
import type { PushRange } from '../../sources/github/pushed-change.ts';

/** Says only what to look at, so a job can be repeated, or stand in for another with the same key. */
export type QueuedJob = (
  | { kind: 'reconcile'; installation: number; repository: string; target: Target; receivedAt?: number }
  /** The repository may hold a parent of other policies. Without `push`, any of its files may have changed. */
  | {
      kind: 'parent';
      installation: number;
      repository: string;
      push?: { ref: string; isDefault: boolean; range?: PushRange };
      /** The installation no longer has a repository of this name. */
      isGone?: boolean;
    }
  /** With `onlyParents`, it looks at nothing but the policies' parents. */
  | { kind: 'sweep'; installation: number; onlyParents?: boolean }
  | { kind: 'recover' }
) & { failures?: number /** It failed, and an outdated pass may still be shown. */; passMayStand?: boolean };

export type JobOf<Kind extends QueuedJob['kind']> = Extract<QueuedJob, { kind: Kind }>;

/** What is left to do after a job. */
export interface FollowUp {
  now?: QueuedJob[];
  later?: { job: QueuedJob; seconds: number };
}

/** Resolves to false once another instance may have taken the job over. */
export type Lease = () => Promise<boolean>;

export type JobHandler = (job: QueuedJob, lease: Lease) => Promise<FollowUp>;

export interface Depth {
  waiting: number;
  running: number;
  /** Timers that run out within `SOON_SECONDS`. */
  soon: number;
  /** All timers. */
  delayed: number;
}

/** Recovery's bookmarks. They last exactly as long as the queue, so a missing one says that jobs may have been lost. */
export interface Bookmarks {
  get<T>(name: string): Promise<T | undefined>;
  set(name: string, value: unknown): Promise<void>;
  /** A list holds each value once, in no order, and instances can append to it at the same time. */
  append(list: string, value: unknown): Promise<void>;
  list<T>(list: string): Promise<T[]>;
  remove(list: string, value: unknown): Promise<void>;
}

/** Jobs with one key run one at a time. Those that wait are folded, and one added during a run starts after it. */
export interface JobQueue {
  /** Rejects if the job could not be stored. */
  add(job: QueuedJob): Promise<void>;
  start(work: JobHandler): void;
  /** Rejects while the queue cannot be reached. */
  depth(): Promise<Depth>;
  bookmarks: Bookmarks;
  close(): Promise<void>;
}

export const SOON_SECONDS = 5;

export function jobKey(job: QueuedJob): string {
  if (job.kind === 'reconcile') return `${job.repository}/${targetKey(job.target)}`;
  if (job.kind === 'parent')
    return `parent ${JSON.stringify([job.installation, job.repository, job.push, job.isGone])}`;
  return job.kind === 'sweep' ? `sweep ${job.installation}${job.onlyParents ? ' parents' : ''}` : job.kind;
}
