import { allPages } from '../../../sources/github/paging.ts';
import type { FollowUp } from '../jobs.ts';
import type { Services } from '../services.ts';
import { catchUpOnDeliveries } from './deliveries.ts';

const TICK_MS = 60_000;
const LAST_SWEEPS = 'sweeps queued';

async function queueDueSweeps({ connections, queue, options }: Services): Promise<void> {
  const last = (await queue.bookmarks.get<number>(LAST_SWEEPS)) ?? 0;
  if (Date.now() - last < options.recoveryMinutes * 60_000 - TICK_MS / 2) return;
  const installations = await allPages<{ id: number; suspended_at: string | null }>(
    connections.asApp(),
    '/app/installations',
  );
  for (const { id, suspended_at } of installations)
    if (!suspended_at) await queue.add({ kind: 'sweep', installation: id, onlyParents: options.recoveryMinutes === 0 });
  await queue.bookmarks.set(LAST_SWEEPS, Date.now());
}

/** The two halves do not depend on each other, so one's failure does not stop the other. */
export async function recover(services: Services): Promise<FollowUp & { errors: unknown[] }> {
  const isOn = services.options.recoveryMinutes > 0;
  const halves = await Promise.allSettled([isOn && catchUpOnDeliveries(services), queueDueSweeps(services)]);
  return { errors: halves.flatMap((half) => (half.status === 'rejected' ? [half.reason] : [])) };
}

/**
 * After a start, or a time without the queue, a sweep is due whenever the last one was. Even without recovery, one
 * must learn which repositories name which parents.
 */
export async function recoverNow({ queue }: Services): Promise<void> {
  await queue.bookmarks.set(LAST_SWEEPS, 0);
  await queue.add({ kind: 'recover' });
}

/** Every instance keeps time, and the queue folds their jobs. A tick without a queue is made up for on its return. */
export function recoverAtIntervals({ queue, options }: Services): NodeJS.Timeout | undefined {
  if (options.recoveryMinutes === 0) return undefined;
  return setInterval(() => queue.add({ kind: 'recover' }).catch(() => {}), TICK_MS).unref();
}
