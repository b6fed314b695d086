import { mkdtempSync, rmSync } from 'node:fs';
import type { Server } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { appEnvironment } from './drivers/app.ts';
import { createDrivers, type DriverOptions, type Drivers } from './drivers/drivers.ts';
import { repositoryHelpers } from './repository.ts';
import { createFaults } from './server/faults.ts';
import { type LoggedRequest, roundTrips } from './server/log.ts';
import { listen } from './server/server.ts';
import { type Download, listenForDownloads } from './server/storage.ts';
import type { World } from './state/model.ts';
import { worldNamed } from './state/repositories.ts';
import { disableIdleSchedules } from './state/workflow-files.ts';
import { addWorld, createWorld, type RepositoryOptions, type WorldOptions } from './state/world.ts';

export type { ActionOptions, ActionRun } from './drivers/action.ts';
export type { AppInstance } from './drivers/app.ts';
export { postWebhook } from './drivers/webhooks.ts';
export type { Files } from './git/trees.ts';
export type { Fault, Match } from './server/faults.ts';
export type { LoggedRequest } from './server/log.ts';
export type { Witnessed, WitnessOptions } from './state/artifacts.ts';
export type { GitHubEvent, Published } from './state/model.ts';
export type { RepositoryOptions } from './state/world.ts';
export type { User } from './user.ts';
export type { Result } from './views.ts';

export type SandboxOptions = WorldOptions &
  DriverOptions & {
    /** Further repositories of `acme`, by name. */
    also?: Record<string, RepositoryOptions>;
    port?: number;
    /** A virtual clock, the default, stands still until `advance`. */
    clock?: 'virtual' | 'real';
    /** Takes each violation, in place of failing `idle` and `close`. */
    onViolation?: (message: string) => void;
  };
export type Sandbox = Awaited<ReturnType<typeof startSandbox>>;

export async function startSandbox(options: SandboxOptions = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'warrant-sandbox-'));
  const started = Date.now();
  let skipped = 0;
  const now = () => Math.floor((options.clock === 'real' ? Date.now() : started) / 1000 + skipped);
  const violations: string[] = [];
  const requests: LoggedRequest[] = [];
  const downloads: Download[] = [];
  const faults = createFaults();
  let world: World;
  let drivers: Drivers;
  const servers: Server[] = [];

  async function shutDown(): Promise<void> {
    await drivers?.close();
    for (const server of servers) server.close().closeAllConnections();
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  }

  function failOnViolations(): void {
    if (violations.length > 0)
      throw new Error(`GitHub's API was not kept to:\n${[...new Set(violations.splice(0))].join('\n')}`);
  }

  try {
    world = createWorld(dir, now, options);
    world.violate = options.onViolation ?? ((message) => violations.push(message));
    for (const [name, more] of Object.entries(options.also ?? {})) addWorld(world, dir, name, more);
    drivers = createDrivers(world, dir, options);
    const settle = () => drivers.settle(Infinity);
    const schedule = () => Promise.all(world.worlds.map((each) => repositoryHelpers(each, drivers).schedule()));
    servers.push(await listen({ world, faults, requests, settle, schedule }, options.port));
    servers.push(await listenForDownloads(world, faults, downloads));
    await drivers.start();
    requests.length = 0;
  } catch (error) {
    await shutDown();
    throw error;
  }

  const { events, apps, runs, webhookUrls, startApp } = drivers;

  const shared = {
    url: world.url,
    appId: world.app.id,
    quirks: world.quirks,
    requests,
    downloads,
    faults,
    violations,
    deliveries: world.deliveries,
    events,
    apps,
    runs,
    webhookUrls,
    startApp,
    now,
    advance(seconds: number): void {
      skipped += seconds;
    },
    /** Lets days pass in which nobody does anything. */
    leaveIdle(days: number): void {
      skipped += days * 86_400;
      for (const each of world.worlds) disableIdleSchedules(each, days);
    },
    roundTrips: (of = requests) => roundTrips(of),
    appEnvironment: () => appEnvironment(world),
    /** Waits until every event is handled. */
    async idle(timeoutMs?: number): Promise<void> {
      await drivers.settle(timeoutMs);
      failOnViolations();
    },
    async close(): Promise<void> {
      await shutDown();
      failOnViolations();
    },
  };

  type View = typeof shared &
    ReturnType<typeof repositoryHelpers> & {
      /** The same sandbox, with every helper acting on `acme/NAME`. */
      repo: (name: string) => View;
      addRepo: (name: string, options?: RepositoryOptions) => View;
    };
  const viewOf = (of: World): View => ({
    ...shared,
    ...repositoryHelpers(of, drivers),
    repo(name) {
      const named = worldNamed(world, name);
      if (!named) throw new Error(`The sandbox has no repository "${name}". Add one with also or addRepo.`);
      return viewOf(named);
    },
    addRepo: (name, more = {}) => viewOf(addWorld(world, dir, name, more)),
  });
  return viewOf(world);
}
