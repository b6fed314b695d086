import { decodeFile } from '../../core/text/decode.ts';
import { sha256 } from '../../system/hash.ts';
import { ANY_BOX, digestOfFingerprints, fingerprint, type PlanDocuments } from './plan-digest.ts';

/** The boxes that a marked digest keeps, the likeliest first. */
const KEPT_BOXES = ['[~]', '[/]', '[>]', '[!]', '[?]', '[✓]', '[✔]', '[]'];
const CLEARED = '[ ]';
const MOST_TRIES = 2000;
const MOST_HASHED_CHARACTERS = 16_000_000;

/** Each way to choose `size` of the numbers below `count`, the lowest first, as work starts at the top of a list. */
function* choices(count: number, size: number): Generator<number[]> {
  if (size === 0) yield [];
  for (let last = size - 1; size > 0 && last < count; last += 1) {
    for (const others of choices(last, size - 1)) yield [...others, last];
  }
}

/**
 * Whether `digest` is the marked digest of this plan with other marks in its boxes. An approval does not say where they
 * were, so they are tried, the fewest first. Only boxes differ between tries, so a match proves that no word changed.
 */
export function fitsEarlierMarks(documents: PlanDocuments, digest: string): boolean {
  const cleared = documents.map(([name, file]) => {
    const decoded = decodeFile(file);
    const text = decoded.ok && /\.md$/i.test(name) ? decoded.value.replace(ANY_BOX, `$1${CLEARED}`) : '';
    return { name, text, unmarked: fingerprint(name, file, ANY_BOX) };
  });
  const boxes = cleared.flatMap(({ name, text }) =>
    [...text.matchAll(ANY_BOX)].map(({ 0: line, index }) => ({ name, at: index + line.length - CLEARED.length })),
  );
  const digestWith = (chosen: number[], box: string): string =>
    digestOfFingerprints(
      cleared.map(({ name, text, unmarked }) => {
        const places = chosen.flatMap((each) => (boxes[each]?.name === name ? boxes[each].at : []));
        const marked = places.reduceRight((all, at) => all.slice(0, at) + box + all.slice(at + CLEARED.length), text);
        return [name, places.length > 0 ? sha256(marked) : unmarked];
      }),
    );
  // Each document's line in the digest costs as much as a few hundred characters of text.
  const characters = cleared.reduce((sum, { text }) => sum + text.length + 500, 0);
  let tries = Math.min(MOST_TRIES, MOST_HASHED_CHARACTERS / characters);
  for (let size = 1; size <= boxes.length; size += 1) {
    for (const box of KEPT_BOXES) {
      for (const chosen of choices(boxes.length, size)) {
        if (tries-- < 1) return false;
        if (digestWith(chosen, box) === digest) return true;
      }
    }
  }
  return false;
}
