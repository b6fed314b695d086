import fc from 'fast-check';
import { expect, test } from 'vitest';
import { problemsOf } from '../../src/core/model/problem.ts';
import { coverageIn, fixture, resultsIn } from '../formats/test-reports/saved.ts';
import { tempDir } from '../support/repo.ts';
import { expectClear, holds } from './holds.ts';
import { mutated, reshaped, saving } from './mutations.ts';

const [TRX, CTRF, GO] = ['mstest.trx', 'jest.ctrf.json', 'go-test.jsonl'].map((name) =>
  fixture(`test-reports/${name}`),
);
const ONE_PACKAGE = GO.split('\n')
  .filter((line) => line.includes('"Package":"example.com/demo/calc"'))
  .join('\n');
const REPORTS = Object.entries({ TRX, CTRF, 'go test -json': ONE_PACKAGE });

/** What was read, or null after a clear problem. */
function orNull<T>(reading: Promise<T>) {
  return reading.catch((error) => {
    expectClear(problemsOf(error));
    return null;
  });
}

test.each(REPORTS)('a report in %s that is cut short gives no result', (_, report) => {
  const folder = tempDir();
  return holds(40, fc.noBias(fc.nat(report.trimEnd().length - 1)), async (cut) => {
    expect(await orNull(resultsIn(report.slice(0, cut), folder))).toBeNull();
  });
});

test.each([
  ...REPORTS.map(([name, text]) => [name, text, resultsIn] as const),
  ...['lcov.info', 'coverage-py.xml', 'go.out'].map((name) => [name, fixture(`coverage/${name}`), coverageIn] as const),
])('any report like %s reads alike however it is saved, or gives a clear problem', (_, valid, read) => {
  const folder = tempDir();
  return holds(40, fc.tuple(mutated(valid.replace(' encoding="utf-8"', '')), saving), async ([text, save]) => {
    expect(await orNull<unknown>(read(save(text), folder))).toEqual(await orNull<unknown>(read(text, folder)));
  });
});

test('whatever the fields of CTRF hold, no more tests pass than say so', () => {
  const folder = tempDir();
  return holds(60, reshaped(JSON.parse(CTRF)), async (data) => {
    const text = JSON.stringify(data);
    const passed = (await orNull(resultsIn(text, folder)))?.filter(({ outcome }) => outcome === 'passed') ?? [];
    expect(passed.length).toBeLessThanOrEqual(text.split('"status":"passed"').length - 1);
  });
});
