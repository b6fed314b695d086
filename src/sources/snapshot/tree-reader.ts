import {
  type Folder,
  joinPath,
  kindOfMode,
  type StoredFile,
  TREE_MODE,
  type TreeEntry,
} from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { Location, Objects, Read, ReadReply, ReadRequest, Tree } from '../../core/model/source.ts';
import { needsBytes } from '../../formats/task/file-names.ts';

/** Reads by walking trees, so git and GitHub give the same files, and no link is ever followed. */
export function treeReader(objects: Objects): Read {
  async function storedFile(path: string, entry: TreeEntry, wantedUpTo: number | null): Promise<StoredFile> {
    const kind = kindOfMode(entry.mode);
    if (kind === 'link' || kind === 'submodule') return { path, kind, blob: entry.id, size: 0, bytes: null };
    const size = await objects.size(entry);
    const bytes = wantedUpTo !== null && size <= wantedUpTo ? await objects.bytes(entry.id) : null;
    return { path, kind, blob: entry.id, size, bytes };
  }

  async function readFile(location: Location, maxBytes: number = LIMITS.documentBytes): Promise<StoredFile | null> {
    const entry = await objects.fileAt(location);
    return entry && storedFile(location.path, entry, maxBytes);
  }

  async function filesBelow(folder: string, inside: string, tree: Tree): Promise<[string, StoredFile][]> {
    const found = [...tree].map(async ([name, entry]): Promise<[string, StoredFile][]> => {
      const path = joinPath(inside, name);
      if (entry.mode === TREE_MODE) return filesBelow(folder, path, await objects.tree(entry.id));
      return [[path, await storedFile(joinPath(folder, path), entry, needsBytes(path) ? LIMITS.documentBytes : null)]];
    });
    return (await Promise.all(found)).flat();
  }

  async function readFolder(location: Location): Promise<Folder> {
    const tree = await objects.treeAt(location, 'task');
    return { path: location.path, files: new Map(await filesBelow(location.path, '', tree)) };
  }

  async function listFolders(location: Location): Promise<string[]> {
    const tree = await objects.treeAt(location, 'names');
    return [...tree].filter(([, entry]) => entry.mode === TREE_MODE).map(([name]) => name);
  }

  return async (request: ReadRequest): Promise<ReadReply> => {
    const [files, folders, listings] = await Promise.all([
      Promise.all((request.files ?? []).map((location) => readFile(location, request.maxBytes))),
      Promise.all((request.folders ?? []).map(readFolder)),
      Promise.all((request.listings ?? []).map(listFolders)),
    ]);
    return { files, folders, listings };
  };
}
