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
export declare function fileOfBytes(path: string, bytes: Uint8Array): StoredFile;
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
export declare function namesOf(file: ChangedFile): string[];
export declare function allNames(files: readonly ChangedFile[]): string[];
export declare function kindOfMode(gitMode: number): FileKind;
export declare function parentOf(path: string): string;
export declare function baseName(path: string): string;
/** A file's name without its last extension. */
export declare function stemOf(path: string): string;
/** The folders that hold a path, from the root ('') down. */
export declare function ancestorsOf(path: string): string[];
export declare function joinPath(folder: string, name: string): string;
export declare const FILE_MODE = 33188;
export declare const TREE_MODE = 16384;
export interface TreeEntry {
    mode: number;
    id: string;
    /** Where the listing gives it. */
    size?: number;
}
/** A commit's full id, in a SHA-1 or a SHA-256 repository. */
export declare const COMMIT_ID: RegExp;
