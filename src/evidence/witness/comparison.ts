// What the runs after the first share.
import { shorten, unique } from '../../core/text/words.ts';
import type { Side, WitnessedChange } from './change.ts';
import { namesLacking } from './code-files.ts';
import type { Mix } from './mixed-tree.ts';
import { commandFor, type TestSelection } from './only.ts';
import type { PlacedRun, Placer } from './placing.ts';
import type { StepRunner } from './runs.ts';
import type { ChangedTestFile } from './test-files.ts';

export interface RunComparison {
  change: WitnessedChange;
  runner: StepRunner;
  placers: Record<Side, Placer>;
  /** The changed test files that can be swapped apart from the code. */
  files: ChangedTestFile[];
  /** The head's run of each step that has a report. */
  heads: PlacedRun[];
  /** The change edits something that can hide the tests of files that did not change. */
  mayHideTests: boolean;
}

/** One step's part in it. */
export interface StepComparison extends RunComparison {
  head: PlacedRun;
  /** The base with its own tests, run at most once. null if it has no tests to try, and its setup was not in doubt. */
  onBase(): Promise<PlacedRun | null>;
}

const QUICK_MS = 10_000;

/** Whether a run that only confirms another is worth its time. */
export function isCheap({ step, record }: PlacedRun, selection: TestSelection): boolean {
  return record.duration_ms < QUICK_MS || (step.only !== undefined && selection !== 'all');
}

export async function runMix(
  { change, runner, placers, head }: RunComparison & { head: PlacedRun },
  title: string,
  mix: Mix,
  selection: TestSelection,
): Promise<PlacedRun> {
  const request = { ...mix, title, step: head.step };
  const run = await runner.runTests({ ...request, selection });
  // Files that the head has not run may be of another suite, and a runner then finds nothing.
  const foundNothing = mix.tests === 'base' && run.finished && !run.failedSetup && run.tests.length === 0;
  const isRetried = foundNothing && commandFor(head.step, selection) !== head.step.run;
  const placed = placers[mix.tests](isRetried ? await runner.runTests({ ...request, selection: 'all' }) : run);
  const lacking = await namesLacking(
    change,
    mix.code,
    unique(placed.tests.flatMap(({ missingName }) => missingName ?? [])),
  );
  for (const test of placed.tests) test.lacksCode = lacking.has(test.missingName ?? '');
  return placed;
}

/** As the start of a sentence, and the step's own words. */
export function stepTrouble({ step, failedSetup, record }: PlacedRun): string {
  return shorten(`the step \`${failedSetup ?? step.name}\` failed. ${record.failure ?? ''}`.trim(), 300);
}
