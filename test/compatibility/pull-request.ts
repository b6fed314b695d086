// Pull requests on the sandbox, with fixed commit ids and a fixed clock.
import { type Sandbox, startSandbox } from '../sandbox/index.ts';
import type { Files } from '../support/files.ts';
import { withRepository } from './repository.ts';

export type Hosted = { base: Files; branches: Record<string, Files>; time: string };

export function withGitHub<T>({ base, branches, time }: Hosted, use: (github: Sandbox) => Promise<T>): Promise<T> {
  return withRepository(base, branches, async (repoDir) => {
    const github = await startSandbox({ repoDir, validate: false });
    try {
      github.advance(Date.parse(time) / 1000 - github.now());
      return await use(github);
    } finally {
      await github.close();
    }
  });
}

/** An agent pushes the branch's commit and opens a pull request, the check `build` ends, and a minute passes. */
export async function openPull(github: Sandbox, branch: string, build = 'success'): Promise<number> {
  const agent = github.as('agent');
  agent.forcePush(`agent/${branch}`, branch);
  const pull = await agent.open(`agent/${branch}`);
  await github.asApp('ci').check(pull, 'build', build);
  await github.idle();
  github.advance(60);
  return pull;
}
