import type { Store } from '../git/objects.ts';

/** Whole seconds since 1970, as precise as GitHub's records are. */
export type Seconds = number;
export type Role = 'admin' | 'maintain' | 'write' | 'triage' | 'read' | 'none';
export type Permissions = Record<string, 'read' | 'write' | 'none'>;

export type App = { id: number; slug: string; private?: boolean };
export type Account = {
  id: number;
  login: string;
  type: 'User' | 'Bot';
  role: Role;
  roleName?: string;
  app?: App;
  address?: string;
};
export type Team = { id: number; slug: string; members: string[]; pending: string[] };
export type Reviewer = Account | Team;
export type WorkflowRun = { id: number; name: string; event: string; path?: string };

/** Who is behind a token. `permissions` limits a token of an app or a workflow; a person's role limits theirs. */
export type Caller = {
  token: string;
  account: Account;
  app?: App;
  permissions?: Permissions;
  run?: WorkflowRun;
  /** The repository whose workflows have this token. */
  home?: Repo;
};

export type Push = { id: number; ref: string; before: string; after: string; at: Seconds; by: Account; type: string };
export type Repo = {
  id: number;
  owner: string;
  name: string;
  formerNames?: string[];
  private?: boolean;
  archived?: boolean;
  dir: string;
  refs: Map<string, string>;
  unwrittenRefs: Set<string>;
  pushes: Push[];
};

export type Label = { id: number; name: string; color: string; description: string | null };
export type Edit = { at: Seconds; by: Account; body: string; erased?: { at: Seconds; by: Account } };
/** `edits` is oldest first. It is empty until the first edit, and then holds the original too. */
export type Writing = { id: number; author: Account; body: string; createdAt: Seconds; edits: Edit[] };
export type Reaction = { id: number; by: Account; content: string; at: Seconds };
export type Comment = Writing & { thread: Thread; app?: App; reactions: Reaction[] };
/** `at` is when it was submitted, or begun while it is pending. */
export type Review = Writing & { state: string; sha: string; at: Seconds; reactions: Reaction[] };

export type Happening =
  | { event: 'labeled' | 'unlabeled'; label: Label }
  | { event: 'renamed' | 'base_ref_changed' | 'automatic_base_change_succeeded'; from: string; to: string }
  | { event: 'head_ref_force_pushed' | 'base_ref_force_pushed'; from: string; to: string }
  | { event: 'review_dismissed'; review: Review; previous: string; message: string }
  | { event: 'review_requested' | 'review_request_removed'; reviewer: Reviewer }
  | { event: 'comment_deleted'; author: Account }
  | { event: 'commented'; comment: Comment }
  | { event: 'reviewed'; review: Review }
  | { event: 'closed' | 'reopened' | 'merged' | 'ready_for_review' | 'convert_to_draft' };
export type TimelineItem = Happening & { id: number; at: Seconds; by: Account; app?: App };

export type Stack = { id: number; base: string; pulls: Pull[] };
export type ThreadBase = Writing & {
  number: number;
  title: string;
  state: 'open' | 'closed';
  updatedAt: Seconds;
  closedAt?: Seconds;
  labels: Label[];
  comments: Comment[];
  timeline: TimelineItem[];
};
export type Issue = ThreadBase & { kind: 'issue'; stateReason: string | null; gone?: 'deleted' | 'transferred' };
export type Thread = Issue | Pull;
export type Pull = ThreadBase & {
  kind: 'pull';
  draft: boolean;
  merged?: { sha: string; by: Account };
  base: string;
  /** As on GitHub: the base's tip when the pull request last changed, which is not always its tip now. */
  baseSha: string;
  headRepo: Repo;
  head: string;
  headSha: string;
  reviews: Review[];
  /** Those whose review is still awaited. */
  requested: Reviewer[];
  stack?: Stack;
};

export type Status = {
  id: number;
  context: string;
  state: string;
  description: string | null;
  targetUrl: string | null;
  at: Seconds;
  by: Account;
  app?: App;
};
export type Progress = { status: string; conclusion: string | null };
export type Suite = {
  id: number;
  sha: string;
  app: App;
  run?: WorkflowRun;
  attempt: number;
  createdAt: Seconds;
  updatedAt: Seconds;
  /** A workflow run's own. Without it, the state follows from the check runs. */
  state?: Progress;
  /** The pull request that started the run. */
  pull?: Pull;
};
export type Artifact = {
  id: number;
  suite: Suite;
  name: string;
  bytes: Buffer;
  size: number;
  digest: string | null;
  expired: boolean;
  at: Seconds;
};
export type CheckRun = {
  id: number;
  suite: Suite;
  name: string;
  /** Tells apart a workflow run's jobs of one name. */
  leg?: number;
  /** A job of an earlier attempt, which has been told to run again. */
  rerun?: true;
  status: string;
  conclusion: string | null;
  title: string | null;
  summary: string | null;
  text: string | null;
  externalId: string;
  detailsUrl: string | null;
  startedAt: string;
  completedAt: string | null;
  annotations: any[];
  actions: any[];
};
export type Results = { statuses: Status[]; checkRuns: CheckRun[]; suites: Suite[] };

/** A status or a check run as it stood after one write. */
export type Published = {
  kind: 'status' | 'check_run';
  name: string;
  sha: string;
  state: 'success' | 'pending' | 'failure';
  /** A status's description, or a check run's title. */
  title: string;
  summary: string;
  text: string;
  annotations: any[];
  app?: string;
  at: Seconds;
};

export type QueueEntry = { pull: Pull; ref: string; baseSha: string; headSha: string; at: Seconds; by: Account };
export type GitHubEvent = { id: string; name: string; action?: string; pull?: number; payload: any; by: Caller };
export type Delivery = { id: number; event: GitHubEvent; at: Seconds; status: number; redelivery: boolean };
export type Budget = { limit: number; used: number; remaining: number; reset: Seconds; enforced?: true };

/** Behaviour of GitHub that is not documented, so the product must be safe either way. */
export type Quirks = {
  /** `lagging` leaves out each branch's newest push. */
  activity: 'live' | 'lagging' | 'empty';
  forkActivity: 'live' | 'lagging' | 'empty' | 'hidden';
  /** What a review's commit reads as: the one reviewed, the current head, or null. */
  reviewCommit: 'reviewed' | 'head' | 'null';
  /** Whether an update can take a completed check run back to queued or in progress. */
  completedCheckRuns: 'reopen' | 'stay_completed';
  /** `lagging` links the issues that the description closed before its last edit. */
  closingReferences: 'live' | 'lagging' | 'empty';
  /** What the text of an erased version of a description or issue reads as. */
  erasedText: null | 'deleted';
  /** Which jobs of a workflow run a commit lists: those that stand, those of every attempt, or the last of each name. */
  listedJobs: 'current' | 'every_attempt' | 'last_of_name';
  /** How the merge queue reads to a workflow or an App. */
  mergeQueue: 'readable' | 'forbidden' | 'null' | 'empty';
  treeEntries: number;
  /** What is added to a pull request's true number of changed files. */
  miscountedFiles: number;
  /** Paths that the list of a pull request's files leaves out. */
  unlistedFiles: string[];
  /** A file with more changed lines is listed with no counts and no patch. */
  countedLines: number;
};

/** One repository, and through `SHARED` in world.ts the GitHub that it is on. */
export type World = {
  /** Every repository of the organisation that is not deleted. */
  worlds: World[];
  /** What follows `actions` in the name of this repository's workflow token. */
  tokenSuffix: string;
  url: string;
  /** The other origin, which serves artifacts. */
  storageUrl: string;
  now: () => Seconds;
  nextId: () => number;
  validate: boolean;
  violate: (message: string) => void;
  quirks: Quirks;
  store: Store;
  repo: Repo;
  forks: Map<string, Repo>;
  signedByGitHub: Set<string>;
  accounts: Map<string, Account>;
  callers: Map<string, Caller>;
  teams: Map<string, Team>;
  app: App & { permissions: Permissions; events?: string[] };
  labels: Label[];
  /** Issues and pull requests, by number. */
  threads: Thread[];
  pulls: Pull[];
  upstreamPulls: { number: number; headSha: string }[];
  comments: Map<number, Comment>;
  results: Map<string, Results>;
  checkRuns: Map<number, CheckRun>;
  artifacts: Artifact[];
  /** The names of the workflows that have run. */
  workflows: string[];
  /** The state of each workflow that is not active, by its path. */
  disabledWorkflows: Map<string, string>;
  published: Published[];
  rulesets: any[];
  protections: Map<string, any>;
  actionsPolicies: any[];
  queue: QueueEntry[];
  deliveries: Delivery[];
  /** The manifests that were confirmed in a browser. */
  registrations: { code: string; owner: string; manifest: any; at: Seconds; converted?: boolean }[];
  budgets: Map<string, Budget>;
  onEvent: (event: GitHubEvent) => void;
  onRedeliver: (event: GitHubEvent) => void;
};

export const ORG = 'acme';
export const INSTALLATION_ID = 7001;
export const DEFAULT_BRANCH = 'main';

export const iso = (at: Seconds) => new Date(at * 1000).toISOString().replace('.000', '');
export const sameName = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

/** An answer of GitHub's that is not a success. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly extra: { errors?: object[]; headers?: Record<string, string> } = {},
  ) {
    super(message);
  }
}

export function found<T>(value: T | undefined | null, message = 'Not Found'): T {
  if (value === undefined || value === null) throw new Refusal(404, message);
  return value;
}

export const invalid = (message: string, code = 'custom') =>
  new Refusal(422, `Validation Failed: ${message}`, { errors: [{ code, message }] });
