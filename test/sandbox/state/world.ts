import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { readCommit, writeCommit } from '../git/commits.ts';
import { cloneInto, isRepository, readFolder } from '../git/import.ts';
import { createStore, initBare, type Store } from '../git/objects.ts';
import { applyFiles, type Files } from '../git/trees.ts';
import { PROJECT_ROOT } from '../project.ts';
import { ACTIONS_APP, addBot, addToken, addUser, callerNamed, identityOf, workflowPermissions } from './accounts.ts';
import { type Account, DEFAULT_BRANCH, ORG, type Permissions, type Seconds, type World } from './model.ts';
import { requireResults } from './protection.ts';
import { checkNewName } from './repositories.ts';

export type RepositoryOptions = {
  /** The files on `main`. With `repoDir`, they are committed on top. */
  files?: Files;
  /** A git repository or a plain folder to serve a copy of. */
  repoDir?: string;
  /** The results that `main` requires. Default `['warrant']`; an empty list leaves it unprotected. */
  required?: (string | { context: string; integration_id?: number })[];
  private?: boolean;
  archived?: boolean;
};
export type WorldOptions = RepositoryOptions & {
  /** False skips the OpenAPI checks, for load runs. */
  validate?: boolean;
};
type Content = { refs?: Map<string, string> };

/** What belongs to GitHub or the organisation. Further repositories read these from the first. */
const SHARED = [
  'worlds',
  'url',
  'storageUrl',
  'now',
  'nextId',
  'validate',
  'violate',
  'quirks',
  'accounts',
  'callers',
  'teams',
  'app',
  'deliveries',
  'budgets',
  'onEvent',
  'onRedeliver',
] satisfies (keyof World)[];
const WORKFLOW_TOKENS = ['actions', 'actions-read-only'];

const APP_ID = 424242;
const APP_PERMISSIONS: Permissions = {
  actions: 'read',
  checks: 'write',
  contents: 'read',
  issues: 'write',
  members: 'read',
  merge_queues: 'read',
  metadata: 'read',
  pull_requests: 'write',
  statuses: 'read',
};

const MANIFEST_PATH = join(PROJECT_ROOT, 'app.yml');
const MANIFEST = existsSync(MANIFEST_PATH) ? parse(readFileSync(MANIFEST_PATH, 'utf8')) : {};

export function createWorld(dir: string, now: () => Seconds, options: WorldOptions): World {
  const store = createStore(join(dir, ORG, 'demo.git'));
  return worldOn(store, now, { ...options, ...importContent(store, options) });
}

export function addWorld(first: World, dir: string, name: string, options: RepositoryOptions): World {
  checkNewName(first, name);
  const id = first.nextId();
  const store = createStore(join(dir, ORG, `${id}.git`));
  const { refs, files } = importContent(store, options);
  const world = emptyWorld(store, first.now, { ...options, refs });
  for (const key of SHARED) Reflect.deleteProperty(world, key);
  Object.setPrototypeOf(world, first);
  Object.assign(world.repo, { id, name });
  world.tokenSuffix = `@${name}`;
  for (const token of WORKFLOW_TOKENS)
    addToken(world, { ...callerNamed(first, token), token: token + world.tokenSuffix, home: world.repo });
  return open(world, { ...options, files });
}

/** A world whose code is in a store that is ready for use. Worlds can share one, since they keep their own refs. */
export function worldOn(store: Store, now: () => Seconds, options: WorldOptions & Content): World {
  const world = emptyWorld(store, now, options);
  addAccounts(world);
  return open(world, options);
}

function open(world: World, { files, required = ['warrant'] }: RepositoryOptions): World {
  world.worlds.push(world);
  commitFirstFiles(world, callerNamed(world, 'owner').account, files);
  requireResults(world, required);
  return world;
}

function emptyWorld(store: Store, now: () => Seconds, options: WorldOptions & Content): World {
  let lastId = 1000;
  const { refs = new Map(), private: hidden, archived } = options;
  return {
    worlds: [],
    tokenSuffix: '',
    url: '',
    storageUrl: '',
    now,
    nextId: () => ++lastId,
    validate: options.validate ?? true,
    violate: () => {},
    quirks: {
      activity: 'live',
      forkActivity: 'live',
      reviewCommit: 'reviewed',
      completedCheckRuns: 'reopen',
      closingReferences: 'live',
      erasedText: null,
      listedJobs: 'current',
      mergeQueue: 'readable',
      treeEntries: 100_000,
      miscountedFiles: 0,
      unlistedFiles: [],
      countedLines: 20_000,
    },
    store,
    repo: {
      id: 1,
      owner: ORG,
      name: 'demo',
      private: hidden,
      archived,
      dir: store.dir,
      refs,
      unwrittenRefs: new Set(),
      pushes: [],
    },
    upstreamPulls: [],
    forks: new Map(),
    signedByGitHub: new Set(),
    accounts: new Map(),
    callers: new Map(),
    teams: new Map(),
    app: { id: APP_ID, slug: 'warrant', ...appManifest() },
    labels: [],
    threads: [],
    pulls: [],
    comments: new Map(),
    results: new Map(),
    checkRuns: new Map(),
    artifacts: [],
    workflows: [],
    disabledWorkflows: new Map(),
    published: [],
    rulesets: [],
    protections: new Map(),
    actionsPolicies: [],
    queue: [],
    deliveries: [],
    registrations: [],
    budgets: new Map(),
    onEvent: () => {},
    onRedeliver: () => {},
  };
}

/** The App gets what its manifest asks for and no more, so a missing permission or event shows in tests. */
function appManifest(): { permissions: Permissions; events?: string[] } {
  const { default_permissions: permissions = APP_PERMISSIONS, default_events: events } = MANIFEST;
  return structuredClone({ permissions, events });
}

function importContent(store: Store, { repoDir, files }: WorldOptions): { refs: Map<string, string>; files?: Files } {
  const refs = repoDir && isRepository(repoDir) ? cloneInto(store, repoDir) : new Map<string, string>();
  if (refs.size > 0) return { refs, files };
  initBare(store.dir);
  mkdirSync(join(store.dir, 'objects'), { recursive: true });
  return { refs, files: repoDir ? { ...readFolder(repoDir), ...files } : (files ?? { 'README.md': '# Demo\n' }) };
}

function addAccounts(world: World): void {
  addUser(world, 'owner', 'admin');
  addUser(world, 'reviewer-a', 'write');
  addUser(world, 'reviewer-b', 'write');
  addUser(world, 'triager', 'triage');
  addUser(world, 'outsider');
  addBot(world, 'agent');
  const actions = {
    account: addBot(world, ACTIONS_APP.slug, 'none', ACTIONS_APP.id),
    app: ACTIONS_APP,
    home: world.repo,
  };
  addToken(world, { ...actions, token: 'actions', permissions: workflowPermissions('write') });
  addToken(world, { ...actions, token: 'actions-read-only', permissions: workflowPermissions('read') });
  const account = addBot(world, world.app.slug, 'none', world.app.id);
  addToken(world, { token: world.app.slug, account, app: account.app, permissions: world.app.permissions });
}

function commitFirstFiles(world: World, owner: Account, files: Files | undefined): void {
  const { store, repo } = world;
  const ref = `refs/heads/${DEFAULT_BRANCH}`;
  const parent = repo.refs.get(ref);
  if (files) {
    const tree = applyFiles(store, parent && readCommit(store, parent).tree, files);
    const author = identityOf(world, owner);
    const parents = parent ? [parent] : [];
    repo.refs.set(ref, writeCommit(store, { tree, parents, author, committer: author, message: 'Start the project' }));
  }
  repo.unwrittenRefs.add(ref);
}
