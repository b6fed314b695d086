import { readCommit } from '../git/commits.ts';
import { mergeCommits } from '../git/merge.ts';
import { ZERO } from '../git/objects.ts';
import { raise, raiseOnPull } from './events.ts';
import { land, mergeResult } from './merging.ts';
import { type Caller, iso, type Pull, type QueueEntry, type World } from './model.ts';
import { rulesFor, unmetRequirement } from './protection.ts';
import { setRef, tipOf } from './refs.ts';

export const queueOf = (world: World, branch: string) => world.queue.filter(({ pull }) => pull.base === branch);

const queueTip = (world: World, branch: string) =>
  queueOf(world, branch).at(-1)?.headSha ?? (tipOf(world.repo, branch) as string);

export function enqueue(world: World, by: Caller, pull: Pull): QueueEntry {
  const baseSha = queueTip(world, pull.base);
  const rule = rulesFor(world, pull.base).find(({ type }) => type === 'merge_queue');
  const headSha = mergeResult(world, by, pull, baseSha, {
    merge_method: rule?.parameters?.merge_method?.toLowerCase(),
  });
  const ref = `refs/heads/gh-readonly-queue/${pull.base}/pr-${pull.number}-${baseSha}`;
  const entry = { pull, ref, baseSha, headSha, at: world.now(), by: by.account };
  world.queue.push(entry);
  setRef(world.repo, ref, headSha);
  raiseOnPull(world, by, pull, 'enqueued');
  raise(world, by, 'merge_group', { action: 'checks_requested', merge_group: groupJson(world, entry) });
  return entry;
}

/** Takes a pull request out, and builds the groups behind it anew. */
export function dequeue(world: World, by: Caller, pull: Pull): void {
  const entries = queueOf(world, pull.base);
  const index = entries.findIndex((entry) => entry.pull === pull);
  if (index < 0) return;
  for (const entry of entries.slice(index)) destroy(world, by, entry, entry.pull === pull ? 'dequeued' : 'invalidated');
  raiseOnPull(world, by, pull, 'dequeued');
  for (const { pull: behind } of entries.slice(index + 1)) {
    if (mergeCommits(world.store, queueTip(world, pull.base), behind.headSha).clean) enqueue(world, by, behind);
  }
}

/** Merges up to the last group that passes, whatever the ones before it show (`HEADGREEN`). */
export function mergeQueued(world: World, by: Caller, branch: string): number[] {
  const entries = queueOf(world, branch);
  if (entries[0] && entries[0].baseSha !== tipOf(world.repo, branch)) {
    for (const entry of entries) destroy(world, by, entry, 'invalidated');
    for (const entry of entries) enqueue(world, by, entry.pull);
    return [];
  }
  const passing = entries.slice(0, entries.findLastIndex((e) => !unmetRequirement(world, branch, e.headSha)) + 1);
  for (const entry of passing) {
    destroy(world, by, entry, 'merged');
    land(world, by, entry.pull, entry.headSha, 'merge_queue_merge');
  }
  return passing.map(({ pull }) => pull.number);
}

function destroy(world: World, by: Caller, entry: QueueEntry, reason: string): void {
  world.queue.splice(world.queue.indexOf(entry), 1);
  setRef(world.repo, entry.ref, ZERO);
  raise(world, by, 'merge_group', { action: 'destroyed', reason, merge_group: groupJson(world, entry) });
}

function groupJson(world: World, { pull, ref, baseSha, headSha, at }: QueueEntry): object {
  const { tree, message } = readCommit(world.store, headSha);
  const head_commit = { id: headSha, tree_id: tree, message, timestamp: iso(at) };
  return { head_sha: headSha, head_ref: ref, base_sha: baseSha, base_ref: `refs/heads/${pull.base}`, head_commit };
}
