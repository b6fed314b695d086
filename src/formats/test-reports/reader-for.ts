import { WarrantError } from '../../core/model/problem.ts';
import type { TestResult } from '../../core/model/test-result.ts';
import { readCtrf } from './ctrf.ts';
import { GO_EVENT, readGoTest } from './go-test.ts';
import { readJunit } from './junit.ts';
import { OTHER_TEXT, OTHER_XML, type OtherFormat } from './other-formats.ts';
import { reportStart } from './report-text.ts';
import { readTrx } from './trx.ts';
import { rootOf } from './xml.ts';

/** Gives a report's entries in order. If it throws a WarrantError, those given until then must not be used. */
export type ReportReader = (file: string, path: string, onTest: (test: TestResult) => void) => Promise<void>;

const CTRF = /"reportFormat"\s*:\s*"CTRF"|"results"\s*:\s*\{\s*"(?:tool|summary|tests)"/;

function isCtrf(start: string): boolean {
  return start.startsWith('{') && CTRF.test(start);
}

function refuseAny(formats: readonly OtherFormat[], text: string, path: string): void {
  const other = formats.find(({ sign }) => sign.test(text));
  if (!other) return;
  const cause = `This is ${other.name}, which Warrant does not read as a test report.`;
  throw new WarrantError({ path, cause, fix: other.fix });
}

/** Tells the format by the content, and throws a WarrantError for one that is known and not read. */
export function readerFor(file: string, path: string): ReportReader {
  const start = reportStart(file, path);
  const root = rootOf(start);
  if (root !== undefined || start === '') {
    refuseAny(OTHER_XML, root ?? '', path);
    return root === 'testrun' ? readTrx : readJunit;
  }
  if (GO_EVENT.test(start)) return readGoTest;
  if (isCtrf(start)) return readCtrf;
  refuseAny(OTHER_TEXT, start, path);
  // Any amount of the compiler's text may come before Go's first event.
  return start.startsWith('{') ? readCtrf : readGoTest;
}

/** Whether a file in a folder of reports is one. Much else is JSON too, so there the content decides. */
export function isTestReport(file: string): boolean {
  if (!/\.(?:json|jsonl|ndjson)$/i.test(file)) return /\.(?:xml|trx)$/.test(file);
  try {
    const start = reportStart(file, file);
    return GO_EVENT.test(start) || isCtrf(start);
  } catch {
    // Its reader will say why it cannot be read.
    return true;
  }
}
