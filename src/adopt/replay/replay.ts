import type { Policy } from '../../core/model/policy.ts';
import { describeProblem, orThrow, problemsOf, WarrantError } from '../../core/model/problem.ts';
import type { Objects } from '../../core/model/source.ts';
import type { Verdict } from '../../core/model/verdict.ts';
import { shorten } from '../../core/text/words.ts';
import { judge } from '../../core/verdict/judge.ts';
import { gitHistory } from '../../sources/git/history.ts';
import type { ObjectStore } from '../../sources/git/objects.ts';
import { gitObjects } from '../../sources/git/read.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { buildSnapshot, type SnapshotRequest } from '../../sources/snapshot/build.ts';
import { localParents } from '../../sources/snapshot/local-parents.ts';
import type { ParentSource } from '../../sources/snapshot/policy-chain.ts';
import { treeReader } from '../../sources/snapshot/tree-reader.ts';
import { type PullTexts, readPullTexts } from './descriptions.ts';
import { diffsOf, type MergeDiff } from './diffs.ts';
import { lastMerges, type Merge, type MergeRange } from './history.ts';
import { readMerge } from './merge-facts.ts';
import {
  type ChangeFacts,
  type JudgedOutcome,
  type MergeOutcome,
  type Replay,
  type ReplayedChange,
  summarise,
} from './summary.ts';
import type { PolicyUnderTest } from './variants.ts';

export interface ReplayRequest extends MergeRange, PolicyUnderTest {
  /** For the pull requests' own titles and descriptions. */
  github: GitHub | null;
  /** Where the policy came from, in words. */
  policySource: string;
  /** For the merges that edit a policy. */
  parents?: ParentSource;
  /** The name of the branch whose merges these are, where a rule asks. */
  bases?: string[];
  onProgress?(done: number, total: number): void;
}

export const DEFAULT_LAST = 200;
/** Merges judged together share their round trips to git, and a reader whose caches go with them. */
const BATCH = 16;

function blockers({ obstructions }: Verdict): JudgedOutcome['blocked_by'] {
  const firsts = new Map<string, JudgedOutcome['blocked_by'][number]>();
  for (const { gate, code, reason, status } of obstructions) {
    if (status === 'fail' && !firsts.has(gate)) firsts.set(gate, { gate, code, reason: shorten(reason, 300) });
  }
  return [...firsts.values()];
}

function unevaluated(error: unknown): MergeOutcome {
  return { outcome: 'not_evaluated', error: problemsOf(error).map(describeProblem).join(' ') };
}

async function outcomeUnder(
  policy: Policy,
  merge: Pick<SnapshotRequest, 'source' | 'origin' | 'parents'>,
): Promise<MergeOutcome> {
  const now = new Date().toISOString();
  const snapshot = await buildSnapshot({
    ...merge,
    policy: { ok: true, value: policy, named: [], layers: [] },
    ownership: null,
    now,
  });
  const { verdict } = judge({ ...snapshot, gates: 'files' });
  return {
    outcome: verdict.conclusion === 'obstructed' ? 'blocked' : 'passed',
    mode: verdict.mode.effective,
    mode_reason: shorten(verdict.mode.reasons[0] ?? '', 300),
    tasks: verdict.tasks.map(({ id }) => id),
    blocked_by: blockers(verdict),
    ...(verdict.rules && { rules: verdict.rules.map(({ name, status }) => ({ name, status })) }),
  };
}

async function replayOne(
  { repository, policy, variants, bases }: ReplayRequest,
  { store, objects, texts, parents }: { store: ObjectStore; objects: Objects; texts: PullTexts; parents: ParentSource },
  { merge, files }: MergeDiff,
): Promise<ReplayedChange> {
  const { commit, parent } = merge;
  const policies = [policy, ...variants];
  let facts: ChangeFacts = { commit, date: '', title: '', pull_request: null, description: 'git' };
  let outcomes: MergeOutcome[];
  try {
    const { origin: inGit, date, pullRequest, isTerse } = await readMerge(store, merge);
    const real = texts.byCommit.get(commit);
    const origin = { ...inGit, ...real, bases, described: real !== undefined };
    const description = real ? 'github' : pullRequest !== null && isTerse ? 'missing' : 'git';
    facts = { commit, date, title: shorten(origin.title, 200), pull_request: pullRequest, description };
    const read = treeReader(objects);
    const history = { objects, parentOnBase: once(gitHistory(repository, objects, parent).parentOnBase) };
    const contents = { objects, fork: async (): Promise<string> => parent };
    const source = { base: parent, trusted: parent, head: commit, files: orThrow(files), read, history, contents };
    outcomes = await Promise.all(
      policies.map((each) => outcomeUnder(each, { source, origin, parents }).catch(unevaluated)),
    );
  } catch (error) {
    outcomes = policies.map(() => unevaluated(error));
  }
  const presets = Object.fromEntries(policies.map(({ preset }, at) => [preset, outcomes[at]]));
  return { ...facts, ...(outcomes[0] as MergeOutcome), presets };
}

/** The presets ask the same questions, and git is asked each once. */
function once<Answer>(ask: (name: string) => Promise<Answer>): (name: string) => Promise<Answer> {
  const answers = new Map<string, Promise<Answer>>();
  return (name: string): Promise<Answer> => {
    const answer = answers.get(name) ?? ask(name);
    answers.set(name, answer);
    return answer;
  };
}

async function pullTexts({ github, store }: ReplayRequest, merges: Merge[]): Promise<PullTexts> {
  if (!github) return { byCommit: new Map(), failure: null };
  // A merge that cannot be read is reported when its turn comes.
  const facts = await Promise.all(merges.map((merge) => readMerge(store, { ...merge, brought: [] }).catch(() => null)));
  return readPullTexts(
    github,
    facts.flatMap((each) => each?.pullRequest ?? []),
  );
}

export async function replay(request: ReplayRequest): Promise<Replay> {
  const { repository, tip, policy, variants, policySource, parents = localParents(repository) } = request;
  if (repository.shallow) {
    const cause = 'This is a shallow clone, so past merges cannot be read.';
    throw new WarrantError({ cause, fix: 'Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.' });
  }
  const merges = await lastMerges(repository, tip, request.last);
  const texts = await pullTexts(request, merges);
  const changes: ReplayedChange[] = [];
  let batch: MergeDiff[] = [];
  for await (const diff of diffsOf(repository.root, merges)) {
    batch.push(diff);
    if (batch.length < BATCH && changes.length + batch.length < merges.length) continue;
    const store = { ...request.store, load: once(request.store.load), describe: once(request.store.describe) };
    const shared = { store, objects: gitObjects(store), texts, parents };
    const replayed = await Promise.all(batch.map((each) => replayOne(request, shared, each)));
    // A string cut from a document keeps all of it in memory; a copy does not.
    changes.push(...structuredClone(replayed));
    batch = [];
    request.onProgress?.(changes.length, merges.length);
  }
  return summarise(
    { base: tip, policySource, policy, variants, askedGitHub: request.github !== null, failure: texts.failure },
    changes,
  );
}
