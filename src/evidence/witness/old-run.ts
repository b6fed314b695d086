// The base's tests on the head's code.
import { count } from '../../core/text/words.ts';
import { isCheap, runMix, type StepComparison, stepTrouble } from './comparison.ts';
import { declaredTitle } from './declarations.ts';
import { byIdentity, loadFailuresOf, type PlacedRun, type PlacedTest } from './placing.ts';
import { oldTestsOf } from './selection.ts';
import { pathsOn, versionsOn } from './test-files.ts';

export interface OldResult {
  test: PlacedTest;
  /** `unknown` has no result with the new code, and no sign of why. */
  withNewCode: 'holds' | 'fails' | 'did_not_load' | 'unknown';
  /** It was skipped or failing before the change, so there was nothing to weaken. */
  wasIdle: boolean;
}

export interface OldRun {
  results: OldResult[];
  /** Why some old tests may be missing, as a sentence. */
  gap?: string;
}

const NEW_CODE = { code: 'head', tests: 'base' } as const;
const TITLE = 'The old tests, with the change';

function hasLoaded({ tests }: PlacedRun): boolean {
  return tests.length > 0 && !tests.some(({ unloaded }) => unloaded);
}

/** The tests that only the base's own run could name, since they did not run on the new code. */
function missingFrom(run: PlacedRun, onBase: PlacedRun, changed: Set<string>): OldResult[] {
  const ran = byIdentity(run.tests);
  const missing = onBase.tests.filter(({ unloaded, identity }) => !unloaded && !ran.has(identity));
  const failedToLoad = loadFailuresOf(run);
  // A package that does not build takes unchanged files down too, and those pass on the head.
  const fateOf = (test: PlacedTest): OldResult['withNewCode'] =>
    changed.has(test.source ?? '') && failedToLoad(test) ? 'did_not_load' : 'unknown';
  return missing.map((test) => ({ test, withNewCode: fateOf(test), wasIdle: test.outcome !== 'passed' }));
}

function resultOf({ outcome, lacksCode }: PlacedTest): OldResult['withNewCode'] {
  if (outcome !== 'failed') return 'holds';
  return lacksCode ? 'did_not_load' : 'fails';
}

function resultsOf(run: PlacedRun, onBase: PlacedRun | null): OldResult[] {
  const before = byIdentity(onBase?.tests ?? []);
  const wasIdle = ({ identity, outcome }: PlacedTest): boolean =>
    before.get(identity)?.every((each) => each.outcome !== 'passed') ?? outcome === 'skipped';
  return run.tests
    .filter(({ unloaded }) => !unloaded)
    .map((test) => ({ test, withNewCode: resultOf(test), wasIdle: wasIdle(test) }));
}

/** A runner may stop at its first failure, and a crash ends any. That shows in a test which both sides declare. */
function mayHaveStopped({ head, files }: StepComparison, run: PlacedRun): boolean {
  const ran = byIdentity(run.tests);
  const wasDeclared = (test: PlacedTest): boolean =>
    versionsOn('base', files).some(({ path, declared }) => path === test.source && declaredTitle(test, declared));
  return head.tests.some((test) => test.body !== undefined && !ran.has(test.identity) && wasDeclared(test));
}

function gapAfterStop(run: PlacedRun, named: OldResult[]): string | undefined {
  const failedToLoad = loadFailuresOf(run);
  const unreached = named.filter(({ test, wasIdle }) => !wasIdle && !failedToLoad(test));
  if (unreached.length === 0) return undefined;
  return `With the change, the old tests stopped at a failure and left ${count(unreached.length, 'test')} out. If the runner has an option such as \`--bail\` or \`-x\`, turn it off in the profile.`;
}

export async function runOldTests(comparison: StepComparison): Promise<OldRun> {
  const { head, files } = comparison;
  const selection = oldTestsOf(comparison, head);
  if (selection.length === 0) return { results: [] };
  const run = await runMix(comparison, TITLE, NEW_CODE, selection);
  if (!run.finished) return { results: [], gap: `With the old tests, ${stepTrouble(run)}` };
  const hasFailures = run.tests.some(({ outcome }) => outcome === 'failed');
  const needsNames = !hasLoaded(run) || comparison.mayHideTests;
  const checksFailures = hasFailures && (isCheap(head, selection) || mayHaveStopped(comparison, run));
  const onBase = needsNames || checksFailures ? await comparison.onBase() : null;
  const results = resultsOf(run, onBase);
  const named = onBase ? missingFrom(run, onBase, new Set(pathsOn('base', files))) : [];
  if (!needsNames || !onBase || (onBase.finished && hasLoaded(onBase))) {
    return { results: [...results, ...named], gap: hasFailures ? gapAfterStop(run, named) : undefined };
  }
  const unloaded = run.tests.filter((test) => test.unloaded);
  return {
    results: [
      ...results,
      ...named,
      ...unloaded.map((test) => ({ test, withNewCode: 'did_not_load' as const, wasIdle: false })),
    ],
    gap: `The old tests cannot all be named, since on the base itself ${stepTrouble(onBase)}`,
  };
}
