import { allNames, type Folder, type StoredFile } from '../../core/model/files.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import type { Task } from '../../core/model/task.ts';
import { unique } from '../../core/text/words.ts';
import { readTask } from '../../formats/task/read-task.ts';
import { unarchived } from './task-roots.ts';

/** One folder below a task root, on both sides of a change. */
export interface FolderInChange {
  path: string;
  /** The files as they will be once merged. */
  merged: Folder;
  /** The files on the base, at the old place if the change archives the folder. */
  before: Folder;
  task: Task | null;
  /** From the trusted commit. */
  onBase: Task | null;
}

/**
 * Files that the change leaves alone come from the base's tip rather than from the head, so that a plan which was
 * rejected or amended after the branch began cannot be escaped by staying behind.
 */
function mergedFolder(base: Folder, head: Folder, changed: Set<string>): Folder {
  const pick = (folder: Folder, fromChange: boolean): [string, StoredFile][] =>
    [...folder.files].filter(([, file]) => changed.has(file.path) === fromChange);
  return { path: head.path, files: new Map([...pick(base, false), ...pick(head, true)]) };
}

function taskIn(folder: Folder): Task | null {
  return folder.files.size === 0 ? null : readTask(folder);
}

export async function readFolders(source: ChangeSource, paths: string[]): Promise<FolderInChange[]> {
  const { base, trusted, head } = source;
  const changed = new Set(allNames(source.files));
  const places = unique(paths.flatMap((path) => [path, unarchived(path) ?? path]));
  const locations = unique([base, trusted, head]).flatMap((revision) => places.map((path) => ({ revision, path })));
  const { folders } = await source.read({ folders: locations });
  const byLocation = new Map(locations.map(({ revision, path }, index) => [`${revision}:${path}`, folders[index]]));
  const at = (revision: string, path: string): Folder =>
    byLocation.get(`${revision}:${path}`) ?? { path, files: new Map() };
  const formerly = (revision: string, path: string): Folder => {
    const origin = unarchived(path);
    return origin && at(revision, path).files.size === 0 ? at(revision, origin) : at(revision, path);
  };
  return paths.map((path) => {
    const merged = mergedFolder(at(base, path), at(head, path), changed);
    const onBase = taskIn(formerly(trusted, path));
    return { path, merged, before: formerly(base, path), task: taskIn(merged), onBase };
  });
}
