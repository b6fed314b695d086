import { FILE_MODE, joinPath, type TreeEntry } from '../../core/model/files.ts';
import type { Location, Objects, Tree } from '../../core/model/source.ts';
import { gitBlobId } from '../../system/hash.ts';
import type { GitHub } from './client.ts';
import { InconsistentReply } from './errors.ts';
import { type ObjectNode, objectBatcher, type Shape } from './object-batch.ts';

export type CachedObject = Uint8Array | Tree | TreeEntry | 'absent';

/** Holds only what can never change: an object or an artifact by its id, and what a commit has at a path. It may forget anything. */
export interface ObjectCache {
  get(key: string): CachedObject | undefined;
  set(key: string, value: CachedObject): unknown;
}

export interface GitHubObjects extends Objects {
  /** Keeps what another query has already brought. */
  learn(node: ObjectNode | null): void;
  /** A folder's entries, whose files' bytes then cost no further request. */
  filesAt(location: Location): Promise<Tree>;
}

const FETCHED_AHEAD: [string, Shape][] = [
  ['approvals/c3.json', 'Blob'],
  ['evidence/run.json', 'Blob'],
  ['specs', 'Specs'],
];

function treeOf(node: ObjectNode): Tree {
  return new Map((node.entries ?? []).map(({ name, mode, oid, size }) => [name, { mode, id: oid, size }]));
}

/** GraphQL's text may be cut short or transcoded, so it counts only if it hashes to the blob's id. */
function exactBytes(node: ObjectNode | null): Uint8Array | null {
  if (!node?.oid || typeof node.text !== 'string') return null;
  const bytes = Buffer.from(node.text);
  return gitBlobId(bytes, node.oid) === node.oid ? bytes : null;
}

export function githubObjects(github: GitHub, shared: ObjectCache = new Map()): GitHubObjects {
  const batched = objectBatcher(github);
  const recall = <T extends CachedObject>(key: string): T | undefined =>
    shared.get(`${github.repository} ${key}`) as T | undefined;
  const keep = <T extends CachedObject>(key: string, value: T): T => {
    shared.set(`${github.repository} ${key}`, value);
    return value;
  };

  function learn(node: ObjectNode | null | undefined): void {
    if (!node?.oid) return;
    const known = recall(node.oid) ?? (node.entries ? treeOf(node) : exactBytes(node));
    if (known) keep(node.oid, known);
    for (const entry of node.entries ?? []) learn(entry.object);
  }

  async function ask(expression: string, shape: Shape): Promise<ObjectNode | null> {
    const node = await batched(expression, shape);
    learn(node);
    return node;
  }

  const hasCommit = async (id: string): Promise<boolean> => (await batched(id, 'Kind'))?.__typename === 'Commit';

  /** A path is null in a commit that GitHub cannot see yet too, which must not read as a missing file. */
  async function askAt({ revision, path }: Location, shape: Shape): Promise<ObjectNode | null> {
    const [node, visible] = await Promise.all([ask(`${revision}:${path}`, shape), hasCommit(revision)]);
    if (!visible) throw new InconsistentReply(`the commit ${revision} is not there`);
    return node;
  }

  async function treeAt(location: Location, purpose: 'task' | 'names'): Promise<Tree> {
    const { revision, path } = location;
    const key = `tree ${revision}:${path}`;
    const known = recall<Tree>(key);
    if (known) return known;
    const ahead =
      purpose === 'task' ? FETCHED_AHEAD.map(([name, shape]) => ask(`${revision}:${joinPath(path, name)}`, shape)) : [];
    const [node] = await Promise.all([askAt(location, purpose === 'task' ? 'Task' : 'Names'), ...ahead]);
    return keep(key, treeOf(node ?? {}));
  }

  async function filesAt(location: Location): Promise<Tree> {
    const key = `files ${location.revision}:${location.path}`;
    return recall<Tree>(key) ?? keep(key, treeOf((await askAt(location, 'Files')) ?? {}));
  }

  async function fileAt(location: Location): Promise<TreeEntry | null> {
    const key = `file ${location.revision}:${location.path}`;
    const fetch = async (): Promise<TreeEntry | 'absent'> => {
      const node = await askAt(location, 'Blob');
      // An expression gives no mode, so a link reads as a file that holds its target's name.
      return node?.oid ? { mode: FILE_MODE, id: node.oid, size: node.byteSize } : 'absent';
    };
    const entry = recall<TreeEntry | 'absent'>(key) ?? keep(key, await fetch());
    return entry === 'absent' ? null : entry;
  }

  async function tree(id: string): Promise<Tree> {
    const known = recall<Tree>(id);
    if (known) return known;
    const node = await ask(id, 'Names');
    if (!node?.entries) throw new InconsistentReply(`the tree ${id} is not there`);
    return treeOf(node);
  }

  async function rawBytes(id: string): Promise<Uint8Array> {
    const bytes = Buffer.from(
      (await github.get<{ content?: string }>(`~/git/blobs/${id}`)).data.content ?? '',
      'base64',
    );
    if (gitBlobId(bytes, id) !== id) throw new InconsistentReply(`the content of the blob ${id} is cut short`);
    return keep(id, bytes);
  }

  return {
    learn,
    hasCommit,
    treeAt,
    filesAt,
    fileAt,
    tree,
    size: async ({ id, size }: TreeEntry): Promise<number> => size ?? (await ask(id, 'Blob'))?.byteSize ?? Infinity,
    bytes: async (id: string): Promise<Uint8Array> =>
      recall<Uint8Array>(id) ?? exactBytes(await ask(id, 'Blob')) ?? rawBytes(id),
  };
}
