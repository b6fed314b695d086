import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { sandboxForTest } from '../sandbox/start.ts';
import { PROJECT, tempDir } from '../support/repo.ts';
import { envWithWarrant, page } from './manual.ts';

const REST_LEFT_OUT = '…\n';

/** Runs a guide's commands up to its push, and expects of each the output that the guide shows. */
async function followToThePush(name: string) {
  const { blocks } = page(name);
  const onGitHub = blocks.findIndex(({ code }) => code.startsWith('git push'));
  const options = { cwd: tempDir(), env: envWithWarrant() };
  const shell = (lines: string): Promise<{ stdout: string; code?: number }> =>
    promisify(execFile)('bash', ['-euc', lines.replaceAll(' && ', '\n')], options).catch((failure) => failure);

  for (const [index, { language, code }] of blocks.slice(0, onGitHub).entries()) {
    if (language !== 'sh') continue;
    const shown = blocks[index + 1]?.language === 'text' ? String(blocks[index + 1]?.code) : '';
    const { stdout, code: status = 0 } = await shell(code.replaceAll('/path/to/warrant', `'${PROJECT}'`));
    const printed = shown.endsWith(REST_LEFT_OUT)
      ? stdout.slice(0, shown.length - REST_LEFT_OUT.length) + REST_LEFT_OUT
      : stdout;
    expect({ printed, status }, code).toEqual({ printed: shown, status: shown.startsWith('✗') ? 1 : 0 });
  }

  const [push = '', waiting, clear, ...unfollowed] = blocks.slice(onGitHub).map(({ code }) => code.trim());
  expect(unfollowed).toEqual([]);
  const onlyMain = tempDir();
  await shell(`git clone -q --single-branch --branch main . '${onlyMain}'`);
  const github = await sandboxForTest({ repoDir: onlyMain, with: 'action' });
  expect((await shell(`git remote add origin ${github.gitUrl('agent')}\n${push}`)).code).toBeUndefined();
  return { github, shell, waiting, clear };
}

async function approveAndMerge({ github, waiting, clear }: Awaited<ReturnType<typeof followToThePush>>, pull: number) {
  await github.idle();
  expect(github.result(pull)).toMatchObject({ state: 'pending', title: waiting });
  expect(github.comments(pull)).toHaveLength(1);
  expect((await github.as('owner').merge(pull)).status).toBe(405);

  github.advance(11);
  await github.as('reviewer-a').label(pull, 'brain:approved');
  await github.idle();
  expect(github.result(pull)).toMatchObject({ state: 'success', title: clear });
  expect((await github.as('owner').merge(pull)).status).toBe(200);
}

test('the walk through a first change prints what its page shows, and ends in a merge', async () => {
  const walk = await followToThePush('docs/guides/first-change.md');
  const { github, shell } = walk;
  const pull = await github.as('agent').open('token-expiry', { body: (await shell('cat pr.md')).stdout });
  expect((await shell('node --test')).code).toBeUndefined();
  github.ci(pull, { test: 'success' });
  await approveAndMerge(walk, pull);
});

test('the walk through a task folder prints what its page shows, and ends in a merge', async () => {
  const walk = await followToThePush('docs/guides/use-a-task-folder.md');
  await approveAndMerge(walk, await walk.github.as('agent').open('token-expiry'));
});
