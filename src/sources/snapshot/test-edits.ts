// What the diff does to tests and their settings. Git and GitHub give the same hunks, so the same edits are found.
import { type ChangedFile, namesOf } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { Policy } from '../../core/model/policy.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import type { TestEdit } from '../../core/model/test-edit.ts';
import { NOT_TESTS, TEST_SETTINGS } from '../../core/model/test-files.ts';
import { pathMatcher } from '../../core/text/paths.ts';
import { looseText } from '../../core/text/readable.ts';
import { compareTests, type TestDiff } from '../../formats/test-diffs/compare.ts';
import { type Excerpts, excerptsOfPatch, excerptsOfTexts } from '../../formats/test-diffs/hunks.ts';
import { languageOf } from '../../formats/test-diffs/languages.ts';
import { editedSetting, mayHoldTestSettings } from '../../formats/test-diffs/settings.ts';
import { bytesOf, entriesOf, hasContents, isAddedEmpty, type SourceWithContents, sizesOf } from './file-versions.ts';

/** Files without a patch, as GitHub lists a large one, cost requests. */
const MOST_READ_WHOLE = 20;

async function wholeVersions(source: SourceWithContents, file: ChangedFile): Promise<Excerpts | null> {
  const { objects } = source.contents;
  const delta = await entriesOf(source, file);
  const sizes = await sizesOf(objects, delta);
  const bytes = Math.max(sizes.before, sizes.after) > LIMITS.documentBytes ? null : await bytesOf(objects, delta);
  return bytes && excerptsOfTexts(looseText(bytes.before), looseText(bytes.after));
}

async function diffsOf(source: ChangeSource, files: ChangedFile[]): Promise<TestDiff[]> {
  const isOnlyMoved = ({ status, added, deleted }: ChangedFile): boolean =>
    status === 'renamed' && added + deleted === 0;
  const edited = files.filter((file) => !isOnlyMoved(file) && !isAddedEmpty(file));
  if (edited.length === 0 || !hasContents(source)) return [];
  const patches = source.contents.patches ?? (await source.contents.readPatches?.(edited));
  if (!patches) return [];
  let reads = 0;
  const diffs = edited.map(async (file): Promise<TestDiff[]> => {
    const patch = patches.get(file.path);
    if (patch) return patch.length > LIMITS.documentBytes ? [] : [{ path: file.path, ...excerptsOfPatch(patch) }];
    const whole = ++reads <= MOST_READ_WHOLE && (await wholeVersions(source, file));
    return whole ? [{ path: file.path, ...whole }] : [];
  });
  return (await Promise.all(diffs)).flat();
}

export async function testEditsOf(source: ChangeSource, policy: Policy): Promise<TestEdit[]> {
  const { files } = source;
  const isSetting = pathMatcher(TEST_SETTINGS);
  const isFixture = pathMatcher(NOT_TESTS);
  const inTestPaths = pathMatcher(policy.test_paths);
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
