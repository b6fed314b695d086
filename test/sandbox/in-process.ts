// The sandbox without its server and drivers, for tests that need thousands of repositories one after another.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createStore, initBare, type Store } from './git/objects.ts';
import type { Files } from './git/trees.ts';
import { answer } from './server/server.ts';
import { settings } from './settings.ts';
import { callerNamed } from './state/accounts.ts';
import type { GitHubEvent } from './state/model.ts';
import { worldOn } from './state/world.ts';
import { userHelpers } from './user.ts';
import { views } from './views.ts';

type Sent = { method: string; url: string; body?: unknown };

const START = Date.UTC(2026, 0, 5) / 1000;
const MOST_DERIVED = 50_000;

const asJson = (value: unknown) => (value === undefined ? undefined : JSON.parse(JSON.stringify(value)));

function sandboxOn(store: Store, files: Files) {
  let time = START;
  const world = worldOn(store, () => time, { files, validate: false });
  /** Nothing delivers them: the test takes them out. */
  const events: GitHubEvent[] = [];
  const violations: string[] = [];
  const writes: string[] = [];
  world.url = 'http://127.0.0.1';
  world.onEvent = (event) => events.push(event);
  world.violate = (message) => violations.push(message);
  return {
    ...views(world),
    ...settings(world),
    world,
    events,
    violations,
    /** Every REST write that came through `transport`. */
    writes,
    now: world.now,
    advance(seconds: number): void {
      time += seconds;
    },
    as: (name: string) => userHelpers(world, callerNamed(world, name)),
    /** Answers as the server would, with bodies that have been through JSON. */
    transport:
      (token: string) =>
      async ({ method, url, body }: Sent) => {
        if (method !== 'GET' && !url.endsWith('/graphql')) writes.push(`${method} ${url}`);
        const request = { by: callerNamed(world, token), method, url: new URL(url, world.url), body: asJson(body) };
        const { status, headers, body: data } = answer(world, request);
        return { status, headers: { date: new Date(time * 1000).toUTCString(), ...headers }, data: asJson(data) };
      },
  };
}

export type InProcessSandbox = ReturnType<typeof sandboxOn>;

/** Keeps the trees, and what git said of them. */
function forgetCommits(store: Store): void {
  for (const [oid, { type }] of store.objects) if (type === 'commit') store.objects.delete(oid);
  for (const key of store.derived.keys()) if (!/^(diff|merge|tree) /.test(key)) store.derived.delete(key);
}

/** Its sandboxes share their git objects, so that git compares two trees once. Each one ends when the next starts. */
export function sandboxSeries() {
  const store = createStore(mkdtempSync(join(tmpdir(), 'warrant-sandbox-')));
  initBare(store.dir);
  mkdirSync(join(store.dir, 'objects'));
  return {
    next(files: Files): InProcessSandbox {
      if (store.derived.size > MOST_DERIVED) forgetCommits(store);
      store.unwritten = store.unwritten.filter((oid) => store.objects.get(oid)?.type.match(/tree|blob/));
      return sandboxOn(store, files);
    },
    close: () => rmSync(store.dir, { recursive: true, force: true }),
  };
}
