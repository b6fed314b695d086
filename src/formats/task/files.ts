import { type Folder, joinPath, type StoredFile } from '../../core/model/files.ts';
import { type Parsed, type Problem, refused } from '../../core/model/problem.ts';
import { type Stored, UNFILLED } from '../../core/model/task.ts';
import { type DataFile, validated } from '../../core/text/data-file.ts';
import { decodeFile } from '../../core/text/decode.ts';
import { parseJson } from '../../core/text/json.ts';
import type { Validator } from '../../core/text/schema-problems.ts';
import { type Document, parseMarkdown } from './markdown/parse.ts';

/** A task folder whose files are found in any letter case. Every `name` is a path inside it, in lower case. */
export interface TaskFiles {
  folder: Folder;
  names: string[];
  get(name: string): StoredFile | undefined;
  /** Where the file is, or where it would be. */
  pathOf(name: string): string;
  /** Parsed once, however often it is asked for. */
  markdown(name: string): Stored<Document>;
}

function foldName(name: string): string {
  return name.normalize().toLowerCase();
}

function toStored<T>(path: string, parsed: Parsed<T>): Stored<T> {
  return parsed.ok
    ? { state: 'valid', path, value: parsed.value }
    : { state: 'invalid', path, problems: parsed.problems };
}

export function readStored<T>(
  files: TaskFiles,
  name: string,
  parse: (path: string, text: string) => Parsed<T>,
): Stored<T> {
  const file = files.get(name);
  if (!file) return { state: 'missing', path: files.pathOf(name) };
  const text = decodeFile(file);
  return toStored(file.path, text.ok ? parse(file.path, text.value) : text);
}

export function readJson<T>(files: TaskFiles, name: string, validate: Validator<T>): Stored<DataFile<T>> {
  return readStored(files, name, (path, text) => validated(path, parseJson(path, text), validate));
}

/** Reads further in a record that is valid so far. */
export function refine<T, U>(stored: Stored<T>, read: (value: T, path: string) => Parsed<U>): Stored<U> {
  return stored.state === 'valid' ? toStored(stored.path, read(stored.value, stored.path)) : stored;
}

export function problemsIn(stored: Stored<unknown>): Problem[] {
  return stored.state === 'invalid' ? stored.problems : [];
}

export function unfilled(path: string, fix: string, line?: number): Parsed<never> {
  return refused({ path, line, cause: UNFILLED, fix });
}

/** Those of the named documents that exist and can be read. */
export function documentsOf(files: TaskFiles, names: readonly string[]): Document[] {
  return names.map(files.markdown).flatMap((stored) => (stored.state === 'valid' ? [stored.value] : []));
}

export function taskFiles(folder: Folder): TaskFiles {
  // Sorted, so that every source picks the same one of two names that differ only by letter case.
  const sorted = [...folder.files].sort(([a], [b]) => (a < b ? -1 : 1));
  const byName = new Map(sorted.map(([name, file]) => [foldName(name), file]));
  const parsed = new Map<string, Stored<Document>>();
  const files: TaskFiles = {
    folder,
    names: [...byName.keys()].sort(),
    get: (name: string): StoredFile | undefined => byName.get(name),
    pathOf: (name: string): string => byName.get(name)?.path ?? joinPath(folder.path, name),
    markdown: (name: string): Stored<Document> => {
      const document = parsed.get(name) ?? readStored(files, name, parseMarkdown);
      parsed.set(name, document);
      return document;
    },
  };
  return files;
}

/** Files that could make a checkout differ from what was judged. */
export function folderProblems(files: TaskFiles): Problem[] {
  return [...files.folder.files].flatMap(([name, { path, kind }]): Problem[] => {
    if (kind === 'link' || kind === 'submodule') {
      return [{ path, cause: `This is a ${kind}, which is never followed.`, fix: 'Put a regular file there.' }];
    }
    const twin = files.pathOf(foldName(name));
    if (twin === path) return [];
    return [{ path, cause: `Its name differs from ${twin} only by letter case.`, fix: 'Keep one of the two.' }];
  });
}
