import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { ownedAmong } from '../../../src/formats/code-owners/owned-files.ts';
import { readCodeOwners } from '../../../src/formats/code-owners/read.ts';

function read(content: string | Buffer, kind: 'file' | 'link' = 'file') {
  const bytes = Buffer.from(content);
  return readCodeOwners({ path: 'CODEOWNERS', kind, blob: '', size: bytes.length, bytes });
}

const ownersOf = (text: string | Buffer, path: string) => ownedAmong(read(text).rules, [path])[0]?.owners ?? [];

test.each<[string, string[], string[]]>([
  ['*', ['a', '.hidden', 'a/b/c'], []],
  ['*.js', ['a.js', 'x/y/.js', 'chart.js/index.css'], ['a.jsx', 'a.JS']],
  ['/build/logs/', ['build/logs/a', 'build/logs/x/a'], ['build/logs', 'x/build/logs/a']],
  ['docs/*', ['docs/start.md'], ['docs/app/trouble.md', 'x/docs/start.md', 'docs']],
  ['/*', ['README.md'], ['src/a.ts']],
  ['apps/', ['apps/a', 'x/apps/y/a'], ['apps', 'x/apps', 'Apps/a']],
  ['**/logs', ['logs', 'build/logs/a', 'a/b/logs/c/d'], ['catalogs/a']],
  ['/apps/github', ['apps/github', 'apps/github/a'], ['apps/github.ts']],
  ['src/auth', ['src/auth/a'], ['x/src/auth/a']],
  ['src/**', ['src/a', 'src/a/b'], ['src']],
  ['src/**/*', ['src/a', 'src/a/b'], ['src']],
  ['a/**/b', ['a/b', 'a/x/y/b', 'a/b/c'], ['a/xb']],
  ['/pkg/*/src/', ['pkg/a/src/b'], ['pkg/src/b', 'pkg/a/b/src/c']],
  ['?.md', ['a.md'], ['ab.md']],
  ['*.{js,ts}', ['a.{js,ts}'], ['a.js']],
  ['/app/(shop)/+page.svelte', ['app/(shop)/+page.svelte'], ['app/shop/page.svelte']],
  ['/My\\ Notes/', ['My Notes/a'], ['My/a']],
  ['/src/C#/', ['src/C#/a.cs'], ['src/C/a.cs']],
  ['/app/\\[id\\]/', ['app/[id]/page.tsx'], ['app/i/page.tsx']],
  ['\\[\\[...slug\\]\\]*', ['x/[[...slug]].tsx'], ['x/s.tsx']],
  ['a\\*b\\?', ['a*b?'], ['axby']],
  ['a\\\\b', ['a\\b'], ['ab']],
  ['\\!bang', ['!bang'], ['bang']],
  ['/説明/', ['説明/a.md'], ['x/説明/a.md']],
  ['/', [], ['a', 'a/b']],
  ['./src/', [], ['src/a']],
])('the pattern %s', (pattern, owned, others) => {
  const groups = ownedAmong(read(`${pattern} @a`).rules, [...owned, ...others]);
  expect(groups.flatMap(({ paths }) => paths)).toEqual(owned);
});

test('the last matching line wins alone, and one with no owners leaves the files to nobody', () => {
  const text = '* @all\n/apps/ @a @acme/b c@example.com # why\n/apps/free #nobody\n*.md @docs#prose\n';
  expect(ownersOf(text, 'x')).toEqual(['@all']);
  expect(ownersOf(text, 'apps/x')).toEqual(['@a', '@acme/b', 'c@example.com']);
  expect(ownersOf(text, 'apps/free/x')).toEqual([]);
  expect(ownersOf(text, 'apps/free/x.md')).toEqual(['@docs']);
});

test('files with the same owners are one group, whichever lines name them', () => {
  const groups = ownedAmong(read('/a @x\n/b @y\n/c @X\n').rules, ['a', 'b', 'c', 'd', 'a']);
  expect(groups).toEqual([
    { owners: ['@x'], paths: ['a', 'c'] },
    { owners: ['@y'], paths: ['b'] },
  ]);
});

const CLEAN = '/src/ @a\n\n# Docs\n/docs/ @b @c\n';

test.each<[string, string | Buffer]>([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['a BOM', `\ufeff${CLEAN}`],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['tabs and indentation', CLEAN.replaceAll(' ', '\t').replace(/^/gm, '  ').replace(/$/gm, ' ')],
  ['no last line end', CLEAN.trimEnd()],
])('a file with %s reads like a clean one', (_, content) => {
  expect(read(content)).toEqual(read(CLEAN));
});

test.each([
  ['!/src/gen @b', '`!`'],
  ['/src/*.[ch] @b', '`[…]`'],
  ['[Backend] @b', '`[…]`'],
  ['\\#x @b', '\\#'],
  ['***/a.c @b', 'three stars'],
  ['/src/ b', '"b" is no owner'],
  ['/src/ @b, @c', '"@b," is no owner'],
  ['/src/ @b @acme/x/y', '"@acme/x/y"'],
  ['/src/my notes/ @b', '"notes/"'],
  ['/src\\', 'backslash'],
])('the line %s is skipped and reported, and the others still count', (line, cause) => {
  const text = `* @a\n\n${line}\n`;
  expect(read(text).skippedLines).toMatchObject([
    { path: 'CODEOWNERS', line: 3, cause: expect.stringContaining(cause) },
  ]);
  expect(ownersOf(text, 'src/a.c')).toEqual(['@a']);
});

test.each<[string, ReturnType<typeof read>, string]>([
  ['over 3 MiB', read(`* @a\n#${'x'.repeat(3 * 2 ** 20)}`), 'over the limit of 3 MiB'],
  ['not UTF-8', read(Buffer.from('# Jos\xe9\n* @a\n', 'latin1')), 'UTF-8'],
  ['a link', read('../OWNERS', 'link'), 'never followed'],
])('a file that is %s cannot be read', (_, { faults, rules }, cause) => {
  expect(faults[0]?.cause).toContain(cause);
  expect(rules).toEqual([]);
});

test("patterns match as git's own do, apart from a last `/*`", () => {
  const folder = mkdtempSync(join(tmpdir(), 'warrant-owners-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  execFileSync('git', ['init', '-q'], { cwd: folder });
  const names = ['a', 'b', 'ab', 'a.c', 'A'];
  const paths = names.flatMap((one) => [one, ...names.flatMap((two) => [`${one}/${two}`, `${one}/${two}/a.c`])]);
  const patterns = fc
    .tuple(
      fc.constantFrom('', '/'),
      fc.array(fc.constantFrom('a', 'b', 'a*', '*.c', '?', '*', '**'), { minLength: 1, maxLength: 3 }),
      fc.constantFrom('', '/'),
    )
    .map(([start, parts, end]) => start + parts.join('/') + end)
    .filter((pattern) => !/\/\*$|\*\*\/(\*\*)?$/.test(pattern));
  for (const pattern of fc.sample(patterns, { seed: 1, numRuns: 80 })) {
    writeFileSync(join(folder, '.git/info/exclude'), pattern);
    const args = ['-c', 'core.ignoreCase=false', 'check-ignore', '--stdin'];
    const ignored = spawnSync('git', args, { cwd: folder, input: paths.join('\n'), encoding: 'utf8' }).stdout;
    const owned = ownedAmong(read(`${pattern} @a`).rules, paths)[0]?.paths ?? [];
    expect(owned, pattern).toEqual(ignored.split('\n').filter(Boolean));
  }
});
