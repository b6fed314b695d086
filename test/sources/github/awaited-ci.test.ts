import { expect, test } from 'vitest';
import { lines, SMALL_BASE, stage } from '../../bot/stage.ts';

const policy = { modes: { ultra_light: { gates: { checks: 'all' } } } };
const workflow = (on: string, { name = 'CI', jobs = '{ test: {} }' } = {}) =>
  `name: ${name}\non: ${on}\njobs: ${jobs}\n`;
const withWorkflow = (text: string) => stage({ policy, base: { ...SMALL_BASE, '.github/workflows/ci.yml': text } });

test.each([
  ['pull_request', 'waiting'],
  ['[push, pull_request]', 'waiting'],
  ['{ pull_request: { branches: [main], types: [opened, synchronize, labeled] } }', 'waiting'],
  ['{ pull_request: { branches: ["**"] } }', 'waiting'],
  ['{ pull_request: { branches-ignore: ["release/*"] } }', 'waiting'],
  ['{ pull_request: { branches: [develop] } }', 'pass'],
  ['{ pull_request: { branches: ["*", "!main"] } }', 'pass'],
  ['{ pull_request: { branches-ignore: ["mai+n"] } }', 'pass'],
  ['{ pull_request: { paths: ["src/**"] } }', 'pass'],
  ['{ pull_request: { paths-ignore: ["docs/**"] } }', 'pass'],
  ['{ pull_request: { types: [opened] } }', 'pass'],
  ['push', 'pass'],
  ['[pull_request', 'pass'],
])('with no check yet and a workflow on %s, the gate gives %s', async (on, status) => {
  expect((await (await withWorkflow(workflow(on))).judge()).gates.checks).toBe(status);
});

test.each([
  ["is named as Warrant's", { name: 'Warrant files' }],
  ['runs Warrant', { jobs: '{ gate: { steps: [{ uses: acme/warrant@v0 }] } }' }],
  ['has only ignored jobs', { jobs: '{ claude-review: {} }' }],
])('a workflow that %s is not waited for', async (_, traits) => {
  expect((await (await withWorkflow(workflow('pull_request', traits))).judge()).gates.checks).toBe('pass');
});

test('the wait names the workflow and a way out, and costs no request', async () => {
  const pr = await withWorkflow(workflow('pull_request'));
  const requestsFor = async () => {
    pr.github.requests.length = 0;
    const { report } = await pr.judge();
    return { report, reads: pr.github.requests.filter(({ path }) => /graphql|blobs/.test(path)).length };
  };
  const waiting = await requestsFor();
  expect(waiting.report).toMatch(/CI has not started.*`CI`.*close and reopen/s);
  pr.github.ci(pr.pull, { test: 'success' });
  const green = await requestsFor();
  expect([green.report.includes('CI has not started'), green.reads]).toEqual([false, waiting.reads]);
});

test.each([
  ['CI', { test: 'success' }, 'pending'],
  ['only an ignored check', { CodeRabbit: 'success' }, 'success'],
])('after "Update branch" on a head that had %s, the result is %s until CI reports', async (_, jobs, state) => {
  const pr = await stage({ policy });
  pr.github.ci(pr.pull, jobs);
  await pr.approve();
  pr.moveBase({ 'other.txt': 'other\n' });
  await pr.by('owner').updateBranch(pr.pull);
  expect(await pr.state()).toBe(state);
  pr.github.ci(pr.pull, { test: 'success' });
  expect(await pr.state()).toBe('success');
});

test('CI on an earlier head with another change is not waited for, since path filters may differ', async () => {
  const pr = await stage({ policy });
  pr.github.ci(pr.pull, { test: 'success' });
  await pr.approve();
  pr.push({ 'notes.txt': lines({ 3: 'other' }) });
  expect((await pr.judge()).gates.checks).toBe('pass');
});
