import { expect, test } from 'vitest';
import { stage } from '../bot/stage.ts';
import type { Files } from '../sandbox/index.ts';
import { Repo } from '../support/repo.ts';
import { verdictsOf } from './both.ts';

const it = (name: string, mark = '') => `it${mark}('${name}', () => {\n  check('${name}');\n});\n`;
const suite = (...names: string[]) => names.map((name) => it(name)).join('');
const manifest = (script: string, jest = '29') =>
  JSON.stringify({ scripts: { build: 'tsc', test: script }, devDependencies: { jest } }, null, 2);
const pyproject = (name: string, marker: string) =>
  `[project]\nname = "${name}"\n\n[tool.pytest.ini_options]\nmarkers = [\n  "${marker}",\n]\n`;
const A = 'test/a b.test.js';
const base = {
  [A]: suite('a', 'b', 'c', 'd'),
  'test/fixtures/sample.js': it('sample'),
  'checks/e.js': it('e'),
  'package.json': manifest('jest'),
  'pyproject.toml': pyproject('a', 'slow'),
  'src/lib.rs': '#[test]\nfn adds() {}\n',
};

const onTests = (notes: any[]) =>
  notes
    .filter(({ code }) => /^tests?_/.test(code))
    .map(({ code, paths, line }) => [code, ...paths, line].join(' ').trim());

test.each<[string, Files, string[], object?]>([
  [
    'a skip and a focus',
    { [A]: it('a') + it('b', '.skip') + it('c', '.only') + it('d') },
    [`tests_skipped ${A} 4`, `tests_focused ${A} 7`],
  ],
  ['a removed test', { [A]: suite('a', 'b', 'c') }, [`tests_deleted ${A} 9`]],
  ['a removed file', { [A]: null }, [`tests_deleted ${A}`]],
  ['a file that is renamed to no test', { [A]: null, 'old/a.js': base[A] }, [`tests_deleted ${A}`]],
  [
    'a renamed file with a skip',
    { [A]: null, 'test/z.test.js': suite('a', 'b', 'c') + it('d', '.skip') },
    ['tests_skipped test/z.test.js 10'],
  ],
  [
    'a file that is split',
    { [A]: null, ...Object.fromEntries([...'abcd'].map((name) => [`test/${name}.js`, it(name)])) },
    [],
  ],
  ['a removed fixture', { 'test/fixtures/sample.js': null }, []],
  ['a skip outside the tests', { 'checks/e.js': it('e', '.skip') }, []],
  [
    'a skip in test_paths',
    { 'checks/e.js': it('e', '.skip') },
    ['tests_skipped checks/e.js 1'],
    { test_paths: ['checks/'] },
  ],
  [
    'a skip beside the code in Rust',
    { 'src/lib.rs': '#[test]\n#[ignore]\nfn adds() {}\n' },
    ['tests_skipped src/lib.rs 2'],
  ],
  ["a runner's settings", { 'web/jest.config.js': '{}\n' }, ['test_settings_changed web/jest.config.js']],
  ['another test script', { 'package.json': manifest('true') }, ['test_settings_changed package.json 4']],
  ['a newer runner', { 'package.json': manifest('jest', '30') }, []],
  ["pytest's section", { 'pyproject.toml': pyproject('a', 'fast') }, ['test_settings_changed pyproject.toml 6']],
  ['another section', { 'pyproject.toml': pyproject('b', 'slow') }, []],
])('git and GitHub give the same notes on %s', async (_, change, expected, policy = {}) => {
  const [onGitHub, local] = await verdictsOf(await stage({ base, change, policy }));
  expect(onTests(local?.notes ?? [])).toEqual(expected);
  expect(onGitHub?.notes).toEqual(local?.notes);
});

test('a file whose patch GitHub leaves out is not fetched for a hint, though git shows its skip', async () => {
  const change = { [A]: it('a', '.skip') + suite('b', 'c', 'd') + 'pad(1234567890);\n'.repeat(7000) };
  const verdicts = await verdictsOf(await stage({ base, change }));
  expect(verdicts.map((verdict) => onTests(verdict?.notes ?? []))).toEqual([[], [`tests_skipped ${A} 1`]]);
});

test('the brief names an uncommitted skip with its line, and nothing blocks', () => {
  const repo = new Repo({ ...base, '.github/warrant.yml': 'preset: lean\n' });
  const run = repo.write({ [A]: suite('a', 'b', 'c') + it('d', '.skip') }).warrant('check');
  expect(run.stdout).toMatch(/Skipped tests:\s+`test\/a b\.test\.js:10` The change skips “d”\./);
  expect(run.status).toBe(0);
});

test('every file with a skip is listed, however many there are', () => {
  const paths = Array.from({ length: 30 }, (_, at) => `test/n${at}.test.js`);
  const repo = new Repo().write(Object.fromEntries(paths.map((path) => [path, it(path, '.skip')])));
  const { stdout } = repo.warrant('check', '--format', 'markdown');
  expect(paths.filter((path) => !stdout.includes(path))).toEqual([]);
});
