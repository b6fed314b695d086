import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { classGlobFault, globMatcher } from '../../../src/core/text/glob.ts';

test.each([
  ['src/**', 'src/a/.b', true],
  ['src/**', 'src', false],
  ['**/auth/**', 'auth/a', true],
  ['**/auth/**', 'src/oauth/a', false],
  ['./docs/', 'docs/a/b.md', true],
  ['/a.md', 'a.md', true],
  ['*.md', 'docs/a.md', false],
  ['a/**/b', 'a/b', true],
  ['{a,b/{c,d}}/*.ts', 'b/d/x.ts', true],
  ['[Aa]uth/*', 'Auth/x', true],
  ['[!a]*', 'ab', false],
  ['[!a]*', 'bb', true],
  ['app/(shop)/*+x.ts', 'app/(shop)/a+x.ts', true],
  ['(a|b)*', 'a', false],
  ['src/*', 'src/line\nbreak', true],
  ['がぞう/*', 'がぞう/a'.normalize('NFD'), true],
])('%j against %j is %s', (glob, path, matches) => {
  expect(globMatcher([glob])(path)).toBe(matches);
});

test.each([
  ['{a,b}'.repeat(30), /expands to more than 256/],
  ['{1..999999999}', /expands to more than 256/],
  ['*a*a*a*a*b', /more than 3 stars/],
  ['a/{b', /unbalanced braces/],
  ['a/../b', /leaves the repository/],
  ['a\\b', /backslash/],
  ['[z-a]', /runs backwards/],
])('%s is refused and matches nothing', (glob, fault) => {
  expect(classGlobFault(glob)).toMatch(fault);
  expect(globMatcher([glob])('a')).toBe(false);
});

test('matching name by name agrees with the library on whole paths', () => {
  const joined = (names: string[]) =>
    fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 5 }).map((parts) => parts.join('/'));
  const globs = joined(['a', 'b', '*', '**', 'a*', '?b']).filter((glob) => !glob.endsWith('**'));
  const agrees = fc.property(globs, joined(['a', 'b', 'ab', '.b']), (glob, path) => {
    expect(globMatcher([glob])(path)).toBe(picomatch(glob, { dot: true })(path));
  });
  fc.assert(agrees, { seed: 1, numRuns: 2000 });
});
