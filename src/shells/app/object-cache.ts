import { deserialize, serialize } from 'node:v8';
import { LRUCache } from 'lru-cache';
import type { StoredFile } from '../../core/model/files.ts';
import type { CachedObject, ObjectCache } from '../../sources/github/objects.ts';

// Roughly what V8 spends on an entry with its id, apart from its name or content.
const ENTRY_BYTES = 200;
// Whatever is read from a file names its path, which is written out each time, so a large task is not kept.
const MOST_WEIGHT = 2 ** 25;

function weightOf(files: StoredFile[]): number {
  return files.reduce((sum, { path, bytes }) => sum + (bytes?.length ?? 0) * (ENTRY_BYTES + path.length), 0);
}

function bytesOf(value: CachedObject, key: string): number {
  const own = ENTRY_BYTES + key.length;
  if (value instanceof Uint8Array) return own + value.byteLength;
  return value instanceof Map ? [...value.keys()].reduce((sum, name) => sum + ENTRY_BYTES + name.length, own) : own;
}

export function objectCache(maxSize: number): ObjectCache {
  const cache = new LRUCache<string, CachedObject>({ maxSize, sizeCalculation: bytesOf });
  // A small Buffer is a slice of a shared pool, and would keep all of that pool alive.
  const unshared = (value: CachedObject): CachedObject =>
    value instanceof Uint8Array && value.byteLength < value.buffer.byteLength ? new Uint8Array(value) : value;
  const set = (key: string, value: CachedObject): unknown => cache.set(key, unshared(value));

  /** Stored as bytes, so that its size is known and no evaluation can alter what the next one gets. */
  function remember<T>(subject: string, files: StoredFile[], parse: () => T): T {
    if (weightOf(files) > MOST_WEIGHT) return parse();
    const ids = files.map(({ path, kind, blob, size, bytes }) => [path, kind, blob, size, bytes !== null]);
    const key = JSON.stringify([subject, ids]);
    const known = cache.get(key);
    if (known instanceof Uint8Array) return deserialize(known);
    const value = parse();
    set(key, serialize(value));
    return value;
  }

  return { get: (key: string): CachedObject | undefined => cache.get(key), set, remember };
}
