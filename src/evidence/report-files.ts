import { type BigIntStats, readdirSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { joinPath } from '../core/model/files.ts';
import { globMatcher } from '../core/text/glob.ts';
import { isTestReport } from '../formats/test-reports/reader-for.ts';

/** By absolute path. */
export type ReportFiles = Map<string, BigIntStats>;

const NEVER_SEARCHED = new Set(['.git', 'node_modules']);
/** File times lag the clock a little, and by up to two seconds where they are kept in whole seconds. */
const CLOCK_LAG_MS = { fine: 50, coarse: 2000 };

export function slashedPath(root: string, file: string): string {
  return relative(root, file).replaceAll(sep, '/');
}

function statsOf(file: string): BigIntStats | null {
  try {
    return statSync(file, { bigint: true });
  } catch {
    return null;
  }
}

/** The plain folders at the start of a glob, which may lie outside the repository, and the pattern below them. */
function splitGlob(glob: string): { start: string; pattern: string } {
  const wildcard = glob.search(/[*?[{]/);
  const cut = wildcard === -1 ? glob.length : glob.lastIndexOf('/', wildcard) + 1;
  return { start: glob.slice(0, cut), pattern: glob.slice(cut) };
}

/** The files in `folder` of `start`, by their paths from `start`. */
export function* filesBelow(start: string, folder: string, depth: number): Generator<string> {
  for (const entry of readdirSync(join(start, folder), { withFileTypes: true })) {
    const path = joinPath(folder, entry.name);
    if (!entry.isDirectory()) yield path;
    else if (depth > 1 && !NEVER_SEARCHED.has(entry.name)) yield* filesBelow(start, path, depth - 1);
  }
}

/** The regular files that a glob names. A folder stands for the files below it that `isReport` takes. */
export function findReports(
  root: string,
  glob: string,
  isReport: (file: string) => boolean = isTestReport,
): ReportFiles {
  const { start, pattern } = splitGlob(glob);
  const folder = resolve(root, start);
  const depth = /^$|\*\*|\/$/.test(pattern) ? Number.POSITIVE_INFINITY : pattern.split('/').length;
  const below = statsOf(folder)?.isDirectory() ? [...filesBelow(folder, '', depth)] : [];
  const matches = (pattern ? below.filter(globMatcher([pattern])) : below).map((path) => join(folder, path));
  const reports: ReportFiles = new Map();
  const named = resolve(root, glob);
  for (const file of [named, ...matches.sort()]) {
    const stats = statsOf(file);
    if (stats?.isFile() && (pattern || file === named || isReport(file))) reports.set(file, stats);
  }
  return reports;
}

/** Whether a report was written since a step began, when it looked like `before`. */
export function isFresh(now: BigIntStats, before: BigIntStats | undefined, startedAt: number): boolean {
  if (before?.mtimeNs === now.mtimeNs && before.size === now.size && before.ino === now.ino) return false;
  const lag = now.mtimeNs % 1_000_000_000n === 0n ? CLOCK_LAG_MS.coarse : CLOCK_LAG_MS.fine;
  return Number(now.mtimeMs) >= startedAt - lag;
}
