import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { GATES } from '../../src/core/gates/registry.ts';
import { LAYOUTS } from '../../src/formats/task/layouts.ts';
import { PROJECT } from '../support/repo.ts';
import { filesBelow, reachedFrom, SOURCES, sourcesIn } from './imports.ts';
import { page } from './manual.ts';

/** The rows of a table in the architecture's page, each as its first cell's folders and its last cell. */
function rowsUnder(heading: string) {
  const section = page('docs/internals/architecture.md').text.split(`# ${heading}\n`)[1]?.split('\n#')[0] ?? '';
  return [...section.matchAll(/^\| (`[^|]+) (?:\|[^|]+)?\| ([^|]+) \|$/gm)].map(([, first = '', last = '']) => ({
    folders: [...first.matchAll(/`([\w/]+)\/`/g)].map(([, folder = '']) => folder),
    last,
  }));
}

const ROWS = rowsUnder('Folders of `src/`');
const CORE_ROWS = rowsUnder('Inside `core/`');
const files = (sources: typeof SOURCES) => sources.map(({ file }) => file);

test.each([
  ['src', ROWS],
  ['src/core', CORE_ROWS],
])('the folders of %s are those of the docs, and each imports only from the rows below its own', (parent, rows) => {
  const prefix = parent.replace(/^src\/?/, '').replace(/.$/, '$&/');
  const folderOf = (file: string) => (file.startsWith(prefix) ? /^(\w+)\//.exec(file.slice(prefix.length))?.[1] : null);
  const rowOf = (file: string) => rows.findIndex(({ folders }) => folders.includes(folderOf(file) ?? ''));
  const inside = SOURCES.filter(({ file }) => folderOf(file));
  expect(new Set(files(inside).map(folderOf))).toEqual(new Set(rows.flatMap(({ folders }) => folders)));
  const upwards = inside.flatMap(({ file, imports }) =>
    imports
      .filter((target) => folderOf(target) !== folderOf(file) && rowOf(target) <= rowOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upwards).toEqual([]);
});

test('nothing imports the command line or the Action', () => {
  const isShell = (file: string) => /^shells\/(?:cli|action)\//.test(file);
  expect(files(SOURCES.filter(({ file, imports }) => !isShell(file) && imports.some(isShell)))).toEqual([]);
});

test('no file imports itself by way of others, even for a type', () => {
  const importsOf = new Map(SOURCES.map(({ file, imports }) => [file, imports]));
  const cleared = new Set<string>();
  const circles: string[] = [];
  const visit = (file: string, trail: string[]) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' → '));
    else if (!cleared.has(file)) for (const next of importsOf.get(file) ?? []) visit(next, [...trail, file]);
    cleared.add(file);
  };
  for (const file of importsOf.keys()) visit(file, []);
  expect(circles).toEqual([]);
  expect(importsOf.get('core/gates/registry.ts')).toContain('core/gates/plan.ts');
});

test('what the docs call pure reaches no file, process, network, clock or chance', () => {
  const pure = ROWS.filter(({ last }) => last.startsWith('none')).flatMap(({ folders }) => folders);
  expect(pure).toEqual(['formats', 'report', 'core']);
  const reached = reachedFrom(
    sourcesIn(...pure).filter(({ file }) => !/^formats\/(?:test-reports|coverage)\//.test(file)),
  );
  const packages = new Set(reached.flatMap((source) => source.packages));
  expect([...packages].sort()).toEqual([
    '@exodus/bytes/encoding-lite.js',
    'ajv',
    'brace-expansion',
    'fastest-levenshtein',
    'jsonc-parser',
    'markdown-it',
    'node-diff3',
    'node:crypto',
    'node:util',
    'picomatch',
    'yaml',
  ]);
  const impure = /\b(?:process\.\w|fetch\(|Date\.now|new Date\(\)|performance\.|random|setTimeout|console\.)/i;
  expect(files(reached.filter(({ code }) => impure.test(code)))).toEqual([]);
});

test('the folder of gates holds a file for each gate, the registry and nothing else', () => {
  const expected = ['registry', ...GATES.map(({ id }) => id.replaceAll('_', '-'))].map((name) => `${name}.ts`);
  expect(filesBelow('src/core/gates').sort()).toEqual(expected.sort());
});

test('sources reach no gate', () => {
  expect(files(reachedFrom(sourcesIn('sources'))).filter((file) => file.startsWith('core/gates/'))).toEqual([]);
});

test('no file lists gates by their ids', () => {
  // `plan`, `policy` and the like are everyday words too, so only the ids of two words can be told.
  const ids = GATES.map(({ id }) => id).filter((id) => id.includes('_'));
  const named = (code: string) => ids.filter((id) => new RegExp(`'${id}'|\\b${id}:`).test(code));
  expect(files(SOURCES.filter(({ code }) => named(code).length > 1))).toEqual([]);
});

test("no code outside a layout's file compares its name", () => {
  // `init --from plangate` names the product whose settings it imports, not the layout.
  const names = LAYOUTS.map(({ name }) => name).filter((name) => name !== 'plangate');
  const comparison = new RegExp(`(?:\\.layout|layout\\.name) [!=]==|'(?:${names.join('|')})'`, 'i');
  const comparing = files(SOURCES.filter(({ code }) => comparison.test(code)));
  expect(comparing).toEqual(expect.arrayContaining(['formats/task/layouts/kiro.ts']));
  expect(comparing.filter((file) => !file.startsWith('formats/task/layouts'))).toEqual([]);
});

test('no two types share a name', () => {
  const names = SOURCES.flatMap(({ code }) => code.match(/(?<=^(?:export )?(?:interface|type|class) )\w+/gm) ?? []);
  expect(names).toContain('Gate');
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});

test("the tests' folders mirror those of the sources", () => {
  const acrossTheProduct = /^(?:compatibility|fixtures|fuzz|histories|integration|project|samples|sandbox|support)\//;
  const mirrored = filesBelow('test').filter((file) => file.endsWith('.test.ts') && !acrossTheProduct.test(file));
  // A module with many tests, such as `cli/check.ts`, may have a folder of them.
  const hasSource = (folder: string) =>
    ['', '.ts'].some((end) => fs.existsSync(path.join(PROJECT, 'src', folder + end)));
  expect(mirrored.map(path.posix.dirname).filter((folder) => folder === '.' || !hasSource(folder))).toEqual([]);
});
