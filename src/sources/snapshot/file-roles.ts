import { isRecordName } from '../../core/model/file-kinds.ts';
import type { ChangedFile } from '../../core/model/files.ts';
import type { FileRole, SnapshotFile } from '../../core/model/snapshot.ts';
import type { Matcher } from '../../core/text/glob.ts';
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

/** Gives each file its role. A rename between roles becomes a removal and an addition, so code cannot hide in one. */
export function withRoles(
  files: ChangedFile[],
  { roots, touched, isGenerated, isPlanFile }: RoleFacts,
): SnapshotFile[] {
  const folderOf = folderFinder(roots);
  const folders = new Map(touched.map((folder) => [folder.path, folder]));
  const rewritten = rewrittenFiles(touched);
  const classify = (path: string): { role: FileRole; carriedOver?: boolean } => {
    const folder = folders.get(folderOf(path) ?? '');
    if (folder && isRecordName(path)) {
      const name = path.slice(folder.path.length + 1);
      const [now, before] = [folder.merged.files.get(name), folder.before.files.get(name)];
      if ([now, before].every((file) => !file || file.kind === 'file')) {
        return { role: 'record', carriedOver: now !== undefined && now.blob === before?.blob };
      }
    }
    if (!folder && isPlanFile(path)) return { role: 'record' };
    return { role: rewritten.has(path) || isGenerated(path) ? 'generated' : 'code' };
  };
  return files.flatMap((file): SnapshotFile[] => {
    const own = classify(file.path);
    const { previousPath, ...rest } = file;
    const oldRole = previousPath === undefined ? own.role : classify(previousPath).role;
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
