import fc from 'fast-check';
import { expect, it } from 'vitest';
import { pathMatcher } from '../../../../src/core/proofs/contract/operations.ts';
import { pathSearch } from '../../../../src/core/proofs/contract/path-search.ts';

const joined = (separator: string, ...parts: string[]) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((each) => each.join(separator));
const NAMES = ['a', 'A', 'ab', 'a.ts', 'İ', 'e\u0301', '\u00e9', '[id]', ' a', '!a'];

it('searching many paths at once finds just what matching each one does', () => {
  const globs = fc.array(joined('/', ...NAMES, '*', '**', '*.ts', 'a?', '{a,ab}', '', '.'), { maxLength: 3 });
  const paths = fc.array(joined('/', ...NAMES), { maxLength: 20 });
  fc.assert(
    fc.property(paths, globs, fc.constantFrom('allow' as const, 'ban' as const), (some, listed, use) => {
      expect(pathSearch(some, use)(listed)).toEqual(new Set(some.filter(pathMatcher(listed, use))));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it('a glob cannot match across two neighbouring paths', () => {
  expect(pathSearch(['a', 'b/c'], 'allow')(['a\0b/**'])).toEqual(new Set());
});

it.each(['./!a', './!a/**', '{!a,b}/*'])('the ban %s holds for a folder whose name starts with "!"', (glob) => {
  expect(pathMatcher([glob], 'ban')('!a/x')).toBe(true);
  expect(pathSearch(['!a/x', 'a/x'], 'ban')([glob])).toEqual(new Set(['!a/x']));
});
