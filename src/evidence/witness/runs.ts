// Runs the profile's steps on a mix of code and tests.
import { type Progress, reportOf } from '../../core/model/step.ts';
import type { TestResult } from '../../core/model/test-result.ts';
import type { VerificationStep } from '../../generated/policy.ts';
import type { ProcessRequest } from '../../system/run-process.ts';
import { DEFAULT_TIMEOUT_SECONDS, runStep, type StepResult } from '../run-step.ts';
import type { WitnessedChange } from './change.ts';
import type { Mix } from './mixed-tree.ts';
import { commandFor, type TestSelection } from './only.ts';
import { openPlaces, type RunPlace, type RunPlaces } from './places.ts';

export interface RunnerOptions extends Pick<ProcessRequest, 'env' | 'signal' | 'onOutput'> {
  onProgress?: (progress: Progress) => void;
}

export interface StepRun extends StepResult {
  step: VerificationStep;
  tests: TestResult[];
  /** The setup step that failed, so that this one was not run. The rest is then about that step. */
  failedSetup?: string;
}

export interface TestsRequest extends Mix {
  /** What the run is for, as progress shows it. */
  title: string;
  step: VerificationStep;
  selection: TestSelection;
}

export interface StepRunner extends Pick<RunPlaces, 'close'> {
  /** Every step, on the head. It comes first, and ends at a setup step that fails. */
  runHead(): Promise<{ root: string; runs: StepRun[] }>;
  /** One step that has a report, after the setup that it needs. */
  runTests(request: TestsRequest): Promise<StepRun>;
}

/** Old code that hangs is given up well before a long time limit. */
const PATIENCE = { times: 5, leastSeconds: 120 };

export function openRunner(change: WitnessedChange, steps: VerificationStep[], options: RunnerOptions): StepRunner {
  const { signal, onOutput, onProgress } = options;
  const { placeFor, close } = openPlaces(change, steps, options.env);
  const setup = new Set(steps.filter((step) => step.setup));
  const secondsOnHead = new Map<VerificationStep, number>();

  async function run(
    place: RunPlace,
    step: VerificationStep,
    changes: Partial<VerificationStep> = {},
  ): Promise<StepRun> {
    const [asRun, tests] = [{ ...step, ...changes }, [] as TestResult[]];
    onProgress?.({ kind: 'started', step: asRun, position: steps.indexOf(step) + 1, total: steps.length });
    const onTest = (test: TestResult): void => void tests.push(test);
    const result = await runStep(asRun, { cwd: place.copy.root, env: place.env, signal, onOutput, onTest });
    signal?.throwIfAborted();
    onProgress?.({ kind: 'ended', record: result.record });
    if (result.record.passed) place.prepared.add(step);
    return { ...result, step, tests };
  }

  async function runHead(): Promise<{ root: string; runs: StepRun[] }> {
    onProgress?.({ kind: 'run', title: 'With the change' });
    const place = await placeFor({ code: 'head', tests: 'head' });
    const lastTests = steps.findLastIndex(reportOf);
    const runs: StepRun[] = [];
    for (const [at, step] of steps.entries()) {
      // A build that is not marked as setup shows itself by what it leaves. Without it, any test would fail on the base.
      const mayBuild = at < lastTests && !step.setup && !reportOf(step);
      const before = mayBuild && (await place.copy.leavings()).join();
      const result = await run(place, step);
      if (mayBuild && before !== (await place.copy.leavings()).join()) setup.add(step);
      secondsOnHead.set(step, result.record.duration_ms / 1000);
      runs.push(result);
      if (step.setup && !result.record.passed) break;
    }
    return { root: place.copy.root, runs };
  }

  async function runTests({ title, step, selection, ...mix }: TestsRequest): Promise<StepRun> {
    onProgress?.({ kind: 'run', title });
    const place = await placeFor(mix);
    for (const earlier of steps.slice(0, steps.indexOf(step))) {
      if (!setup.has(earlier) || place.prepared.has(earlier)) continue;
      const result = await run(place, earlier);
      if (!result.record.passed) return { ...result, step, failedSetup: earlier.name };
    }
    const patience = Math.ceil(Math.max(PATIENCE.leastSeconds, PATIENCE.times * (secondsOnHead.get(step) ?? 0)));
    const seconds = Math.min(step.timeout_seconds ?? DEFAULT_TIMEOUT_SECONDS, patience);
    return run(place, step, { run: commandFor(step, selection), timeout_seconds: seconds });
  }

  return { runHead, runTests, close };
}
