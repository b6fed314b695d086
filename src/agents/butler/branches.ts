import type { Repository } from '../../sources/git/repository.ts';
import { obstruction, type RunObstruction } from './obstruction.ts';
import type { Worktree } from './worktree.ts';

/** Each local branch's commit, by its full name. */
export type Branches = Map<string, string>;

export async function branchesOf(repository: Repository): Promise<Branches> {
  const lines = await repository.git(['for-each-ref', '--format=%(refname) %(objectname)', 'refs/heads']);
  return new Map(
    lines
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split(' ') as [string, string]),
  );
}

/**
 * A worktree shares the user's branches, so a Maid can switch to one and commit there. Only the branch that it is on
 * is laid to its charge: the user may move the others meanwhile.
 */
export async function movedBranch({ git }: Worktree, before: Branches): Promise<RunObstruction[]> {
  const answer = await git(['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD']).catch(() => '');
  const [now, ref = ''] = answer.split('\n');
  const was = before.get(ref);
  if (was === undefined || was === now) return [];
  const name = ref.slice('refs/heads/'.length);
  const reason = `The Maid switched to your branch ${name} and moved it from ${was}. Nothing there was verified.`;
  const next = `Read what it put there, and set ${name} back to that commit.`;
  return [
    obstruction({ code: 'branch_moved', owner: 'brain', field: 'warrant_required.authority_required', reason, next }),
  ];
}
