// What the diff does to tests and their settings. Git and GitHub give the same hunks, so the same edits are found.
import { type ChangedFile, namesOf } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { Policy } from '../../core/model/policy.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import type { TestEdit } from '../../core/model/test-edit.ts';
import { NOT_TESTS, TEST_SETTINGS } from '../../core/model/test-files.ts';
import type { Matcher } from '../../core/text/glob.ts';
import { pathMatcher } from '../../core/text/paths.ts';
import { compareTests, type TestDiff } from '../../formats/test-diffs/compare.ts';
import { excerptsOfPatch } from '../../formats/test-diffs/hunks.ts';
import { languageOf } from '../../formats/test-diffs/languages.ts';
import { editedSetting, mayHoldTestSettings } from '../../formats/test-diffs/settings.ts';

const matchers = new WeakMap<readonly string[], Matcher>();

/** These lists are long, and a replay asks about thousands of changes. */
function matcherFor(globs: readonly string[]): Matcher {
  if (!matchers.has(globs)) matchers.set(globs, pathMatcher(globs));
  return matchers.get(globs) as Matcher;
}

/** A file that GitHub lists without a patch is left out, since a hint is not worth a request. */
async function diffsOf({ contents }: ChangeSource, files: ChangedFile[]): Promise<TestDiff[]> {
  const edited = files.filter(({ status, added, deleted }) => status !== 'renamed' || added + deleted > 0);
  if (edited.length === 0) return [];
  const patches = contents?.patches ?? (await contents?.readPatches?.(edited));
  return edited.flatMap(({ path }) => {
    const patch = patches?.get(path);
    return patch && patch.length <= LIMITS.documentBytes ? { path, ...excerptsOfPatch(patch) } : [];
  });
}

export async function testEditsOf(source: ChangeSource, policy: Policy): Promise<TestEdit[]> {
  const { files } = source;
  const isSetting = matcherFor(TEST_SETTINGS);
  const isFixture = matcherFor(NOT_TESTS);
  const inTestPaths = matcherFor(policy.test_paths);
  const isTest = (path: string): boolean => inTestPaths(path) && !isSetting(path) && !isFixture(path);
  // Rust keeps tests in the file of the code that they test.
  const sources = files.filter(
    ({ path }) => (inTestPaths(path) || path.endsWith('.rs')) && !isFixture(path) && languageOf(path),
  );
  const manifests = files.filter(
    ({ path, status }) => status === 'modified' && mayHoldTestSettings(path) && !isFixture(path),
  );
  const diffs = await diffsOf(source, [...new Set([...sources, ...manifests])]);
  const sourcePaths = new Set(sources.map(({ path }) => path));
  const { edits, intact } = compareTests(diffs.filter(({ path }) => sourcePaths.has(path)));

  // A test that is renamed to something else is gone too.
  const deletedFiles = new Set(
    files
      .flatMap(({ status, path, previousPath }) => {
        if (status === 'removed') return intact.has(path) ? [] : path;
        return previousPath && !isTest(path) ? previousPath : [];
      })
      .filter(isTest),
  );
  const settings = files.flatMap((file) => namesOf(file).findLast(isSetting) ?? []).filter((path) => !isFixture(path));
  return [
    ...[...deletedFiles].map((path): TestEdit => ({ kind: 'deleted', path })),
    ...edits.filter(({ path }) => !deletedFiles.has(path)),
    ...settings.map((path): TestEdit => ({ kind: 'settings', path })),
    ...diffs.flatMap((diff): TestEdit[] => {
      const edited = editedSetting(diff.path, diff);
      return edited ? [{ kind: 'settings', path: diff.path, ...edited }] : [];
    }),
  ];
}
