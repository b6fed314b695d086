// The runs after the first, and what they show about each test.
import type { OldTest, WitnessedTest, WitnessRecord } from '../../generated/witness.ts';
import { type RunComparison, runMix, type StepComparison } from './comparison.ts';
import { type OldRun, runOldTests } from './old-run.ts';
import { changeInSource, fateOf, gapInSharedFiles, type Successors, successorsOf } from './old-tests.ts';
import type { PlacedRun, PlacedTest } from './placing.ts';
import { nameAndPlace, otherTests } from './record.ts';
import { neighbourOf, newTestsOf, oldTestsOf } from './selection.ts';
import { type ChangedTestFile, pathsOn } from './test-files.ts';
import { type ComparedTests, notRun, withoutChange } from './without-change.ts';

export type TestFacts = Pick<
  WitnessRecord,
  'tests' | 'old_tests' | 'not_compared' | 'old_tests_unknown' | 'other_tests'
>;

const SHARED_FILE = 'It shares its file with the code, so it cannot be run without the change.';

async function runBase(comparison: RunComparison & { head: PlacedRun }): Promise<PlacedRun | null> {
  const { head } = comparison;
  const [old, fresh] = [oldTestsOf(comparison, head), newTestsOf(comparison, head)];
  const like =
    fresh === 'all'
      ? (head.tests.find(({ source }) => source)?.source ?? pathsOn('head', comparison.files)[0])
      : fresh[0];
  const selection = old.length > 0 ? old : await neighbourOf(comparison, like ?? '');
  const hasTests = selection.length > 0;
  const run = await runMix(
    comparison,
    'The base as it is',
    { code: 'base', tests: 'base' },
    hasTests ? selection : 'all',
  );
  return hasTests || run.failedSetup ? run : null;
}

function forStep(comparison: RunComparison, head: PlacedRun): StepComparison {
  let onBase: Promise<PlacedRun | null> | undefined;
  return { ...comparison, head, onBase: () => (onBase ??= runBase({ ...comparison, head })) };
}

function oldTestFacts(
  old: OldRun[],
  now: PlacedTest[],
  files: ChangedTestFile[],
): { lost: OldTest[]; predecessors: Successors } {
  const results = old.flatMap((run) => run.results);
  const successors = successorsOf(
    results.map(({ test }) => test),
    now,
    files,
  );
  const lost = results.flatMap((result): OldTest[] => {
    const fate = result.test.unloaded ? 'did_not_load' : fateOf(result, successors.get(result.test));
    return fate ? [{ ...nameAndPlace(result.test), fate }] : [];
  });
  return { lost, predecessors: new Map([...successors].map(([before, after]) => [after, before])) };
}

/**
 * `files` are all the changed files with tests. `hindrance` says why nothing more can be run, as a sentence: the tests
 * are then only listed.
 */
export async function compareTests(
  comparison: RunComparison,
  files: ChangedTestFile[],
  hindrance?: string,
): Promise<TestFacts> {
  const compared: ComparedTests = new Map();
  const old: OldRun[] = [];
  for (const head of hindrance ? [] : comparison.heads) {
    const step = forStep(comparison, head);
    for (const [test, result] of await withoutChange(step)) compared.set(test, result);
    old.push(await runOldTests(step));
  }

  const now = comparison.heads.flatMap(({ tests }) => tests);
  const { lost, predecessors } = oldTestFacts(old, now, files);
  const gap = pathsOn('base', comparison.files).length > 0 && hindrance ? hindrance : old.find((run) => run.gap)?.gap;
  const changed = new Map(files.flatMap((file) => (file.head ? [[file.head.path, file] as const] : [])));
  const changeOf = (test: PlacedTest, file?: ChangedTestFile): WitnessedTest['change'] => {
    const before = predecessors.get(test);
    if (before) return before.body === test.body ? 'kept' : 'edited';
    if (!file) return 'kept';
    return gap || file.sharedWithCode ? changeInSource(test, files) : 'added';
  };
  const listed = (test: PlacedTest): boolean => compared.has(test) || changed.has(test.source ?? '');
  const tests = now.filter(listed).map((test): WitnessedTest => {
    const file = changed.get(test.source ?? '');
    const result = file?.sharedWithCode ? notRun(SHARED_FILE) : (compared.get(test) ?? notRun(hindrance ?? ''));
    return { ...nameAndPlace(test), change: changeOf(test, file), head: test.outcome, ...result };
  });
  return {
    tests,
    not_compared: pathsOn('head', files).length > 0 ? hindrance : undefined,
    old_tests: lost,
    old_tests_unknown: gap ?? gapInSharedFiles(files),
    other_tests: otherTests(now.filter((test) => !listed(test))),
  };
}
