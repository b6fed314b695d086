import { sep } from 'node:path';
import { describeProblem, problemsOf } from '../core/model/problem.ts';
import { reportOf } from '../core/model/step.ts';
import type { TestResult } from '../core/model/test-result.ts';
import { count, listOf } from '../core/text/words.ts';
import { isCoverageReport } from '../formats/coverage/read-coverage.ts';
import { addToTally, emptyTally } from '../formats/test-names/tally.ts';
import { type FinalResults, openReport } from '../formats/test-reports/final-results.ts';
import type { VerificationStep } from '../generated/policy.ts';
import type { StepRecord } from '../generated/run.ts';
import { type ProcessRequest, type ProcessResult, runProcess } from '../system/run-process.ts';
import { findReports, isFresh, type ReportFiles, slashedPath } from './report-files.ts';

export const DEFAULT_TIMEOUT_SECONDS = 1800;
const COMMAND_NOT_FOUND = 127;
/** A shell's statuses for a program that it cannot start, and for one ended by SIGKILL or SIGTERM. */
const STOPPED_FROM_OUTSIDE = [126, COMMAND_NOT_FOUND, 137, 143];

export interface StepContext extends Pick<ProcessRequest, 'cwd' | 'env' | 'signal' | 'onOutput'> {
  onTest(test: TestResult): void;
}

export interface StepResult {
  record: StepRecord;
  /** The end of what the step printed. */
  output: string;
  /** The reports that it wrote, from the repository's root. */
  reports: string[];
  /** Reports from before the step, which were not read. */
  oldReports: string[];
  /** A test's status that is not understood, and was counted as skipped. */
  unknownStatus?: string;
  /** The coverage reports that it wrote, from the repository's root. */
  coverage: string[];
  /** Its program ran, and ended by itself. */
  finished: boolean;
}

type ReportReading = Pick<StepResult, 'reports' | 'oldReports' | 'unknownStatus'> &
  Pick<StepRecord, 'tests' | 'failed_tests' | 'failure'>;

function processFailure(result: ProcessResult, seconds: number): string | undefined {
  switch (result.outcome) {
    case 'exited':
      if (result.status === COMMAND_NOT_FOUND) return 'It exited with status 127: a program is not installed.';
      return result.status === 0 ? undefined : `It exited with status ${result.status}.`;
    case 'signalled':
      return `It was ended by ${result.signal}.`;
    case 'timed_out':
      return `It was stopped at its time limit of ${count(seconds, 'second')}.`;
    case 'aborted':
      return 'It was interrupted.';
    default:
      return result.cause;
  }
}

function noReport(glob: string, oldReports: string[]): string {
  const seen = oldReports.length
    ? `: ${listOf(oldReports)} ${oldReports.length > 1 ? 'are' : 'is'} older than the step`
    : '';
  return `It wrote no report that matches ${glob}${seen}. Have the command write its report there.`;
}

/** A report's file names are often absolute, and a record that is committed should not tell where it was made. */
function fromRoot(root: string, test: TestResult): TestResult {
  const strip = (name: string): string => name.replaceAll(root + sep, '');
  const { suites, classname, name, file } = test;
  return {
    ...test,
    suites: suites.map(strip),
    classname: strip(classname),
    name: strip(name),
    file: file && strip(file),
  };
}

async function readReports(
  glob: string,
  before: ReportFiles,
  { startedAt, succeeded }: { startedAt: number; succeeded: boolean },
  context: StepContext,
): Promise<ReportReading> {
  const { cwd: root, onTest } = context;
  const reading: ReportReading = { reports: [], oldReports: [] };
  const fresh = new Map<string, string>();
  for (const [file, stats] of findReports(root, glob)) {
    const path = slashedPath(root, file);
    if (isFresh(stats, before.get(file), startedAt)) fresh.set(file, path);
    else reading.oldReports.push(path);
  }
  reading.reports = [...fresh.values()];
  if (fresh.size === 0) return { ...reading, failure: noReport(glob, reading.oldReports) };
  const tally = emptyTally();
  const add = (test: TestResult): void => {
    addToTally(tally, test);
    onTest(test);
  };
  try {
    // Two passes, so that no test of a broken report proves anything and none has to be kept in memory.
    const opened: FinalResults[] = [];
    for (const [file, path] of fresh) opened.push(await openReport(file, path));
    for (const eachTest of opened) await eachTest(succeeded, (test) => add(fromRoot(root, test)));
  } catch (error) {
    return { ...reading, failure: problemsOf(error).map(describeProblem).join(' ') };
  }
  const { counts: tests, names } = tally;
  reading.unknownStatus = tally.unknownStatus;
  if (tests.failed) {
    const failure = `${count(tests.failed, 'test')} failed: ${names.failed[0]}${tests.failed > 1 ? ', and more' : ''}.`;
    return { ...reading, tests, failed_tests: names.failed, failure };
  }
  const empty = tests.passed + tests.skipped === 0;
  return { ...reading, tests, ...(empty ? { failure: 'Its reports hold no test.' } : {}) };
}

export async function runStep(step: VerificationStep, context: StepContext): Promise<StepResult> {
  const { name, run: command, timeout_seconds: seconds = DEFAULT_TIMEOUT_SECONDS } = step;
  const { onTest: _, ...request } = context;
  // Version 1 of the run record calls any report `junit`.
  const junit = reportOf(step);
  const findCoverage = (): ReportFiles =>
    step.coverage ? findReports(context.cwd, step.coverage, isCoverageReport) : new Map();
  const [before, oldCoverage] = [junit ? findReports(context.cwd, junit) : new Map(), findCoverage()];
  const startedAt = Date.now();
  const result = await runProcess({ ...request, command, timeoutMs: seconds * 1000 });
  const ofProcess = processFailure(result, seconds);
  const reads = junit && result.outcome !== 'aborted';
  const reading: ReportReading = reads
    ? await readReports(junit, before, { startedAt, succeeded: !ofProcess }, context)
    : { reports: [], oldReports: [] };
  const { reports, oldReports, unknownStatus, failure: ofReports, ...tests } = reading;
  // A step that was stopped leaves half a report, which is no fault of its own.
  const failure = [ofProcess, result.outcome !== 'timed_out' && ofReports].filter(Boolean).join(' ');
  const record: StepRecord = {
    name,
    command,
    passed: !failure,
    exit_status: result.outcome === 'exited' ? result.status : null,
    duration_ms: result.durationMs,
    ...(junit ? { junit } : {}),
    ...tests,
    ...(failure ? { failure } : {}),
  };
  const coverage = [...findCoverage()].flatMap(([file, stats]) =>
    isFresh(stats, oldCoverage.get(file), startedAt) ? slashedPath(context.cwd, file) : [],
  );
  const finished = result.outcome === 'exited' && !STOPPED_FROM_OUTSIDE.includes(result.status);
  return { record, output: result.tail, reports, oldReports, unknownStatus, coverage, finished };
}
