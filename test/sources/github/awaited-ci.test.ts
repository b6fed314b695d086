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
  ['{ pull_request: { paths: ["src/**", "**.txt"] } }', 'waiting'],
  ['{ pull_request: { paths: ["**", "!notes.txt"] } }', 'pass'],
  ['{ pull_request: { paths-ignore: ["docs/**"] } }', 'waiting'],
  ['{ pull_request: { paths-ignore: ["**.txt"] } }', 'pass'],
  ['{ pull_request: { types: [opened] } }', 'pass'],
  ['push', 'waiting'],
  ['{ push: { branches: [main] } }', 'pass'],
  ['{ push: { tags: ["v*"] } }', 'pass'],
  ['{ push: { paths: ["**"] } }', 'pass'],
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

test('the wait names the workflow and a way out, and costs no further query', async () => {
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

test.each([
  ['a licence bot', (pr) => pr.github.asApp('cla').status(pr.pull, 'license/cla')],
  ['a labeller', (pr) => pr.github.ci(pr.pull, { label: 'success' }, { workflow: 'Labeler' })],
  ['a skipped job', (pr) => pr.github.ci(pr.pull, { reply: 'skipped' }, { workflow: 'Replies' })],
])('the result of %s does not stand in for CI that has not started', async (_, report) => {
  const pr = await withWorkflow(workflow('pull_request'));
  await report(pr);
  expect((await pr.judge()).gates.checks).toBe('waiting');
});

test('a disabled workflow is not waited for', async () => {
  const pr = await withWorkflow(workflow('pull_request'));
  await pr.by('owner').request('PUT', '~/actions/workflows/ci.yml/disable');
  expect((await pr.judge()).gates.checks).toBe('pass');
});

test('once CI has run, a workflow that is newer than the branch or that the change renames is not waited for', async () => {
  const pr = await withWorkflow(workflow('pull_request'));
  pr.push({ '.github/workflows/ci.yml': workflow('pull_request', { name: 'Tests' }) });
  pr.github.ci(pr.pull, { test: 'success' }, { workflow: 'Tests' });
  pr.moveBase({ '.github/workflows/lint.yml': workflow('pull_request', { name: 'Lint' }) });
  expect((await pr.judge()).codes).not.toContain('check_not_started');
});
