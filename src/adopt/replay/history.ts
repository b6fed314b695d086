import type { ObjectStore } from '../../sources/git/objects.ts';
import type { Repository } from '../../sources/git/repository.ts';

/** The last merges into a branch. */
export interface MergeRange {
  repository: Repository;
  store: ObjectStore;
  /** The commit whose history is read. */
  tip: string;
  last: number;
}

/** A commit on the first-parent line: a merge commit, a squash or a direct push. */
export interface Merge {
  commit: string;
  parent: string;
  /** The commits that a merge commit brought in, its branch's tip first. Empty for any other commit. */
  brought: string[];
}

type Parents = Map<string, string[]>;

async function parentsOf(repository: Repository, args: string[]): Promise<Parents> {
  const lines = (await repository.git(['rev-list', '--parents', ...args, '--'])).split('\n').filter(Boolean);
  return new Map(lines.map((line) => line.split(' ')).map(([commit = '', ...parents]) => [commit, parents]));
}

/** Takes out of `unclaimed` every commit that these tips reach. */
function claim(unclaimed: Parents, tips: string[]): string[] {
  const claimed: string[] = [];
  const queue = [...tips];
  for (const commit of queue) {
    const parents = unclaimed.get(commit);
    if (!parents) continue;
    unclaimed.delete(commit);
    claimed.push(commit);
    queue.push(...parents);
  }
  return claimed;
}

/** The last merges into `tip`, newest first. A root commit merges into nothing, so it is not one. */
export async function lastMerges(repository: Repository, tip: string, last: number): Promise<Merge[]> {
  const line = [...(await parentsOf(repository, ['--first-parent', '--min-parents=1', `--max-count=${last}`, tip]))];
  const before = line.at(-1)?.[1][0];
  if (!before) return [];
  const unclaimed = await parentsOf(repository, [tip, `^${before}`]);
  const oldestFirst = line.reverse().map(([commit, [parent = '', ...others]]): Merge => {
    unclaimed.delete(commit);
    return { commit, parent, brought: claim(unclaimed, others) };
  });
  return oldestFirst.reverse();
}
