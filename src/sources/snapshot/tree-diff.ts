import { COMMIT_ID, joinPath, TREE_MODE, type TreeEntry } from '../../core/model/files.ts';
import type { Objects, Tree } from '../../core/model/source.ts';

/** A file on both sides of a difference; null where there is none. */
export interface FileDelta {
  before: TreeEntry | null;
  after: TreeEntry | null;
}

export function sameEntry(a: TreeEntry | null, b: TreeEntry | null): boolean {
  return a?.id === b?.id && a?.mode === b?.mode;
}

/** Every file that differs between two commits, modes included. It descends only where trees differ, and has no cap. */
export async function diffCommits(objects: Objects, from: string, to: string): Promise<Map<string, FileDelta>> {
  const deltas = new Map<string, FileDelta>();
  const asFile = (entry: TreeEntry | null): TreeEntry | null => (entry?.mode === TREE_MODE ? null : entry);
  const asTree = async (entry: TreeEntry | null): Promise<Tree> =>
    entry?.mode === TREE_MODE ? objects.tree(entry.id) : new Map();
  async function compare(folder: string, trees: Promise<Tree>[]): Promise<void> {
    const [old, now] = (await Promise.all(trees)) as [Tree, Tree];
    const deeper: Promise<void>[] = [];
    for (const name of new Set([...old.keys(), ...now.keys()])) {
      const [before, after] = [old.get(name) ?? null, now.get(name) ?? null];
      if (sameEntry(before, after)) continue;
      const path = joinPath(folder, name);
      if (asFile(before) || asFile(after)) deltas.set(path, { before: asFile(before), after: asFile(after) });
      if (before?.mode === TREE_MODE || after?.mode === TREE_MODE)
        deeper.push(compare(path, [before, after].map(asTree)));
    }
    await Promise.all(deeper);
  }
  await compare(
    '',
    [from, to].map((revision) => objects.treeAt({ revision, path: '' }, 'names')),
  );
  return deltas;
}

/** `ChangeSource.diff` over any store of objects. */
export function pathDiffer(objects: Objects): (from: string, to: string) => Promise<string[] | null> {
  return async (from, to) => {
    if (!COMMIT_ID.test(from) || !(await objects.hasCommit(from))) return null;
    return [...(await diffCommits(objects, from, to)).keys()].sort();
  };
}
