// From an earlier release to a merged upgrade. The tests that run that release need its commit, and so git's history.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { COPY_FILES } from '../../../src/core/model/own-files.ts';
import { PROJECT, tempDir } from '../../support/repo.ts';
import { checkout } from '../setup/checkout.ts';
import { GATE, RELAY } from '../setup/workflows/files.ts';
import { AS_RECORDED, BEFORE_INIT, COPY, FIRST_SET_UP, stepsIn } from './first-set-up.ts';

const FIRST = '1a8fc03';
type Checkout = Awaited<ReturnType<typeof checkout>>;

const hasCommit = (commit: string) =>
  spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`], { cwd: PROJECT }).status === 0;

function unpacked(gitDir: string, commit: string, ...paths: string[]) {
  const folder = tempDir();
  execFileSync('sh', ['-c', 'git archive "$@" | tar -xm -C "$0"', folder, commit, ...paths], { cwd: gitDir });
  return folder;
}

function commandOf(commit: string) {
  const folder = unpacked(PROJECT, commit, 'dist', 'package.json');
  fs.symlinkSync(path.join(PROJECT, 'node_modules'), path.join(folder, 'node_modules'));
  return path.join(folder, 'dist/cli.js');
}

/** Runs `upgrade` and the command that it prints, and opens the pull request. */
async function propose({ github, warrant, shell }: Checkout, ...flags: string[]) {
  const { status, stdout, stderr } = await warrant('upgrade', '--yes', ...flags);
  expect(status, stderr).toBe(0);
  const { command, comment } = stepsIn(stdout);
  expect(await shell(command)).toMatchObject({ status: 0 });
  const pull = await github.as('agent').open(/switch -c (\S+)/.exec(command)?.[1] as string);
  github.ci(pull, { test: 'success' });
  github.advance(60);
  return { pull, comment };
}

/** As the workflow does, it runs the copy that main has now. */
async function judgedByCopy({ github }: Checkout, pull: number) {
  await github.runActionOn(pull, { manifest: path.join(unpacked(github.gitDir(), 'main', COPY), COPY_FILES.manifest) });
  return github.result(pull)?.state;
}

async function merge({ github, shell }: Checkout, pull: number) {
  expect((await github.as('owner').merge(pull)).status).toBe(200);
  await shell('git switch -q main && git pull -q origin main');
}

/** The first release would refuse this policy, and an admin's approval would not be enough for it. */
async function expectLeanByOneAdmin(stage: Checkout) {
  const { pull } = await propose(stage, '--preset', 'lean');
  await stage.github.as('owner').review(pull, 'APPROVE');
  expect(await judgedByCopy(stage, pull)).toBe('success');
  await merge(stage, pull);
}

test('the recorded set-up is upgraded by one command and the printed comment, and the new copy judges what follows', async () => {
  const stage = await checkout(FIRST_SET_UP, { required: ['warrant'] });
  const { pull, comment } = await propose(stage);
  await stage.github.as('reviewer-a').comment(pull, comment);
  await stage.github.runActionOn(pull);
  await merge(stage, pull);
  await expectLeanByOneAdmin(stage);
});

test("with the App, an admin's approval clears the upgrade, lean included", async () => {
  const beside = `${FIRST_SET_UP[GATE]}          gates: files\n`;
  const stage = await checkout({ ...FIRST_SET_UP, [GATE]: beside }, { required: ['warrant'], with: 'app' });
  const { pull } = await propose(stage, '--preset', 'lean');
  await stage.github.as('owner').review(pull, 'APPROVE');
  await stage.github.idle();
  await merge(stage, pull);
});

test.skipIf(!hasCommit(FIRST))("the first release's own gate lets its upgrade through on one comment", async () => {
  const stage = await checkout(BEFORE_INIT);
  const { github, repo, push, shell } = stage;
  const init = `GITHUB_API_URL=${github.url} GITHUB_TOKEN=owner "${process.execPath}" "${commandOf(FIRST)}" init --enforce --yes`;
  await shell(init);
  await push();
  await shell(init);
  for (const [file, text] of Object.entries(AS_RECORDED)) expect(repo.read(file)).toBe(text);

  const { pull, comment } = await propose(stage);
  await github.as('owner').review(pull, 'APPROVE');
  expect([await judgedByCopy(stage, pull), (await github.as('owner').merge(pull)).status]).toEqual(['failure', 405]);
  await github.as('owner').comment(pull, '/warrant revoke');
  github.advance(60);
  await github.as('reviewer-a').comment(pull, comment);
  expect(await judgedByCopy(stage, pull)).toBe('success');
  await merge(stage, pull);
  await expectLeanByOneAdmin(stage);
});

test.skipIf(!hasCommit(FIRST))("the first release's App does so too", async () => {
  const files = { ...FIRST_SET_UP, [GATE]: null, [RELAY]: null };
  const stage = await checkout(files, { required: ['warrant'], with: 'app', app: { main: commandOf(FIRST) } });
  const { pull, comment } = await propose(stage);
  await stage.github.idle();
  expect(stage.github.result(pull)?.state).toBe('failure');
  await stage.github.as('reviewer-a').comment(pull, comment);
  await stage.github.idle();
  await merge(stage, pull);
});
