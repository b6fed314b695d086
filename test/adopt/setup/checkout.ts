import { execFile } from 'node:child_process';
import type { Sandbox, SandboxOptions } from '../../sandbox/index.ts';
import { sandboxForTest } from '../../sandbox/start.ts';
import { cleanEnv, type Files, Repo } from '../../support/repo.ts';
import { runCli } from '../../support/warm-cli/index.ts';

export const CI =
  'name: CI\non: [pull_request]\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps: [{ run: npm test }]\n';

export function onMain(files: Files = {}) {
  const repo = new Repo(files);
  repo.git('switch', '-q', 'main');
  return repo;
}

/** The sandbox lives in this process, so whatever talks to it must not block. */
function shellIn(repo: Repo, line: string) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile('sh', ['-c', line], { cwd: repo.dir, env: cleanEnv }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

/** A checkout of `main` whose remote is an unprotected sandbox. */
export async function checkout(files: Files = {}, options: SandboxOptions = {}) {
  const repo = onMain(files);
  const github: Sandbox = await sandboxForTest({ repoDir: repo.dir, required: [], ...options });
  repo.git('remote', 'add', 'origin', github.gitUrl('owner'));
  const as =
    (token: string) =>
    (...args: string[]) =>
      runCli(args, { cwd: repo.dir, env: { ...cleanEnv, GITHUB_API_URL: github.url, GITHUB_TOKEN: token } });
  const shell = (line: string) => shellIn(repo, line);
  return {
    repo,
    github,
    as,
    warrant: as('owner'),
    shell,
    push: () => shell('git add -A && git commit -qm Push && git push origin HEAD'),
  };
}
