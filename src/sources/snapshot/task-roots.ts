import { ancestorsOf, baseName, joinPath, parentOf } from '../../core/model/files.ts';
import type { Problem } from '../../core/model/problem.ts';
import type { Read } from '../../core/model/source.ts';
import { expandedMatcher, expandGlob, globMatcher, hasWildcard, type Matcher } from '../../core/text/glob.ts';
import { unique } from '../../core/text/words.ts';

const ARCHIVE = 'archive';
const DEEPEST_SEARCH = 4;
const ROOT_READING = { brackets: 'either' } as const;

export function isArchive(folder: string): boolean {
  return baseName(folder) === ARCHIVE;
}

/** A root stands for the folder itself, and not for what is below it. */
export function rootMatcher(roots: readonly string[]): Matcher {
  return globMatcher(roots, ROOT_READING);
}

/** Gives the folder directly below a task root (or its archive) that holds a path, if any. */
export function folderFinder(roots: readonly string[]): (path: string) => string | null {
  const isRoot = rootMatcher(roots);
  const known = new Map<string, string | null>();
  const find = (path: string): string | null => {
    const folders = ancestorsOf(path);
    const root = folders.findIndex((folder) => folder !== '' && isRoot(folder));
    const folder = root === -1 ? undefined : folders[root + 1];
    return (folder && isArchive(folder) ? folders[root + 2] : folder) ?? null;
  };
  return (path: string): string | null => {
    const parent = parentOf(path);
    if (!known.has(parent)) known.set(parent, find(path));
    return known.get(parent) ?? null;
  };
}

/** Where an archived folder used to be; null for any other folder. */
export function unarchived(folder: string): string | null {
  const parent = parentOf(folder);
  if (!isArchive(parent)) return null;
  return joinPath(parentOf(parent), baseName(folder).replace(/^\d{4}-\d{2}-\d{2}-/, ''));
}

export function nameProblems(name: string): Problem[] {
  if (name && !/(^|[/\\])\.\.([/\\]|$)|^[/\\]|^\.$|\p{Cc}/u.test(name)) return [];
  const cause = `\`${name}\` is not a task: an id or folder may not be empty, absolute or hold "..".`;
  return [{ cause, fix: "Give the task's id, or its folder from the repository's root." }];
}

/** The names of the subfolders of each folder, in any of the revisions. */
export async function listSubfolders(read: Read, revisions: string[], folders: string[]): Promise<string[]> {
  const locations = folders.flatMap((path) => revisions.map((revision) => ({ revision, path })));
  const { listings } = await read({ listings: locations });
  return unique(locations.flatMap(({ path }, index) => (listings[index] ?? []).map((name) => joinPath(path, name))));
}

async function expandRoot(read: Read, revisions: string[], pattern: string): Promise<string[]> {
  let folders = [''];
  for (const name of pattern.split('/')) {
    if (name === '**') {
      let level = folders;
      for (let depth = 0; depth < DEEPEST_SEARCH && level.length > 0; depth += 1) {
        level = await listSubfolders(read, revisions, level);
        folders = [...folders, ...level];
      }
    } else if (hasWildcard(name)) {
      const matches = expandedMatcher([name], ROOT_READING);
      folders = (await listSubfolders(read, revisions, folders)).filter((folder) => matches(baseName(folder)));
    } else folders = folders.map((folder) => joinPath(folder, name));
  }
  return folders;
}

/** The folders that the roots' globs stand for. Roots without wildcards cost no read. */
export async function expandRoots(read: Read, revisions: string[], roots: readonly string[]): Promise<string[]> {
  const expanded = await Promise.all(roots.flatMap(expandGlob).map((root) => expandRoot(read, revisions, root)));
  return unique(expanded.flat());
}
