import fs from 'node:fs';
import path from 'node:path';
import type { TestResult } from '../../../src/core/model/test-result.ts';
import { readCoverage } from '../../../src/formats/coverage/read-coverage.ts';
import { openReport } from '../../../src/formats/test-reports/final-results.ts';
import { PROJECT, tempDir } from '../../support/repo.ts';

export const fixture = (name: string) => fs.readFileSync(path.join(PROJECT, 'test/fixtures', name), 'utf8');

function saved(content: string | Buffer, folder: string) {
  fs.writeFileSync(path.join(folder, 'report'), content);
  return path.join(folder, 'report');
}

export async function resultsIn(content: string | Buffer, folder = tempDir()) {
  const results: TestResult[] = [];
  await (await openReport(saved(content, folder), 'report'))(true, (result) => results.push(result));
  return results;
}

/** Each test as `outcome name`. */
export async function told(content: string | Buffer) {
  return (await resultsIn(content)).map(({ unloaded, outcome, name }) => `${unloaded ? 'unloaded' : outcome} ${name}`);
}

/** Each source's ranges, with a `!` before one that did not run. */
export async function coverageIn(content: string | Buffer, folder = tempDir()) {
  const sources = new Map<string, string[]>();
  await readCoverage(saved(content, folder), 'report', ({ source, first, last, ran }) => {
    if (!sources.has(source)) sources.set(source, []);
    if (last >= first) sources.get(source)?.push(`${ran ? '' : '!'}${first}${last > first ? `-${last}` : ''}`);
  });
  return Object.fromEntries([...sources].map(([source, ranges]) => [source, ranges.join(' ')]));
}
