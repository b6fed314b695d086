import { joinPath, type StoredFile } from '../model/files.ts';
import type { Task } from '../model/task.ts';
import type { TaskDocuments } from '../prompt/task-documents.ts';
import { readTask } from '../task/read-task.ts';

/** The task as the gate would read a folder of these documents, one of which must be a plan document. */
export function readBack(task: Task, documents: TaskDocuments): Task {
  const files = Object.entries(documents).map(([name, text]): [string, StoredFile] => {
    const bytes = new TextEncoder().encode(text);
    return [name, { path: joinPath(task.path, name), kind: 'file', blob: '', size: bytes.length, bytes }];
  });
  return readTask({ path: task.path, files: new Map(files) }) as Task;
}
