import type { CitedFacts } from './contract.ts';
import { allNames, type ChangedFile } from './files.ts';
import type { Policy } from './policy.ts';
import type { Problem } from './problem.ts';
import type { PullFacts } from './pull.ts';
import type { Task } from './task.ts';

/** Records and generated files have no size and are always in scope. */
export type FileRole = 'code' | 'record' | 'generated';

export interface SnapshotFile extends ChangedFile {
  role: FileRole;
  /** A record that is only moved, or whose content the base already has. */
  carriedOver?: boolean;
}

export interface TaskInChange {
  /** As it will be once merged: the change's files laid over the base's. */
  task: Task;
  /** As it is on the tip of the base. */
  onBase: Task | null;
  /** The ids of the criteria that this slice covers; null for all. */
  covers: string[] | null;
  /** The login in `signers` whose key signed the approval file. */
  approvalSigner: string | null;
  /** Why the approval file's signature does not count, if it has one. */
  signatureFault?: string;
  /** Present with a valid contract. */
  cited?: CitedFacts;
}

export interface CommitFacts {
  message: string;
  /** Logins where GitHub knows them, else names and addresses. */
  authors: string[];
}

/** Who made the change and what they say about it. Locally, `author`, `title` and `body` are empty. */
export interface Origin {
  author: string;
  branch: string;
  title: string;
  body: string;
  commits: CommitFacts[];
}

export interface PolicyFacts {
  /** What is wrong with the base's policy; the defaults stand in for it. */
  baseProblems: Problem[];
  /** What is wrong with the policy that the change proposes. */
  proposedProblems: Problem[];
  /** The top-level keys whose value the change alters. */
  changedKeys: string[];
}

/** Everything that a verdict depends on, as plain data. */
export interface Snapshot {
  now: string;
  /** `files` leaves out Brains' acts, backing and checks. */
  gates: 'all' | 'files';
  base: string;
  /** null for a working tree. */
  head: string | null;
  policy: Policy;
  policyFacts: PolicyFacts;
  files: SnapshotFile[];
  changeDigest: string;
  tasks: TaskInChange[];
  /** Tasks that were named and not found, or that cannot be told apart. */
  taskProblems: Problem[];
  /** Some changed file lies in a task folder. */
  touchesTask: boolean;
  /** The change only removes or archives tasks that the base holds. */
  retiresTasks: boolean;
  origin: Origin;
  /** null when GitHub was not asked. */
  pull: PullFacts | null;
}

export function touches(snapshot: Snapshot, path: string): boolean {
  return snapshot.files.some((file) => file.path === path || file.previousPath === path);
}

/** Whether the change adds this file or edits its content. Moving a file writes nothing. */
export function writes(snapshot: Snapshot, path: string): boolean {
  return snapshot.files.some((file) => file.path === path && file.status !== 'removed' && !file.carriedOver);
}

/** Every path that the change touches, old names included. */
export function changedPaths(snapshot: Snapshot): string[] {
  return allNames(snapshot.files);
}

export type PullSnapshot = Snapshot & { pull: PullFacts };
