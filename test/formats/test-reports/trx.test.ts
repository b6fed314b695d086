import { expect, test } from 'vitest';
import { fixture, resultsIn, told } from './saved.ts';

const run = (results: string, outcome = 'Completed') =>
  `<TestRun><Results>${results}</Results><ResultSummary outcome="${outcome}"/></TestRun>`;

test('gives each test with its class, and the rows of a data-driven test in its place', async () => {
  const results = await resultsIn(fixture('test-reports/mstest.trx'));
  expect(results.map(({ classname, name, outcome }) => [classname, name, outcome])).toEqual([
    ['Shop.CartTests', 'Adds', 'passed'],
    ['Shop.CartTests', 'Removes', 'failed'],
    ['Shop.CartTests', 'Saves', 'skipped'],
    ['Shop.PriceTests', 'Totals (1)', 'passed'],
    ['Shop.PriceTests', 'Totals (2)', 'failed'],
  ]);
});

test.each([
  ['outcome="PASSED"', 'passed'],
  ['outcome="Timeout"', 'failed'],
  ['', 'failed'],
  ['outcome="Inconclusive"', 'skipped'],
  ['outcome="Warning"', 'skipped'],
  ['outcome="PassedButRunAborted"', 'skipped'],
])('a result with [%s] has %s', async (attribute, outcome) => {
  expect(await told(run(`<UnitTestResult testName="A" ${attribute}/>`))).toEqual([`${outcome} A`]);
});

test('a test that failed stands beside its rows if they all passed', async () => {
  const row = '<InnerResults><UnitTestResult testName="A (1)" outcome="Passed"/></InnerResults>';
  expect(await told(run(`<UnitTestResult testName="A" outcome="Failed">${row}</UnitTestResult>`))).toEqual([
    'passed A (1)',
    'failed A',
  ]);
});

test.each(['Failed', 'Aborted'])('a run that is %s with no failed test is a failure', async (outcome) => {
  expect(await told(run('<UnitTestResult testName="A" outcome="Passed"/>', outcome))).toEqual([
    'passed A',
    'failed the test run as a whole',
  ]);
});
