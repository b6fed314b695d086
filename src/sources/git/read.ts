import { baseName, parentOf, TREE_MODE, type TreeEntry } from '../../core/model/files.ts';
import { WarrantError } from '../../core/model/problem.ts';
import type { Location, Objects, Tree } from '../../core/model/source.ts';
import type { GitObject, ObjectStore } from './objects.ts';

function present(object: GitObject | null, name: string): GitObject {
  if (object) return object;
  throw new WarrantError({ cause: `The git object ${name} is missing.`, fix: 'Run `git fetch`, or clone again.' });
}

function parseTree({ id, bytes }: GitObject): Tree {
  const tree: Tree = new Map();
  for (let at = 0; at < bytes.length; ) {
    const space = bytes.indexOf(' ', at);
    const end = bytes.indexOf(0, space);
    const mode = Number.parseInt(bytes.toString('latin1', at, space), 8);
    at = end + 1 + id.length / 2;
    tree.set(bytes.toString('utf8', space + 1, end), { mode, id: bytes.toString('hex', end + 1, at) });
  }
  return tree;
}

/** Paths are looked up in trees, so none ever reaches a command line. */
export function gitObjects(store: ObjectStore): Objects {
  const loaded = new Map<string, Promise<Tree>>();
  const located = new Map<string, Promise<Tree>>();
  const remember = (cache: Map<string, Promise<Tree>>, key: string, make: () => Promise<Tree>): Promise<Tree> => {
    if (!cache.has(key)) cache.set(key, make());
    return cache.get(key) as Promise<Tree>;
  };
  const loadTree = (name: string): Promise<Tree> =>
    remember(loaded, name, async () => parseTree(present(await store.load(name), name)));

  const treeAt = ({ revision, path }: Location): Promise<Tree> =>
    remember(located, `${revision}:${path}`, async () => {
      if (!path) return loadTree(`${revision}^{tree}`);
      const entry = (await treeAt({ revision, path: parentOf(path) })).get(baseName(path));
      return entry?.mode === TREE_MODE ? loadTree(entry.id) : new Map();
    });

  return {
    treeAt,
    tree: loadTree,
    fileAt: async ({ revision, path }: Location): Promise<TreeEntry | null> => {
      const entry = (await treeAt({ revision, path: parentOf(path) })).get(baseName(path));
      return entry && entry.mode !== TREE_MODE ? entry : null;
    },
    size: async ({ id }: TreeEntry): Promise<number> => present(await store.describe(id), id).size,
    bytes: async (id: string): Promise<Uint8Array> => present(await store.load(id), id).bytes,
    hasCommit: async (id: string): Promise<boolean> => (await store.describe(id))?.type === 'commit',
  };
}
