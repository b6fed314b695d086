import type { ChangedFile, Folder, StoredFile, TreeEntry } from './files.js';
/** A path in a revision: the id of a commit or a tree. */
export interface Location {
    revision: string;
    path: string;
}
export interface ReadRequest {
    files?: Location[];
    /** The largest of `files` that comes with its bytes, if not the usual limit. */
    maxBytes?: number;
    /** Task folders: every file is listed, and those that a task reader needs come with their bytes. */
    folders?: Location[];
    /** Folders whose subfolders' names are wanted. */
    listings?: Location[];
}
/** Answers in the order of the request. */
export interface ReadReply {
    files: (StoredFile | null)[];
    folders: Folder[];
    listings: string[][];
}
/** One call is one batch: a fixed number of git processes, or one API round trip. */
export type Read = (request: ReadRequest) => Promise<ReadReply>;
/** A change as git or GitHub gives it. */
export interface ChangeSource {
    /** The tip of the branch that the change merges into. */
    base: string;
    /** The commit that has the policy and what is already approved: the base, or the base of its stack. */
    trusted: string;
    /** A commit, or the tree of the uncommitted files. */
    head: string;
    files: ChangedFile[];
    read: Read;
    /** The paths that differ between two commits; null if the first is unknown. */
    diff?(from: string, to: string): Promise<string[] | null>;
    /** Without it, no revert is recognised. */
    history?: BaseHistory;
    /** Without it, the files' line counts are taken as they are. */
    contents?: ChangeContents;
}
export interface ChangeContents {
    objects: Objects;
    /** The commit that the files are compared with. On GitHub, the first call costs a request. */
    fork(): Promise<string>;
    /** By path, the hunks that came with the list of files. */
    patches?: Map<string, string>;
    /** The same for some files, where none came. With neither, no edit within a test file is noted. */
    readPatches?(files: ChangedFile[]): Promise<Map<string, string>>;
}
export interface BaseHistory {
    objects: Objects;
    /** The first parent of a commit that the base holds; null for any other commit. */
    parentOnBase(commit: string): Promise<string | null>;
    /** The commit that merged a pull request, where that can be asked; null if none did. */
    mergeOf?(pull: number): Promise<string | null>;
}
export type Tree = Map<string, TreeEntry>;
/** Git's objects, from a local repository or from GitHub. Questions asked together are answered in one batch. */
export interface Objects {
    /** Empty if there is no such folder. `task` says that its files will be wanted too. */
    treeAt(location: Location, purpose: 'task' | 'names'): Promise<Tree>;
    fileAt(location: Location): Promise<TreeEntry | null>;
    tree(id: string): Promise<Tree>;
    size(entry: TreeEntry): Promise<number>;
    bytes(id: string): Promise<Uint8Array>;
    hasCommit(id: string): Promise<boolean>;
}
