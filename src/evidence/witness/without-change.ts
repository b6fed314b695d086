// The head's tests on the base's code. A test counts as needing the change only if nothing else explains its failure.
import type { WitnessedTest } from '../../generated/witness.ts';
import { isCheap, runMix, type StepComparison, stepTrouble } from './comparison.ts';
import { mixedTree } from './mixed-tree.ts';
import type { TestSelection } from './only.ts';
import { byIdentity, loadFailuresOf, type PlacedRun, type PlacedTest } from './placing.ts';
import { newTestsOf } from './selection.ts';
import { pathsOn } from './test-files.ts';

export interface Compared extends Pick<WitnessedTest, 'without_change' | 'reason'> {
  /** Set where a later run with the change did not bear the first out. */
  head?: 'flaky';
}

export type ComparedTests = Map<PlacedTest, Compared>;

const OLD_CODE = { code: 'base', tests: 'head' } as const;
const ONCE = 'The whole suite is too slow to repeat, so chance is not ruled out.';
const FLAKY = 'It both passed and failed without the change, so it is flaky.';

export function notRun(reason: string): Compared {
  return { without_change: 'not_run', reason };
}

function needsChange({ without_change: without }: Compared): boolean {
  return without === 'failed' || without === 'did_not_load';
}

/** Gives what a run on the old code shows of each test. */
function readerOf(run: PlacedRun): (test: PlacedTest) => Compared {
  const results = byIdentity(run.tests);
  const failedToLoad = loadFailuresOf(run);
  return (test: PlacedTest): Compared => {
    if (!run.finished) return notRun(`Without the change, ${stepTrouble(run)}`);
    const [result, namesake] = results.get(test.identity) ?? [];
    if (namesake) return notRun('Two tests have this name without the change.');
    if (result?.outcome === 'flaky') return notRun(FLAKY);
    if (result?.outcome === 'skipped') return notRun('It is skipped without the change.');
    if (result?.outcome === 'failed' && result.lacksCode) return { without_change: 'did_not_load' };
    if (result) return { without_change: result.outcome };
    if (failedToLoad(test)) return { without_change: 'did_not_load' };
    return notRun('The run without the change did not report it.');
  };
}

/** Why a test's failure on the old code may be the base's own fault. */
function faultOfBase(test: PlacedTest, onBase: PlacedRun): string | null {
  if (!onBase.record.passed && !onBase.tests.some(({ outcome }) => outcome === 'passed')) {
    return `The base does not work even with its own tests: ${stepTrouble(onBase)}`;
  }
  return loadFailuresOf(onBase)(test) ? 'Its file or package does not load on the base either.' : null;
}

async function checkBase(
  comparison: StepComparison,
  run: PlacedRun,
  tests: ComparedTests,
  cheap: boolean,
): Promise<void> {
  const works = run.tests.some(({ outcome }) => outcome === 'passed');
  if (works && !(cheap && run.tests.some(({ unloaded }) => unloaded))) return;
  const onBase = await comparison.onBase();
  for (const [test, compared] of tests) {
    const fault = onBase && needsChange(compared) && faultOfBase(test, onBase);
    if (fault) tests.set(test, notRun(fault));
  }
}

/** The run with the change comes last and has the same files, so it also shows a test that only fails by itself. */
async function confirm(comparison: StepComparison, selection: TestSelection, tests: ComparedTests): Promise<void> {
  const again = readerOf(await runMix(comparison, 'Without the change again, to rule out chance', OLD_CODE, selection));
  const withChange = { code: 'head', tests: 'head' } as const;
  const onHead = byIdentity((await runMix(comparison, 'With the change again', withChange, selection)).tests);
  for (const [test, compared] of tests) {
    if (!needsChange(compared)) continue;
    const [second, outcome] = [again(test), onHead.get(test.identity)?.[0]?.outcome];
    if (outcome === 'failed' || outcome === 'flaky') {
      tests.set(test, { ...notRun('With the change it passed once and failed once, so it is flaky.'), head: 'flaky' });
    } else if (outcome !== 'passed') {
      tests.set(test, notRun("It did not run with the change a second time. Check the step's `only`."));
    } else if (!needsChange(second)) tests.set(test, notRun(second.reason ?? FLAKY));
  }
}

/** The step's tests in changed files, and any other that fails on the old code. */
export async function withoutChange(comparison: StepComparison): Promise<ComparedTests> {
  const { change, head, files } = comparison;
  const selection = newTestsOf(comparison, head);
  const tests: ComparedTests = new Map();
  if (selection.length === 0) return tests;
  const isSameCode = (await mixedTree(change, OLD_CODE)) === change.trees.head;
  const run = isSameCode
    ? head
    : await runMix(comparison, 'Without the change, where new tests should fail', OLD_CODE, selection);
  const [read, namesakes, changed] = [readerOf(run), byIdentity(head.tests), new Set(pathsOn('head', files))];
  for (const test of head.tests) {
    const compared = read(test);
    if (!changed.has(test.source ?? '') && compared.without_change !== 'failed') continue;
    const isAmbiguous = namesakes.get(test.identity)?.length !== 1;
    tests.set(
      test,
      isAmbiguous
        ? notRun('Two tests have this name, so their results cannot be told apart. Give each its own.')
        : compared,
    );
  }
  const hasProof = (): boolean => [...tests].some(([{ outcome }, each]) => outcome === 'passed' && needsChange(each));
  const cheap = isCheap(head, selection);
  if (hasProof() && cheap) await confirm(comparison, selection, tests);
  if (hasProof()) await checkBase(comparison, run, tests, cheap);
  for (const compared of cheap ? [] : tests.values()) if (compared.without_change === 'failed') compared.reason = ONCE;
  return tests;
}
