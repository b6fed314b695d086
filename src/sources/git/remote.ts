import { type Parsed, refused } from '../../core/model/problem.ts';
import type { Repository } from './repository.ts';

export interface Remote {
  name: string;
  url: string;
}

/** `origin`, or else the first. */
export async function readRemote(repository: Repository): Promise<Remote | null> {
  const names = (await repository.git(['remote'])).split('\n');
  const name = names.includes('origin') ? 'origin' : names[0];
  return name ? { name, url: (await repository.git(['remote', 'get-url', '--', name])).replace(/\n$/, '') } : null;
}

const OWNER_AND_NAME = /^[\w-]+\/(?!\.\.?$)[\w.-]+$/;

function site(hostname: string): string {
  return hostname.toLowerCase().replace(/^(api|ssh|www)\./, '');
}

/**
 * `owner/name` on the GitHub that the API's address points to. A remote on another host is never taken for a
 * namesake there. Its address may hold a password, so only the host is shown.
 */
export function repositoryName({ remote }: { remote: Remote | null }, given?: string, apiUrl?: string): Parsed<string> {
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
