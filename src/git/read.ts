import {
  baseName,
  type Folder,
  joinPath,
  kindOfMode,
  parentOf,
  type StoredFile,
  TREE_MODE,
  type TreeEntry,
} from '../model/files.ts';
import { LIMITS } from '../model/limits.ts';
import { WarrantError } from '../model/problem.ts';
import type { Location, Read, ReadReply, ReadRequest } from '../model/source.ts';
import { needsBytes } from '../task/file-names.ts';
import type { GitObject, ObjectStore } from './objects.ts';

type Tree = Map<string, TreeEntry>;

function present(object: GitObject | null, name: string): GitObject {
  if (object) return object;
  throw new WarrantError({ cause: `The git object ${name} is missing.`, fix: 'Run `git fetch`, or clone again.' });
}

function parseTree({ id, bytes }: GitObject): Tree {
  const tree: Tree = new Map();
  for (let at = 0; at < bytes.length; ) {
    const space = bytes.indexOf(32, at);
    const end = bytes.indexOf(0, space);
    const next = end + 1 + id.length / 2;
    const mode = Number.parseInt(bytes.toString('latin1', at, space), 8);
    tree.set(bytes.toString('utf8', space + 1, end), { mode, id: bytes.toString('hex', end + 1, next) });
    at = next;
  }
  return tree;
}

/** Reads by walking trees, so no path ever reaches a command line and no link is followed. */
export function gitReader(store: ObjectStore): Read {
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

  async function storedFile(path: string, { mode, id }: TreeEntry, wanted: boolean): Promise<StoredFile> {
    const kind = kindOfMode(mode);
    if (kind === 'link' || kind === 'submodule') return { path, kind, blob: id, size: 0, bytes: null };
    const { size } = present(await store.describe(id), id);
    const bytes = wanted && size <= LIMITS.documentBytes ? present(await store.load(id), id).bytes : null;
    return { path, kind, blob: id, size, bytes };
  }

  async function readFile({ revision, path }: Location): Promise<StoredFile | null> {
    const entry = (await treeAt({ revision, path: parentOf(path) })).get(baseName(path));
    return entry && entry.mode !== TREE_MODE ? storedFile(path, entry, true) : null;
  }

  async function filesBelow(folder: string, inside: string, tree: Tree): Promise<[string, StoredFile][]> {
    const found = [...tree].map(async ([name, entry]): Promise<[string, StoredFile][]> => {
      const path = joinPath(inside, name);
      if (entry.mode === TREE_MODE) return filesBelow(folder, path, await loadTree(entry.id));
      return [[path, await storedFile(joinPath(folder, path), entry, needsBytes(path))]];
    });
    return (await Promise.all(found)).flat();
  }

  async function readFolder(location: Location): Promise<Folder> {
    return { path: location.path, files: new Map(await filesBelow(location.path, '', await treeAt(location))) };
  }

  async function listFolders(location: Location): Promise<string[]> {
    return [...(await treeAt(location))].filter(([, entry]) => entry.mode === TREE_MODE).map(([name]) => name);
  }

  return async (request: ReadRequest): Promise<ReadReply> => {
    const [files, folders, listings] = await Promise.all([
      Promise.all((request.files ?? []).map(readFile)),
      Promise.all((request.folders ?? []).map(readFolder)),
      Promise.all((request.listings ?? []).map(listFolders)),
    ]);
    return { files, folders, listings };
  };
}
