import type { CitedFacts } from './contract.ts';
import { allNames, type ChangedFile, type LineCounts } from './files.ts';
import type { Ownership } from './owners.ts';
import type { Policy, RoutineKind } from './policy.ts';
import type { Problem } from './problem.ts';
import type { PullFacts } from './pull.ts';
import type { AddedText } from './rule.ts';
import type { Task, TaskNote } from './task.ts';
import type { TestEdit } from './test-edit.ts';
import type { WitnessFacts, WitnessLacking } from './witness.ts';

/** Records and generated files have no size, and need not be in the file list. */
export type FileRole = 'code' | 'record' | 'generated';

/** The lines that a file counts for, where they are not the ones that git or GitHub gave. */
export interface Weight extends LineCounts {
  why: 'uncounted' | 'long_lines' | 'submodule' | 'moved_in' | 'unread';
}

export type IdleEdit = 'same_words' | 'emptied';

export interface SnapshotFile extends ChangedFile {
  role: FileRole;
  /** A record that is only moved, or says nothing that it did not say on the base. */
  carriedOver?: boolean;
  weight?: Weight;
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
  /** The change does not work on it, and only proposes or approves its plan. */
  planOnly?: boolean;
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
  /** The branch that it goes into, and for a stacked change the stack's too. Absent where only a commit is known. */
  bases?: string[];
  /** Known only on GitHub. */
  defaultBranch?: string;
  title: string;
  body: string;
  /** `body` is the description even if it is empty. Otherwise the commits, newest first, stand in for an empty one. */
  described?: boolean;
  commits: CommitFacts[];
}

/** An issue that a description names: its text, or why it has none to give, as in "is closed". */
export type NamedIssue = { name: string } & ({ text: string; labelled: boolean } | { fault: string });

/** What a description and its issues are read with. */
export interface PlanTexts {
  title: string;
  /** null where the policy takes no plan from a description. */
  description: string | null;
  issues: NamedIssue[];
  templates: string[];
}

export interface PolicyFacts {
  /** The policy's own file, and where the change edits any, those of its parents that lie in this repository. */
  paths: string[];
  /** What is wrong with the base's policy or a parent. It blocks, and the other gates use the defaults meanwhile. */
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
  /** The ref to give as `--base`, where a command would not find the base by itself. */
  unusualBase?: string;
  /** null for a working tree. */
  head: string | null;
  policy: Policy;
  policyFacts: PolicyFacts;
  files: SnapshotFile[];
  /** Among the files that decide a `paired` rule, those whose edit brings no word. */
  idleEdits: { path: string; edit: IdleEdit }[];
  testEdits: TestEdit[];
  /** For each of the policy's rules, where the texts of its `adds` are added. Absent if no rule has any. */
  addedTexts?: AddedText[][];
  /** Absent where the base has no CODEOWNERS, or the verdict does not ask. */
  ownership?: Ownership;
  changeDigest: string;
  tasks: TaskInChange[];
  /** Tasks that cannot be told apart, or were asked for from outside and not found. */
  taskProblems: Problem[];
  /** `Task:` lines that name nothing. One may be a ticket's key, so they matter only where a plan is lacking. */
  unknownTasks: Problem[];
  taskNotes: TaskNote[];
  /** Set where the description and its issues are the plan, even if they say nothing. */
  planTexts: PlanTexts | null;
  routine: RoutineKind | null;
  /** Set where the change touches only Warrant's own files, and more of them than the policy. */
  onlyOwnFiles?: true;
  /** Some changed file lies in a task folder. */
  touchesTask: boolean;
  /** The change only removes or archives tasks that the base holds. */
  retiresTasks: boolean;
  origin: Origin;
  /** Absent where no witness was asked. */
  witness?: WitnessFacts | WitnessLacking;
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
