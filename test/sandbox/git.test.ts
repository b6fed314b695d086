import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { withPull } from './fixtures/steps.ts';
import { gitEnvironment } from './git/objects.ts';
import { PROJECT_ROOT } from './project.ts';
import { sandboxForTest } from './start.ts';

function workspace() {
  const dir = mkdtempSync(join(tmpdir(), 'warrant-clone-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const env = { ...gitEnvironment, GIT_TERMINAL_PROMPT: '0' };
  const identity = ['-c', 'user.name=A', '-c', 'user.email=a@example.com'];
  const git = async (...args: string[]) =>
    (await promisify(execFile)('git', [...identity, ...args], { cwd: dir, env })).stdout.trim();
  const commit = async (name: string) => {
    writeFileSync(join(dir, name), name);
    await git('add', '.');
    await git('commit', '-m', name);
    return git('rev-parse', 'HEAD');
  };
  return { dir, git, commit };
}

test('git sees what the sandbox wrote, and its pushes move the pull request', async () => {
  const { github, pull, head } = await withPull({}, { 'a.b': '1', 'a/b': '2', a0: '3' });
  const { git, commit } = workspace();
  await git('clone', '--branch', 'feature', github.gitUrl('reviewer-a'), '.');
  await git('fsck', '--strict');
  expect(await git('ls-remote', 'origin', 'refs/pull/1/head')).toContain(head);
  const pushed = await commit('new');
  await git('push');
  expect(github.pull(pull)).toMatchObject({ head: { sha: pushed }, changed_files: 4 });
  expect(github.events.last()).toMatchObject({ action: 'synchronize', payload: { sender: { login: 'reviewer-a' } } });
  await git('push', '--force', 'origin', 'HEAD^:feature');
  await git('push', 'origin', ':feature');
  expect(github.world.repo.pushes.map(({ type }) => type)).toEqual([
    'branch_creation',
    'push',
    'force_push',
    'branch_deletion',
  ]);
  expect(github.pull(pull).state).toBe('closed');
});

test('a push needs write access, and only an admin may push to main', async () => {
  const github = await sandboxForTest();
  const { git, commit } = workspace();
  await git('clone', `${github.url}/acme/demo.git`, '.');
  const sha = await commit('new');
  await expect(git('push', github.gitUrl('outsider'), 'HEAD:fix')).rejects.toThrow(/denied to outsider/);
  await expect(git('push', github.gitUrl('agent'), 'HEAD:main')).rejects.toThrow(/GH013/);
  expect(github.sha('main')).not.toBe(sha);
  await github.as('outsider').request('POST', '~/forks');
  await git('push', github.gitUrl('outsider', 'outsider'), 'HEAD:refs/heads/fix');
  expect(github.pull(await github.as('outsider').open('outsider:fix')).head).toMatchObject({
    sha,
    repo: { fork: true },
  });
  await git('push', github.gitUrl('owner'), 'HEAD:main');
  expect(github.sha('main')).toBe(sha);
});

test('a repository is served with its history, and its HEAD stands in for a missing main', async () => {
  const { dir, git, commit } = workspace();
  await git('init', '--initial-branch', 'trunk');
  const [first, second] = [await commit('one'), await commit('two')];
  await git('gc');
  const github = await sandboxForTest({ repoDir: dir });
  expect([github.sha('main~1'), github.sha('main'), github.file('main', 'one')]).toEqual([first, second, 'one']);
  github.as('owner').deleteBranch('trunk');
  expect(await git('ls-remote', '--heads', github.gitUrl())).toBe(`${second}\trefs/heads/main`);
});

test('the command serves a plain folder and prints ready', async () => {
  const { dir } = workspace();
  writeFileSync(join(dir, 'note.txt'), 'hello');
  const child = spawn(process.execPath, ['--import', 'tsx', 'test/sandbox/main.ts', '--repo', dir, '--port', '0'], {
    cwd: PROJECT_ROOT,
  });
  onTestFinished(() => void child.kill());
  const output = String(await once(child.stdout, 'data'));
  expect(output).toMatch(/^ready$/m);
  const file: any = await (await fetch(`${/API +(\S+)/.exec(output)?.[1]}/contents/note.txt`)).json();
  expect(atob(file.content)).toBe('hello');
  child.kill();
  expect((await once(child, 'close'))[0]).toBe(0);
});
