import { baseName, parentOf, TREE_MODE, type TreeEntry } from '../../core/model/files.ts';
import { WarrantError } from '../../core/model/problem.ts';
import type { Location, Objects, Tree } from '../../core/model/source.ts';
import type { GitObject, ObjectStore } from './objects.ts';

function present(object: GitObject | null, name: string): GitObject {
  if (object) return object;
  throw new WarrantError({ cause: `The git object ${name} is missing.`, fix: 'Run `git fetch`, or clone again.' });
}

/** Cuts up two strings, since a call into Buffer for each field is slow in a root of thousands of tasks. */
function parseTree({ id, bytes }: GitObject): Tree {
  const [raw, hex] = [bytes.toString('latin1'), bytes.toString('hex')];
  const tree: Tree = new Map();
  for (let at = 0; at < raw.length; ) {
    const space = raw.indexOf(' ', at);
    const end = raw.indexOf('\0', space);
    const next = end + 1 + id.length / 2;
    const name = raw.slice(space + 1, end);
    const entry = { mode: Number.parseInt(raw.slice(at, space), 8), id: hex.slice((end + 1) * 2, next * 2) };
    tree.set(/[^ -~]/.test(name) ? bytes.toString('utf8', space + 1, end) : name, entry);
    at = next;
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
