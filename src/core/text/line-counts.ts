// How much differs between two texts, where git's count of lines is missing or says too little.
import { diffIndices } from 'node-diff3';
import type { LineCounts } from '../model/files.ts';
import { isMostlyText, looseText } from './readable.ts';

/** What stands for one line where a text has no lines to speak of. */
export const LINE_WIDTH = 80;
const LONG_LINE = 500;
// Past these, comparing costs too much, and everything between the first and the last difference counts.
const MOST_PAIRS = 9_000_000;
const MOST_CHARACTERS = 100_000;
/** A text with more counts for this many, since a list of all its lines could exhaust the memory. */
const MOST_LINES = 500_000;

// With `{n,}`, a line of some megabytes would overflow the stack.
const LONG_LINES = new RegExp(`(?<![^\\n])[^\\n]{${LONG_LINE}}[^\\n]+`, 'g');
const AFTER_WORD = /(?<=[^\p{L}\p{N}])/u;
/** A picture or a font in a `data:` address or a notebook. */
const EMBEDDED_MEDIA =
  /(?:image|font)\/[\w.+-]{1,20}(?:;charset=[\w-]{1,20})?(?:;base64,|": ?")([A-Za-z0-9+/]+)={0,2}/g;
const SCRIPT = /<(?:[\w.-]{1,40}:)?script\b|\son[a-z]{3,30}\s{0,9}=|javascript:/i;

interface Sliceable<Self> extends ArrayLike<string> {
  slice(start: number, end: number): Self;
}

function withoutSharedEnds<List extends Sliceable<List>>(before: List, after: List): [List, List] {
  const shortest = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shortest && before[start] === after[start]) start += 1;
  while (start + end < shortest && before[before.length - end - 1] === after[after.length - end - 1]) end += 1;
  return [before.slice(start, before.length - end), after.slice(start, after.length - end)];
}

/** The amounts that a diff of two lists adds and removes. */
function difference(before: string[], after: string[], amountOf: (item: string) => number): LineCounts {
  const total = (items: string[]): number => items.reduce((sum, item) => sum + amountOf(item), 0);
  // An item that only one side has cannot match, and leaving those out makes most comparisons short.
  const [inBefore, inAfter] = [new Set(before), new Set(after)];
  const shared = before.filter((item) => inAfter.has(item));
  const [old, now] = withoutSharedEnds(
    shared,
    after.filter((item) => inBefore.has(item)),
  );
  const lost =
    old.length * now.length > MOST_PAIRS ? old : diffIndices(old, now).flatMap((hunk) => hunk.buffer1Content);
  const kept = total(shared) - total(lost);
  return { added: total(after) - kept, deleted: total(before) - kept };
}

export function changedLines(before: string, after: string): LineCounts {
  const linesOf = (text: string): string[] => (text ? text.split(/(?<=\n)/, MOST_LINES) : []);
  const [old, now] = [linesOf(before), linesOf(after)];
  if (Math.max(old.length, now.length) === MOST_LINES) return { added: now.length, deleted: old.length };
  return difference(old, now, () => 1);
}

/** The lines that a diff adds, as one text. Where comparing costs too much, all from the first difference to the last. */
export function addedLines(before: string, after: string): string {
  const lines = after.split('\n', MOST_LINES);
  if (lines.length === MOST_LINES) return after;
  const [old, now] = withoutSharedEnds(before.split('\n', MOST_LINES), lines);
  const [inOld, inNow] = [new Set(old), new Set(now)];
  const [kept, shared] = [old.filter((line) => inNow.has(line)), now.filter((line) => inOld.has(line))];
  const moved =
    kept.length * shared.length > MOST_PAIRS
      ? shared
      : diffIndices(kept, shared).flatMap((hunk) => hunk.buffer2Content);
  return [...now.filter((line) => !inOld.has(line)), ...moved].join('\n');
}

/** Whether a drawing can run code. */
export function hasScript(drawing: string): boolean {
  return SCRIPT.test(drawing);
}

/** The type that stands before it is only the author's word. */
function isMedia(base64: string): boolean {
  const text = looseText(Buffer.from(base64, 'base64'));
  return !isMostlyText(text) || (/^\s*<(?:svg|\?xml|!)/.test(text) && !hasScript(text));
}

function longLines(text: string): string[] {
  return (text.match(LONG_LINES) ?? [])
    .map((line) => line.replace(EMBEDDED_MEDIA, (found, base64: string) => (isMedia(base64) ? '' : found)))
    .filter((line) => line.length > LONG_LINE);
}

/** Each of `others` takes one equal line away. */
function without(lines: string[], others: string[]): string[] {
  const left = new Map<string, number>();
  for (const line of others) left.set(line, (left.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const copies = left.get(line) ?? 0;
    left.set(line, copies - 1);
    return copies <= 0;
  });
}

/** The further lines that the changed words of long lines would fill. Whole files and a patch's sides give the same. */
export function linesInLongLines(before: string, after: string): LineCounts {
  const [longBefore, longAfter] = [longLines(before), longLines(after)];
  const [old, now] = withoutSharedEnds(
    without(longBefore, longAfter).join('\n'),
    without(longAfter, longBefore).join('\n'),
  );
  const { added, deleted } =
    old.length + now.length > MOST_CHARACTERS
      ? { added: now.length, deleted: old.length }
      : difference(old.split(AFTER_WORD), now.split(AFTER_WORD), (word) => word.length);
  return { added: Math.floor(added / LINE_WIDTH), deleted: Math.floor(deleted / LINE_WIDTH) };
}
