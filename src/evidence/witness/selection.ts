// Which test files a run needs. In doubt it is the whole suite.
import { extname } from 'node:path';
import { baseName, joinPath, parentOf } from '../../core/model/files.ts';
import { TEST_SETTINGS } from '../../core/model/test-files.ts';
import { pathMatcher } from '../../core/text/paths.ts';
import { unique } from '../../core/text/words.ts';
import { languageOf } from '../../formats/test-diffs/languages.ts';
import type { Side, WitnessedChange } from './change.ts';
import { editsTestSettings } from './code-files.ts';
import type { RunComparison } from './comparison.ts';
import type { TestSelection } from './only.ts';
import type { PlacedRun } from './placing.ts';
import { type ChangedTestFile, declaresTests, pathsOn, versionOf, versionsOn } from './test-files.ts';

const MOST_NEIGHBOURS_READ = 30;

function sourcesOf({ tests }: PlacedRun): Set<string | undefined> {
  return new Set(tests.map(({ source }) => source));
}

/** The test file that a file of snapshots belongs to, or the path itself. */
function ownerOf(path: string): string {
  if (!path.endsWith('.snap') || baseName(parentOf(path)) !== '__snapshots__') return path;
  return joinPath(parentOf(parentOf(path)), baseName(path).slice(0, -'.snap'.length));
}

/** The changed files with tests of this step, and those in which no step reported any. */
function sorted({ files, heads }: RunComparison, head: PlacedRun): Record<'own' | 'unplaced', ChangedTestFile[]> {
  const [own, all] = [sourcesOf(head), heads.map(sourcesOf)];
  const isIn = (sources: Set<string | undefined>, { head: now }: ChangedTestFile): boolean =>
    now !== undefined && sources.has(ownerOf(now.path));
  return {
    own: files.filter((file) => isIn(own, file)),
    unplaced: files.filter((file) => !all.some((sources) => isIn(sources, file))),
  };
}

/** For the run without the change. A changed fixture may be all that makes a test new. */
export function newTestsOf(comparison: RunComparison, head: PlacedRun): TestSelection {
  const { own, unplaced } = sorted(comparison, head);
  const others = versionsOn('head', unplaced);
  const mayBeOwn = sourcesOf(head).has(undefined) && others.some(declaresTests);
  return mayBeOwn || (own.length === 0 && others.length > 0) ? 'all' : unique(pathsOn('head', own).map(ownerOf));
}

/** A setting, a `.only` or a new `TestMain` can hide tests in files that did not change. */
export async function mayHideTests(change: WitnessedChange, files: ChangedTestFile[]): Promise<boolean> {
  return (
    change.snapshot.testEdits.some(({ kind }) => kind === 'focused') ||
    files.some(({ head, base }) => head?.runsOthers && !base?.runsOthers) ||
    [...pathsOn('head', files), ...pathsOn('base', files)].some(pathMatcher(TEST_SETTINGS)) ||
    editsTestSettings(change)
  );
}

/** Where a runner names no file, a namesake in another file could pass for a test that is gone. Only a count tells. */
function hasNamesakeOfLost({ files }: RunComparison, head: PlacedRun): boolean {
  const titlesOn = (side: Side): string[] => versionsOn(side, files).flatMap(({ declared }) => [...declared.keys()]);
  const kept = new Set(titlesOn('head'));
  const lost = new Set(titlesOn('base').filter((title) => !kept.has(title)));
  return head.tests.some(({ source, name }) => source === undefined && lost.has(name));
}

/** For the run of the old tests. An edited fixture or helper can turn any of them round. */
export function oldTestsOf(comparison: RunComparison, head: PlacedRun): TestSelection {
  const { own, unplaced } = sorted(comparison, head);
  const others = versionsOn('base', unplaced);
  // A file with tests that no step reports may be of another suite, which `only` would run all the same.
  const areGone = !versionsOn('head', unplaced).some(declaresTests);
  const areTests = comparison.heads.length === 1 && areGone && others.every(declaresTests);
  if (comparison.mayHideTests || hasNamesakeOfLost(comparison, head) || (others.length > 0 && !areTests)) return 'all';
  return unique([...pathsOn('base', own).map(ownerOf), ...others.map(({ path }) => path)]);
}

/** The nearest test file of the base that is like `path`, to show whether the base works at all. None if it has no such tests. */
export async function neighbourOf({ change }: RunComparison, path: string): Promise<TestSelection> {
  const distance = (other: string): number => {
    const [own, others] = [parentOf(path).split('/'), parentOf(other).split('/')];
    const shared = own.findIndex((folder, at) => folder !== others[at]);
    return own.length + others.length - 2 * (shared === -1 ? own.length : shared);
  };
  const alike = change.testPaths.base.filter((other) => extname(other) === extname(path));
  for (const other of alike.sort((a, b) => distance(a) - distance(b)).slice(0, MOST_NEIGHBOURS_READ)) {
    if (declaresTests(await versionOf(change, 'base', other))) return [other];
  }
  return alike.length > (languageOf(path) ? MOST_NEIGHBOURS_READ : 0) ? 'all' : [];
}
