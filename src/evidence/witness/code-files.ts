// What the changed files that are no tests tell about a run.
import { baseName, namesOf } from '../../core/model/files.ts';
import { wholeFile } from '../../formats/test-diffs/hunks.ts';
import { editedSetting, mayHoldTestSettings } from '../../formats/test-diffs/settings.ts';
import type { Side, WitnessedChange } from './change.ts';

/** As `vitest.shared.js`, which a runner's own settings may import. */
const NAMED_AFTER_RUNNER = /^\.?(?:vitest|jest|mocha|karma|playwright|cypress|pytest)[._-]/;

function codeOn({ snapshot, isTest }: WitnessedChange, side: Side): string[] {
  const there = snapshot.files.filter(({ status }) => status !== (side === 'head' ? 'removed' : 'added'));
  return there.map((file) => namesOf(file).at(side === 'head' ? -1 : 0) as string).filter((path) => !isTest(path));
}

function textsOn(change: WitnessedChange, side: Side): Promise<string[]> {
  return Promise.all(codeOn(change, side).map(async (path) => `${path}\n${await change.textOf(side, path)}`));
}

function mentions(texts: string[], name: string): number {
  const word = new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`, 'g');
  return texts.reduce((sum, text) => sum + (text.match(word)?.length ?? 0), 0);
}

/** Of the names that tests missed on one side's code, those that the change explains. Any other is a fault in that code. */
export async function namesLacking(change: WitnessedChange, side: Side, names: string[]): Promise<Set<string>> {
  if (names.length === 0) return new Set();
  const [own, others] = [await textsOn(change, side), await textsOn(change, side === 'head' ? 'base' : 'head')];
  return new Set(names.filter((name) => mentions(own, name) < mentions(others, name)));
}

/** The whole of each file is read, since a hunk need not show which section it is in. */
export async function editsTestSettings(change: WitnessedChange): Promise<boolean> {
  for (const path of new Set([...codeOn(change, 'head'), ...codeOn(change, 'base')])) {
    if (NAMED_AFTER_RUNNER.test(baseName(path))) return true;
    if (!mayHoldTestSettings(path)) continue;
    const [before, after] = [await change.textOf('base', path), await change.textOf('head', path)];
    if (editedSetting(path, { before: [wholeFile(before)], after: [wholeFile(after)] })) return true;
  }
  return false;
}
