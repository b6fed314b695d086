import { LRUCache } from 'lru-cache';
import type { CachedObject, ObjectCache } from '../../sources/github/objects.ts';

// Roughly what V8 spends on an entry with its id, apart from its name or content.
const ENTRY_BYTES = 200;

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
  return {
    get: (key: string): CachedObject | undefined => cache.get(key),
    set: (key: string, value: CachedObject): unknown => cache.set(key, unshared(value)),
  };
}
