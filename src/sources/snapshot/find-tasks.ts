import { isRecordName } from '../../core/model/file-kinds.ts';
import { allNames, baseName, joinPath } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import { type Problem, WarrantError } from '../../core/model/problem.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { listOf, nearest, sameName, shorten, unique } from '../../core/text/words.ts';
import { type FolderInChange, readFolders } from './task-folders.ts';
import { expandRoots, folderFinder, isArchive, listSubfolders, nameProblems, unarchived } from './task-roots.ts';

// Folders below a root need not be tasks, so more of them may be touched than there may be tasks.
export const MOST_CANDIDATES = LIMITS.tasks * 10;

export interface FoundTasks {
  /** Task folders that hold a changed record, those that the change removes included. */
  touched: FolderInChange[];
  named: Map<string, FolderInChange>;
  /** Every folder below a root; read only when a name is not among the touched ones, or nothing else points to a task. */
  allFolders(): Promise<string[]>;
  /** Why a name stands for no task, by the name. */
  unknown: Map<string, Problem>;
  /** Names that are ill-formed, or stand for several tasks. */
  problems: Problem[];
}

export function refuseTooManyTasks(amount: number, most: number = LIMITS.tasks): void {
  if (amount <= most) return;
  const cause = `The change involves ${amount} task folders, over the limit of ${LIMITS.tasks} tasks.`;
  throw new WarrantError({ cause, fix: 'Split it into several pull requests.' });
}

export function isCalled(folder: string, name: string): boolean {
  return [folder, baseName(folder), baseName(unarchived(folder) ?? folder)].some((own) => sameName(own, name));
}

function notFound(name: string, roots: readonly string[], folders: string[]): Problem {
  const near = nearest(
    name,
    folders.map(baseName).filter((other) => other !== name),
  );
  return {
    cause: `The task \`${shorten(name, 100)}\` has no folder with a plan document under ${listOf(roots, 5, 'or')}.`,
    fix: `Correct the name${near ? ` (the nearest is \`${near}\`)` : ''}, or create the task with \`warrant new\`.`,
  };
}

function ambiguous(name: string, folders: FolderInChange[]): Problem {
  const cause = `The task \`${name}\` could be ${listOf(
    folders.map((folder) => folder.path),
    5,
    'or',
  )}.`;
  return { cause, fix: "Name it by its folder's path." };
}

/** Reads the folders that a change touches or names, in one batch unless a name needs a search. */
export async function findTasks(
  source: ChangeSource,
  roots: readonly string[],
  asked: string[],
  searchesTitle: boolean = false,
): Promise<FoundTasks> {
  const revisions = unique([source.base, source.head]);
  const folderOf = folderFinder(roots);
  const touchedPaths = unique(
    allNames(source.files)
      .filter(isRecordName)
      .flatMap((path) => folderOf(path) ?? []),
  );
  const problems = asked.flatMap(nameProblems);
  const names = asked.filter((name) => nameProblems(name).length === 0);
  refuseTooManyTasks(touchedPaths.length, MOST_CANDIDATES);
  refuseTooManyTasks(names.length);

  const unplaced = names.filter((name) => !touchedPaths.some((path) => isCalled(path, name)));
  let expansion: Promise<string[]> | undefined;
  const rootFolders = (): Promise<string[]> => (expansion ??= expandRoots(source.read, revisions, roots));
  let listing: Promise<string[]> | undefined;
  const allFolders = (): Promise<string[]> =>
    (listing ??= rootFolders().then((found) => listSubfolders(source.read, revisions, found)));
  const guessesFor = async (name: string): Promise<string[]> =>
    name.includes('/') ? [name] : (await rootFolders()).map((root) => joinPath(root, name));
  const guesses = (await Promise.all(unplaced.map(guessesFor)))
    .flat()
    .filter((path) => folderOf(`${path}/plan.md`) === path);
  // The title or branch will be searched for a folder's name, so the listing shares the first round trip.
  if (searchesTitle && touchedPaths.length + names.length === 0) await allFolders();
  // A name may be a ticket's key, which only the listing can show, so that is not left for a round trip of its own.
  const [folders] = await Promise.all([
    readFolders(source, unique([...touchedPaths, ...guesses])),
    unplaced.length > 0 && allFolders(),
  ]);
  const isTouched = (folder: FolderInChange): boolean => touchedPaths.includes(folder.path);
  const touched = folders.filter((folder) => isTouched(folder) && (folder.task || folder.onBase));
  refuseTooManyTasks(unique(touched.map(({ path }) => unarchived(path) ?? path)).length);

  const named = new Map<string, FolderInChange>();
  const unknown = new Map<string, Problem>();
  for (const name of names) {
    let matches = folders.filter((folder) => folder.task && isCalled(folder.path, name));
    // A task that the change removes may still be named by it.
    if (matches.length === 0 && touched.some((folder) => isCalled(folder.path, name))) continue;
    if (matches.length === 0) {
      const archives = (await allFolders()).filter(isArchive);
      const live = (await allFolders()).filter((path) => isCalled(path, name));
      const others = live.length > 0 ? live : await listSubfolders(source.read, revisions, archives);
      matches = (
        await readFolders(
          source,
          others.filter((path) => isCalled(path, name)),
        )
      ).filter((folder) => folder.task);
    }
    const [only, ...others] = matches;
    if (only && others.length === 0) named.set(name, only);
    else if (only) problems.push(ambiguous(name, matches));
    else unknown.set(name, notFound(name, roots, await allFolders()));
  }
  return { touched, named, allFolders, unknown, problems };
}
