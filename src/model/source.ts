import type { ChangedFile, Folder, StoredFile } from './files.ts';

/** A path in a revision: the id of a commit or a tree. */
export interface Location {
  revision: string;
  path: string;
}

export interface ReadRequest {
  files?: Location[];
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
}
