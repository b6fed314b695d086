import { JSONParser, TokenType } from '@streamparser/json';
import { LIMITS } from '../../core/model/limits.ts';
import { WarrantError } from '../../core/model/problem.ts';
import type { TestResult } from '../../core/model/test-result.ts';
import { tooDeep } from '../../core/text/data-file.ts';
import { shorten } from '../../core/text/words.ts';
import { FORMATS_READ } from './go-test.ts';
import { missingNameIn } from './missing-name.ts';
import { LET_IT_FINISH, nameOf, reportText } from './report-text.ts';

type CtrfFields = Record<string, unknown>;

const PATHS = ['$.results.tests.*', '$.results.summary'];
const OPENS = [TokenType.LEFT_BRACE, TokenType.LEFT_BRACKET];
const CLOSES = [TokenType.RIGHT_BRACE, TokenType.RIGHT_BRACKET];

function outcomeOf({ status, flaky, retries }: CtrfFields): Pick<TestResult, 'outcome' | 'unknownStatus'> {
  const word = nameOf(status).toLowerCase();
  if (word === 'passed')
    return { outcome: flaky === true || (typeof retries === 'number' && retries > 0) ? 'flaky' : word };
  if (word === 'failed') return { outcome: word };
  if (word === 'skipped' || word === 'pending') return { outcome: 'skipped' };
  return { outcome: 'skipped', unknownStatus: shorten(word, 40) || 'none' };
}

function resultOf(test: CtrfFields): TestResult {
  // The specification has a list, and earlier reporters write one string.
  const suites = Array.isArray(test.suite) ? test.suite : nameOf(test.suite).split(' > ');
  return {
    suites: suites.slice(0, LIMITS.nesting).map(nameOf).filter(Boolean),
    classname: '',
    name: nameOf(test.name),
    file: nameOf(test.filePath),
    missingName: missingNameIn(nameOf(test.message)),
    ...outcomeOf(test),
  };
}

/** Streams a JSON file's values at PATHS, and throws a WarrantError if it is not whole and valid. */
async function eachValue(
  file: string,
  path: string,
  onValue: (key: unknown, value: CtrfFields) => void,
): Promise<void> {
  const parser = new JSONParser({ paths: PATHS, keepStack: false, stringBufferSize: 64 * 1024 });
  let [depth, line] = [0, 1];
  parser.onToken = ({ token }): void => {
    if (CLOSES.includes(token)) depth -= 1;
    if (OPENS.includes(token) && ++depth > LIMITS.nesting) throw new WarrantError(tooDeep(path, line));
  };
  parser.onValue = ({ key, value }): void => onValue(key, Object(value));
  parser.onError = (error: Error): never => {
    if (error instanceof WarrantError) throw error;
    throw new WarrantError({ path, line, cause: 'The report is not valid JSON.', fix: LET_IT_FINISH });
  };
  for await (const piece of reportText(file, path)) {
    // By lines, since the parser does not count them.
    for (const [text, ends = ''] of piece.matchAll(/[^\n]*(\n*)/g)) {
      if (text) parser.write(text);
      line += ends.length;
    }
  }
  if (depth > 0) throw new WarrantError({ path, line, cause: 'The report is cut short.', fix: LET_IT_FINISH });
}

/** Streams the tests of a report in the Common Test Report Format. */
export async function readCtrf(file: string, path: string, onTest: (test: TestResult) => void): Promise<void> {
  let summary: CtrfFields | undefined;
  let failed = false;
  await eachValue(file, path, (key, value) => {
    if (key === 'summary') summary = value;
    else {
      const test = resultOf(value);
      failed ||= test.outcome === 'failed';
      onTest(test);
    }
  });
  if (!summary) {
    const cause = 'This JSON is not a CTRF report: it has no `results.summary`.';
    throw new WarrantError({ path, cause, fix: `Have the test runner write ${FORMATS_READ}.` });
  }
  if (!failed && typeof summary.failed === 'number' && summary.failed > 0) {
    onTest({ suites: [], classname: '', name: 'the test run as a whole', outcome: 'failed' });
  }
}
