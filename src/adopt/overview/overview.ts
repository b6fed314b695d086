import { describeProblem, problemsOf } from '../../core/model/problem.ts';
import { toSeconds, toTime } from '../../core/model/pull.ts';
import { listRepositories } from '../../sources/github/activity.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { GitHubError } from '../../sources/github/errors.ts';
import { githubParents } from '../../sources/github/parents.ts';
import type { Overview, UnreadRepository } from './model.ts';
import { type RepositoryOverview, readRepository } from './repository.ts';

export interface OverviewRequest {
  /** A client whose `repository` is the owner's login alone. */
  github: GitHub;
  days: number;
  onProgress(done: number, total: number): void;
}

export const DAY_SECONDS = 86_400;
// More at once would meet GitHub's secondary rate limit.
const REPOSITORIES_AT_ONCE = 4;

export async function overview({ github, days, onProgress }: OverviewRequest): Promise<Overview> {
  const { login, listed } = await listRepositories(github);
  const since = toTime(toSeconds(github.now()) - days * DAY_SECONDS);
  const names = (archived: boolean): string[] =>
    listed.filter(({ isArchived }) => isArchived === archived).map(({ nameWithOwner }) => nameWithOwner);
  const active = names(false);
  const parents = githubParents(github);
  const outcomes: (RepositoryOverview | UnreadRepository)[] = [];
  let [done, latest] = [0, github.now()];
  // A limit that has outlasted every wait would hold up each further repository just as long.
  let lastingLimit: GitHubError | undefined;

  async function read(repository: string): Promise<RepositoryOverview | UnreadRepository> {
    const client = github.at(repository);
    try {
      if (lastingLimit) throw lastingLimit;
      const found = await readRepository(client, parents, since);
      if (client.now() > latest) latest = client.now();
      return found;
    } catch (error) {
      if (error instanceof GitHubError && error.waitSeconds !== undefined) lastingLimit = error;
      return { repository, cause: problemsOf(error).map(describeProblem).join(' ') };
    }
  }

  // Not p-queue: it stays outside the bundle, and this command must run without installed packages.
  const queue = active.entries();
  async function work(): Promise<void> {
    for (const [index, repository] of queue) {
      outcomes[index] = await read(repository);
      onProgress(++done, active.length);
    }
  }
  onProgress(0, active.length);
  await Promise.all(Array.from({ length: REPOSITORIES_AT_ONCE }, work));

  const found = outcomes.filter((outcome) => 'setup' in outcome);
  const unread = outcomes.filter((outcome) => 'cause' in outcome);
  return {
    schema_version: 1,
    owner: login,
    at: toTime(toSeconds(latest)),
    days,
    merged_since: since,
    complete: unread.length === 0 && !found.some(({ setup }) => setup.results_hidden),
    unread,
    archived: names(true),
    repositories: found.map(({ setup }) => setup),
    waiting: found.flatMap(({ waiting }) => waiting).sort((a, b) => a.since.localeCompare(b.since)),
    merged: found.flatMap(({ merged }) => merged).sort((a, b) => b.merged_at.localeCompare(a.merged_at)),
  };
}
