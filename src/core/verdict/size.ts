import { DEPENDENCY_FILES } from '../model/file-kinds.ts';
import { allNames, ancestorsOf, baseName, type LineCounts, namesOf, parentOf } from '../model/files.ts';
import { MODES, type Mode } from '../model/mode.ts';
import type { Policy } from '../model/policy.ts';
import type { Snapshot, SnapshotFile } from '../model/snapshot.ts';
import type { SizelessFiles, Verdict } from '../model/verdict.ts';
import type { Matcher } from '../text/glob.ts';
import { pathMatcher } from '../text/paths.ts';

type SizedChange = Pick<Snapshot, 'files' | 'policy'>;

const MOST_LARGEST = 5;

function countsOf(file: SnapshotFile): LineCounts {
  const { added, deleted } = file.weight ?? file;
  return { added, deleted };
}

/** Whether the policy gives a path no size. */
export function sizelessMatcher({ size_ignore: ignored, size_keep: kept }: Policy): Matcher {
  const [isIgnored, isKept] = [pathMatcher(ignored), pathMatcher(kept, 'ban')];
  return (path: string): boolean => isIgnored(path) && !isKept(path);
}

/** Vendored code is spared only where the manifest that it follows changes too. Else somebody edited it by hand. */
function vendoredMatcher({ files, policy }: SizedChange): Matcher {
  if (policy.vendor_folders.length === 0) return (): boolean => false;
  const updated = new Set(allNames(files).filter(pathMatcher(DEPENDENCY_FILES)).map(parentOf));
  const isVendorFolder = (folder: string): boolean =>
    policy.vendor_folders.includes(baseName(folder)) && updated.has(parentOf(folder));
  return (path: string): boolean => updated.size > 0 && ancestorsOf(path).some(isVendorFolder);
}

function reasonFinder(snapshot: SizedChange): (file: SnapshotFile) => SizelessFiles['why'] | null {
  const { policy } = snapshot;
  const [isSizeless, isVendored] = [sizelessMatcher(policy), vendoredMatcher(snapshot)];
  return (file) => {
    const { role, previousPath } = file;
    const { added, deleted } = countsOf(file);
    if (role === 'generated') return 'generated';
    if (namesOf(file).every(isSizeless)) return 'listed';
    if (namesOf(file).every(isVendored)) return 'vendored';
    // A file that had no size where it was has not been weighed yet.
    const isMove = previousPath !== undefined && added + deleted === 0 && !isSizeless(previousPath);
    return policy.size_ignore_moves && isMove ? 'moved' : null;
  };
}

/** What counts towards the mode, and what does not. */
export function sizeOf(snapshot: SizedChange): Pick<Verdict, 'size' | 'size_details'> {
  const { size_removed_weight: weight } = snapshot.policy;
  const reasonFor = reasonFinder(snapshot);
  const sized: SnapshotFile[] = [];
  const ignored = new Map<SizelessFiles['why'], string[]>();
  for (const file of snapshot.files.filter(({ role }) => role !== 'record')) {
    const why = reasonFor(file);
    if (why && !ignored.has(why)) ignored.set(why, []);
    if (why) ignored.get(why)?.push(file.path);
    else sized.push(file);
  }
  const linesOf = (file: SnapshotFile): number => countsOf(file).added + countsOf(file).deleted * weight;
  const total = (amountOf: (file: SnapshotFile) => number): number =>
    Math.ceil(sized.reduce((sum, file) => sum + amountOf(file), 0));
  const largest = sized
    .toSorted((a, b) => linesOf(b) - linesOf(a) || (a.path < b.path ? -1 : 1))
    .slice(0, MOST_LARGEST);
  return {
    size: { files: total(({ status }) => (status === 'removed' ? weight : 1)), lines: total(linesOf) },
    size_details: {
      largest: largest.map((file) => ({ path: file.path, ...countsOf(file) })),
      ignored: [...ignored].sort().map(([why, paths]) => ({ why, paths: paths.sort() })),
    },
  };
}

/** The lowest mode whose limits hold this size. */
export function modeOfSize({ modes }: Policy, { files, lines }: Verdict['size']): Mode {
  const fits = (mode: Mode): boolean =>
    files <= (modes[mode].max_files ?? Infinity) && lines <= (modes[mode].max_lines ?? Infinity);
  return MODES.find(fits) ?? 'critical';
}

/** The files whose content may add to the size. There are none if no content could raise the mode. */
export function filesToWeigh(change: SizedChange): SnapshotFile[] {
  const reasonFor = reasonFinder(change);
  // A file that seems only moved may be one whose edit was not counted.
  const open = change.files.filter((file) => file.role !== 'record' && (reasonFor(file) ?? 'moved') === 'moved');
  const most = { files: open.length, lines: Infinity };
  return modeOfSize(change.policy, sizeOf(change).size) === modeOfSize(change.policy, most) ? [] : open;
}
