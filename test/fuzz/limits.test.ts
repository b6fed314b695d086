import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/core/model/limits.ts';
import { judge } from '../../src/core/verdict/judge.ts';
import { readJunit } from '../../src/formats/test-reports/junit.ts';
import { tempDir } from '../support/repo.ts';
import { LIMIT_CASES, nestedReport } from './at-limits.ts';
import { snapshotWith } from './verdicts.ts';

const obstaclesTo = (change: Record<string, string>) =>
  snapshotWith({ change }).then(
    (snapshot) => JSON.stringify(judge(snapshot).verdict.obstructions),
    (error) => `refused: ${error.message}`,
  );

test.each(Object.entries(LIMIT_CASES))('%s: the limit is accepted, and one more is refused', async (_, each) => {
  const atLimit = await obstaclesTo(each.change(each.limit));
  expect(atLimit).not.toMatch(each.refusal);
  expect(atLimit).not.toMatch(/^refused|_invalid/);
  expect(await obstaclesTo(each.change(each.limit + 1))).toMatch(each.refusal);
});

async function countTests(report: string | Buffer) {
  const file = path.join(tempDir(), 'a.xml');
  fs.writeFileSync(file, report);
  let tests = 0;
  await readJunit(file, 'a.xml', () => tests++);
  return tests;
}

test('a JUnit report may nest 64 deep, and no deeper', async () => {
  expect(await countTests(nestedReport(64))).toBe(1);
  await expect(countTests(nestedReport(65))).rejects.toThrow(/nested more than 64/);
});

test('a JUnit report of exactly 64 MiB is read', async () => {
  const report = Buffer.alloc(LIMITS.reportBytes, ' ');
  report.write(nestedReport(2));
  expect(await countTests(report)).toBe(1);
});
