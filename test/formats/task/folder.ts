import type { Folder, StoredFile } from '../../../src/core/model/files.ts';
import type { Task } from '../../../src/core/model/task.ts';
import { needsBytes } from '../../../src/formats/task/file-names.ts';
import { readTask } from '../../../src/formats/task/read-task.ts';
import { gitBlobId } from '../../../src/system/hash.ts';

export type Contents = Record<string, string | Buffer | Partial<StoredFile>>;

export const PLAN = `# T-1

Mode: standard

## Goal

Tokens expire.

## Acceptance Criteria

- AC-1: an expired token is refused
- AC-2: a fresh token is accepted at once
- AC-3: the lifetime is documented

## Files

- src/token.ts
`;

/** A folder as a source gives it: with the bytes of only those files that `needsBytes` asks for. */
export function folderOf(contents: Contents, path = 'docs/working/T-1'): Folder {
  const files = Object.entries(contents).map(([name, content]): [string, StoredFile] => {
    const isText = typeof content === 'string' || Buffer.isBuffer(content);
    const bytes = Buffer.from(isText ? content : '');
    const file = { path: `${path}/${name}`, blob: gitBlobId(bytes, ''), size: bytes.length };
    return [name, { ...file, kind: 'file', bytes: needsBytes(name) ? bytes : null, ...(isText ? {} : content) }];
  });
  return { path, files: new Map(files) };
}

export function taskOf(contents: Contents, path?: string): Task {
  const task = readTask(folderOf(contents, path));
  if (!task) throw new Error('The folder is not a task.');
  return task;
}

export const planOf = (text: string) => taskOf({ 'plan.md': text });
export const withPlan = (contents: Contents) => taskOf({ 'plan.md': PLAN, ...contents });
export const causesOf = (task: Task) => task.planProblems.map(({ cause }) => cause).join('\n');
export const idsOf = (task: Task) => task.criteria.map(({ id }) => id);
