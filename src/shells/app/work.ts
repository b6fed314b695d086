import { retrySeconds, WITHDRAWAL_PAUSES_SECONDS } from '../../bot/outcome.ts';
import type { FollowUp, JobHandler, Lease, QueuedJob } from './jobs.ts';
import { describeError, describeJob } from './log.ts';
import { queueDependants } from './parents/changes.ts';
import { runReconcile } from './reconcile-job.ts';
import { recover } from './recovery/schedule.ts';
import { sweepOnward } from './recovery/sweep.ts';
import type { Services } from './services.ts';

// After the last, the job is left to the next event or sweep.
const BACK_OFF_SECONDS = [2, 8, 30, 60, 120, 300, 600, 900, 900, 900];
const PRESSING_BACK_OFF_SECONDS = [...WITHDRAWAL_PAUSES_SECONDS, ...BACK_OFF_SECONDS.slice(4)];

type Ran = FollowUp & { errors?: unknown[]; passMayStand?: boolean };

async function run(services: Services, job: QueuedJob, lease: Lease): Promise<Ran> {
  try {
    if (job.kind === 'reconcile') return await runReconcile(services, job, lease);
    if (job.kind === 'parent') return await queueDependants(services, job);
    return job.kind === 'sweep' ? await sweepOnward(services, job) : await recover(services);
  } catch (error) {
    return { errors: [error] };
  }
}

/** When to try a failed job again. The jitter keeps jobs that failed together from coming back together. */
export function retryOf(job: QueuedJob, errors: unknown[]): FollowUp['later'] {
  const failures = job.failures ?? 0;
  const [asked, backOff] = [
    retrySeconds({ errors }),
    (job.passMayStand ? PRESSING_BACK_OFF_SECONDS : BACK_OFF_SECONDS)[failures],
  ];
  if (asked === null || backOff === undefined) return undefined;
  return { job: { ...job, failures: failures + 1 }, seconds: Math.max(asked, backOff) + (Math.random() * backOff) / 4 };
}

/** Does a job and says what follows. It never throws. */
export function createWork(services: Services): JobHandler {
  return async (job, lease) => {
    const { errors = [], passMayStand, ...next } = await run(services, job, lease);
    if (errors.length === 0) return next;
    const retry = retryOf({ ...job, passMayStand }, errors);
    services.metrics.failures.inc({ kind: job.kind });
    const facts = { ...describeJob(job), errors: errors.map(describeError), retrySeconds: retry?.seconds };
    services.log[retry ? 'warn' : 'error'](facts, 'job failed');
    return { ...next, later: retry ?? next.later };
  };
}
