import { dataOf, derive, type Store, writeObject } from './objects.ts';

export type Entry = { name: string; mode: string; oid: string };
export type Leaf = { mode: string; oid: string };
/** Text or bytes; null deletes. Modes: 100755 executable, 120000 link, 160000 submodule (content is its commit). */
export type FileContent = string | Buffer | null | { content: string | Buffer; mode: string };
export type Files = Record<string, FileContent>;

export const TREE_MODE = '40000';
export const typeOf = ({ mode }: Leaf) => (mode === TREE_MODE ? 'tree' : mode === '160000' ? 'commit' : 'blob');

export function readTree(store: Store, oid: string): Map<string, Entry> {
  return derive(store, `tree ${oid}`, () => {
    const data = dataOf(store, oid);
    const entries = new Map<string, Entry>();
    for (let at = 0; at < data.length; ) {
      const space = data.indexOf(32, at);
      const end = data.indexOf(0, space);
      const name = data.toString('utf8', space + 1, end);
      entries.set(name, {
        name,
        mode: data.toString('latin1', at, space),
        oid: data.toString('hex', end + 1, end + 21),
      });
      at = end + 21;
    }
    return entries;
  });
}

export function writeTree(store: Store, entries: Entry[]): string {
  const rows = entries
    .map((entry) => ({ entry, key: Buffer.from(entry.mode === TREE_MODE ? `${entry.name}/` : entry.name) }))
    .sort((a, b) => Buffer.compare(a.key, b.key))
    .flatMap(({ entry }) => [Buffer.from(`${entry.mode} ${entry.name}\0`), Buffer.from(entry.oid, 'hex')]);
  return writeObject(store, 'tree', Buffer.concat(rows));
}

export function entryAt(store: Store, tree: string, path: string): Entry | undefined {
  let entry: Entry | undefined = { name: '', mode: TREE_MODE, oid: tree };
  for (const name of path.split('/').filter(Boolean)) {
    entry = entry?.mode === TREE_MODE ? readTree(store, entry.oid).get(name) : undefined;
  }
  return entry;
}

export function walkTree(store: Store, tree: string, prefix = ''): (Entry & { path: string })[] {
  return [...readTree(store, tree).values()].flatMap((entry) => [
    { ...entry, path: prefix + entry.name },
    ...(entry.mode === TREE_MODE ? walkTree(store, entry.oid, `${prefix}${entry.name}/`) : []),
  ]);
}

export function applyFiles(store: Store, tree: string | undefined, files: Files): string {
  const edits = Object.entries(files).map(([path, file]): Edit => [path.split('/'), leafOf(store, file)]);
  return writeTree(store, editEntries(store, tree, edits));
}

type Edit = [path: string[], leaf: Leaf | null];

function leafOf(store: Store, file: FileContent): Leaf | null {
  if (file === null) return null;
  const { content, mode } = typeof file === 'string' || Buffer.isBuffer(file) ? { content: file, mode: '' } : file;
  return { mode, oid: mode === '160000' ? String(content) : writeObject(store, 'blob', Buffer.from(content)) };
}

function editEntries(store: Store, tree: string | undefined, edits: Edit[]): Entry[] {
  const entries = new Map(tree ? readTree(store, tree) : []);
  const folders = new Map<string, Edit[]>();
  for (const [[name = '', ...rest], leaf] of edits) {
    if (rest.length > 0) {
      if (!folders.has(name)) folders.set(name, []);
      folders.get(name)?.push([rest, leaf]);
    } else if (leaf) {
      const mode = leaf.mode || (entries.get(name)?.mode === '100755' ? '100755' : '100644');
      entries.set(name, { name, mode, oid: leaf.oid });
    } else entries.delete(name);
  }
  for (const [name, inner] of folders) {
    const folder = entries.get(name)?.mode === TREE_MODE ? entries.get(name)?.oid : undefined;
    const children = editEntries(store, folder, inner);
    if (children.length > 0) entries.set(name, { name, mode: TREE_MODE, oid: writeTree(store, children) });
    else if (folder) entries.delete(name);
  }
  return [...entries.values()];
}
