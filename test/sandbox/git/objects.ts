import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';

export type GitObject = { type: string; data: Buffer };

/** A bare repository's objects. New ones stay in memory until git itself has to see them. */
export type Store = {
  dir: string;
  objects: Map<string, GitObject>;
  unwritten: string[];
  shallow: Set<string>;
  derived: Map<string, any>;
};

export const ZERO = '0'.repeat(40);
const PRELOAD_BYTES = 128 * 2 ** 20;

export const gitEnvironment = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', LC_ALL: 'C' };

export function createStore(dir: string): Store {
  return { dir, objects: new Map(), unwritten: [], shallow: new Set(), derived: new Map() };
}

export function initBare(dir: string): void {
  mkdirSync(join(dir, 'refs'), { recursive: true });
  writeFileSync(join(dir, 'HEAD'), 'ref: refs/heads/main\n');
  writeFileSync(join(dir, 'config'), '[core]\nbare = true\n');
}

export function git(store: Store, args: string[], input?: string): Buffer {
  flushObjects(store);
  const options = { input, env: gitEnvironment, maxBuffer: 2 ** 30, stdio: 'pipe' } as const;
  return execFileSync('git', ['--git-dir', store.dir, ...args], options);
}

/** Remembers what follows from object ids alone, and so never changes. */
export function derive<T>(store: Store, key: string, compute: () => T): T {
  if (!store.derived.has(key)) store.derived.set(key, compute());
  return store.derived.get(key);
}

const framed = ({ type, data }: GitObject) => Buffer.concat([Buffer.from(`${type} ${data.length}\0`), data]);
const loosePath = (store: Store, oid: string) => join(store.dir, 'objects', oid.slice(0, 2), oid.slice(2));

export function writeObject(store: Store, type: string, data: Buffer): string {
  const oid = createHash('sha1').update(framed({ type, data })).digest('hex');
  if (!store.objects.has(oid)) {
    store.objects.set(oid, { type, data });
    store.unwritten.push(oid);
  }
  return oid;
}

export function flushObjects(store: Store): void {
  for (const oid of store.unwritten.splice(0)) {
    const path = loosePath(store, oid);
    if (existsSync(path)) continue;
    mkdirSync(join(path, '..'), { recursive: true });
    writeFileSync(path, deflateSync(framed(store.objects.get(oid) as GitObject), { level: 1 }));
  }
}

export function readObject(store: Store, oid: string): GitObject | undefined {
  if (store.objects.has(oid) || !/^[0-9a-f]{40}$/.test(oid)) return store.objects.get(oid);
  if (existsSync(loosePath(store, oid))) {
    const raw = inflateSync(readFileSync(loosePath(store, oid)));
    store.objects.set(oid, {
      type: raw.toString('latin1', 0, raw.indexOf(32)),
      data: raw.subarray(raw.indexOf(0) + 1),
    });
  } else if (existsSync(join(store.dir, 'objects', 'pack'))) loadBatch(store, [oid]);
  return store.objects.get(oid);
}

/** Reads a cloned repository's objects with two git processes, smallest first, up to a memory budget. */
export function preload(store: Store): void {
  const listing = git(store, ['cat-file', '--batch-all-objects', '--batch-check=%(objectname) %(objectsize)']);
  const sized = listing.toString().trim().split('\n');
  const bytes = (line: string) => Number(line.slice(41));
  let total = 0;
  const oids: string[] = [];
  for (const line of sized.sort((a, b) => bytes(a) - bytes(b))) {
    total += bytes(line);
    if (total <= PRELOAD_BYTES) oids.push(line.slice(0, 40));
  }
  loadBatch(store, oids);
}

function loadBatch(store: Store, oids: string[]): void {
  const output = git(store, ['cat-file', '--batch', '--buffer'], `${oids.join('\n')}\n`);
  for (let at = 0; at < output.length; ) {
    const end = output.indexOf(10, at);
    const [oid = '', type = '', size] = output.toString('latin1', at, end).split(' ');
    at = end + 1;
    if (size === undefined) continue;
    store.objects.set(oid, { type, data: output.subarray(at, at + Number(size)) });
    at += Number(size) + 1;
  }
}

export function dataOf(store: Store, oid: string): Buffer {
  const object = readObject(store, oid);
  if (!object) throw new Error(`The sandbox's repository has no object ${oid}.`);
  return object.data;
}
