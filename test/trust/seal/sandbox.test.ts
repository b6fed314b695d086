import fs from 'node:fs';
import { expect, test } from 'vitest';
import type { SandboxOptions } from '../../sandbox/index.ts';
import { sandboxForTest } from '../../sandbox/start.ts';
import { tokenOf, warrant } from '../signing/keys.ts';
import { auditJson, saved, sealIn, sealKeys } from './keys.ts';

async function approvedTypoFix(options: SandboxOptions) {
  const github = await sandboxForTest({ files: { 'README.md': 'Helo\n' }, ...options });
  github.as('agent').commit('fix', { 'README.md': 'Hello\n' });
  const pull = await github.as('agent').open('fix');
  github.advance(60);
  await github.as('reviewer-a').label(pull, 'brain:approved');
  await github.idle();
  return { github, pull };
}

/** The runner takes these lines as orders to mask, and does not log them. */
const logged = (stdout: string) => stdout.replace(/^::add-mask::.*$/gm, '');

test('the Action masks its key, and seals only when it has one', async () => {
  const keys = sealKeys();
  const { github, pull } = await approvedTypoFix({});
  expect((await github.runActionOn(pull)).outputs['seal-file']).toBeUndefined();
  const run = await github.runActionOn(pull, { inputs: { 'seal-key': keys.pem } });
  expect(run.stdout).toContain(`::add-mask::${keys.secret}`);
  expect(logged(run.stdout) + run.stderr + run.summary).not.toContain(keys.secret);
  const seal = fs.readFileSync(run.outputs['seal-file'] as string, 'utf8');
  expect(await auditJson(seal, keys.publicFile)).toMatchObject({ exit: 0, allowed: true });
});

test('a seal records what the commands in reviews did', async () => {
  const keys = sealKeys();
  const { github, pull } = await approvedTypoFix({});
  const audit = async () => {
    const run = await github.runActionOn(pull, { inputs: { 'seal-key': keys.pem } });
    return auditJson(fs.readFileSync(run.outputs['seal-file'] as string, 'utf8'), keys.publicFile);
  };
  await github.as('reviewer-b').review(pull, 'COMMENT', { body: '/warrant approve' });
  const approvals = [{ by: 'reviewer-a' }, { by: 'reviewer-b', kind: 'merge', via: 'command' }];
  expect(await audit()).toMatchObject({ exit: 0, allowed: true, approvals });
  await github.as('owner').review(pull, 'APPROVE', { body: '/warrant hold' });
  expect(await audit()).toMatchObject({ exit: 0, allowed: false, approvals });
});

test('a bad seal-key fails the job and withdraws an earlier pass, without showing the key', async () => {
  const keys = sealKeys();
  const { github, pull } = await approvedTypoFix({});
  await github.runActionOn(pull);
  expect(github.result(pull)?.state).toBe('success');
  const run = await github.runActionOn(pull, { inputs: { 'seal-key': keys.secret, 'fail-job': 'false' } });
  expect(run).toMatchObject({ exitCode: 1, outputs: { conclusion: 'error' } });
  expect(run.stdout).toContain('The input `seal-key` is not in PEM.');
  expect(github.result(pull)?.state).toBe('failure');
  expect(JSON.stringify([logged(run.stdout), run.summary, github.published, github.comments(pull)])).not.toContain(
    keys.secret,
  );
});

test('the App seals into its check run, and writes again only when the verdict changes', async () => {
  const keys = sealKeys();
  const { github, pull } = await approvedTypoFix({ with: 'app', app: { env: { WARRANT_SEAL_KEY_PATH: keys.file } } });
  const audit = () => auditJson(sealIn(github.result(pull)?.text), keys.publicFile);
  expect(await audit()).toMatchObject({ exit: 0, allowed: true, subject: { head: github.sha(pull) } });
  const writes = github.published.length;
  github.advance(600);
  await github.as('reviewer-a').comment(pull, '/warrant recheck');
  await github.idle();
  expect(github.published).toHaveLength(writes);
  await github.as('reviewer-a').comment(pull, '/warrant revoke');
  await github.idle();
  expect(await audit()).toMatchObject({ exit: 0, allowed: false, approvals: [] });
  expect(github.apps[0]?.output()).not.toContain(keys.secret);
});

test('the App refuses to start with a bad key, and does not show it', async () => {
  const keys = sealKeys();
  const github = await sandboxForTest({ files: { 'README.md': 'Hello\n' } });
  for (const name of ['WARRANT_SEAL_KEY', 'WARRANT_SEAL_KEY_PATH']) {
    const run = await warrant(['serve'], { ...github.appEnvironment(), PORT: '0', [name]: keys.secret });
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(name) });
    expect(run.stdout + run.stderr).not.toContain(keys.secret);
  }
});

test('warrant check --pr seals the live verdict', async () => {
  const [keys, file] = [sealKeys(), saved('')];
  const { github, pull } = await approvedTypoFix({});
  await warrant(['check', '--pr', `acme/demo#${pull}`, '--seal', file, '--key', keys.file], tokenOf(github, 'owner'));
  expect(await auditJson(fs.readFileSync(file, 'utf8'), keys.publicFile)).toMatchObject({
    allowed: true,
    approvals: [{ by: 'reviewer-a', via: 'label' }],
  });
});

test('a merged pull request is not sealed, and is judged only with a warning', async () => {
  const [keys, file] = [sealKeys(), saved('earlier')];
  const { github, pull } = await approvedTypoFix({ required: [] });
  expect((await github.as('owner').merge(pull)).status).toBe(200);
  const check = (...more: string[]) =>
    warrant(['check', '--pr', `acme/demo#${pull}`, ...more], tokenOf(github, 'owner'));
  const stderr = expect.stringContaining('is merged');
  expect(await check('--seal', file, '--key', keys.file)).toMatchObject({ status: 2, stderr });
  expect(fs.readFileSync(file, 'utf8')).toBe('earlier');
  expect(await check()).toMatchObject({ stdout: expect.stringContaining('Warrant'), stderr });
});
