import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sandboxForTest } from '../../sandbox/start.ts';
import { cleanEnv, tempDir } from '../../support/repo.ts';
import { signedComment, sshKey, tokenOf, warrant } from './keys.ts';

const HEAD = 'a'.repeat(40);
const PR = ['--pr', 'acme/demo#1'];

async function openPull() {
  const github = await sandboxForTest({ files: { 'README.md': 'Helo\n' } });
  const head = github.as('agent').commit('fix', { 'README.md': 'Hello\n' });
  await github.as('agent').open('fix');
  github.advance(3600);
  return { github, head, env: tokenOf(github, 'reviewer-a'), key: sshKey() };
}

test("it signs GitHub's head at GitHub's time, with or without /warrant, and posts only when asked", async () => {
  const { github, head, env, key } = await openPull();
  const fields = { repository: 'acme/demo', pull: 1, head, at: github.now(), command: '/warrant approve plan' };
  const expected = await signedComment(key, fields);
  const run = await warrant(['sign', 'approve plan', ...PR, '--key', key.file], env);
  expect(run).toEqual({ status: 0, stdout: expected, stderr: expect.stringContaining(`at the head ${head}`) });
  expect(github.comments(1)).toEqual([]);
  await warrant(['sign', '/warrant approve plan', ...PR, '--key', key.file, '--head', head, '--post'], env);
  expect(github.comments(1)).toMatchObject([{ author: 'reviewer-a', body: expected }]);
});

test('--head signs the commit that was read, and is not posted once the pull request has moved on', async () => {
  const { github, head, env, key } = await openPull();
  const moved = github.as('agent').commit('fix', { 'README.md': 'Goodbye\n' });
  const args = ['sign', 'approve', ...PR, '--key', key.file, '--head', head];
  const printed = await warrant(args, env);
  expect(printed.stdout).toContain(`head: ${head}`);
  expect(printed.stderr).toContain(`is ${moved}`);
  expect(await warrant([...args, '--post'], env)).toMatchObject({ status: 2, stdout: '' });
  expect(github.comments(1)).toEqual([]);
});

test('offline, it signs with a key that only an agent holds', async ({ skip }) => {
  const key = sshKey();
  const env = { SSH_AUTH_SOCK: path.join(tempDir(), 'agent') };
  const agent = spawn('ssh-agent', ['-D', '-a', env.SSH_AUTH_SOCK], { env: cleanEnv, stdio: 'ignore' });
  const started = await new Promise((done) => agent.on('spawn', () => done(true)).on('error', () => done(false)));
  skip(!started, 'ssh-agent is not installed');
  onTestFinished(() => void agent.kill());
  await vi.waitUntil(() => fs.existsSync(env.SSH_AUTH_SOCK), 30_000);
  execFileSync('ssh-add', ['-q', key.file], { env: { ...cleanEnv, ...env } });
  const publicHalf = path.join(tempDir(), 'held.pub');
  fs.writeFileSync(publicHalf, key.line);
  const run = await warrant(['sign', 'approve', ...PR, '--key', publicHalf, '--head', HEAD], env);
  const at = Date.parse(/time: (.*)/.exec(run.stdout)?.[1] ?? '') / 1000;
  const fields = { repository: 'acme/demo', pull: 1, head: HEAD, at, command: '/warrant approve' };
  expect(run.stdout).toBe(await signedComment(key, fields));
  expect(run.stderr).toContain("The time is this computer's");
});

test('bad input is refused with its cause, and a pasted key is not repeated', async () => {
  const key = sshKey();
  const secret = fs.readFileSync(key.file, 'utf8');
  const notAKey = path.join(tempDir(), 'notes');
  fs.writeFileSync(notAKey, 'text\n', { mode: 0o600 });
  const cases: [string, string[], string][] = [
    ['aprove', [], 'Did you mean `/warrant approve`?'],
    ['approve\n/warrant unhold', [], 'one command'],
    ['', [], 'not a command'],
    ['approve', ['--head', 'abc123'], 'full id'],
    ['approve', ['--pr', '12'], 'OWNER/REPO#N'],
    ['approve', ['--key', secret], 'no file at the path'],
    ['approve', ['--key', notAKey], 'could not sign'],
    ['approve', ['--post'], 'no GitHub token'],
  ];
  for (const [command, more, why] of cases) {
    const run = await warrant(['sign', command, ...PR, '--key', key.file, '--head', HEAD, ...more]);
    expect(run).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(why) });
    expect(run.stderr).not.toContain(secret.split('\n')[2]);
  }
  const missing = await warrant(['sign', 'approve', ...PR, '--key', key.file, '--head', HEAD], { PATH: tempDir() });
  expect(missing).toMatchObject({ status: 2, stderr: expect.stringContaining('Install OpenSSH') });
});
