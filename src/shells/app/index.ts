import { createHmac } from 'node:crypto';
import type { ApplicationFunctionOptions, Logger, Probot } from 'probot';
import type { ParentAddress } from '../../core/model/policy.ts';
import { orThrow, WarrantError } from '../../core/model/problem.ts';
import { resourceOf } from '../../sources/github/budget.ts';
import type { Reply, Request } from '../../sources/github/transport.ts';
import { sealerFor } from '../../trust/seal/statement.ts';
import { connect } from './connections.ts';
import { type AppPayload, workFor } from './intake.ts';
import type { JobQueue } from './jobs.ts';
import { memoryQueue } from './memory-queue.ts';
import { createMetrics } from './metrics.ts';
import { objectCache } from './object-cache.ts';
import { type Dependant, noteParent } from './parents/dependants.ts';
import { recoverAtIntervals, recoverNow } from './recovery/schedule.ts';
import { type Handler, statusRoutes } from './routes.ts';
import type { Services } from './services.ts';
import { type AppOptions, DEFAULT_OPTIONS, NO_SECRET, PUBLIC_SECRET, policySettingsIn } from './settings.ts';
import { createWork } from './work.ts';

export type { AppOptions } from './settings.ts';

export interface RunningApp {
  /** Serves /healthz, /readyz and /metrics. */
  routes: Handler;
  /** Refuses further deliveries, and resolves once the work in hand is done. */
  stop(): Promise<void>;
}

async function hasPublicSecret(probot: Probot): Promise<boolean> {
  const text = 'probe';
  return probot.webhooks.verify(text, `sha256=${createHmac('sha256', PUBLIC_SECRET).update(text).digest('hex')}`);
}

/** A delivery that is refused counts as failed on GitHub, where recovery finds it. */
async function receive(services: Services, event: string, payload: AppPayload): Promise<void> {
  const { queue, metrics, self } = services;
  const jobs = workFor(event, payload, self);
  try {
    if (services.stopping && jobs.length > 0) throw new Error('The App is stopping.');
    await Promise.all(jobs.map((job) => queue.add(job)));
    metrics.deliveries.inc({ outcome: jobs.length > 0 ? 'queued' : 'ignored' });
  } catch (cause) {
    metrics.deliveries.inc({ outcome: 'refused' });
    throw Object.assign(new Error('The delivery could not be stored.', { cause }), { status: 503 });
  }
}

async function openQueue(appId: number, options: AppOptions, log: Logger, onReconnect: () => void): Promise<JobQueue> {
  const { redisUrl: url, concurrency, leaseSeconds } = options;
  if (!url) return memoryQueue(concurrency);
  const { redisQueue } = await import('./redis-queue.ts');
  return redisQueue({ url, name: `warrant-${appId}`, concurrency, leaseSeconds, log, onReconnect });
}

export async function startApp(probot: Probot, given: Partial<AppOptions> = {}): Promise<RunningApp> {
  const options = { ...DEFAULT_OPTIONS, ...given };
  await probot.ready();
  if (await hasPublicSecret(probot)) throw new WarrantError(NO_SECRET);
  const log = probot.log.child({ app: 'warrant' });
  const metrics = createMetrics();
  const connections = await connect(probot, {
    orgPolicy: options.orgPolicy,
    onParent: (dependant: Dependant, parent: ParentAddress): Promise<void> =>
      noteParent(queue.bookmarks, dependant, parent),
    onReply: (request: Request, { status }: Reply): void =>
      metrics.requests.inc({ resource: resourceOf(request), status }),
  });
  const { appId } = (await (await probot.auth()).auth({ type: 'app' })) as { appId: number };
  const self = { id: Number(appId) };
  const queue = await openQueue(appId, options, log, () => recoverNow(services).catch(() => {}));
  const cache = objectCache(options.cacheMib * 2 ** 20);
  const sealer = options.sealKey && sealerFor(options.sealKey);
  const services: Services = { options, connections, queue, cache, metrics, log, sealer, self, stopping: false };
  await recoverNow(services);
  const ticks = recoverAtIntervals(services);
  queue.start(createWork(services));
  probot.onAny(({ name, payload }) => receive(services, name, payload as AppPayload));
  return {
    routes: statusRoutes(services),
    async stop(): Promise<void> {
      services.stopping = true;
      clearInterval(ticks);
      await queue.close();
    },
  };
}

/** Warrant as a Probot app function, with the default options but for those that decide verdicts. */
export async function probotApp(probot: Probot, { addHandler }: ApplicationFunctionOptions): Promise<void> {
  addHandler((await startApp(probot, orThrow(policySettingsIn(process.env)))).routes);
}
