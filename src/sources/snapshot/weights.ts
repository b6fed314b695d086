// What a file adds to the size where git's or GitHub's count of lines does not tell. docs/reference/size.md has the rules.
import { isCodeName, isLockFile, isMediaName } from '../../core/model/file-kinds.ts';
import { type ChangedFile, type LineCounts, namesOf, parentOf } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { Policy } from '../../core/model/policy.ts';
import type { SnapshotFile, Weight } from '../../core/model/snapshot.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { changedLines, hasScript, LINE_WIDTH, linesInLongLines } from '../../core/text/line-counts.ts';
import { isBinaryToGit, startsAsProgram, textInData, wholeText } from '../../core/text/readable.ts';
import { filesToWeigh, sizelessMatcher } from '../../core/verdict/size.ts';
import {
  bytesOf,
  entriesAtTips,
  entriesOf,
  hasContents,
  isAddedEmpty,
  isSubmodule,
  patchSides,
  type Sides,
  type SourceWithContents,
  sizesOf,
} from './file-versions.ts';

type ReadBudget = (file: ChangedFile, sizes: Sides<number>) => boolean;

const NEW_SUBMODULE_LINES = 500;
const UPDATED_SUBMODULE_LINES = 100;
/** Each may cost GitHub two requests. Further files count by their bytes. */
const MOST_UNCOUNTED_READS = 100;
const MOST_FOLDERS_AHEAD = 20;

function isCounted({ added, deleted }: LineCounts): boolean {
  return added + deleted > 0;
}

function isDrawing(path: string): boolean {
  return /\.svg$/i.test(path);
}

function isWeighedLightly(path: string): boolean {
  return isMediaName(path) || isDrawing(path);
}

export function isUncountedMedia(file: ChangedFile): boolean {
  return !isCounted(file) && namesOf(file).every(isMediaName);
}

/** GitHub has found such media to be binary. Local git may only have been told so by `.gitattributes`. */
function needsNoReading({ contents }: SourceWithContents, file: ChangedFile): boolean {
  return isAddedEmpty(file) || (contents.patches !== undefined && isUncountedMedia(file));
}

/** Grants reads until one change has had its share of requests or of memory. */
export function readBudget(): ReadBudget {
  let [reads, bytes] = [0, 0];
  return (file, { before, after }) => {
    bytes += before + after;
    return (isCounted(file) || ++reads <= MOST_UNCOUNTED_READS) && bytes <= LIMITS.weighedBytes;
  };
}

function weightByBytes(file: ChangedFile, { before, after }: Sides<number>): Weight {
  const [added, deleted] = [Math.ceil(after / LINE_WIDTH), Math.ceil(before / LINE_WIDTH)];
  return { added: Math.max(added, file.added), deleted: Math.max(deleted, file.deleted), why: 'unread' };
}

function withLongLines(counts: LineCounts, { before, after }: Sides<string>, why?: Weight['why']): Weight | null {
  const more = linesInLongLines(before, after);
  const reason = why ?? (isCounted(more) ? 'long_lines' : null);
  return reason && { added: counts.added + more.added, deleted: counts.deleted + more.deleted, why: reason };
}

/** null where the file's counts stand. */
async function weightOf(source: SourceWithContents, file: ChangedFile, mayRead: ReadBudget): Promise<Weight | null> {
  if (needsNoReading(source, file)) return null;
  const patch = patchSides(source, file);
  const isPicture = ({ after }: Sides<string>): boolean => namesOf(file).every(isDrawing) && !hasScript(after);
  if (patch) {
    const weight = withLongLines(file, patch);
    if (!weight || !isPicture(patch)) return weight;
    // An edit may lie in a script that starts outside the patch.
    if (file.status === 'added' || file.status === 'removed') return null;
  }
  const { objects } = source.contents;
  const delta = await entriesOf(source, file);
  if (delta.before?.id === delta.after?.id) return null;
  if (isSubmodule(delta.after)) {
    const added = isSubmodule(delta.before) ? UPDATED_SUBMODULE_LINES : NEW_SUBMODULE_LINES;
    return { added, deleted: 0, why: 'submodule' };
  }
  const isMedia = isUncountedMedia(file);
  const sizes = await sizesOf(objects, delta);
  const bytes = isMedia || mayRead(file, sizes) ? await bytesOf(objects, delta) : null;
  if (!bytes) return isMedia ? null : weightByBytes(file, sizes);
  const isBinary = isBinaryToGit(bytes.before) || isBinaryToGit(bytes.after);
  if (isMedia && isBinary) return null;
  const isCode = namesOf(file).some(isCodeName) || [bytes.before, bytes.after].some(startsAsProgram);
  const textOf = isCode ? wholeText : textInData;
  const texts = { before: textOf(bytes.before), after: textOf(bytes.after) };
  if (isCounted(file) && !isBinary) return isPicture(texts) ? null : withLongLines(file, texts);
  const counts = changedLines(texts.before, texts.after);
  return isPicture(texts) ? { ...counts, why: 'uncounted' } : withLongLines(counts, texts, 'uncounted');
}

/** Whether a binary file, of which only the text has counted, takes a name of code. One that cannot be read may be so. */
async function wasData(
  source: SourceWithContents,
  asNew: ChangedFile,
  oldName: string,
  mayRead: ReadBudget,
): Promise<boolean> {
  if (isCodeName(oldName) || !isCodeName(asNew.path)) return false;
  const { objects } = source.contents;
  const delta = await entriesOf(source, asNew);
  const bytes = mayRead(asNew, await sizesOf(objects, delta)) ? await bytesOf(objects, delta) : null;
  return !bytes || isBinaryToGit(bytes.after);
}

/** Asks for what `withWeights` may need while the task's files are being read, so that it costs no request of its own. */
export async function lookAhead(source: ChangeSource, policy: Policy): Promise<void> {
  if (!hasContents(source) || !source.contents.patches) return;
  const isSizeless = sizelessMatcher(policy);
  const files = source.files.filter(
    (file) =>
      !patchSides(source, file) &&
      !needsNoReading(source, file) &&
      !namesOf(file).every((name) => isSizeless(name) || isLockFile(name)),
  );
  if (new Set(files.flatMap(namesOf).map(parentOf)).size > MOST_FOLDERS_AHEAD) return;
  await Promise.all(files.map((file) => entriesAtTips(source, file)));
}

/** Gives a `weight` to each file that needs one, unless the counts alone decide the mode. */
export async function withWeights(
  source: ChangeSource,
  policy: Policy,
  files: SnapshotFile[],
): Promise<SnapshotFile[]> {
  if (!hasContents(source)) return files;
  const isSizeless = sizelessMatcher(policy);
  const renames = new Map(
    source.files.flatMap(({ path, previousPath }) => (previousPath ? [[path, previousPath] as const] : [])),
  );
  const oldNames = new Set(renames.values());
  /** Else code could be merged under a name that has no size, and then be renamed for nothing. */
  const wasNeverWeighed = (file: SnapshotFile): boolean => {
    const oldName = renames.get(file.path);
    if (!oldName || [oldName, file.path].every((name) => /\.md$/i.test(name))) return false;
    return (
      file.status === 'added' || isSizeless(oldName) || (isWeighedLightly(oldName) && !isWeighedLightly(file.path))
    );
  };
  const mayRead = readBudget();
  const weigh = async (file: SnapshotFile): Promise<Weight | null> => {
    const asNew: ChangedFile = { path: file.path, status: 'added', blob: file.blob, added: 0, deleted: 0 };
    const oldName = isCounted(file) ? undefined : file.previousPath;
    if (wasNeverWeighed(file) || (oldName && (await wasData(source, asNew, oldName, mayRead)))) {
      const weight = await weightOf(source, asNew, mayRead);
      return weight && { ...weight, why: 'moved_in' };
    }
    // One half of a rename between roles is no edit that could be read.
    const isHalf =
      file.status === 'removed' ? oldNames.has(file.path) : file.status === 'added' && renames.has(file.path);
    return isHalf ? null : weightOf(source, file, mayRead);
  };
  const weights = new Map(
    await Promise.all(filesToWeigh({ files, policy }).map(async (file) => [file, await weigh(file)] as const)),
  );
  return files.map((file) => {
    const weight = weights.get(file);
    return weight ? { ...file, weight } : file;
  });
}
