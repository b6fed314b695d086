import { joinPath, type StoredFile } from '../../core/model/files.ts';
import type { Task } from '../../core/model/task.ts';
import { readTask } from '../../formats/task/read-task.ts';
import type { TaskDocuments } from '../prompt/task-documents.ts';

/** The task as the gate would read a folder of these documents, one of which must be a plan document. */
export function readBack(task: Task, documents: TaskDocuments): Task {
  const files = Object.entries(documents).map(([name, text]): [string, StoredFile] => {
    const bytes = new TextEncoder().encode(text);
    return [name, { path: joinPath(task.path, name), kind: 'file', blob: '', size: bytes.length, bytes }];
  });
  return readTask({ path: task.path, files: new Map(files) }) as Task;
}
