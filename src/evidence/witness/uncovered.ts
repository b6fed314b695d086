import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeProblem, problemsOf } from '../../core/model/problem.ts';
import { readCoverage } from '../../formats/coverage/read-coverage.ts';
import type { UncoveredLines, WitnessRecord } from '../../generated/witness.ts';
import { slashedPath } from '../report-files.ts';
import { codeLines, familyOf, runnableLines, statementStarts } from './code-lines.ts';
import { pathFinder } from './covered-paths.ts';

export type LineSpan = [first: number, last: number];
export type Uncovered = Pick<WitnessRecord, 'uncovered' | 'coverage' | 'coverage_unknown'>;

export interface CoverageRequest {
  root: string;
  /** The absolute paths of fresh coverage reports. */
  reports: string[];
  /** The changed lines of each file that is no test, by its path from the root. */
  changed: Map<string, LineSpan[]>;
}

interface Measured {
  /** For each changed file that a report lists, whether each changed line that can run did, and each statement's first. */
  files: Map<string, Map<number, boolean>>;
  /** The languages of all the files that the reports list. */
  families: Set<string | undefined>;
}

function* linesOf(ranges: LineSpan[], from: number, to: number): Generator<number> {
  for (const [first, last] of ranges) {
    for (let line = Math.max(first, from); line <= Math.min(last, to); line++) yield line;
  }
}

async function measure({ root, reports, changed }: CoverageRequest): Promise<Measured> {
  const measured: Measured = { files: new Map(), families: new Set() };
  const pathOf = pathFinder(root, [...changed.keys()]);
  for (const report of reports) {
    let [source, path]: (string | undefined)[] = [];
    await readCoverage(report, slashedPath(root, report), (lines) => {
      if (lines.source !== source) {
        [source, path] = [lines.source, pathOf(report, lines)];
        measured.families.add(familyOf(source));
      }
      if (path === undefined || !changed.has(path)) return;
      const ran = measured.files.get(path) ?? new Map<number, boolean>();
      measured.files.set(path, ran);
      const start = lines.first === lines.last ? [lines.first] : [];
      for (const line of [...start, ...linesOf(changed.get(path) ?? [], lines.first, lines.last)]) {
        ran.set(line, ran.get(line) || lines.ran);
      }
    });
  }
  return measured;
}

/** A link, a submodule or a file that is gone has no lines. */
function textOf(file: string): string {
  return lstatSync(file, { throwIfNoEntry: false })?.isFile() ? new TextDecoder().decode(readFileSync(file)) : '';
}

/** Whether each changed line that can run did, in order. */
function resultsOf({ root, changed }: CoverageRequest, measured: Measured, path: string): [number, boolean][] {
  const reported = measured.files.get(path);
  const family = familyOf(path);
  if (!reported && !(family && measured.families.has(family))) return [];
  const text = textOf(join(root, path));
  const canRun = (reported ? codeLines : runnableLines)(path, text);
  const starts = reported ? statementStarts(path, text, reported) : [];
  const resultOf = (line: number): boolean | undefined =>
    reported ? (reported.get(line) ?? reported.get(starts[line - 1] ?? 0)) : false;
  const lines = [...new Set(linesOf(changed.get(path) ?? [], 1, canRun.length))].sort((a, b) => a - b);
  return lines
    .filter((line) => canRun[line - 1] && resultOf(line) !== undefined)
    .map((line) => [line, resultOf(line) === true]);
}

function rangesOf(lines: number[]): LineSpan[] {
  const ranges: LineSpan[] = [];
  for (const line of lines) {
    const latest = ranges.at(-1);
    if (latest?.[1] === line - 1) latest[1] = line;
    else ranges.push([line, line]);
  }
  return ranges;
}

function unknown(why: string): Uncovered {
  return { uncovered: [], coverage_unknown: why };
}

/** The changed lines that no test ran. If one report cannot be used, none is, since it may hold the lines that ran. */
export async function uncoveredLines(request: CoverageRequest): Promise<Uncovered> {
  if (request.reports.length === 0) return unknown('No coverage report was written.');
  try {
    const measured = await measure(request);
    if (measured.families.size === 0) return unknown('The coverage reports list no source file.');
    const uncovered: UncoveredLines[] = [];
    const coverage = { lines: 0, ran: 0 };
    for (const path of [...request.changed.keys()].sort()) {
      const results = resultsOf(request, measured, path);
      const missed = results.filter(([, ran]) => !ran).map(([line]) => line);
      coverage.lines += results.length;
      coverage.ran += results.length - missed.length;
      if (missed.length > 0) uncovered.push({ path, lines: rangesOf(missed) });
    }
    return { uncovered, coverage };
  } catch (error) {
    return unknown(problemsOf(error).map(describeProblem).join(' '));
  }
}
