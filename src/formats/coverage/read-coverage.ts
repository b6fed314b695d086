import { WarrantError } from '../../core/model/problem.ts';
import { reportStart } from '../test-reports/report-text.ts';
import { rootOf } from '../test-reports/xml.ts';
import { readCobertura } from './cobertura.ts';
import type { CoverageReader, CoveredLines } from './covered-lines.ts';
import { readGoProfile } from './go-profile.ts';
import { readLcov } from './lcov.ts';

const OTHERS: [name: string, sign: RegExp, fix: string][] = [
  ["Clover's XML", /<coverage generated=|<project /, 'Have the tool write LCOV or Cobertura.'],
  ["JaCoCo's XML", /<report name=/, 'Convert it to Cobertura, as cover2cover does.'],
  ["OpenCover's XML", /<CoverageSession/, 'Run `dotnet test --collect "XPlat Code Coverage"`, which writes Cobertura.'],
  ["Istanbul's JSON", /"statementMap"\s*:|^\{\s*"total"\s*:/, 'Add the coverage reporter `lcov`.'],
  [
    "coverage.py's own data",
    /^SQLite format|"executed_lines"\s*:/,
    'Run `coverage xml`, or pytest with `--cov-report=xml`.',
  ],
];

function readerOf(start: string): CoverageReader | undefined {
  const root = rootOf(start);
  // Clover has the same root.
  if (root !== undefined) return root === 'coverage' && !start.includes('<project ') ? readCobertura : undefined;
  if (start.startsWith('mode: ')) return readGoProfile;
  return /^(?:TN|SF):/m.test(start) ? readLcov : undefined;
}

/** Tells LCOV, Cobertura and Go's profile by their content, and throws a WarrantError for anything else. */
export async function readCoverage(file: string, path: string, onLines: (lines: CoveredLines) => void): Promise<void> {
  const start = reportStart(file, path);
  const read = readerOf(start);
  if (read) return read(file, path, onLines);
  // The tools write such a file for a package whose tests loaded no source.
  if (start === '') return;
  const [name, , fix = 'Have the tool write one of them.'] = OTHERS.find(([, sign]) => sign.test(start)) ?? [];
  throw new WarrantError({
    path,
    cause: `This is ${name ? `${name}, ` : ''}not LCOV, Cobertura or Go's profile.`,
    fix,
  });
}

/** Whether a file in a folder of coverage reports is one that is read. Most are pages for people. */
export function isCoverageReport(file: string): boolean {
  if (!/\.(?:info|lcov|dat|xml|out|cov|txt|coverprofile)$/i.test(file)) return false;
  try {
    return readerOf(reportStart(file, file)) !== undefined;
  } catch {
    // Its reader will say why it cannot be read.
    return true;
  }
}
