import { patchesOf } from '../../sources/git/diff.ts';
import type { WitnessedChange } from './change.ts';
import type { LineSpan } from './uncovered.ts';

/** For a file that is too large to compare. */
const EVERY_LINE: LineSpan = [1, Number.MAX_SAFE_INTEGER];

function addedLines(patch: string): LineSpan[] {
  const ranges: LineSpan[] = [];
  let next = 0;
  for (const line of patch.split('\n')) {
    if (line.startsWith('@@')) next = Number(/ \+(\d+)/.exec(line)?.[1]);
    if (line.startsWith('+')) ranges.push([next, next]);
    if (line.startsWith('+') || line.startsWith(' ')) next += 1;
  }
  return ranges;
}

/** The lines that the change adds or edits, in each file of code that people write. */
export async function changedLines(change: WitnessedChange): Promise<Map<string, LineSpan[]>> {
  const { repository, scratch, snapshot, trees, isTest } = change;
  const files = snapshot.files.filter(({ path, role, added }) => role === 'code' && added > 0 && !isTest(path));
  if (files.length === 0) return new Map();
  const patches = await patchesOf(repository, { from: trees.base, to: trees.head, files }, scratch.env);
  return new Map(
    files.map(({ path }) => [path, patches.get(path) ? addedLines(patches.get(path) ?? '') : [EVERY_LINE]]),
  );
}
