import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { POLICY, type StageOptions, stage } from '../../bot/stage.ts';
import { BROKEN_FIX, FIX, NEW_TEST, policyWith, TEST_STEP, TOKENS } from '../../bot/witnessed-project.ts';
import { tempDir } from '../../support/repo.ts';

const project = (options: StageOptions = {}) => stage({ base: TOKENS, ...FIX, ...options });
const running = (run: string) => project({ base: { ...TOKENS, [POLICY]: policyWith({ name: 'script', run }) } });
const stepsOf = ({ record }: { record: any }) => record.steps.map(({ name }: { name: string }) => name);

/** The lines that GitHub's runner would obey. It knows two forms, and the older one anywhere in a line. */
function commandsIn(log: string): string[] {
  const heard = log.replace(/^::stop-commands::(.{20,})\n[\s\S]*?^::\1::$/gm, '');
  return heard.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));
}

test('it gives the record and a summary, shows each run, and asks nothing of GitHub', async () => {
  const { github, pull } = await project();
  const job = await github.runWitnessOn(pull, { inputs: { 'github-token': '' } });
  expect([job.exitCode, commandsIn(job.stdout), github.requests], job.stdout).toEqual([0, [], []]);
  expect(job.outputs).toEqual({ 'witness-file': expect.stringMatching(/\/warrant-witness\.json$/) });
  expect(job.record).toMatchObject({ head: github.sha(pull), merge_base: github.sha('main'), passed: true });
  expect(job.record.tests).toContainEqual(expect.objectContaining({ name: NEW_TEST, without_change: 'failed' }));
  expect(job.stdout).toMatch(/With the change.*Without the change/s);
  for (const text of [job.summary, job.stdout]) expect(text).toContain(NEW_TEST);
});

test('failing tests fail the job, and still leave a record', async () => {
  const { github, pull } = await project(BROKEN_FIX);
  const job = await github.runWitnessOn(pull);
  expect([job.exitCode, job.record.passed]).toEqual([1, false]);
  expect(commandsIn(job.stdout)).toEqual([expect.stringMatching(/^::error::The step `test` failed/)]);
});

test.each(['pull_request_target', 'push', 'workflow_run'])('on %s it runs nothing', async (event) => {
  const mark = join(tempDir(), 'ran');
  const { github, pull } = await running(`touch '${mark}'`);
  const job = await github.runWitnessOn(pull, { event });
  expect([job.exitCode, job.record, existsSync(mark)]).toEqual([1, null, false]);
  expect(job.stdout).toMatch(new RegExp(`^::error::.*started by \`${event}\`.*\`on: pull_request\``, 'm'));
});

test.each([
  ['rm -rf .git', 'holds no git repository'],
  ['git rev-parse HEAD > .git/shallow', 'is shallow'],
  ['git checkout -q origin/main', "is not the pull request's head"],
  ['git update-ref -d refs/remotes/origin/main', 'lacks the branch `main`'],
])('after `%s` it says how to check out', async (afterCheckout, cause) => {
  const { github, pull } = await project();
  const job = await github.runWitnessOn(pull, { afterCheckout });
  expect([job.exitCode, job.record]).toEqual([1, null]);
  expect(job.stdout).toMatch(new RegExp(`^::error::.*${cause}.*fetch-depth: 0`, 'm'));
});

test('an unknown job is refused', async () => {
  const { github, pull } = await stage();
  const job = await github.runActionOn(pull, { inputs: { job: 'witnes' } });
  expect([job.exitCode, job.stdout]).toEqual([1, expect.stringContaining('Set it to gate or witness')]);
});

test("the profile is the base's, whatever the change, a tag or an earlier step says", async () => {
  const own = { [POLICY]: policyWith({ name: 'nothing', run: 'true' }) };
  const { github, pull } = await project({ change: { ...FIX.change, ...own } });
  const job = await github.runWitnessOn(pull, { afterCheckout: 'git tag origin/main && echo x > left-by-a-step' });
  expect([stepsOf(job), job.record.merge_base, job.record.uncommitted]).toEqual([
    ['test'],
    github.sha('main'),
    undefined,
  ]);
});

test("a stacked pull request runs against its own base, with the profile of the stack's base", async () => {
  const { github, pull, by } = await project({ change: { [POLICY]: policyWith({ ...TEST_STEP, name: 'below' }) } });
  by('agent').commit('top', FIX.change, { from: 'fix' });
  const top = await by('agent').open('top', { base: 'fix' });
  github.stack(pull, top);
  const job = await github.runWitnessOn(top);
  expect([stepsOf(job), job.record.merge_base]).toEqual([['test'], github.sha('fix')]);
});

test('the pull request that sets Warrant up gets a notice, and no failure', async () => {
  const { github, pull } = await stage({ change: TOKENS });
  const job = await github.runWitnessOn(pull);
  expect([job.exitCode, job.outputs]).toEqual([0, {}]);
  expect(commandsIn(job.stdout)).toEqual([expect.stringMatching(/^::notice::.*applies once it is merged/)]);
});

test("the steps get no token, no input and none of the runner's command files", async () => {
  const seen = join(tempDir(), 'env');
  const { github, pull } = await running(`env > '${seen}'`);
  const names = ['GITHUB_TOKEN', 'GH_TOKEN', 'ACTIONS_RUNTIME_TOKEN', 'ACTIONS_ID_TOKEN_REQUEST_TOKEN', 'INPUT_OTHER'];
  const env = { ...Object.fromEntries(names.map((name) => [name, 'made-up-token'])), GITHUB_ENV: 'x', OWN: 'kept' };
  await github.runWitnessOn(pull, { env, token: 'made-up-token' });
  const text = readFileSync(seen, 'utf8');
  expect(text).toMatch(/^OWN=kept$/m);
  expect(text).not.toMatch(/made-up-token|^INPUT_|^GITHUB_(ENV|OUTPUT|STEP_SUMMARY)=/m);
});

test('what the steps print is shown, and is no command', async () => {
  const { github, pull } = await running(`echo ::error::a; echo ::add-mask::b >&2; printf 'x ##[error]c'`);
  const job = await github.runWitnessOn(pull);
  expect([job.exitCode, job.stderr, commandsIn(job.stdout)]).toEqual([0, '', []]);
  expect(job.stdout).toMatch(/^::error::a$/m);
});

test('output is live, and a cancelled job ends its step and records nothing', async () => {
  const { github, pull } = await running('echo "step $$ waits"; exec sleep 100');
  let step = 0;
  const onOutput = (text: string, pid: number) => {
    const [, waiting] = /step (\d+) waits/.exec(text) ?? [];
    if (waiting) [step] = [Number(waiting), process.kill(pid, 'SIGINT')];
  };
  const job = await github.runWitnessOn(pull, { onOutput });
  expect([job.exitCode, job.record]).toEqual([1, null]);
  expect(commandsIn(job.stdout)).toEqual([expect.stringContaining('interrupted')]);
  expect(() => process.kill(step, 0)).toThrow('ESRCH');
});

describe('under a policy with a parent', () => {
  const WITNESSED = parse(TOKENS[POLICY]);

  async function judgedWith(own: object, shared: object, isPrivate: boolean) {
    const also = { rules: { files: { [POLICY]: stringify(shared) }, private: isPrivate } };
    const base = { ...TOKENS, [POLICY]: stringify({ ...own, extends: 'acme/rules' }) };
    const pr = await project({ base, sandbox: { also } });
    const job = await pr.github.runWitnessOn(pr.pull);
    return { job, codes: (await pr.judge()).codes.filter((code) => code.startsWith('witness')) };
  }

  test("it runs the parent's profile", async () => {
    const { job, codes } = await judgedWith({}, WITNESSED, false);
    expect([job.exitCode, job.record?.passed, codes], job.stdout).toEqual([0, true, []]);
  });

  test('it goes on without a private parent, and says so', async () => {
    const { job, codes } = await judgedWith(WITNESSED, { settle_seconds: 5 }, true);
    expect([job.exitCode, codes]).toEqual([0, []]);
    expect(commandsIn(job.stdout)).toEqual([
      expect.stringMatching(/^::warning::The parent acme\/rules.* runs without it/),
    ]);
  });

  test("the gate refuses a record that was made without the parent's `test_paths`", async () => {
    const { codes } = await judgedWith(WITNESSED, { test_paths: ['test', 'qa'] }, true);
    expect(codes).toContain('witness_other_profile');
  });
});
