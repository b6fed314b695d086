import type { Repository } from './repository.ts';

export interface Branch {
  /** As it is typed: `origin/develop` or `develop`. */
  ref: string;
  /** Without the remote. */
  name: string;
  remote: boolean;
}

const MOST_FIRST_COMMITS = 20;

/** Remote branches come first. `filters` are options of `git for-each-ref`. */
export async function listBranches(repository: Repository, filters: string[] = []): Promise<Branch[]> {
  const listing = await repository.git([
    'for-each-ref',
    '--format=%(refname)',
    ...filters,
    'refs/heads',
    'refs/remotes',
  ]);
  const branches = listing.split('\n').flatMap((line) => {
    const [, remote = '', name] = /^refs\/(?:heads\/|remotes\/([^/]+\/))(.+)/.exec(line) ?? [];
    return name && name !== 'HEAD' ? [{ ref: remote + name, name, remote: remote !== '' }] : [];
  });
  return branches.sort((a, b) => Number(b.remote) - Number(a.remote));
}

/** The branches that share commits with `head` which `base` lacks. Each of them holds one of the first of those. */
export async function branchesHolding(repository: Repository, base: string, head: string): Promise<Branch[]> {
  const lines = (await repository.git(['rev-list', '--parents', `${base}..${head}`, '--'])).split('\n').filter(Boolean);
  const commits = lines.map((line) => line.split(' '));
  const inRange = new Set(commits.map(([id]) => id));
  const first = commits.filter(([, ...parents]) => !parents.some((parent) => inRange.has(parent)));
  const filters = first.slice(0, MOST_FIRST_COMMITS).map(([id]) => `--contains=${id}`);
  return filters.length > 0 ? listBranches(repository, filters) : [];
}
