export type FileKind = 'file' | 'executable' | 'link' | 'submodule';

export interface StoredFile {
  /** From the repository's root, with forward slashes. */
  path: string;
  kind: FileKind;
  /** Git's object id. */
  blob: string;
  size: number;
  /** null when the file was only listed, is over the document limit, or is a link or submodule. */
  bytes: Uint8Array | null;
}

/** Every file below a folder, keyed by its path inside it. A folder that does not exist has no files. */
/** A regular file that does not come from git. */
export function fileOfBytes(path: string, bytes: Uint8Array): StoredFile {
  return { path, kind: 'file', blob: '', size: bytes.length, bytes };
}

export interface Folder {
  path: string;
  files: Map<string, StoredFile>;
}

export interface LineCounts {
  added: number;
  deleted: number;
}

/** Both counts are 0 where git or GitHub gives none, as for a binary file. */
export interface ChangedFile extends LineCounts {
  path: string;
  status: 'added' | 'modified' | 'removed' | 'renamed';
  /** The old name of a renamed file. */
  previousPath?: string;
  /** Git's object id after the change; null for a removed file. */
  blob: string | null;
}

/** Both names of a rename, or the one name of any other change. */
export function namesOf(file: ChangedFile): string[] {
  return file.previousPath ? [file.previousPath, file.path] : [file.path];
}

export function allNames(files: readonly ChangedFile[]): string[] {
  return files.flatMap(namesOf);
}

export function kindOfMode(gitMode: number): FileKind {
  if (gitMode === 0o120000) return 'link';
  if (gitMode === 0o160000) return 'submodule';
  return gitMode & 0o100 ? 'executable' : 'file';
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A file's name without its last extension. */
export function stemOf(path: string): string {
  return baseName(path).replace(/\.[^.]*$/, '');
}

/** The folders that hold a path, from the root ('') down. */
export function ancestorsOf(path: string): string[] {
  const folders = [''];
  for (let at = path.indexOf('/'); at !== -1; at = path.indexOf('/', at + 1)) folders.push(path.slice(0, at));
  return folders;
}

export function joinPath(folder: string, name: string): string {
  return folder && name ? `${folder}/${name}` : folder || name;
}

export const FILE_MODE = 0o100644;
export const TREE_MODE = 0o040000;

export interface TreeEntry {
  mode: number;
  id: string;
  /** Where the listing gives it. */
  size?: number;
}

/** A commit's full id, in a SHA-1 or a SHA-256 repository. */
export const COMMIT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
