import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempDir } from '../../support/repo.ts';
import { HOURS, KEPT, project, SHORT, TESTS, tests, witness } from './project.ts';

const HOLLOW = { 'checks nothing': 'assert.ok(true)' };
const FIX = { 'src/token.mjs': HOURS(1) };
const NEW_MODULE = {
  'src/clock.mjs': 'export const now = 1;\n',
  'test/clock.test.mjs': tests({ ticks: 'assert.equal(now, 1)' }, "import { now } from '../src/clock.mjs';"),
};

describe.each([
  ['with only', TESTS],
  ['without only', { ...TESTS, only: undefined }],
])('%s', (_, step) => {
  test('a real test fails without the change, a hollow one passes, and one of a new module does not load', () => {
    const repo = project({}, [step]).write({
      ...FIX,
      ...NEW_MODULE,
      'test/kept.test.mjs': tests({ ...KEPT, ...SHORT, ...HOLLOW }),
    });
    const { status, record, without, change } = witness(repo.commit());
    expect(without).toEqual({
      'is positive': 'passed',
      'lasts an hour': 'failed',
      'checks nothing': 'passed',
      ticks: 'did_not_load',
    });
    expect(change).toEqual({
      'is positive': 'kept',
      'lasts an hour': 'added',
      'checks nothing': 'added',
      ticks: 'added',
    });
    expect(status).toBe(0);
    expect(record).toMatchObject({
      passed: true,
      head: repo.git('rev-parse', 'HEAD'),
      merge_base: repo.git('rev-parse', 'main'),
      change_digest: repo.check().change_digest,
      old_tests: [],
    });
    expect(record.uncommitted).toBeUndefined();
  });

  test('a base that does not load proves nothing', () => {
    const repo = project({ 'src/token.mjs': 'export const = ;\n' }, [step]);
    const { record } = witness(repo.write({ ...FIX, 'test/new.test.mjs': tests(HOLLOW) }));
    expect(record.tests).toMatchObject([
      { without_change: 'not_run', reason: expect.stringContaining('base does not work') },
    ]);
  });
});

test('a change with no tests runs the suite once, and still names the tests that passed', () => {
  const { record, commands } = witness(project().write(FIX));
  expect(commands).toHaveLength(1);
  expect(record).toMatchObject({ uncommitted: true, tests: [], other_tests: [{ passed: ['is positive'] }] });
});

test('a change of tests alone is not run twice on the same code', () => {
  expect(witness(project().write({ 'test/new.test.mjs': tests(HOLLOW) }))).toMatchObject({
    runs: 1,
    without: { 'checks nothing': 'passed' },
  });
});

test('a first test needs no old one beside it', () => {
  const repo = project({ 'test/kept.test.mjs': null }).write({ ...FIX, 'test/new.test.mjs': tests(SHORT) });
  expect(witness(repo).without).toEqual({ 'lasts an hour': 'failed' });
});

test('a test that was skipped until the fix is its proof', () => {
  const repo = project({ 'test/new.test.mjs': tests({ 'lasts an hour': 't.skip()' }) });
  expect(witness(repo.write({ ...FIX, 'test/new.test.mjs': tests(SHORT) })).without).toEqual({
    'lasts an hour': 'failed',
  });
});

test('a changed fixture makes an unchanged test the proof', () => {
  const reads = tests({
    'follows the table': "assert.equal(hours, Number(fs.readFileSync('test/hours.txt', 'utf8')))",
  });
  const repo = project({ 'test/table.test.mjs': reads, 'test/hours.txt': '24' }).write({
    ...FIX,
    'test/hours.txt': '1',
  });
  expect(witness(repo)).toMatchObject({
    without: { 'follows the table': 'failed' },
    fates: { 'follows the table': 'expectation_changed' },
  });
});

test('a base whose setup fails proves nothing, unless only the new tests break it', () => {
  const steps = (run: string) => [{ name: 'build', run, setup: true }, TESTS];
  const files = { ...FIX, 'test/new.test.mjs': tests(HOLLOW) };
  const broken = witness(project({}, steps('grep -q "= 1" src/token.mjs')).write(files));
  expect(broken.record.tests).toMatchObject([
    { without_change: 'not_run', reason: expect.stringContaining('`build` failed') },
  ]);
  const compiles = 'test ! -f test/new.test.mjs || grep -q "= 1" src/token.mjs';
  expect(witness(project({}, steps(compiles)).write(files)).without).toEqual({ 'checks nothing': 'did_not_load' });
});

test.each([
  ['fails once, without the change', [2], 'passed'],
  ['fails from its second run on', [2, 3, 4], 'flaky'],
])('a test that %s is flaky, and no proof', (_, failing, head) => {
  const counter = JSON.stringify(path.join(tempDir(), 'runs'));
  const body = `fs.appendFileSync(${counter}, 'x'); assert.ok(!${JSON.stringify(failing)}.includes(fs.statSync(${counter}).size))`;
  const { record } = witness(project().write({ ...FIX, 'test/new.test.mjs': tests({ wavers: body }) }));
  expect(record.tests).toMatchObject([{ head, without_change: 'not_run', reason: expect.stringContaining('flaky') }]);
});

test('a run that hangs without the change is stopped, and is no proof', () => {
  const hangs = `grep -q "= 1" src/token.mjs || sleep 600; ${TESTS.only}`;
  const step = {
    ...TESTS,
    run: `echo '<testsuite><testcase name="lasts an hour"/></testsuite>' > report.xml`,
    only: hangs,
    timeout_seconds: 1,
  };
  const { record } = witness(project({}, [step]).write({ ...FIX, 'test/new.test.mjs': tests(SHORT) }));
  expect(record.tests).toMatchObject([
    { without_change: 'not_run', reason: expect.stringContaining('time limit of 1 second') },
  ]);
});

test('two tests of one name prove nothing', () => {
  const twice = `${tests(SHORT)}test('lasts an hour', () => {});\n`;
  const { record } = witness(project().write({ ...FIX, 'test/new.test.mjs': twice }));
  const ambiguous = { without_change: 'not_run', reason: expect.stringContaining('Two tests') };
  expect(record.tests).toMatchObject([ambiguous, ambiguous]);
});

test('tests that share a file with the code are not run without it', () => {
  const source = (hours: number) =>
    `const HOURS: u8 = ${hours};\n#[cfg(test)]\nmod tests {\n  #[test]\n  fn lasts() {\n    assert_eq!(HOURS, ${hours});\n  }\n}\n`;
  const report = '<testsuite name="token"><testcase classname="token" name="tests::lasts"/></testsuite>';
  const step = { name: 'test', run: `echo '${report}' > report.xml`, report: 'report.xml' };
  const { record, runs } = witness(project({ 'src/lib.rs': source(24) }, [step]).write({ 'src/lib.rs': source(1) }));
  expect(runs).toBe(1);
  expect(record).toMatchObject({
    tests: [
      {
        file: 'src/lib.rs',
        change: 'edited',
        without_change: 'not_run',
        reason: expect.stringContaining('shares its file'),
      },
    ],
    old_tests_unknown: expect.stringContaining('src/lib.rs'),
  });
});

test('a failing test ends the witness after one run', () => {
  const { status, record, runs } = witness(project().write({ 'test/new.test.mjs': tests(SHORT) }));
  expect({ status, runs }).toEqual({ status: 1, runs: 1 });
  expect(record).toMatchObject({ passed: false, tests: [{ head: 'failed', without_change: 'not_run' }] });
});

test('without a report nothing is compared, and the record says why', () => {
  const { record } = witness(
    project({}, [{ name: 'test', run: 'true' }]).write({ 'test/kept.test.mjs': tests(SHORT) }),
  );
  const why = expect.stringContaining('`report`');
  expect(record).toMatchObject({ passed: true, tests: [], not_compared: why, old_tests_unknown: why });
});

test('a test that only calls a new function is weaker proof, and one that meets a real fault is not', () => {
  const source = (body: string, more = '') => `${HOURS(24)}export const all = (list) => ${body};\n${more}`;
  const bodies = { calls: 'token.isAdmin()', 'takes one': 'token.all(1)' };
  const { without } = witness(
    project({ 'src/token.mjs': source('list.map(String)') }).write({
      'src/token.mjs': source('[list].flat().map(String)', 'export const isAdmin = () => true;\n'),
      'test/new.test.mjs': tests(bodies, "import * as token from '../src/token.mjs';"),
    }),
  );
  expect(without).toEqual({ calls: 'did_not_load', 'takes one': 'failed' });
});

test('a new fixture is there without the change too', () => {
  const reads = tests({ reads: "assert.equal(hours, Number(fs.readFileSync('fixtures/hours.txt', 'utf8')))" });
  const repo = project().write({
    'src/token.mjs': HOURS(24).replace('24', '12 * 2'),
    'fixtures/hours.txt': '24',
    'test/new.test.mjs': reads,
  });
  expect(witness(repo).without).toEqual({ reads: 'passed' });
});
