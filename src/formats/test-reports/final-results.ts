import type { TestResult } from '../../core/model/test-result.ts';
import { readerFor } from './reader-for.ts';

type Outcome = TestResult['outcome'];

/** Gives each test once, with its last word. `runnerPassed` is whether the command that wrote the report succeeded. */
export type FinalResults = (runnerPassed: boolean, onTest: (test: TestResult) => void) => Promise<void>;

interface Attempts {
  /** The position of the last one in the report. */
  last: number;
  failed: boolean;
  /** pytest-rerunfailures writes an attempt that failed as if it had passed, and then the next one. */
  repeated: boolean;
}

const MOST_SUBTEST_LEVELS = 16;
/** Go writes `parent/child`, Deno `parent > child` and Kotest `parent -- child`. */
const BEFORE_SUBTEST = / ?\/| (?:[>›]|--) |::/g;
/** pytest writes `parent[db]`, and unittest `parent (db='x')`. */
const BEFORE_SUBTEST_OR_ARGUMENTS = new RegExp(`${BEFORE_SUBTEST.source}| ?[[({]| with data set `, 'g');
const JAVASCRIPT_OR_RSPEC = /\.[cm]?[jt]sx?$|_spec(?:\.rb)?$/;

function isJavaScriptOrRspec({ suites, classname, name, file = '' }: TestResult): boolean {
  const isJestMochaOrNode = name === classname || name.endsWith(` ${classname}`) || classname === 'test';
  return isJestMochaOrNode || [file, classname, ...suites].some((each) => JAVASCRIPT_OR_RSPEC.test(each));
}

/**
 * gotestsum, Gradle and pytest write each attempt as a test of the same name. The runners of JavaScript and RSpec never
 * do, so there a repeated name is another test. So is `[1] true`, which JUnit 5 calls the first case of any method.
 */
function attemptKey(test: TestResult): string | null {
  const { classname, name, file = '', place } = test;
  if (!place || !name || isJavaScriptOrRspec(test) || /^\[\d+\]/.test(name)) return null;
  return `${place}\0${file}\0${classname}\0${name}`;
}

function subtestKey({ suites, classname }: TestResult, name: string): string {
  return [...suites, classname, name].join('\0');
}

/** In JavaScript and RSpec, a title that goes on in brackets is that of another test. */
function parentKeys(test: TestResult): string[] {
  const before = isJavaScriptOrRspec(test) ? BEFORE_SUBTEST : BEFORE_SUBTEST_OR_ARGUMENTS;
  const cuts = [...test.name.matchAll(before)].slice(0, MOST_SUBTEST_LEVELS);
  return cuts.map(({ index }) => subtestKey(test, test.name.slice(0, index)));
}

function afterAttempts(last: Outcome, { failed, repeated }: Attempts, runnerPassed: boolean): Outcome {
  if (!failed) return repeated && last === 'passed' ? 'flaky' : last;
  return runnerPassed && (last === 'passed' || last === 'flaky') ? 'flaky' : 'failed';
}

/**
 * Reads a report in any format through, and throws a WarrantError if it is broken. Only the names of tests that did not
 * simply pass are kept in memory.
 */
export async function openReport(file: string, path: string): Promise<FinalResults> {
  const read = readerFor(file, path);
  const attempts = new Map<string, Attempts>();
  const aboveSkipped = new Set<string>();
  let [position, previous] = [0, ''];
  await read(file, path, (test) => {
    const key = attemptKey(test);
    const known = key ? attempts.get(key) : undefined;
    const repeated = key === previous && test.suites[0] === 'pytest';
    if (key && (known || repeated || test.outcome === 'failed' || test.outcome === 'flaky')) {
      attempts.set(key, { last: position, failed: known?.failed || test.outcome === 'failed', repeated });
    }
    if (test.outcome === 'skipped') for (const parent of parentKeys(test)) aboveSkipped.add(parent);
    [position, previous] = [position + 1, test.outcome === 'skipped' ? '' : (key ?? '')];
  });

  // A parent passes even if none of its subtests ran.
  const idle = new Set(aboveSkipped);
  if (idle.size > 0) {
    await read(file, path, (test) => {
      if (test.outcome === 'skipped' || aboveSkipped.has(subtestKey(test, test.name))) return;
      for (const parent of parentKeys(test)) idle.delete(parent);
    });
  }

  return (runnerPassed: boolean, onTest: (test: TestResult) => void): Promise<void> => {
    let at = -1;
    let unloaded: string | undefined;
    return read(file, path, (test) => {
      at += 1;
      // jest-junit writes a file that it could not load twice, as a failure and as an error.
      if (test.unloaded && unloaded === subtestKey(test, test.name)) return;
      unloaded = test.unloaded && subtestKey(test, test.name);
      const known = attempts.size > 0 ? attempts.get(attemptKey(test) ?? '') : undefined;
      // Nothing reruns a skipped test, so it stands beside a later one of its name.
      const isLast = known?.last === at;
      if (known && !isLast && test.outcome !== 'skipped') return;
      const outcome = known && isLast ? afterAttempts(test.outcome, known, runnerPassed) : test.outcome;
      const ranNothing = outcome !== 'failed' && idle.size > 0 && idle.has(subtestKey(test, test.name));
      onTest({ ...test, outcome: ranNothing ? 'skipped' : outcome });
    });
  };
}
