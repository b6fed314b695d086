import type { ChangedFile, Folder, StoredFile } from './files.ts';

/** A path in a revision: a commit id, or `WORKING_TREE`. */
export interface Location {
  revision: string;
  path: string;
}

export const WORKING_TREE = 'working-tree';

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
  /** The tip of the base branch, which has the policy and what is already approved. */
  base: string;
  /** A commit id, or `WORKING_TREE`. */
  head: string;
  files: ChangedFile[];
  read: Read;
}
