import { baseName } from '../../core/model/files.ts';
import type { Origin } from '../../core/model/snapshot.ts';
import { normalised } from '../../core/model/unicode.ts';

/** The folders whose id stands in a title or branch. An id that is a plain word must be a whole part of it. */
export function foldersMentioned(text: string, folders: string[]): string[] {
  const lower = normalised(text, 'NFKC').toLowerCase();
  const idOf = (folder: string): string => baseName(folder).toLowerCase();
  const standsIn = (id: string): boolean => {
    if (!/\d|-|_/.test(id) || /^\d+$/.test(id)) return lower.split('/').includes(id);
    const pieces = lower.split(id);
    return pieces
      .slice(1)
      .some((after, index) => !/^[a-z0-9]/.test(after) && !/[a-z0-9]$/.test(pieces[index] as string));
  };
  const found = folders.filter((folder) => lower.includes(idOf(folder)) && standsIn(idOf(folder)));
  return found.filter(
    (folder) => !found.some((other) => idOf(other) !== idOf(folder) && idOf(other).includes(idOf(folder))),
  );
}

export function byTitleOrBranch({ title, branch }: Origin, folders: string[]): string[] {
  const inTitle = foldersMentioned(title, folders);
  return inTitle.length > 0 ? inTitle : foldersMentioned(branch, folders);
}
