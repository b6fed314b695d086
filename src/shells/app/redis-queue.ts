import { setTimeout as sleep } from 'node:timers/promises';
import { Queue, type Job as Stored, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import type { Logger } from 'probot';
import { WarrantError } from '../../core/model/problem.ts';
import { fairRanker } from './fair-rank.ts';
import {
  type Depth,
  type FollowUp,
  type JobHandler,
  type JobQueue,
  jobKey,
  type QueuedJob,
  SOON_SECONDS,
} from './jobs.ts';
import { describeError, describeJob } from './log.ts';

export interface RedisQueueOptions {
  url: string;
  /** Apps that share a Redis must not share a queue. */
  name: string;
  concurrency: number;
  leaseSeconds: number;
  log: Logger;
  onReconnect(): void;
}

// Well under the nine seconds after which Probot acknowledges a delivery whatever became of it.
const ANSWER_MS = 3000;
const CONNECT_MS = 10_000;
const RECONNECT_MS = 500;
// A job that has outlived so many instances is probably what ends them.
const MOST_STALLS = 5;
// BullMQ scores a delayed job by its time, shifted to leave room for a counter.
const DELAY_SCORE_PER_MS = 0x1000;
const BOOKMARK_SECONDS = 30 * 24 * 3600;
const TIMER = 'timer';
const JOB_OPTIONS = { removeOnComplete: true, removeOnFail: true, attempts: 10, backoff: 2000 };

async function connectTo(url: string, log: Logger): Promise<Redis> {
  // A job's own commands wait for Redis to come back; `promptly` keeps a delivery's from doing so.
  const redis = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: (): number => RECONNECT_MS });
  let reason: string | undefined;
  redis.on('error', (error: NodeJS.ErrnoException) => {
    const code = error.code ?? error.message.split(' ')[0];
    if (code !== reason) log.error({ code }, 'Redis cannot be reached');
    reason = code;
  });
  redis.on('ready', () => {
    reason = undefined;
  });
  const ready = new Promise<boolean>((resolve) => redis.once('ready', () => resolve(true)));
  if (await Promise.race([ready, sleep(CONNECT_MS, false, { ref: false })])) return redis;
  redis.disconnect();
  throw new WarrantError({
    cause: `The server that REDIS_URL names cannot be used (${reason ?? 'no answer'}).`,
    fix: 'Start it, or correct the address and password. Without REDIS_URL, one instance queues in its own memory.',
  });
}

/** The queue that instances share. A job stays in Redis until it is done. */
export async function redisQueue(options: RedisQueueOptions): Promise<JobQueue> {
  const { name, concurrency, log } = options;
  const leaseMs = options.leaseSeconds * 1000;
  const connection = (await connectTo(options.url, log)).on('ready', options.onReconnect);
  const onError = (error: Error): void => {
    if (connection.status === 'ready') log.warn({ error: describeError(error) }, 'queue error');
  };
  const queue = new Queue<QueuedJob>(name, { connection, defaultJobOptions: JOB_OPTIONS }).on('error', onError);
  const rank = fairRanker();
  let worker: Worker<QueuedJob> | undefined;

  async function promptly<T>(command: () => Promise<T>): Promise<T> {
    if (connection.status !== 'ready') throw new Error('Redis cannot be reached.');
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error('Redis did not answer in time.')), ANSWER_MS);
    });
    return Promise.race([command(), late]).finally(() => clearTimeout(timer));
  }

  async function add(job: QueuedJob): Promise<void> {
    await queue.add(job.kind, job, { priority: rank(job), deduplication: { id: jobKey(job), keepLastIfActive: true } });
  }

  /** A timer has its own key. Under the job's, it would swallow the events that come before it runs out. */
  async function setTimer({ job, seconds }: NonNullable<FollowUp['later']>): Promise<void> {
    const deduplication = { id: `${TIMER} ${jobKey(job)}`, replace: true, keepLastIfActive: true };
    await queue.add(TIMER, job, { delay: Math.ceil(seconds * 1000), deduplication });
  }

  async function run(work: JobHandler, stored: Stored<QueuedJob>, token: string): Promise<void> {
    if (stored.name === TIMER) return add(stored.data);
    const lease = async (): Promise<boolean> => (await stored.extendLock(token, leaseMs)) === 1;
    const { now = [], later } = await work(stored.data, lease);
    // A write that was already on its way may have landed on top of the next holder's, so a fresh run follows.
    if (!(await lease())) return add(stored.data);
    await Promise.all([...now.map(add), later && setTimer(later)]);
  }

  /** In one transaction, so that no job is missed between two states. */
  async function depth(): Promise<Depth> {
    const key = (state: string): string => queue.toKey(state);
    const replies = await connection
      .multi()
      .llen(key('wait'))
      .zcard(key('prioritized'))
      .llen(key('active'))
      .zcount(key('delayed'), 0, (Date.now() + SOON_SECONDS * 1000) * DELAY_SCORE_PER_MS)
      .zcard(key('delayed'))
      .exec();
    const [plain = 0, ranked = 0, running = 0, soon = 0, delayed = 0] = (replies ?? []).map(([, n]) => Number(n));
    return { waiting: plain + ranked, running, soon, delayed };
  }

  const bookmarkKey = (bookmark: string): string => `${name}:bookmark:${bookmark}`;
  await queue.waitUntilReady();

  return {
    add: (job: QueuedJob): Promise<void> => promptly(() => add(job)),
    depth: (): Promise<Depth> => promptly(depth),
    start(work: JobHandler): void {
      const timing = { lockDuration: leaseMs, stalledInterval: leaseMs / 2, runRetryDelay: 1000 };
      const settings = { connection, concurrency, maxStalledCount: MOST_STALLS, ...timing };
      worker = new Worker<QueuedJob>(name, (stored, token = '') => run(work, stored, token), settings)
        .on('error', onError)
        .on('failed', (stored, error) =>
          log.error({ ...(stored && describeJob(stored.data)), error: describeError(error) }, 'job not finished'),
        );
    },
    bookmarks: {
      get: async <T>(bookmark: string): Promise<T | undefined> =>
        JSON.parse((await connection.get(bookmarkKey(bookmark))) ?? 'null') ?? undefined,
      set: async (bookmark: string, value: unknown): Promise<void> =>
        void (await connection.set(bookmarkKey(bookmark), JSON.stringify(value), 'EX', BOOKMARK_SECONDS)),
      append: async (list: string, value: unknown): Promise<void> =>
        void (await connection.sadd(bookmarkKey(list), JSON.stringify(value))),
      list: async <T>(list: string): Promise<T[]> =>
        (await connection.smembers(bookmarkKey(list))).map((text) => JSON.parse(text)),
      remove: async (list: string, value: unknown): Promise<void> =>
        void (await connection.srem(bookmarkKey(list), JSON.stringify(value))),
    },
    // What waits is left to the other instances, or to the next start. Without Redis, no job can be finished.
    async close(): Promise<void> {
      if (connection.status === 'ready') await worker?.close();
      else worker?.close(true);
      connection.disconnect();
    },
  };
}
