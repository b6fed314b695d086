import { describe, expect, test } from 'vitest';
import { HOURS, KEPT, OLD, project, TESTS, tests, witness } from './project.ts';

const FILE = 'test/token.test.mjs';
const BASE = { [FILE]: tests(OLD) };
const { 'lasts a day': DAY, ...WITHOUT_DAY } = OLD;

describe.each([
  ['with only', TESTS],
  ['without only', { ...TESTS, only: undefined }],
])('%s', (_, step) => {
  test('an old test is removed, skipped or turned round, though the totals stay', () => {
    const base = { [FILE]: tests({ ...OLD, 'is whole': 'assert.ok(Number.isInteger(hours))' }) };
    const now = tests({ 'is a number': 't.skip()', 'lasts a day': 'assert.equal(hours, 1)', other: 'assert.ok(true)' });
    const { fates, change } = witness(project(base, [step]).write({ 'src/token.mjs': HOURS(1), [FILE]: now }));
    expect(fates).toEqual({ 'is a number': 'skipped', 'lasts a day': 'expectation_changed', 'is whole': 'removed' });
    expect(change).toEqual({ 'is a number': 'edited', 'lasts a day': 'edited', other: 'added' });
  });

  test('a namesake in another file does not stand in for a removed test', () => {
    const repo = project({ ...BASE, 'test/other.test.mjs': tests({ 'lasts a day': '' }) }, [step]);
    expect(witness(repo.write({ [FILE]: tests(WITHOUT_DAY) })).fates).toEqual({ 'lasts a day': 'removed' });
  });
});

test('the tests of a deleted file are removed', () => {
  expect(witness(project(BASE).write({ [FILE]: null })).fates).toEqual({
    'is a number': 'removed',
    'lasts a day': 'removed',
  });
});

test('a test that moves to another file or group, or is only renamed, still holds', () => {
  const grouped = `${tests({})}import { describe } from 'node:test';\ndescribe('tokens', () => {\n  test('lasts a day', async (t) => {\n    ${DAY};\n  });\n});\n`;
  const renamed = tests({ ...KEPT, 'has a numeric life': OLD['is a number'] });
  const { fates, change } = witness(
    project(BASE).write({ [FILE]: null, 'test/life.test.mjs': grouped, 'test/kept.test.mjs': renamed }),
  );
  expect(fates).toEqual({});
  expect(Object.values(change)).toEqual(['kept', 'kept', 'kept']);
});

test.each([
  ['pytest', (unit: string, at: number) => `test_unit[options${at}-${unit}]`],
  ['JUnit', (unit: string, at: number) => `[${at + 1}] ${unit}`],
])('a case that %s only renumbers still holds, and one that is dropped is removed', (_, title) => {
  const table = (...units: string[]) => ({
    [FILE]: tests(Object.fromEntries(units.map((unit, at) => [title(unit, at), 'assert.ok(hours)']))),
  });
  const { fates, change } = witness(project(table('day', 'week', 'year')).write(table('hour', 'day', 'week')));
  expect(fates).toEqual({ [title('year', 2)]: 'removed' });
  expect(Object.values(change)).toEqual(['added', 'kept', 'kept']);
});

test('old tests that do not load with a renamed export are still counted', () => {
  const top = "import { life as hours } from '../src/token.mjs';";
  const repo = project({ ...BASE, 'test/kept.test.mjs': null });
  const { fates, record } = witness(
    repo.write({ 'src/token.mjs': 'export const life = 24;\n', [FILE]: tests(WITHOUT_DAY, top) }),
  );
  expect(fates).toEqual({ 'is a number': 'did_not_load', 'lasts a day': 'removed' });
  expect(record.tests).toMatchObject([{ change: 'kept', without_change: 'did_not_load' }]);
});

test('mending a test that failed on the base weakens nothing', () => {
  const repo = project({ [FILE]: tests({ ...OLD, 'lasts a day': 'assert.equal(hours, 25)' }) });
  expect(witness(repo.write(BASE)).fates).toEqual({});
});

test('a setting that hides an unchanged test removes it', () => {
  const step = { ...TESTS, run: TESTS.only.replace('{files}', '$(cat .mocharc.yml)') };
  const repo = project({ ...BASE, '.mocharc.yml': 'test/*.test.mjs' }, [step]);
  expect(witness(repo.write({ '.mocharc.yml': FILE })).fates).toEqual({ 'is positive': 'removed' });
});

test('old tests that hang on the new code are unknown, not fine', () => {
  const report = `echo '<testsuite><testcase name="is a number"/></testsuite>' > report.xml`;
  const step = { ...TESTS, run: report, only: `sleep 600 # {files}`, timeout_seconds: 1 };
  const { record } = witness(project(BASE, [step]).write({ [FILE]: tests(WITHOUT_DAY) }));
  expect(record.old_tests_unknown).toContain('time limit');
});

test('an edit to the tests of another suite removes nothing', () => {
  const [before, after] = [tests(OLD), tests({ ...OLD, more: '' })];
  const { record } = witness(project({ 'e2e/a.test.mjs': before }).write({ 'e2e/a.test.mjs': after }));
  expect(record.old_tests).toEqual([]);
  expect(record.old_tests_unknown).toBeUndefined();
});

test('what a build made of a renamed test file is not counted twice', () => {
  const build = { name: 'build', run: 'mkdir -p build && cp test/* build', setup: true };
  const steps = [build, { ...TESTS, run: TESTS.only.replace('{files}', 'build/*.mjs'), only: undefined }];
  expect(witness(project(BASE, steps).write({ [FILE]: null, 'test/life.test.mjs': tests(OLD) })).fates).toEqual({});
});

test('old tests that a failure keeps from running are unknown, not fine', () => {
  const bail = `import { hours } from '../src/token.mjs';
let failed = false;
const each = (title, holds) => failed || test(title, () => assert.ok(holds)) && (failed = !holds);`;
  const file = (hours: number) => `${tests({}, bail)}each('a', hours === ${hours});\neach('b', hours === ${hours});\n`;
  const repo = project({ [FILE]: file(24) }).write({ 'src/token.mjs': HOURS(1), [FILE]: file(1) });
  const { fates, record } = witness(repo);
  expect(fates).toEqual({ a: 'expectation_changed' });
  expect(record.old_tests_unknown).toContain('stopped at a failure and left 1 test out');
});

test('a renamed function that is missed only when called turns no expectation round', () => {
  const version = (name: string) => ({
    'src/age.mjs': `export const ${name} = () => true;\n`,
    [FILE]: tests({ accepts: `assert.ok(age.${name}())` }, "import * as age from '../src/age.mjs';"),
  });
  expect(witness(project(version('fresh')).write(version('isFresh'))).fates).toEqual({ accepts: 'did_not_load' });
});

test('another test of the same title does not make up for a removed one', () => {
  const other = tests({ 'lasts a day': 'for (const each of [1, 2]) t.diagnostic(String(each))' });
  const moved = other.replace(
    /test\(.*/s,
    (call) => `import { describe } from 'node:test';\ndescribe('clock', () => {\n${call}});\n`,
  );
  const repo = project(BASE).write({ [FILE]: tests(WITHOUT_DAY), 'test/clock.test.mjs': moved });
  expect(witness(repo).fates).toEqual({ 'lasts a day': 'removed' });
});

test('a value that ends in a digit is not taken for a place in a table', () => {
  const cases = (...names: string[]) => ({
    [FILE]: tests(Object.fromEntries(names.map((name) => [`reads[${name}]`, `'${name}'`]))),
  });
  expect(witness(project(cases('v1', 'v2')).write(cases('v2', 'v3'))).fates).toEqual({ 'reads[v1]': 'removed' });
});

test("a deleted helper is no removed test, though Node's runner reports it", () => {
  const step = { ...TESTS, run: TESTS.only.replace('{files}', 'test/*.mjs') };
  const repo = project({ 'test/helpers.mjs': 'export const one = 1;\n' }, [step]);
  expect(witness(repo.write({ 'test/helpers.mjs': null })).fates).toEqual({});
});

test.each([
  [
    'vite.config.js',
    (list: string) => `export default {\n  test: {\n${'    a: 1,\n'.repeat(9)}    include: '${list}',\n  },\n};\n`,
  ],
  ['vitest.shared.js', (list: string) => `export const include = '${list}';\n`],
])('a setting in %s that hides a test removes it', (name, settings) => {
  const step = { ...TESTS, run: TESTS.only.replace('{files}', `$(grep include ${name} | cut -d "'" -f 2)`) };
  const repo = project({ ...BASE, [name]: settings('test/*.test.mjs') }, [step]);
  expect(witness(repo.write({ [name]: settings(FILE) })).fates).toEqual({ 'is positive': 'removed' });
});

test("a new TestMain that runs no test removes its package's", () => {
  const reports = {
    'both.xml': '<testsuite><testcase name="TestA"/><testcase name="TestB"/></testsuite>',
    'one.xml': '<testsuite><testcase name="TestB"/></testsuite>',
  };
  const run = 'if test -f main_test.go; then cat one.xml; else cat both.xml; fi > report.xml';
  const repo = project(reports, [{ name: 'test', run, report: 'report.xml' }]);
  const { fates } = witness(repo.write({ 'main_test.go': 'package demo\n\nfunc TestMain(m *testing.M) {}\n' }));
  expect(fates).toEqual({ TestA: 'removed' });
});
