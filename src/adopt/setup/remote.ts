import { orThrow } from '../../core/model/problem.ts';
import { repositoryName } from '../../sources/git/remote.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { connect, findToken } from '../../sources/github/connect.ts';
import type { Project } from './project.ts';

/** A client for the checkout's repository, or why there is none. A `--repo` that names nothing is an error. */
export function clientIfPossible(project: Pick<Project, 'remote'>, repo?: string): GitHub | string {
  const name = repositoryName(project, repo, process.env.GITHUB_API_URL);
  if (repo === undefined && !name.ok) return 'no remote points to GitHub (name the repository with --repo)';
  const repository = orThrow(name);
  return findToken() ? connect(repository) : 'there is no GITHUB_TOKEN or GH_TOKEN';
}
