import { listOf, shellWord, unique } from '../core/text/words.ts';
import { type Branch, branchesHolding, listBranches } from '../sources/git/branches.ts';
import type { Repository } from '../sources/git/repository.ts';
import { branchName, mergeBase } from '../sources/git/revisions.ts';

/**
 * The report says `origin/develop` and knows nothing of this clone, so the same branch of another remote, or the local
 * one, stands in for a ref that is not there.
 */
export async function availableBase(repository: Repository, ref: string): Promise<string> {
  const named = repository.git(['rev-parse', '--verify', '--quiet', '--end-of-options', ref]);
  if (await named.catch(() => '')) return ref;
  const wanted = ref.replace(/^origin\//, '');
  return (await listBranches(repository)).find(({ name }) => name === wanted)?.ref ?? ref;
}

function otherCopyNote(base: string, copy: Branch): string {
  return (
    `This change differs against ${base} and against ${copy.ref}, so one of them is out of date. The run counts only ` +
    `against the branch as GitHub has it. If that is ${copy.ref}, verify again with \`--base ${shellWord(copy.ref)}\`.`
  );
}

function otherBranchNote(base: string, branches: Branch[]): string[] {
  const refs = unique(branches.map(({ name }) => name)).flatMap(
    (name) => branches.find((branch) => branch.name === name)?.ref ?? [],
  );
  if (refs[0] === undefined) return [];
  return [
    `The run was recorded against ${base}, but some of this change's commits are in ${listOf(refs)}. If the pull ` +
      `request goes there, the run will not count: verify again with \`--base ${shellWord(refs[0])}\`.`,
  ];
}

/** For people: `origin/HEAD` as the branch that it stands for. */
export async function shownBase(repository: Repository, ref: string): Promise<string> {
  const name = ref === 'origin/HEAD' ? await branchName(repository, ref) : '';
  return name && name !== 'HEAD' ? `origin/${name}` : ref;
}

/** Signs that the pull request has another base than `base`, which the author chose or which was `guessed`. */
export async function baseNotes(repository: Repository, base: string, guessed: boolean): Promise<string[]> {
  const [name, own, fork, branches] = await Promise.all([
    branchName(repository, base),
    branchName(repository, 'HEAD'),
    mergeBase(repository, base, 'HEAD'),
    listBranches(repository),
  ]);
  const copies = branches.filter((branch) => branch.name === name && branch.remote);
  const forks = await Promise.all(copies.map(({ ref }) => mergeBase(repository, ref, 'HEAD').catch(() => fork)));
  const holding = guessed ? await branchesHolding(repository, base, 'HEAD') : [];
  return [
    ...copies.filter((_, at) => forks[at] !== fork).map((copy) => otherCopyNote(base, copy)),
    ...otherBranchNote(
      base,
      holding.filter((branch) => branch.name !== name && branch.name !== own),
    ),
  ];
}
