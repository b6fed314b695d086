import { diff3Merge } from 'node-diff3';
import { type ChangedFile, kindOfMode, type TreeEntry } from '../../core/model/files.ts';
import type { Objects } from '../../core/model/source.ts';
import { gitBlobId } from '../../system/hash.ts';
import { type FileDelta, sameEntry } from './tree-diff.ts';

type Deltas = Map<string, FileDelta>;

// Past these, merging costs too much, and a Brain is asked again instead.
const MOST_BYTES = 2 * 1024 * 1024;
const MOST_MERGES = 100;
const MOST_LINE_PAIRS = 400_000_000;

/** What one comparison of two changes may still spend. */
interface MergeBudget {
  merges: number;
  linePairs: number;
}

/** What git would keep of three versions of a value, or undefined if both sides changed it. */
function pick<T>(ours: T, base: T, theirs: T): T | undefined {
  if (ours === base || ours === theirs) return theirs;
  return theirs === base ? ours : undefined;
}

/** The merge takes time by the square of its input, so the lines that all versions start or end with stay out of it. */
function mergeLines(versions: string[][], budget: MergeBudget): string | null {
  const [first = []] = versions;
  const shortest = Math.min(...versions.map((lines) => lines.length));
  const isShared = (index: number): boolean => versions.every((lines) => lines.at(index) === first.at(index));
  let [start, end] = [0, 0];
  while (start < shortest && isShared(start)) start += 1;
  while (start + end < shortest && isShared(-end - 1)) end += 1;
  const [ours = [], base = [], theirs = []] = versions.map((lines) => lines.slice(start, lines.length - end));
  const cost = base.length * (ours.length + theirs.length);
  if (cost > budget.linePairs) return null;
  budget.linePairs -= cost;
  const regions = diff3Merge(ours, base, theirs);
  if (regions.some((region) => 'conflict' in region)) return null;
  const middle = regions.flatMap((region) => ('ok' in region ? region.ok : []));
  return [...first.slice(0, start), ...middle, ...first.slice(first.length - end)].join('');
}

async function mergedBlobId(objects: Objects, versions: TreeEntry[], budget: MergeBudget): Promise<string | null> {
  const isText = async (entry: TreeEntry): Promise<boolean> =>
    ['file', 'executable'].includes(kindOfMode(entry.mode)) && (await objects.size(entry)) <= MOST_BYTES;
  if ((await Promise.all(versions.map(isText))).includes(false)) return null;
  // Latin-1 keeps every byte, whatever the file's encoding.
  const texts = await Promise.all(
    versions.map(async ({ id }) => Buffer.from(await objects.bytes(id)).toString('latin1')),
  );
  if (texts.some((text) => text.includes('\0'))) return null;
  const merged = mergeLines(
    texts.map((text) => text.split(/(?<=\n)/)),
    budget,
  );
  return merged === null ? null : gitBlobId(Buffer.from(merged, 'latin1'), (versions[0] as TreeEntry).id);
}

/**
 * Whether the file is what a clean rebase would give. Comparing patches would not do: the same lines moved to
 * another place with the same context make the same patch.
 */
async function isRebased(objects: Objects, then: FileDelta, now: FileDelta, budget: MergeBudget): Promise<boolean> {
  if (sameEntry(then.before, now.before)) return sameEntry(then.after, now.after);
  if (!then.before || !then.after || !now.before || !now.after) return false;
  if (pick(then.after.mode, then.before.mode, now.before.mode) !== now.after.mode) return false;
  const id = pick(then.after.id, then.before.id, now.before.id);
  if (id !== undefined) return id === now.after.id;
  budget.merges -= 1;
  return (
    budget.merges >= 0 && (await mergedBlobId(objects, [then.after, then.before, now.before], budget)) === now.after.id
  );
}

/** A renamed file is one file, so that the base's edits to it can follow it to its new name. */
function joinRenames(deltas: Deltas, files: ChangedFile[]): Deltas {
  const joined = new Map(deltas);
  for (const { previousPath = '', path } of files) {
    const [removal, addition] = [deltas.get(previousPath), deltas.get(path)];
    if (!removal || removal.after || !addition || addition.before) continue;
    joined.delete(previousPath);
    joined.set(path, { before: removal.before, after: addition.after });
  }
  return joined;
}

/** The paths in which two versions of a change differ, each taken against its own merge base. */
export async function differences(
  objects: Objects,
  then: Deltas,
  now: Deltas,
  files: ChangedFile[],
): Promise<string[]> {
  const renames = files.filter(({ previousPath = '', path }) => then.has(previousPath) && then.has(path));
  const [old, current] = [joinRenames(then, renames), joinRenames(now, renames)];
  const budget = { merges: MOST_MERGES, linePairs: MOST_LINE_PAIRS };
  const compare = async (path: string): Promise<string[]> => {
    const [before, after] = [old.get(path), current.get(path)];
    return before && after && (await isRebased(objects, before, after, budget)) ? [] : [path];
  };
  return (await Promise.all([...new Set([...old.keys(), ...current.keys()])].map(compare))).flat().sort();
}
