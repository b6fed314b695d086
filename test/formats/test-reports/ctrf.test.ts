import { expect, test } from 'vitest';
import { fixture, resultsIn, told } from './saved.ts';

const report = (tests: unknown[], summary = {}) =>
  JSON.stringify({ results: { tool: { name: 'a' }, summary, tests } }, null, 1);

test("reads what Jest's reporter writes", async () => {
  const text = fixture('test-reports/jest.ctrf.json');
  expect(await told(text)).toEqual([
    'passed sign is 1 above zero',
    'failed sign is 0 at zero',
    'skipped sign takes text',
    'failed waits',
    'passed runs',
  ]);
  expect((await resultsIn(text))[0]).toMatchObject({ suites: ['good.test.js', 'sign'], file: '/project/good.test.js' });
});

test.each([
  [{ status: 'PASSED' }, { outcome: 'passed' }],
  [{ status: 'passed', retries: 1 }, { outcome: 'flaky' }],
  [{ status: 'passed', flaky: true }, { outcome: 'flaky' }],
  [{ status: 'other' }, { outcome: 'skipped', unknownStatus: 'other' }],
  [{ status: true }, { outcome: 'skipped', unknownStatus: 'none' }],
  [
    { status: 'failed', suite: ['a > b', 'c'] },
    { outcome: 'failed', suites: ['a > b', 'c'] },
  ],
])('%j is read as %j', async (fields, result) => {
  expect(await resultsIn(report([{ name: 'a', ...fields }]))).toMatchObject([result]);
});

test('a failure that only the summary counts is a failure', async () => {
  expect(await told(report([{ name: 'a', status: 'passed' }], { failed: 1 }))).toEqual([
    'passed a',
    'failed the test run as a whole',
  ]);
});

test.each([
  [report([]).replace('"tests"', 'tests'), 'report:7: The report is not valid JSON.'],
  [`${report([])}\n${report([])}`, 'report:10: The report is not valid JSON.'],
  [report([]).slice(0, -1), 'The report is cut short.'],
  ['{"name": "demo"}', 'This JSON is not a CTRF report'],
  [`{"a":${'['.repeat(64)}`, 'nested more than 64'],
])('refuses %j', (text, message) => expect(told(text)).rejects.toThrow(message));
