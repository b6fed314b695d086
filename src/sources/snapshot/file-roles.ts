import { type ChangedFile, joinPath, parentOf } from '../../core/model/files.ts';
import type { FileRole, SnapshotFile } from '../../core/model/snapshot.ts';
import type { Matcher } from '../../core/text/glob.ts';
import { isRecordName } from '../../formats/task/file-names.ts';
import type { FolderInChange } from './task-folders.ts';
import { folderFinder, unarchived } from './task-roots.ts';

export interface RoleFacts {
  roots: readonly string[];
  touched: FolderInChange[];
  isGenerated: Matcher;
}

/** The main specs that OpenSpec rewrites when it archives one of these changes. */
function syncedSpecs(touched: FolderInChange[]): Set<string> {
  const specs = touched.flatMap(({ path, task, merged }) => {
    const origin = unarchived(path);
    if (!origin || task?.layout !== 'openspec') return [];
    const deltas = [...merged.files.keys()].filter((name) => /^specs\/.+\/spec\.md$/.test(name));
    return deltas.map((name) => joinPath(parentOf(parentOf(origin)), name));
  });
  return new Set(specs);
}

/** Gives each file its role. A rename between roles becomes a removal and an addition, so code cannot hide in one. */
export function withRoles(files: ChangedFile[], { roots, touched, isGenerated }: RoleFacts): SnapshotFile[] {
  const folderOf = folderFinder(roots);
  const folders = new Map(touched.map((folder) => [folder.path, folder]));
  const synced = syncedSpecs(touched);
  const classify = (path: string): { role: FileRole; carriedOver?: boolean } => {
    const folder = folders.get(folderOf(path) ?? '');
    if (folder && isRecordName(path)) {
      const name = path.slice(folder.path.length + 1);
      const [now, before] = [folder.merged.files.get(name), folder.before.files.get(name)];
      if ([now, before].every((file) => !file || file.kind === 'file')) {
        return { role: 'record', carriedOver: now !== undefined && now.blob === before?.blob };
      }
    }
    return { role: synced.has(path) || isGenerated(path) ? 'generated' : 'code' };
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

/** Whether the change does nothing but remove or archive tasks whose plan it leaves as it was. */
export function onlyRetiresTasks(files: SnapshotFile[], touched: FolderInChange[]): boolean {
  const isRetired = ({ path, task, onBase }: FolderInChange): boolean =>
    onBase !== null &&
    (!task || (unarchived(path) !== null && onBase.path !== path && task.planDigest === onBase.planDigest));
  const synced = syncedSpecs(touched);
  const isPaperwork = (file: SnapshotFile): boolean => file.role === 'record' || synced.has(file.path);
  return touched.length > 0 && touched.every(isRetired) && files.every(isPaperwork);
}
