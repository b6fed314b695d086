import { mkdtempSync, rmSync } from 'node:fs';
import type { Server } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Branch, runTarget } from './branches.ts';
import type { ActionOptions } from './drivers/action.ts';
import { appEnvironment } from './drivers/app.ts';
import { createDrivers, type DriverOptions } from './drivers/drivers.ts';
import { playWitness, type WitnessJobOptions } from './drivers/witness.ts';
import { pullJson } from './rest/json/pulls.ts';
import { createFaults } from './server/faults.ts';
import { type LoggedRequest, roundTrips } from './server/log.ts';
import { listen } from './server/server.ts';
import { type Download, listenForDownloads } from './server/storage.ts';
import { settings } from './settings.ts';
import { botOf, callerNamed } from './state/accounts.ts';
import { type ArtifactContent, fileWitness, upload, type Witnessed, type WitnessOptions } from './state/artifacts.ts';
import { buildEvent } from './state/events.ts';
import { DEFAULT_BRANCH, type World } from './state/model.ts';
import { pullNumbered } from './state/pulls.ts';
import { mergeQueued } from './state/queue.ts';
import { fullName, writeToDisk } from './state/refs.ts';
import { disableIdleSchedules } from './state/workflow-files.ts';
import { type Jobs, type RunOptions, startRun, updateRun } from './state/workflow-runs.ts';
import { createWorld, type WorldOptions } from './state/world.ts';
import { type User, userHelpers } from './user.ts';
import { views } from './views.ts';

export type { ActionOptions, ActionRun } from './drivers/action.ts';
export type { AppInstance } from './drivers/app.ts';
export { postWebhook } from './drivers/webhooks.ts';
export type { Files } from './git/trees.ts';
export type { Fault, Match } from './server/faults.ts';
export type { LoggedRequest } from './server/log.ts';
export type { Witnessed, WitnessOptions } from './state/artifacts.ts';
export type { GitHubEvent, Published } from './state/model.ts';
export type { User } from './user.ts';
export type { Result } from './views.ts';

export type SandboxOptions = WorldOptions &
  DriverOptions & {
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
  let drivers: ReturnType<typeof createDrivers>;
  const servers: Server[] = [];

  const payload = (name: string, fields: object) =>
    buildEvent(world, callerNamed(world, 'owner'), name, fields).payload;
  const schedule = (overrides?: ActionOptions) =>
    drivers.runAction('schedule', payload('schedule', { schedule: '0 * * * *' }), overrides);

  const pushed = (number: number) =>
    payload('pull_request', {
      action: 'synchronize',
      number,
      pull_request: pullJson(world, pullNumbered(world, number)),
    });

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
    drivers = createDrivers(world, dir, options);
    const settle = () => drivers.settle(Infinity);
    servers.push(await listen({ world, faults, requests, settle, schedule }, options.port));
    servers.push(await listenForDownloads(world, faults, downloads));
    await drivers.start();
  } catch (error) {
    await shutDown();
    throw error;
  }

  const { events, apps, runs, webhookUrls, runAction, startApp } = drivers;

  return {
    ...views(world),
    ...settings(world),
    url: world.url,
    repository: fullName(world.repo),
    appId: world.app.id,
    world,
    quirks: world.quirks,
    requests,
    downloads,
    faults,
    violations,
    published: world.published,
    deliveries: world.deliveries,
    events,
    apps,
    runs,
    webhookUrls,
    runAction,
    startApp,
    now,
    /** `via` makes the user act through that app. `workflow` names the workflow run behind `actions`. */
    as(name: string, { via, workflow }: { via?: string; workflow?: string } = {}): User {
      const app = via && { app: botOf(world, via).app };
      const run = workflow && { run: { id: world.nextId(), name: workflow, event: 'pull_request' } };
      return userHelpers(world, { ...callerNamed(world, name), ...app, ...run });
    },
    /** Another app, such as a CI service, to publish statuses and check runs as. A workflow cannot see a `private` one. */
    asApp(slug: string, traits: { private?: boolean } = {}): User {
      const account = botOf(world, slug);
      Object.assign(account.app ?? {}, traits);
      return userHelpers(world, {
        token: slug,
        account,
        app: account.app,
        permissions: { checks: 'write', statuses: 'write' },
      });
    },
    /** A new run of a workflow, by default `CI`, with these jobs. With none it is queued. */
    ci(target: Branch, jobs: Jobs = {}, options: RunOptions = {}) {
      const suite = startRun(world, runTarget(world, target), jobs, options);
      return {
        id: suite.run?.id as number,
        set: (more: Jobs, state?: string) => updateRun(world, suite, more, state),
        upload: (name: string, content: ArtifactContent) => upload(world, suite, name, content),
      };
    },
    /** A run of `Warrant witness`, by default a finished one, with its job and its artifact. */
    witness: (target: Branch, record: Witnessed, options?: WitnessOptions) =>
      fileWitness(world, runTarget(world, target), record, options),
    advance(seconds: number): void {
      skipped += seconds;
    },
    /** Lets days pass in which nobody does anything. */
    leaveIdle(days: number): void {
      skipped += days * 86_400;
      disableIdleSchedules(world, days);
    },
    roundTrips: (of = requests) => roundTrips(of),
    gitUrl: (user = 'owner', owner = world.repo.owner) =>
      `${world.url.replace('//', `//${encodeURIComponent(user)}:x@`)}/${owner}/${world.repo.name}.git`,
    /** The bare repository, brought up to date, to read from. */
    gitDir: () => writeToDisk(world, world.repo),
    appEnvironment: () => appEnvironment(world),
    /** Runs the Action once on a pull request as it is now. */
    runActionOn: (number: number, overrides?: ActionOptions) =>
      runAction('pull_request_target', pushed(number), overrides),
    /** Plays the witness's workflow with the real Action, which runs the project's tests. */
    runWitnessOn: (number: number, options: WitnessJobOptions = {}) =>
      playWitness(world, runAction, options.payload ?? pushed(number), options),
    schedule,
    /** Merges the queue up to its last passing group, and gives the numbers merged. */
    mergeQueued: (branch = DEFAULT_BRANCH) => mergeQueued(world, callerNamed(world, 'owner'), branch),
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
}
