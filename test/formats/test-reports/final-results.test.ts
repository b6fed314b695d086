import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openReport } from '../../../src/formats/test-reports/final-results.ts';
import { tempDir } from '../../support/repo.ts';

const entry =
  (body: string) =>
  (name: string, attributes = 'classname="shop"') =>
    `<testcase name="${name}" ${attributes}>${body}</testcase>`;
const [pass, fail, skip] = ['', '<failure/>', '<skipped/>'].map(entry);
const suite = (tests: string[], attributes = 'name="unit"') => `<testsuite ${attributes}>${tests.join('')}</testsuite>`;
const pytest = (...tests: string[]) => suite(tests, 'name="pytest"');
const twice = (name: string, attributes: string) => suite([fail(name, attributes), pass(name, attributes)]);
const all = (...suites: string[]) => `<testsuites>${suites.join('')}</testsuites>`;

async function outcomes(report: string, runnerPassed = true) {
  const file = path.join(tempDir(), 'report.xml');
  fs.writeFileSync(file, report);
  const seen: string[] = [];
  await (await openReport(file, 'report.xml'))(runnerPassed, ({ outcome }) => seen.push(outcome));
  return seen.join(' ');
}

test.each([
  [
    'gotestsum, which lists failures first',
    suite([fail('TestA'), fail('TestA'), pass('TestB'), pass('TestA')]),
    'passed flaky',
  ],
  ['gotestsum, for a subtest', suite([fail('TestA/b'), fail('TestA'), pass('TestA/b'), pass('TestA')]), 'flaky flaky'],
  ['Gradle', twice('an old token is refused', 'classname="shop.TokenTest"'), 'flaky'],
  ['pytest-rerunfailures', pytest(pass('test_a'), pass('test_a'), pass('test_b')), 'flaky passed'],
  ['pytest-rerunfailures, failing in the end', pytest(pass('test_a'), fail('test_a')), 'failed'],
  ['pytest-rerunfailures, skipped in the end', pytest(pass('test_a'), skip('test_a')), 'skipped'],
  [
    'nextest',
    suite([entry('<flakyFailure/>')('tests::a'), entry('<failure/><rerunFailure/>')('tests::b')]),
    'flaky failed',
  ],
  ['Playwright', suite([entry('<flakyError/>')('a', 'classname="a.spec.ts"')]), 'flaky'],
  ['a runner that skips a test after it failed', suite([fail('TestA'), skip('TestA')]), 'failed'],
  ['a runner that repeats a test until it fails', suite([fail('TestA'), pass('TestA'), fail('TestA')]), 'failed'],
])('the attempts of %s make one result', async (_, report, expected) => {
  expect(await outcomes(report)).toBe(expected);
});

test.each([
  [suite([skip('a'), pass('a')]), 'skipped passed'],
  [suite([pass('a'), skip('a')]), 'passed skipped'],
  [suite([skip('a'), fail('a'), pass('a')]), 'skipped flaky'],
  [pytest(skip('a'), pass('a')), 'skipped passed'],
])('a skipped test is counted beside one of its name in %s', async (report, expected) => {
  expect(await outcomes(report)).toBe(expected);
});

test('a pass after a failure is a failure if the runner says so', async () => {
  expect(await outcomes(suite([fail('TestA'), pass('TestA')]), false)).toBe('failed');
});

test.each([
  ['two classes', suite([fail('a', 'classname="One"'), pass('a', 'classname="Two"')])],
  ['two files', suite([fail('a', 'file="one.py"'), pass('a', 'file="two.py"')])],
  ['two lines', suite([fail('a', 'line="3"'), pass('a', 'line="9"')])],
  ['two browsers or packages', all(suite([fail('a')]), suite([pass('a')]))],
  ['Vitest', twice('works', 'classname="test/token.test.ts"')],
  ['Jest', twice('tokens work', 'classname="tokens work"')],
  ['Mocha', twice('tokens work', 'classname="work"')],
  ["Node's runner", twice('works', 'classname="test"')],
  ['RSpec', twice('Token works', 'classname="spec.token_spec"')],
  ['the cases of two JUnit methods', twice('[1] true', 'classname="shop.TokenTest"')],
  ['Surefire', suite([fail('a'), pass('a')], 'xsi:noNamespaceSchemaLocation="surefire-test-report.xsd"')],
])('tests that merely share a name in %s stay apart', async (_, report) => {
  expect(await outcomes(report)).toBe('failed passed');
});

test.each([
  ['all skipped', [skip('TestA/b'), skip('TestA/c'), pass('TestA')], 'skipped skipped skipped'],
  ['listed after it', [pass('TestA'), skip('TestA/b')], 'skipped skipped'],
  ['skipped two levels down', [pass('TestA'), pass('TestA/b'), skip('TestA/b/c')], 'skipped skipped skipped'],
  ['steps of Deno', [pass('tokens'), skip('tokens > old')], 'skipped skipped'],
  ['those of pytest', [skip('test_a[db]'), pass('test_a')], 'skipped skipped'],
  ['those of unittest', [skip("test_a (db='x')"), skip('test_a [no db]'), pass('test_a')], 'skipped skipped skipped'],
  ['those of Kotest', [pass('tokens'), skip('tokens -- old')], 'skipped skipped'],
  ['partly run by pytest', [skip('test_a[db]'), pass('test_a[file]'), pass('test_a')], 'skipped passed passed'],
  ['a longer title in Vitest', [pass('a', 'classname="a.ts"'), skip('a (old)', 'classname="a.ts"')], 'passed skipped'],
  ['partly run', [pass('TestA/b'), pass('TestA'), skip('TestA/c')], 'passed passed skipped'],
  ['those of a longer name', [pass('TestA'), skip('TestAB/c')], 'passed skipped'],
  ['those of another package', [pass('TestA'), skip('TestA/b', 'classname="cart"')], 'passed skipped'],
  ['skipped while it fails', [fail('TestA'), skip('TestA/b')], 'failed skipped'],
])('a parent passes only if a subtest did: %s', async (_, tests, expected) => {
  expect(await outcomes(suite(tests))).toBe(expected);
});
