import type { Task } from '../../core/model/task.js';
/** The text of the documents at the top of a task folder, by name in lower case. */
export type TaskDocuments = Record<string, string>;
/** From the checkout at `root`. Links and unreadable files are left out; the gates report those that matter. */
export declare function readTaskDocuments(root: string, task: Task): TaskDocuments;
