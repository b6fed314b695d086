import type { Policy } from '../../core/model/policy.ts';
import { describeProblem, orThrow, problemsOf, WarrantError } from '../../core/model/problem.ts';
import type { Read } from '../../core/model/source.ts';
import type { Verdict } from '../../core/model/verdict.ts';
import { shorten } from '../../core/text/words.ts';
import { judge } from '../../core/verdict/judge.ts';
import type { ObjectStore } from '../../sources/git/objects.ts';
import type { Repository } from '../../sources/git/repository.ts';
import { buildSnapshot } from '../../sources/snapshot/build.ts';
import { gitReader } from '../../sources/snapshot/git-reader.ts';
import { diffsOf, type MergeDiff } from './diffs.ts';
import { lastMerges, readMerge } from './history.ts';
import { type JudgedChange, type Replay, type ReplayedChange, summarise } from './summary.ts';

export interface ReplayRequest {
  repository: Repository;
  store: ObjectStore;
  /** The commit whose history is replayed. */
  tip: string;
  last: number;
  policy: Policy;
  /** Where the policy came from, in words. */
  policySource: string;
  onProgress?(done: number, total: number): void;
}

export const DEFAULT_LAST = 200;
/** Merges judged together share their round trips to git, and a reader whose caches go with them. */
const BATCH = 16;

function blockers({ obstructions }: Verdict): JudgedChange['blocked_by'] {
  const firsts = new Map<string, JudgedChange['blocked_by'][number]>();
  for (const { gate, code, reason, status } of obstructions) {
    if (status === 'fail' && !firsts.has(gate)) firsts.set(gate, { gate, code, reason: shorten(reason, 300) });
  }
  return [...firsts.values()];
}

async function replayOne(request: ReplayRequest, read: Read, { merge, files }: MergeDiff): Promise<ReplayedChange> {
  const { commit, parent } = merge;
  let change = { commit, date: '', title: '', pull_request: null as number | null };
  try {
    const { origin, date, pullRequest } = await readMerge(request.store, merge);
    change = { commit, date, title: shorten(origin.title, 200), pull_request: pullRequest };
    const snapshot = await buildSnapshot({
      source: { base: parent, trusted: parent, head: commit, files: orThrow(files), read },
      policy: { ok: true, value: request.policy },
      origin,
      now: new Date().toISOString(),
    });
    const { verdict } = judge({ ...snapshot, gates: 'files' });
    return {
      ...change,
      outcome: verdict.conclusion === 'obstructed' ? 'blocked' : 'passed',
      mode: verdict.mode.effective,
      mode_reason: shorten(verdict.mode.reasons[0] ?? '', 300),
      tasks: verdict.tasks.map(({ id }) => id),
      blocked_by: blockers(verdict),
    };
  } catch (error) {
    return { ...change, outcome: 'not_evaluated', error: problemsOf(error).map(describeProblem).join(' ') };
  }
}

export async function replay(request: ReplayRequest): Promise<Replay> {
  const { repository, store, tip } = request;
  if (repository.shallow) {
    const cause = 'This is a shallow clone, so past merges cannot be read.';
    throw new WarrantError({ cause, fix: 'Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.' });
  }
  const merges = await lastMerges(repository, tip, request.last);
  const changes: ReplayedChange[] = [];
  let batch: MergeDiff[] = [];
  for await (const diff of diffsOf(repository.root, merges)) {
    batch.push(diff);
    if (batch.length < BATCH && changes.length + batch.length < merges.length) continue;
    const read = gitReader(store);
    const replayed = await Promise.all(batch.map((each) => replayOne(request, read, each)));
    // A string cut from a document keeps all of it in memory; a copy does not.
    changes.push(...structuredClone(replayed));
    batch = [];
    request.onProgress?.(changes.length, merges.length);
  }
  return summarise(tip, request.policySource, changes);
}
