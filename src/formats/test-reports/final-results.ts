import { readJunit, type TestResult } from './junit.ts';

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
const WRITES_EACH_TEST_ONCE = /\.[cm]?[jt]sx?$|_spec(?:\.rb)?$/;

/**
 * gotestsum, Gradle and pytest write each attempt as a test of the same name. The runners of JavaScript and RSpec never
 * do, so there a repeated name is another test. So is `[1] true`, which JUnit 5 calls the first case of any method.
 */
function attemptKey({ suites, classname, name, file = '', place }: TestResult): string | null {
  const isJestMochaOrNode = name === classname || name.endsWith(` ${classname}`) || classname === 'test';
  if (!place || !name || isJestMochaOrNode || /^\[\d+\]/.test(name)) return null;
  if ([file, classname, ...suites].some((each) => WRITES_EACH_TEST_ONCE.test(each))) return null;
  return `${place}\0${file}\0${classname}\0${name}`;
}

function subtestKey({ suites, classname }: TestResult, name: string): string {
  return [...suites, classname, name].join('\0');
}

/** Go writes a subtest as `parent/child`, and Deno as `parent > child`. */
function parentKeys(test: TestResult): string[] {
  const cuts = [...test.name.matchAll(/\/| > /g)].slice(0, MOST_SUBTEST_LEVELS);
  return cuts.map(({ index }) => subtestKey(test, test.name.slice(0, index)));
}

function afterAttempts(last: Outcome, { failed, repeated }: Attempts, runnerPassed: boolean): Outcome {
  if (!failed) return repeated && last === 'passed' ? 'flaky' : last;
  return runnerPassed && (last === 'passed' || last === 'flaky') ? 'flaky' : 'failed';
}

/**
 * Reads a report through, and throws a WarrantError if it is broken. Only the names of tests that did not simply pass
 * are kept in memory.
 */
export async function openReport(file: string, path: string): Promise<FinalResults> {
  const attempts = new Map<string, Attempts>();
  const aboveSkipped = new Set<string>();
  let [position, previous] = [0, ''];
  await readJunit(file, path, (test) => {
    const key = attemptKey(test);
    const known = key ? attempts.get(key) : undefined;
    const repeated = key === previous && test.suites[0] === 'pytest';
    if (key && (known || repeated || test.outcome !== 'passed')) {
      attempts.set(key, { last: position, failed: known?.failed || test.outcome === 'failed', repeated });
    }
    if (test.outcome === 'skipped') for (const parent of parentKeys(test)) aboveSkipped.add(parent);
    [position, previous] = [position + 1, key ?? ''];
  });

  // A parent passes even if none of its subtests ran.
  const idle = new Set(aboveSkipped);
  if (idle.size > 0) {
    await readJunit(file, path, (test) => {
      if (test.outcome === 'skipped' || aboveSkipped.has(subtestKey(test, test.name))) return;
      for (const parent of parentKeys(test)) idle.delete(parent);
    });
  }

  return (runnerPassed: boolean, onTest: (test: TestResult) => void): Promise<void> => {
    let at = -1;
    return readJunit(file, path, (test) => {
      at += 1;
      const known = attempts.size > 0 ? attempts.get(attemptKey(test) ?? '') : undefined;
      if (known && known.last !== at) return;
      const outcome = known ? afterAttempts(test.outcome, known, runnerPassed) : test.outcome;
      const ranNothing = outcome !== 'failed' && idle.size > 0 && idle.has(subtestKey(test, test.name));
      onTest({ ...test, outcome: ranNothing ? 'skipped' : outcome });
    });
  };
}
