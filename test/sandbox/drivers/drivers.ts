import { setTimeout as sleep } from 'node:timers/promises';
import type { World } from '../state/model.ts';
import { worldWithId } from '../state/repositories.ts';
import { type ActionRun, readAction, spawnAction } from './action.ts';
import { type AppInstance, type AppOptions, spawnApp } from './app.ts';
import { createEvents } from './events.ts';
import { createWebhooks } from './webhooks.ts';
import { createWorkflow, type RunAction, type WorkflowOptions } from './workflow.ts';

export type DriverOptions = {
  /** What GitHub's events drive. `both` is the paired set-up; give the Action `gates: files` for it. */
  with?: 'app' | 'action' | 'both';
  app?: AppOptions & { instances?: number };
  action?: WorkflowOptions;
};
export type Drivers = ReturnType<typeof createDrivers>;

// Each poll is a request to every App, which takes processor time from the work that is awaited.
const POLL_MS = 25;
// A killed process does not write its coverage.
const CLOSING_SIGNAL = process.env.NODE_V8_COVERAGE ? 'SIGTERM' : 'SIGKILL';

/** Carries GitHub's events to the App and the Action, and knows when they have all been handled. */
export function createDrivers(world: World, dir: string, options: DriverOptions) {
  const apps: AppInstance[] = [];
  const runs: ActionRun[] = [];
  const running = new Map<Promise<unknown>, AbortController>();
  const drivesAction = options.with === 'action' || options.with === 'both';
  let [sent, closed] = [0, false];

  const actionOf =
    (of: World): RunAction =>
    async (event, payload, overrides = {}) => {
      if (closed) throw new Error('The sandbox is closed.');
      const controller = new AbortController();
      overrides.signal?.addEventListener('abort', () => controller.abort());
      const { inputs, env } = options.action ?? {};
      const merged = {
        inputs: { ...inputs, ...overrides.inputs },
        env: { ...env, ...overrides.env },
        signal: controller.signal,
      };
      const promise = spawnAction(of, dir, event, payload, { ...options.action, ...overrides, ...merged });
      running.set(promise, controller);
      const run = await promise.finally(() => running.delete(promise));
      runs.push(run);
      return run;
    };

  const webhooks = createWebhooks(world);
  const workflow = createWorkflow(actionOf, options.action ?? {});
  const events = createEvents({
    lose: webhooks.lose,
    deliver(event) {
      if (closed) return;
      sent++;
      webhooks.send(event);
      // After the request that caused it, so that a job never sees or joins a half-made change.
      const source = drivesAction && worldWithId(world, event.payload.repository.id);
      if (source) queueMicrotask(() => workflow.trigger(source, event));
    },
  });
  world.onEvent = events.raise;
  world.onRedeliver = (event) => {
    sent++;
    webhooks.send(event, true);
  };

  async function startApp(overrides: AppOptions = {}): Promise<AppInstance> {
    const app = await spawnApp(world, dir, {
      ...options.app,
      ...overrides,
      env: { ...options.app?.env, ...overrides.env },
    });
    const stop = (signal?: NodeJS.Signals) => {
      const index = webhooks.targets.indexOf(app.webhookUrl);
      if (index >= 0) webhooks.targets.splice(index, 1);
      return app.stop(signal);
    };
    webhooks.targets.push(app.webhookUrl);
    apps.push({ ...app, stop });
    return apps.at(-1) as AppInstance;
  }

  async function start(): Promise<void> {
    if (drivesAction) readAction(options.action ?? {});
    const instances = options.with === 'app' || options.with === 'both' ? (options.app?.instances ?? 1) : 0;
    for (let count = 0; count < instances; count++) await startApp();
    // A new App reads which parents the policies name.
    if (instances > 0) await settle();
  }

  const queued = () => [webhooks.queue, workflow.queue].reduce((sum, queue) => sum + queue.size + queue.pending, 0);

  async function settle(timeoutMs = 100_000): Promise<void> {
    const deadline = Date.now() + timeoutMs;
    while (!closed) {
      await sleep(0);
      const [before, wasQueued] = [sent, queued()];
      const pending = wasQueued > 0 ? [] : await Promise.all(apps.map((app) => app.pending()));
      const crashed = apps.find((app) => app.crashed());
      if (crashed) throw new Error(`The App ended by itself. It printed:\n${crashed.output().slice(-4000)}`);
      if (wasQueued + queued() === 0 && sent === before && pending.every((count) => count === 0)) return;
      if (Date.now() > deadline) {
        const recent = events.log.slice(-8).map(({ name, action }) => `${name}.${action}`);
        throw new Error(
          `Not idle after ${timeoutMs} ms: ${queued()} events wait, the App has [${pending}] pending. Last events: ${recent}`,
        );
      }
      await sleep(POLL_MS);
    }
  }

  async function close(): Promise<void> {
    closed = true;
    webhooks.queue.clear();
    workflow.queue.clear();
    for (const controller of running.values()) controller.abort();
    await Promise.allSettled([...running.keys(), ...apps.map((app) => app.stop(CLOSING_SIGNAL))]);
    await workflow.queue.onIdle();
  }

  return { events, apps, runs, webhookUrls: webhooks.targets, actionOf, startApp, start, settle, close };
}
