import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { botOn, POLICY, work } from '../../bot/stage.ts';
import type { Files, Sandbox } from '../../sandbox/index.ts';
import { CLI, cleanEnv } from '../../support/repo.ts';

export const [HOUR, DAY] = [3600, 86_400];
export const withPolicy = (policy = 'version: 1\n') => ({ files: { [POLICY]: policy } });

/** Too large to need no plan. */
export const UNPLANNED: Files = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`src/${n}.js`, 'run();\n'.repeat(30)]));

type Run = { env?: object; onStderr?: (text: string) => void };

/** Runs the built command. */
export async function overviewOf(github: Sandbox, args = ['acme'], { env, onStderr }: Run = {}) {
  const child = spawn(process.execPath, [CLI, 'overview', ...args], {
    env: { ...cleanEnv, GITHUB_API_URL: github.url, GITHUB_TOKEN: 'owner', ...env },
  });
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (chunk) => {
    stderr += chunk;
    onStderr?.(chunk);
  });
  const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  return { stdout, stderr, status };
}

export async function jsonOf(github: Sandbox, args = ['acme'], run?: Run) {
  const { stdout, stderr, status } = await overviewOf(github, [...args, '--format', 'json'], run);
  if (!stdout) throw new Error(stderr);
  return { ...JSON.parse(stdout), stderr, status };
}

type Change = { files?: Files; title?: string; draft?: boolean; base?: string; author?: string; token?: string | null };

/** Opens a pull request, which the gate judges after each step, as the App unless `token` is another or null. */
export async function change(github: Sandbox, { files, author = 'agent', token = 'warrant', ...fields }: Change = {}) {
  const branch = `fix-${github.world.nextId()}`;
  github.as(author).commit(branch, files ?? { [`${branch}.txt`]: 'A note.\n' });
  const pull = await github.as(author).open(branch, fields);
  const judge = async (as = token) => void (as && (await work(botOn(github, as), { kind: 'pull', number: pull })));
  await judge();
  async function say(comment: string, by = 'reviewer-a') {
    github.advance(60);
    await github.as(by).comment(pull, comment);
    await judge();
  }
  async function merge() {
    const { status, body } = await github.as('owner').merge(pull);
    if (status !== 200) throw new Error(body.message);
  }
  const report = () => github.comments(pull).find(({ body }) => body.startsWith('<!-- warrant:report'));
  return { pull, judge, say, merge, report: () => report() as NonNullable<ReturnType<typeof report>> };
}

export async function landed(github: Sandbox, commands: string[] = [], options?: Change) {
  const pr = await change(github, options);
  for (const command of [...commands, '/warrant approve']) await pr.say(command);
  await pr.merge();
  return pr;
}
