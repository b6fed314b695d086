import type { ApprovalFile } from '../../generated/approval.js';
import type { RunRecord } from '../../generated/run.js';
import type { LayoutName, PlanSource } from '../../generated/verdict.js';
import type { Contract, MaidResult } from './contract.js';
import type { Mode } from './mode.js';
import type { Problem } from './problem.js';
/** A record of a task folder. `path` is where it is, or where it would be. */
export type Stored<T> = {
    state: 'missing';
    path: string;
} | {
    state: 'invalid';
    path: string;
    problems: Problem[];
} | {
    state: 'valid';
    path: string;
    value: T;
};
export interface Criterion {
    /** As written, or by position. Compare ids through `criterionKey`. */
    id: string;
    text: string;
    path: string;
    line: number;
    /** Marked `(manual)`. */
    manual: boolean;
    /** Marked `(keeps)`: it held before the change too. */
    keeps?: true;
    /** It is an item whose check box is ticked. */
    ticked?: boolean;
    /** Tests that the criterion names itself. */
    testNames: string[];
    /** Ids of the test cases mapped to it. */
    testCases: string[];
}
export interface ScopeEntry {
    /** A path, folder or glob from the repository's root. */
    pattern: string;
    path: string;
    line: number;
}
export interface Scope {
    allow: ScopeEntry[];
    deny: ScopeEntry[];
    /** Some entry of the list names no path, so `allow` is not all that the plan means. */
    partial?: boolean;
}
/** A step of a plan, with a check box. */
export interface Box {
    text: string;
    ticked: boolean;
}
export interface Review {
    /** The worst verdict that stands. `unclear` is stated, but is put off, hedged or not understood. */
    verdict: 'pass' | 'conditional' | 'unclear' | 'reject' | 'none';
    line: number;
}
export type ReviewKind = 'self' | 'plan' | 'optimization' | 'external' | 'release';
export interface Handoff {
    hasResults: boolean;
    hasKnownIssues: boolean;
    /** The heading of every section that has content. */
    sections: string[];
}
/** A result that the Maid wrote down for a criterion. */
export interface Claim {
    /** The `id` of one of the task's criteria. */
    criterion: string;
    result: 'pass' | 'fail' | 'other';
    /** The result as written. */
    text: string;
    path: string;
    line: number;
}
export interface Approval {
    file: ApprovalFile;
    /** Whether it approves the plan documents as they are now. */
    current: boolean;
    /** Whether `plan_hash` is that of the main plan document, with either line ending. */
    planHashMatches: boolean;
    /** The line of the hash that decides. */
    hashLine: number;
}
/** What a task may lack without fault, where the tool that wrote it has no place for it. */
export type TaskPart = 'file_list' | 'approval_file' | 'own_reviews' | 'handoff';
/** All that a gate knows of a task, whichever tool wrote it and wherever it was read. */
export interface Task {
    id: string;
    path: string;
    /** Where its plan was written, the main place first. Only a description and issues make a plan together. */
    sources: readonly [PlanSource, ...PlanSource[]];
    /** For messages. What follows from it is in `parts`. */
    layout: LayoutName | 'markdown';
    parts: readonly TaskPart[];
    /** The document that a message about the plan points to. */
    planPath: string;
    planDocuments: string[];
    planDigest: string;
    /** A folder's digest with marks such as `[~]` left in. A stored record may hold it in place of `planDigest`. */
    markedPlanDigest?: string;
    /** `sha256:` of the main plan document as it is stored. */
    planHash: string;
    /** Unreadable plan documents, links, an unknown or contradictory mode, open questions. */
    planProblems: Problem[];
    goal: string | null;
    declaredMode: Mode | null;
    criteria: Criterion[];
    /** The layout lets this task do without criteria. */
    criteriaOptional: boolean;
    /** null when the plan has no file list. */
    scope: Scope | null;
    hasRisks: boolean;
    /** It has the line `Behaviour: unchanged`. */
    keepsBehaviour?: true;
    /** What the author admits, in their words: known issues, and what was not tested. */
    knownIssues: string[];
    /** The steps that must be done, without optional ones. */
    boxes: Box[];
    approval: Stored<Approval>;
    /** An empty file or an unfilled template is `invalid`. */
    reviews: Record<ReviewKind, Stored<Review>>;
    handoff: Stored<Handoff>;
    claims: Claim[];
    /** What could not be read in the files that hold claims. */
    claimProblems: Problem[];
    evidence: Stored<RunRecord>;
    /** An empty file or an unfilled scaffold is `invalid`. */
    contract: Stored<Contract>;
    result: Stored<MaidResult>;
    /** Paths inside the folder of its regular files that are not empty. */
    records: string[];
}
/** What one Markdown text says as a plan. */
export type WrittenPlan = Pick<Task, 'goal' | 'keepsBehaviour' | 'declaredMode' | 'criteria' | 'scope' | 'hasRisks' | 'knownIssues' | 'boxes' | 'claims' | 'planProblems'> & {
    /** All the words of the sections that hold the goal and the criteria. */
    passages: string[];
};
export type { PlanSource };
/** Why something that looks like a task is not one of this change, or not as it seems. */
export type TaskNote = Problem & {
    code: string;
};
/** What stands for a pull request's description where a path is expected. */
export declare const DESCRIPTION = "description";
/** Only a folder has a place for an approval file, reviews, a handoff, a run and a contract. */
export declare function hasFolder({ sources }: Task): boolean;
/** Its plan is a description or an issue, which no commit holds. */
export declare function isOutsideGit({ sources }: Task): boolean;
export declare function isFullyTicked({ boxes }: Task): boolean;
/** What follows "the" in a message, as in "plan of TASK-0042" or "plan in the description". */
export declare function planName(task: Task): string;
export declare const UNFILLED = "The file is empty, or a template that is not filled in.";
/** Nobody has written this record, although its file may exist. */
export declare function isUnwritten(stored: Stored<unknown>): boolean;
/** `AC1`, `ac-1` and `AC-01` are one id. */
export declare function criterionKey(id: string): string;
export declare function storedValue<T>(stored: Stored<T>): T | null;
/** Whether a digest in a stored approval or run is that of this plan. */
export declare function isDigestOf(plan: Pick<Task, 'planDigest' | 'markedPlanDigest'>, digest: string): boolean;
