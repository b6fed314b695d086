import { expect, test } from 'vitest';
import { objectCache } from '../../../src/shells/app/object-cache.ts';

test('the object cache forgets the least recently used to stay within its bytes', () => {
  const cache = objectCache(25_000);
  for (const key of ['a', 'b', 'c']) cache.set(key, Buffer.alloc(10_000));
  cache.set('too large', Buffer.alloc(30_000));
  expect(['a', 'b', 'c', 'too large'].filter((key) => cache.get(key))).toEqual(['b', 'c']);
});

test('a small buffer is kept without the pool that it is a slice of', () => {
  const cache = objectCache(25_000);
  cache.set('a', Buffer.from('plan'));
  const kept = cache.get('a') as Uint8Array;
  expect([Buffer.from(kept).toString(), kept.buffer.byteLength]).toEqual(['plan', 4]);
});
