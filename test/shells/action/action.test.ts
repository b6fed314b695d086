import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { cleared, reportsOn, type Stage, stage, writesTo } from '../../bot/stage.ts';
import type { Files, GitHubEvent } from '../../sandbox/index.ts';
import { PROJECT_ROOT } from '../../sandbox/project.ts';
import { BASE, CHANGE, finishedChange, TASK } from '../../support/example.ts';

const token = 'actions';

function runOn({ github }: Stage, filter: string) {
  const { name, payload } = github.events.last(filter) as GitHubEvent;
  return github.runAction(name === 'pull_request' ? 'pull_request_target' : name, payload);
}

describe('what a run costs', () => {
  async function approvedAmong(folders: number) {
    const plan = CHANGE[`${TASK}/plan.md`] as string;
    const others: Files = {};
    for (let index = 1; index < folders; index++) others[`docs/working/TASK-${10_000 + index}/plan.md`] = plan;
    const pr = await stage({ base: { ...BASE, ...others }, change: finishedChange(), sandbox: { validate: false } });
    await pr.approve();
    return pr;
  }

  test('a first report on a standard, approved change takes at most 10 requests in 4 round trips; a repeat writes nothing', async () => {
    const pr = await approvedAmong(5);
    const { github } = pr;
    github.faults.latency = 700;
    expect((await runOn(pr, 'pull_request.labeled')).outputs.conclusion).toBe('clear');
    expect(github.requests.length).toBeLessThanOrEqual(10);
    expect(github.roundTrips()).toBeLessThanOrEqual(4);
    github.faults.latency = 0;
    github.requests.length = 0;
    await runOn(pr, 'pull_request.labeled');
    expect(writesTo(github)).toEqual([]);
  });

  test('5,000 task folders cost the same requests as 5', async () => {
    const costs = [];
    for (const folders of [5, 5000]) {
      const pr = await approvedAmong(folders);
      expect((await runOn(pr, 'pull_request.labeled')).exitCode).toBe(0);
      costs.push(pr.github.requests.length);
    }
    expect(costs[1]).toBe(costs[0]);
  });

  test('an ordinary comment costs none', async () => {
    const pr = await stage();
    await pr.say('reviewer-a', 'Shall I write `/warrant approve`?');
    expect((await runOn(pr, 'issue_comment')).exitCode).toBe(0);
    expect(pr.github.requests).toEqual([]);
  });
});

describe('the job', () => {
  test('it gives outputs, a summary and annotations, and fails unless clear', async () => {
    const { github, pull } = await stage({ base: BASE, change: { ...finishedChange(), 'src/extra.mjs': '//\n' } });
    const run = await github.runActionOn(pull);
    expect(run).toMatchObject({ exitCode: 1, outputs: { conclusion: 'obstructed', mode: 'standard' } });
    expect(JSON.parse(readFileSync(run.outputs['verdict-file'] as string, 'utf8')).conclusion).toBe('obstructed');
    expect(reportsOn(github, pull)[0]?.body).toContain(run.summary.trim());
    expect(run.stdout).toMatch(/^::error .*file=src\/extra\.mjs/m);
  });

  test('fail-job: false passes a waiting job, unless the result cannot be published', async () => {
    const { github, pull } = await stage();
    const inputs = { 'fail-job': 'false', comment: 'false' };
    const refused = await github.runActionOn(pull, { inputs, token: 'actions-read-only' });
    expect(refused).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('statuses: write') });
    expect(await github.runActionOn(pull, { inputs })).toMatchObject({
      exitCode: 0,
      outputs: { conclusion: 'waiting' },
    });
    expect([github.result(pull)?.state, github.comments(pull)]).toEqual(['pending', []]);
  });

  test('with a read-only token a clear verdict passes the job', async () => {
    const { github, pull, approve } = await stage({ author: 'outsider', branch: 'outsider:fix' });
    await approve();
    const run = await github.runActionOn(pull, { token: 'actions-read-only' });
    expect(run).toMatchObject({ exitCode: 0, summary: expect.stringContaining('Warrant: clear') });
  });

  test('an error fails the job and the result, without a stack trace', async () => {
    const { github, pull } = await cleared({ token });
    github.faults.add({ path: '/timeline' }, { status: 403 });
    const run = await github.runActionOn(pull);
    expect(run).toMatchObject({ exitCode: 1, stderr: '', outputs: { conclusion: 'error' } });
    expect(github.result(pull)?.state).toBe('failure');
  });

  test('a pass that cannot be confirmed after writing is withdrawn', async () => {
    const { github, pull, approve } = await stage();
    await approve();
    github.faults.add({ body: 'viewer', skip: 1 }, { status: 403 });
    expect((await github.runActionOn(pull)).exitCode).toBe(1);
    expect(github.result(pull)?.state).toBe('failure');
  });

  test('a bad input is named', async () => {
    const { github, pull } = await stage();
    const run = await github.runActionOn(pull, { inputs: { gates: 'some' } });
    expect(run).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('all or files') });
  });

  test('the job speaks for its own pull request, not for one ahead of it in the merge queue', async () => {
    const { github, pull, by, approve } = await stage({ token });
    by('agent').commit('ahead', { 'more.txt': 'more\n' });
    await by('owner').enqueue(await by('agent').open('ahead'), { force: true });
    await approve();
    const group = await by('owner').enqueue(pull, { force: true });
    expect(await github.runActionOn(pull)).toMatchObject({ exitCode: 0, outputs: { conclusion: 'clear' } });
    expect(github.result(group)?.state).toBe('pending');
  });

  test('a schedule judges every open pull request and does not fail for a blocked one', async () => {
    const { github, pull } = await stage();
    expect((await github.schedule()).exitCode).toBe(0);
    expect(github.result(pull)?.state).toBe('pending');
  });

  test('gates: files publishes warrant/files, here with the addresses of GitHub Enterprise Server', async () => {
    const { github, pull } = await stage();
    expect((await github.runActionOn(pull, { enterprise: true, inputs: { gates: 'files' } })).exitCode).toBe(0);
    expect(github.published.map(({ name, state }) => [name, state])).toEqual([['warrant/files', 'success']]);
  });
});

test('warrant check --pr gives the verdict of a live pull request and writes nothing', async () => {
  const pr = await cleared({ token });
  await pr.say('reviewer-a', '/warrant approve');
  pr.push({ 'more.txt': 'more\n' });
  await pr.judge();
  await pr.say('reviewer-b', '/warrant approve');
  await pr.judge();
  pr.push({ 'more.txt': 'other\n' });
  pr.github.requests.length = 0;
  const env = { GITHUB_TOKEN: 'owner', GITHUB_API_URL: `${pr.github.url}/api/v3` };
  const args = [join(PROJECT_ROOT, 'dist/cli.js'), 'check', '--pr', `acme/demo#${pr.pull}`, '--format', 'json'];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env, cwd: tmpdir() });
  expect(writesTo(pr.github)).toEqual([]);
  const codes = JSON.parse(stdout).obstructions.map(({ code }: { code: string }) => code);
  expect(codes).toEqual((await pr.judge()).codes);
});
