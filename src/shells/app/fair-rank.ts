import { LRUCache } from 'lru-cache';
import type { QueuedJob } from './jobs.ts';

const HALF_LIFE_MS = 60_000;
const LAST = 1_000_000;

/**
 * Gives each job its place in line; lower goes first. The place is the number of jobs that its installation added
 * lately, so a quiet installation's job passes a busy one's backlog. A failed withdrawal goes before all that. After it
 * come the pull requests that had no event of their own and show no pass, and last the sweeps.
 */
export function fairRanker(now: () => number = Date.now): (job: QueuedJob) => number {
  const recent = new LRUCache<number, { count: number; at: number }>({ max: 10_000 });
  return (job) => {
    if (job.kind !== 'reconcile') return job.kind === 'sweep' ? LAST + 1 : 1;
    if (job.passMayStand) return 1;
    if (job.target.kind === 'pull' && job.target.passes?.length === 0) return LAST;
    const at = now();
    const before = recent.get(job.installation) ?? { count: 0, at };
    const count = before.count * 0.5 ** ((at - before.at) / HALF_LIFE_MS) + 1;
    recent.set(job.installation, { count, at });
    return Math.min(LAST - 1, Math.round(count));
  };
}
