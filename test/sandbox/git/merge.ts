import { commitsBetween, type Identity, mergeBase, readCommit, writeCommit } from './commits.ts';
import { derive, git, type Store } from './objects.ts';
import { type Entry, readTree, TREE_MODE, writeTree } from './trees.ts';

/** On a conflict, `tree` holds git's conflict markers. */
export type Merged = { tree: string; clean: boolean };

export function mergeCommits(store: Store, ours: string, theirs: string): Merged {
  const base = mergeBase(store, ours, theirs);
  const tree = (oid: string) => readCommit(store, oid).tree;
  return mergeTrees(store, base ? tree(base) : writeTree(store, []), tree(ours), tree(theirs));
}

/** Replays the commits of `head` on `onto`, leaving merges out. Undefined on a conflict. */
export function rebaseCommits(store: Store, head: string, onto: string, committer: Identity): string | undefined {
  let tip = onto;
  for (const commit of commitsBetween(store, onto, head).filter(({ parents }) => parents.length === 1)) {
    const before = readCommit(store, commit.parents[0] as string).tree;
    const { tree, clean } = mergeTrees(store, before, readCommit(store, tip).tree, commit.tree);
    if (!clean) return undefined;
    tip = writeCommit(store, { ...commit, tree, parents: [tip], committer });
  }
  return tip;
}

function mergeTrees(store: Store, base: string, ours: string, theirs: string): Merged {
  return derive(store, `merge ${base} ${ours} ${theirs}`, () => {
    const entries = mergeDisjoint(store, base, ours, theirs);
    return entries ? { tree: writeTree(store, entries), clean: true } : mergeWithGit(store, base, ours, theirs);
  });
}

/** Most merges touch different files on each side, and need no git process. */
function mergeDisjoint(store: Store, ...trees: (string | undefined)[]): Entry[] | undefined {
  const sides = trees.map((tree) => (tree ? readTree(store, tree) : new Map<string, Entry>()));
  const same = (a?: Entry, b?: Entry) => a?.oid === b?.oid && a?.mode === b?.mode;
  const merged: (Entry | undefined)[] = [];
  for (const name of new Set(sides.flatMap((side) => [...side.keys()]))) {
    const [base, ours, theirs] = sides.map((side) => side.get(name));
    if (same(base, ours) || same(ours, theirs)) merged.push(theirs);
    else if (same(base, theirs)) merged.push(ours);
    else {
      if ([base, ours, theirs].some((entry) => entry && entry.mode !== TREE_MODE)) return undefined;
      const children = mergeDisjoint(store, base?.oid, ours?.oid, theirs?.oid);
      if (!children) return undefined;
      if (children.length > 0) merged.push({ name, mode: TREE_MODE, oid: writeTree(store, children) });
    }
  }
  return merged.filter((entry) => entry !== undefined);
}

function mergeWithGit(store: Store, base: string, ours: string, theirs: string): Merged {
  // Stand-in commits name the merge base, since `--merge-base` needs git 2.40.
  const author = { name: 'merge', email: 'merge@example.com', time: 0 };
  const commit = (tree: string, parents: string[]) =>
    writeCommit(store, { tree, parents, author, committer: author, message: 'merge' });
  const root = commit(base, []);
  try {
    const output = git(store, ['merge-tree', '--write-tree', commit(ours, [root]), commit(theirs, [root])]);
    return { tree: output.toString('latin1', 0, 40), clean: true };
  } catch (error: any) {
    if (error.status === 1) return { tree: error.stdout.toString('latin1', 0, 40), clean: false };
    throw new Error('Merging two edits of one file needs git 2.38 or later.', { cause: error });
  }
}
