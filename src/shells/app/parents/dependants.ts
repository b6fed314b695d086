// Which repositories name which parents. It is only a hint for finding work: it lasts as long as the queue, every
// reading of a policy adds to it, and a sweep writes it anew.
import type { ParentAddress } from '../../../core/model/policy.ts';
import { sameName } from '../../../core/text/words.ts';
import type { Bookmarks } from '../jobs.ts';

export interface Dependant {
  installation: number;
  repository: string;
}

export type NamedParent = Omit<ParentAddress, 'name'>;

const dependantsList = (parent: string): string => `dependants of ${parent.toLowerCase()}`;
const parentsList = ({ installation, repository }: Dependant): string => `parents of ${installation} ${repository}`;

/** Comes before the parent is read, so that any later change to it finds this entry. */
export async function noteParent(bookmarks: Bookmarks, dependant: Dependant, parent: NamedParent): Promise<void> {
  const { repository, path, ref } = parent;
  await Promise.all([
    bookmarks.append(dependantsList(repository), [dependant.installation, dependant.repository]),
    bookmarks.append(parentsList(dependant), { repository, path, ref }),
  ]);
}

/** Any pull request can propose a parent, so without this the lists would only grow. */
export async function forgetParents(bookmarks: Bookmarks, dependant: Dependant): Promise<void> {
  const named = await bookmarks.list<NamedParent>(parentsList(dependant));
  const removals = named.flatMap((parent) => [
    bookmarks.remove(dependantsList(parent.repository), [dependant.installation, dependant.repository]),
    bookmarks.remove(parentsList(dependant), parent),
  ]);
  await Promise.all(removals);
}

/** Each file that is named in the repository `parent`, once for each repository that names it. */
export async function usesOf(bookmarks: Bookmarks, parent: string): Promise<(NamedParent & { by: Dependant })[]> {
  const dependants = await bookmarks.list<[number, string]>(dependantsList(parent));
  const uses = dependants.map(async ([installation, repository]) => {
    const by = { installation, repository };
    const named = await bookmarks.list<NamedParent>(parentsList(by));
    return named.filter((each) => sameName(each.repository, parent)).map((each) => ({ ...each, by }));
  });
  return (await Promise.all(uses)).flat();
}
