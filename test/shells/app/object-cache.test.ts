import { expect, test } from 'vitest';
import { objectCache } from '../../../src/shells/app/object-cache.ts';

const PLAN = { path: 'T-1/plan.md', kind: 'file', blob: 'a'.repeat(40), size: 4, bytes: Buffer.from('plan') };

test('the object cache forgets the least recently used to stay within its bytes', () => {
  const cache = objectCache(25_000);
  for (const key of ['a', 'b', 'c']) cache.set(key, Buffer.alloc(10_000));
  cache.set('too large', Buffer.alloc(30_000));
  expect(['a', 'b', 'c', 'too large'].filter((key) => cache.get(key))).toEqual(['b', 'c']);
});

test('the same objects are parsed once, and no caller can alter what the next one gets', () => {
  const { remember } = objectCache(25_000);
  remember('task', [PLAN], () => ({ problems: ['first'] })).problems.pop();
  remember('task', [PLAN], () => ({ problems: ['second'] })).problems.pop();
  expect(remember('task', [PLAN], () => ({ problems: ['third'] }))).toEqual({ problems: ['first'] });
});

test.each([
  ['content', 'task', [{ ...PLAN, blob: 'b'.repeat(40) }]],
  ['name', 'task', [{ ...PLAN, path: 'T-1/todo.md' }]],
  ['kind of file', 'task', [{ ...PLAN, kind: 'link' }]],
  ['outcome of reading', 'task', [{ ...PLAN, bytes: null }]],
  ['number of files', 'task', [PLAN, { ...PLAN, path: 'T-1/approvals/c3.json' }]],
  ['subject', 'policy', [PLAN]],
])('another %s is parsed afresh', (_difference, subject, files) => {
  const { remember } = objectCache(25_000);
  remember('task', [PLAN], () => 'old');
  expect(remember(subject, files, () => 'new')).toBe('new');
});

test('what was parsed counts towards the bytes', () => {
  const { remember } = objectCache(25_000);
  remember('task', [PLAN], () => 'x'.repeat(30_000));
  expect(remember('task', [PLAN], () => 'afresh')).toBe('afresh');
});

test('a task that could swell when it is written out is not kept', () => {
  const { remember } = objectCache(25_000);
  const files = [{ ...PLAN, path: `${'a'.repeat(2000)}/plan.md`, bytes: Buffer.alloc(100_000) }];
  remember('task', files, () => 'old');
  expect(remember('task', files, () => 'afresh')).toBe('afresh');
});
