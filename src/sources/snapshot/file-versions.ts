// A changed file before and after the change, read only as far as a question needs.
import {
  baseName,
  type ChangedFile,
  FILE_MODE,
  kindOfMode,
  parentOf,
  TREE_MODE,
  type TreeEntry,
} from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { ChangeContents, ChangeSource, Objects } from '../../core/model/source.ts';
import { gitBlobId } from '../../system/hash.ts';
import type { FileDelta } from './tree-diff.ts';

export type SourceWithContents = ChangeSource & { contents: ChangeContents };

export interface Sides<Value> {
  before: Value;
  after: Value;
}

const NOTHING = new Uint8Array();

export function hasContents(source: ChangeSource): source is SourceWithContents {
  return source.contents !== undefined;
}

export function isSubmodule(entry: TreeEntry | null): boolean {
  return entry !== null && kindOfMode(entry.mode) === 'submodule';
}

export function isAddedEmpty({ status, blob }: ChangedFile): boolean {
  return status === 'added' && blob !== null && blob === gitBlobId(NOTHING, blob);
}

/** The lines of the file's patch with their context; null if there is none, or it does not show the whole edit. */
export function patchSides({ contents }: SourceWithContents, file: ChangedFile): Sides<string> | null {
  const patch = contents.patches?.get(file.path);
  if (!patch || patch.includes('\0') || /^[+-]Subproject commit /m.test(patch)) return null;
  const lines = patch.split('\n');
  const marked = (...marks: string[]): string[] =>
    lines.filter((line) => marks.includes(line.charAt(0))).map((line) => line.slice(1));
  if (marked('+').length !== file.added || marked('-').length !== file.deleted) return null;
  return { before: marked(' ', '-').join('\n'), after: marked(' ', '+').join('\n') };
}

async function entryAt(objects: Objects, revision: string, path: string): Promise<TreeEntry | null> {
  const entry = (await objects.treeAt({ revision, path: parentOf(path) }, 'names')).get(baseName(path));
  return entry && entry.mode !== TREE_MODE ? entry : null;
}

/** The file in the head and on the tip of the base, which one batch answers. */
export async function entriesAtTips(source: SourceWithContents, file: ChangedFile): Promise<FileDelta> {
  const { path, previousPath = path, status, blob } = file;
  const [before, after] = await Promise.all([
    status === 'added' ? null : entryAt(source.contents.objects, source.base, previousPath),
    status === 'removed' ? null : entryAt(source.contents.objects, source.head, path),
  ]);
  // A name that is not found again, as one that is not UTF-8 may be, must not make the file empty.
  return { before, after: after ?? (blob === null ? null : { mode: FILE_MODE, id: blob }) };
}

/** The file on both sides of the change. A move or a change of mode shows without asking where the branch began. */
export async function entriesOf(source: SourceWithContents, file: ChangedFile): Promise<FileDelta> {
  const { path, previousPath = path, status, added, deleted } = file;
  const { before, after } = await entriesAtTips(source, file);
  if (status === 'added' || (added + deleted === 0 && after && before?.id === after.id)) return { before, after };
  return { before: await entryAt(source.contents.objects, await source.contents.fork(), previousPath), after };
}

export async function sizesOf(objects: Objects, { before, after }: FileDelta): Promise<Sides<number>> {
  const sizeOf = (entry: TreeEntry | null): Promise<number> | number =>
    entry && !isSubmodule(entry) ? objects.size(entry) : 0;
  const sizes = await Promise.all([sizeOf(before), sizeOf(after)]);
  return { before: sizes[0], after: sizes[1] };
}

/** A missing file and a submodule have no bytes. null if either side is too large to read. */
export async function bytesOf(objects: Objects, delta: FileDelta): Promise<Sides<Uint8Array> | null> {
  const sizes = await sizesOf(objects, delta);
  if (Math.max(sizes.before, sizes.after) > LIMITS.comparedBytes) return null;
  const read = (entry: TreeEntry | null): Promise<Uint8Array> | Uint8Array =>
    entry && !isSubmodule(entry) ? objects.bytes(entry.id) : NOTHING;
  const [before, after] = await Promise.all([read(delta.before), read(delta.after)]);
  return { before, after };
}
