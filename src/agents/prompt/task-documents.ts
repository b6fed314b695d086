import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../../core/model/limits.ts';
import type { Task } from '../../core/model/task.ts';
import { decodeBytes } from '../../core/text/decode.ts';
import { needsBytes } from '../../formats/task/file-names.ts';

/** The text of the documents at the top of a task folder, by name in lower case. */
export type TaskDocuments = Record<string, string>;

/** From the checkout at `root`. Links and unreadable files are left out; the gates report those that matter. */
export function readTaskDocuments(root: string, task: Task): TaskDocuments {
  const folder = join(root, task.path);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return {};
  const files = readdirSync(folder, { withFileTypes: true }).filter((file) => file.isFile() && needsBytes(file.name));
  const entries = files.flatMap(({ name }) => {
    const path = join(folder, name);
    const text = statSync(path).size <= LIMITS.documentBytes ? decodeBytes(name, readFileSync(path)) : null;
    return text?.ok ? [[name.toLowerCase(), text.value]] : [];
  });
  return Object.fromEntries(entries);
}
