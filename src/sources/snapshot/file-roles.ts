import { isRecordName } from '../../core/model/file-kinds.ts';
import type { ChangedFile, StoredFile } from '../../core/model/files.ts';
import type { FileRole, SnapshotFile } from '../../core/model/snapshot.ts';
import { decodeFile } from '../../core/text/decode.ts';
import type { Matcher } from '../../core/text/glob.ts';
import { saysSomethingNew } from '../../core/text/news.ts';
import { EVIDENCE } from '../../formats/task/file-names.ts';
import { layoutNamed } from '../../formats/task/layouts.ts';
import type { FolderInChange } from './task-folders.ts';
import { folderFinder, unarchived } from './task-roots.ts';

export interface RoleFacts {
  roots: readonly string[];
  touched: FolderInChange[];
  isGenerated: Matcher;
  isPlanFile: Matcher;
}

/** The files that a layout's tool rewrites when it archives one of these tasks. */
function rewrittenFiles(touched: FolderInChange[]): Set<string> {
  const paths = touched.flatMap(({ path, task, merged }) => {
    const origin = unarchived(path);
    if (!origin || !task) return [];
    return layoutNamed(task.layout).rewrittenOnArchive?.(origin, [...merged.files.keys()]) ?? [];
  });
  return new Set(paths);
}

function nameIn(folder: FolderInChange, path: string): string {
  return path.slice(folder.path.length + 1);
}

function repeats(now: StoredFile, before: StoredFile): boolean {
  if (now.blob === before.blob) return true;
  const [old, text] = [decodeFile(before), decodeFile(now)];
  return old.ok && text.ok && !saysSomethingNew(old.value, text.value);
}

/** Whether the base already says all that this record does, under this name or its old one. */
function isCarriedOver(folder: FolderInChange, { path, previousPath }: ChangedFile): boolean {
  const name = nameIn(folder, path);
  const now = folder.merged.files.get(name);
  // A run names the change that it is about, so its wording does not matter.
  if (!now || name === EVIDENCE || !now.bytes)
    return now !== undefined && now.blob === folder.before.files.get(name)?.blob;
  const earlier = [...folder.before.files].filter(
    ([each, file]) => each.toLowerCase() === name.toLowerCase() || file.path === previousPath,
  );
  return earlier.some(([, before]) => repeats(now, before));
}

/** Gives each file its role. A rename between roles becomes a removal and an addition, so code cannot hide in one. */
export function withRoles(
  files: ChangedFile[],
  { roots, touched, isGenerated, isPlanFile }: RoleFacts,
): SnapshotFile[] {
  const folderOf = folderFinder(roots);
  const folders = new Map(touched.map((folder) => [folder.path, folder]));
  const rewritten = rewrittenFiles(touched);
  const roleOf = (path: string): FileRole => {
    const folder = folders.get(folderOf(path) ?? '');
    if (folder && isRecordName(path)) {
      const versions = [folder.merged, folder.before].map(({ files }) => files.get(nameIn(folder, path)));
      if (versions.every((file) => !file || file.kind === 'file')) return 'record';
    }
    if (!folder && isPlanFile(path)) return 'record';
    return rewritten.has(path) || isGenerated(path) ? 'generated' : 'code';
  };
  return files.flatMap((file): SnapshotFile[] => {
    const folder = folders.get(folderOf(file.path) ?? '');
    const own = { role: roleOf(file.path), ...(folder && { carriedOver: isCarriedOver(folder, file) }) };
    const { previousPath, ...rest } = file;
    const oldRole = previousPath === undefined ? own.role : roleOf(previousPath);
    if (previousPath === undefined || oldRole === own.role) return [{ ...file, ...own }];
    return [
      { ...rest, path: previousPath, status: 'removed', blob: null, role: oldRole },
      { ...rest, status: 'added', ...own },
    ];
  });
}

/** The changed paths that are not a task's paperwork. */
export function codeIn(files: SnapshotFile[], touched: FolderInChange[]): string[] {
  const rewritten = rewrittenFiles(touched);
  return files.filter(({ role, path }) => role !== 'record' && !rewritten.has(path)).map(({ path }) => path);
}

/** Whether the change does nothing but remove or archive tasks whose plan it leaves as it was. */
export function onlyRetiresTasks(files: SnapshotFile[], touched: FolderInChange[]): boolean {
  const isRetired = ({ path, task, onBase }: FolderInChange): boolean =>
    onBase !== null &&
    (!task || (unarchived(path) !== null && onBase.path !== path && task.planDigest === onBase.planDigest));
  return touched.length > 0 && touched.every(isRetired) && codeIn(files, touched).length === 0;
}
