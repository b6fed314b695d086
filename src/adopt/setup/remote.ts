import { orThrow, type Parsed, refused } from '../../core/model/problem.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { connect, findToken } from '../../sources/github/connect.ts';
import type { Project } from './project.ts';

const OWNER_AND_NAME = /^[\w-]+\/(?!\.\.?$)[\w.-]+$/;

function site(hostname: string): string {
  return hostname.toLowerCase().replace(/^(api|ssh|www)\./, '');
}

/**
 * `owner/name` on the GitHub that the API's address points to. A remote on another host is never taken for a
 * namesake there. Its address may hold a password, so only the host is shown.
 */
export function repositoryName({ remote }: Pick<Project, 'remote'>, given?: string, apiUrl?: string): Parsed<string> {
  if (given !== undefined) {
    if (OWNER_AND_NAME.test(given)) return { ok: true, value: given };
    return refused({ cause: `\`${given}\` does not name a repository.`, fix: 'Write it as OWNER/REPO.' });
  }
  if (!remote) {
    const fix = 'Add one with `git remote add origin URL` and push, or name the repository with --repo OWNER/REPO.';
    return refused({ cause: 'This repository has no remote.', fix });
  }
  const address = remote.url.includes('://') ? remote.url : `ssh://${remote.url.replace(/:\/?/, '/')}`;
  const url = URL.canParse(address) ? new URL(address) : null;
  const api = apiUrl && URL.canParse(apiUrl) ? site(new URL(apiUrl).hostname) : 'github.com';
  const name = url?.pathname.replace(/^\/|(\.git)?\/?$/g, '') ?? '';
  if (url && site(url.hostname) === api && OWNER_AND_NAME.test(name)) return { ok: true, value: name };
  return refused({
    cause: `The remote \`${remote.name}\` is not a repository on ${api}.`,
    fix: 'Name it with --repo OWNER/REPO. For GitHub Enterprise Server, set GITHUB_API_URL.',
  });
}

/** A client for the checkout's repository, or why there is none. A `--repo` that names nothing is an error. */
export function clientIfPossible(project: Pick<Project, 'remote'>, repo?: string): GitHub | string {
  const name = repositoryName(project, repo, process.env.GITHUB_API_URL);
  if (repo === undefined && !name.ok) return 'no remote points to GitHub (name the repository with --repo)';
  const repository = orThrow(name);
  return findToken() ? connect(repository) : 'there is no GITHUB_TOKEN or GH_TOKEN';
}
