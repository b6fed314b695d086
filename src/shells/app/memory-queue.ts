import PQueue from 'p-queue';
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

// setTimeout fires at once past 24 days. A job that wakes early sets its timer again.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The queue of a single instance. What it holds ends with the process. */
export function memoryQueue(concurrency: number): JobQueue {
  const line = new PQueue({ concurrency, autoStart: false });
  const rank = fairRanker();
  const waiting = new Map<string, QueuedJob>();
  const running = new Set<string>();
  const timers = new Map<string, { timer: NodeJS.Timeout; due: number }>();
  const bookmarks = new Map<string, unknown>();
  const lists = new Map<string, Set<string>>();
  let work: JobHandler;

  function add(job: QueuedJob): void {
    const key = jobKey(job);
    if (waiting.has(key)) return;
    waiting.set(key, job);
    if (!running.has(key)) enter(key, job);
  }

  function enter(key: string, job: QueuedJob): void {
    line.add(() => run(key, job), { priority: -rank(job) });
  }

  function setTimer(key: string, later: FollowUp['later']): void {
    clearTimeout(timers.get(key)?.timer);
    timers.delete(key);
    if (!later) return;
    const ms = Math.min(later.seconds * 1000, LONGEST_TIMER_MS);
    const fire = (): void => {
      timers.delete(key);
      add(later.job);
    };
    timers.set(key, { timer: setTimeout(fire, ms).unref(), due: Date.now() + ms });
  }

  async function run(key: string, job: QueuedJob): Promise<void> {
    waiting.delete(key);
    running.add(key);
    const { now = [], later } = await work(job, async () => true);
    setTimer(key, later);
    for (const next of now) add(next);
    running.delete(key);
    const again = waiting.get(key);
    if (again) enter(key, again);
  }

  return {
    add: async (job: QueuedJob): Promise<void> => add(job),
    start(given: JobHandler): void {
      work = given;
      line.start();
    },
    async depth(): Promise<Depth> {
      const soon = [...timers.values()].filter(({ due }) => due <= Date.now() + SOON_SECONDS * 1000).length;
      return { waiting: waiting.size, running: running.size, soon, delayed: timers.size };
    },
    bookmarks: {
      get: async <T>(name: string): Promise<T | undefined> => bookmarks.get(name) as T | undefined,
      set: async (name: string, value: unknown): Promise<void> => void bookmarks.set(name, value),
      append: async (list: string, value: unknown): Promise<void> =>
        void lists.set(list, (lists.get(list) ?? new Set<string>()).add(JSON.stringify(value))),
      list: async <T>(list: string): Promise<T[]> => [...(lists.get(list) ?? [])].map((text) => JSON.parse(text)),
      async remove(list: string, value: unknown): Promise<void> {
        lists.get(list)?.delete(JSON.stringify(value));
        if (lists.get(list)?.size === 0) lists.delete(list);
      },
    },
    // Nobody else will do what is queued, so it is finished first.
    async close(): Promise<void> {
      await line.onIdle();
      for (const key of timers.keys()) setTimer(key, undefined);
    },
  };
}
