import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { uncoveredLines } from '../../../src/evidence/witness/uncovered.ts';
import { fixture } from '../../formats/test-reports/saved.ts';
import { tempDir } from '../../support/repo.ts';

type Files = Record<string, string>;

const JS = 'function sign(n) {\n  if (n < 0) {\n    return -1;\n  }\n  return 1;\n}\nmodule.exports = { sign };\n';
const PY = 'def sign(n):\n    if n < 0:\n        return -1\n    return 1\n';
const GO = 'package calc\n\nfunc Sign(n int) int {\n\tif n < 0 {\n\t\treturn -1\n\t}\n\treturn 1\n}\n';

const lcov = (source: string, ...counts: number[]) =>
  `SF:${source}\n${counts.map((count, at) => `DA:${at + 1},${count}\n`).join('')}end_of_record\n`;

/** Every line of the files in `changed` is changed, unless `lines` says which. `ROOT` in a report is the root. */
function measured(changed: Files, reports: Files, others: Files = {}, lines: [number, number][] = [[1, 99]]) {
  const root = tempDir();
  for (const [name, text] of Object.entries({ ...changed, ...reports, ...others })) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text.replaceAll('ROOT', root));
  }
  return uncoveredLines({
    root,
    reports: Object.keys(reports).map((name) => path.join(root, name)),
    changed: new Map(Object.keys(changed).map((name) => [name, lines])),
  });
}

async function missed(...args: Parameters<typeof measured>) {
  const { uncovered, coverage_unknown } = await measured(...args);
  return (
    coverage_unknown ?? uncovered?.map((file) => `${file.path}:${file.lines.map((each) => each.join('-'))}`).join(' ')
  );
}

test.each([
  ['lcov.info', 'calc.js', JS, 3, 4],
  ['coverage-py.xml', 'calc.py', PY, 3, 4],
  ['go.out', 'calc/calc.go', GO, 5, 4],
])('finds the line that did not run in %s', async (report, name, source, line, lines) => {
  const module = { 'go.mod': 'module example.com/demo\n' };
  expect(await measured({ [name]: source }, { report: fixture(`coverage/${report}`) }, module)).toEqual({
    uncovered: [{ path: name, lines: [[line, line]] }],
    coverage: { lines, ran: lines - 1 },
  });
});

test('only changed lines count, and a line ran if any report says so', async () => {
  const reports = { a: lcov('a.js', 0, 0, 0, 1, 0), b: lcov('a.js', 0, 0, 0, 0, 1) };
  expect(await measured({ 'a.js': 'a();\n'.repeat(5) }, reports, {}, [[2, 5]])).toEqual({
    uncovered: [{ path: 'a.js', lines: [[2, 3]] }],
    coverage: { lines: 4, ran: 2 },
  });
});

test.each([
  ['comments and brackets do not count', 'a.js', '// why\r\n/* a\r\n b */\r\na();\r\n});\r\n', 'a.js:4-4'],
  ['a comment that never ends hides nothing', 'a.js', 'a(`\n/*.js`);\nb();\n', 'a.js:1-3'],
  ["Python's quotes hide nothing", 'a.py', `a = '"""'\nb()\nc = '"""'\nd()\ne()`, 'a.py:1-5'],
])('%s', async (_, name, source, expected) => {
  expect(await missed({ [name]: source }, { report: lcov(name, 0, 0, 0, 0, 0) })).toBe(expected);
});

test('a source that no report lists did not run, if its language was measured', async () => {
  const changed = {
    'new.ts': "import { a } from './a.js';\n\nexport interface B {\n  c: string;\n}\nexport const d = a();\n",
    'types.d.ts': 'a();\n',
    'vitest.config.ts': 'a();\n',
    'tool.py': PY,
    'README.md': 'Text\n',
  };
  expect(await missed(changed, { report: lcov('a.js', 1) })).toBe('new.ts:6-6');
});

describe('a source is found', () => {
  const [changed, namesake] = [{ 'web/src/a.js': 'a();\nb();\n' }, { 'api/src/a.js': 'a();\n' }];

  test.each([
    ['by its path from the root', 'lcov.info', 'web/src/a.js'],
    ['by its absolute path', 'lcov.info', 'ROOT/web/src/a.js'],
    ["from the report's package", 'web/coverage/lcov.info', 'src/a.js'],
    ['with the slashes of Windows', 'lcov.info', 'web\\src\\a.js'],
    ['by its path in a container', 'lcov.info', '/container/web/src/a.js'],
  ])('%s', async (_, report, source) => {
    expect(await missed(changed, { [report]: lcov(source, 1, 0) }, namesake)).toBe('web/src/a.js:2-2');
  });

  test('and never taken for another of its name', async () => {
    expect(await missed(changed, { 'api/lcov.info': lcov('src/a.js', 1, 1) }, namesake)).toBe('web/src/a.js:1-2');
    expect(await missed(changed, { 'lcov.info': lcov('src/a.js', 1, 1) }, namesake)).toContain(
      'src/a.js could be api/src/a.js or web/src/a.js',
    );
  });
});

test.each([
  [{}, 'No coverage report was written.'],
  [{ a: '' }, 'The coverage reports list no source file.'],
  [{ a: lcov('a.js', 1), b: 'SF:a.js\nDA:1,1' }, 'b:2: The report is cut short'],
])('with the reports %j, coverage is unknown', async (reports, why) => {
  expect(await measured({ 'a.js': 'a();\n' }, reports)).toEqual({
    uncovered: [],
    coverage_unknown: expect.stringContaining(why),
  });
});

test.each([
  ['a.py', 'def user():\n    return dict(\n        # why\n        admin=True,\n    )\n', 'DA:1,1\nDA:2,0', 'a.py:4-4'],
  ['a.js', 'function user() {\n  return all\n    .filter(isAdmin)\n    .at(0);\n}\n', 'DA:2,0', 'a.js:3-4'],
  ['a.js', 'const user = () => {\n  go();\n  try {\n  } finally {}\n};\n', 'DA:1,1\nDA:2,1', ''],
])('a line that goes on with a statement of %s has its result', async (name, source, counts, lines) => {
  const report = { 'lcov.info': `SF:${name}\n${counts}\nend_of_record\n` };
  expect(await missed({ [name]: source }, report, {}, [[3, 4]])).toBe(lines);
});
