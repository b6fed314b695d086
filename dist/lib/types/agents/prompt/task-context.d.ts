import { type Task } from '../../core/model/task.js';
import type { Verdict } from '../../core/model/verdict.js';
import type { TaskDocuments } from './task-documents.js';
export interface TaskBriefing {
    task: Task;
    /** Gives the open obstructions. */
    verdict?: Verdict;
    /** From `readTaskDocuments`. Of these, only the contract and the adopted candidate are quoted. */
    documents?: TaskDocuments;
    /** Untrusted text, such as the output of a failed attempt. It is fenced. */
    extraContext?: string;
    /** The caller's own instructions for this run. They are not fenced, so they must hold no untrusted text. */
    assignment?: string;
}
export declare function taskContext({ task, verdict, documents, extraContext, assignment }: TaskBriefing): string;
