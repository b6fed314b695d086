import { describe, expect, test } from 'vitest';
import { type Stage, type StageOptions, stage } from '../../bot/stage.ts';

const under = (checks: string | boolean, policy: object = {}, options: StageOptions = {}) =>
  stage({ policy: { modes: { ultra_light: { gates: { checks } } }, ...policy }, ...options });

const named = (...names: string[]) => names.map((name) => ({ name }));

/** The gate's status, then each of its findings. */
async function seen(pr: Stage, overrides?: Parameters<Stage['judge']>[0]): Promise<string> {
  const { gates, verdict } = await pr.judge(overrides);
  const own = verdict?.obstructions.filter(({ gate }) => gate === 'checks') ?? [];
  return [gates.checks, ...own.map(({ code }) => code)].join(' ');
}

const [RUNNING, FAILED, HELD] = ['waiting check_running', 'fail check_failed', 'waiting check_needs_approval'];

test.each([
  ['is green', { test: 'success', docs: 'skipped' }, undefined, 'pass'],
  ['skipped every job', { test: 'skipped' }, undefined, 'pass'],
  ['has a red job', { test: 'failure', lint: 'success' }, undefined, FAILED],
  ['has a red job while another runs', { test: 'failure', lint: 'in_progress' }, undefined, FAILED],
  ['is queued with no jobs', {}, undefined, RUNNING],
  ['has yet to create a later job', { build: 'success' }, 'in_progress', RUNNING],
  ['failed at start-up', {}, 'startup_failure', FAILED],
  ['failed with only green jobs', { build: 'success' }, 'failure', FAILED],
  ['was cancelled before any job', {}, 'cancelled', FAILED],
  ['awaits approval', {}, 'action_required', HELD],
  ['is held at an environment', { build: 'success', deploy: 'waiting' }, 'waiting', HELD],
])('under `all`, a run that %s', async (_, jobs, state, expected) => {
  const pr = await under('all');
  pr.github.ci(pr.pull, jobs, { state });
  expect(await seen(pr)).toBe(expected);
});

describe.each(['current', 'every_attempt', 'last_of_name'] as const)('where GitHub lists the jobs as %s', (listed) => {
  test.each(['all', 'if_named'])('under `%s`, a leg of a matrix does not hide its namesake', async (value) => {
    const pr = await under(value, { checks: named('test') });
    pr.github.quirks.listedJobs = listed;
    const run = pr.github.ci(pr.pull, { test: ['in_progress', 'success'] });
    expect(await seen(pr)).toBe(RUNNING);
    run.set({ test: ['failure', 'success'] });
    expect(await seen(pr)).toBe(FAILED);
  });

  test.each(['all', 'if_named'])('under `%s`, a re-run waits, and its result replaces the last', async (value) => {
    const pr = await under(value, { checks: named('test') });
    pr.github.quirks.listedJobs = listed;
    const run = pr.github.ci(pr.pull, { test: 'failure', lint: 'success' });
    await pr.by('reviewer-a').press(run, 'rerun-failed-jobs');
    expect(await seen(pr)).toMatch(/^waiting/);
    run.set({ test: 'success' });
    expect(await seen(pr)).toBe('pass');
    await pr.by('reviewer-a').press(run, 'rerun');
    expect(await seen(pr)).toMatch(/^waiting/);
    run.set({ test: 'failure', lint: 'success' });
    expect(await seen(pr)).toBe(FAILED);
  });
});

test('a newer run replaces one that was cancelled, failed at start-up or awaited approval', async () => {
  const pr = await under('all');
  pr.github.ci(pr.pull, {}, { state: 'action_required' });
  pr.github.ci(pr.pull, {}, { state: 'startup_failure' });
  await pr.by('owner').press(pr.github.ci(pr.pull, { 'test (matrix.os)': 'queued' }), 'cancel');
  const run = pr.github.ci(pr.pull);
  expect(await seen(pr)).toBe(RUNNING);
  run.set({ 'test (linux)': 'success' });
  expect(await seen(pr)).toBe('pass');
});

test('a run for another event, or of another workflow, replaces nothing', async () => {
  const pr = await under('all');
  pr.github.ci(pr.pull, { test: 'failure' });
  pr.github.ci(pr.pull, { test: 'success' }, { event: 'push' });
  pr.github.ci(pr.pull, { test: 'success' }, { workflow: 'Other' });
  expect(await seen(pr)).toBe(FAILED);
});

test('a later run that skips a red job does not mend it, and the report says so', async () => {
  const pr = await under('all');
  const red = pr.github.ci(pr.pull, { test: 'failure' });
  pr.github.ci(pr.pull, { test: 'skipped' });
  expect((await pr.judge()).report).toContain('A later run skipped');
  await pr.by('owner').press(red, 'rerun');
  red.set({ test: 'success' });
  expect(await seen(pr)).toBe('pass');
});

test.each([
  ['all', []],
  ['all', ['test', 'lint']],
  ['if_named', ['test']],
  [true, []],
])("under `%s` with %j named, a run that awaits approval is the Brain's move", async (value, checks) => {
  const pr = await under(value, { checks: named(...checks) });
  const run = pr.github.ci(pr.pull, {}, { state: 'action_required' });
  const { verdict } = await pr.judge();
  expect(verdict?.obstructions.filter(({ gate }) => gate === 'checks')).toMatchObject([
    { owner: 'brain', status: 'waiting', link: `${pr.github.url}/acme/demo/actions/runs/${run.id}` },
  ]);
  await pr.by('reviewer-a').press(run, 'approve');
  run.set({ test: 'success', lint: 'success' });
  expect(await seen(pr)).toBe('pass');
});

test("an app's idle suite, and a scheduled run that is only filed under the commit, do not block", async () => {
  const pr = await under('all');
  await pr.github.asApp('idle').idleSuite(pr.pull);
  pr.github.ci(pr.pull, {}, { workflow: 'Nightly', event: 'schedule', state: 'failure' });
  expect(await seen(pr)).toBe('pass');
});

test('`if_named` looks at the named checks alone, and `all` at the others too', async () => {
  for (const [value, expected] of Object.entries({ if_named: 'pass', all: FAILED })) {
    const pr = await under(value, { checks: named('test') });
    pr.github.ci(pr.pull, { test: 'success', lint: 'failure' });
    expect(await seen(pr)).toBe(expected);
  }
});

test('ignored checks are left out, with the runs that they hold up, unless they are named', async () => {
  const ignore_checks = ['preview*', 'Copilot code review'];
  for (const [checks, expected] of [
    [[], 'pass'],
    [['Preview / deploy [eu]'], FAILED],
  ] as const) {
    const pr = await under('all', { ignore_checks, checks: named(...checks) });
    pr.github.ci(pr.pull, { test: 'success', 'Preview / deploy [eu]': 'failure' });
    pr.github.ci(pr.pull, { previews: 'in_progress' }, { workflow: 'Site' });
    pr.github.ci(pr.pull, { Agent: 'in_progress' }, { workflow: 'Copilot code review', event: 'dynamic' });
    expect(await seen(pr)).toBe(expected);
  }
});

test("ignoring a workflow's name does not hide its jobs", async () => {
  const pr = await under('all', { ignore_checks: ['lint*'] });
  pr.github.ci(pr.pull, { test: 'failure' }, { workflow: 'Lint and test' });
  expect(await seen(pr)).toBe(FAILED);
});

test("Warrant's own runs never count, but a named check in a workflow of that name does", async () => {
  const pr = await under('all', { checks: named('test') });
  const ownJob = { workflow: 'Gate', job: 'judge' };
  pr.github.ci(pr.pull, {}, { workflow: 'Warrant review relay', state: 'action_required' });
  pr.github.ci(pr.pull, { judge: 'failure' }, { workflow: 'Gate' });
  pr.github.ci(pr.pull, {}, { workflow: 'Gate' });
  const run = pr.github.ci(pr.pull, { test: 'failure', gate: 'in_progress' }, { workflow: 'Warrant and tests' });
  expect(await seen(pr, { ownJob })).toBe(FAILED);
  run.set({ test: 'success' });
  expect(await seen(pr, { ownJob })).toBe('pass');
});

test('checks of private apps are read, and one does not hide another of its name', async () => {
  const pr = await under('all', {}, { token: 'actions' });
  await pr.github.asApp('first', { private: true }).check(pr.pull, 'scan', 'failure');
  await pr.github.asApp('second', { private: true }).check(pr.pull, 'scan');
  expect(await seen(pr)).toBe(FAILED);
  await pr.github.asApp('first').check(pr.pull, 'scan');
  expect(await seen(pr)).toBe('pass');
});

test('without `actions: read`, a run with no jobs still blocks, and its re-run still clears', async () => {
  const pr = await under('all', {}, { token: 'actions' });
  const ownJob = { workflow: 'Warrant', job: 'gate' };
  pr.github.setPermissions('actions', { actions: 'none' });
  pr.github.ci(pr.pull, { gate: 'in_progress' }, { workflow: 'Warrant' });
  const run = pr.github.ci(pr.pull, {}, { state: 'startup_failure' });
  pr.github.ci(pr.pull, { lint: 'success' }, { workflow: 'Lint' });
  expect(await seen(pr, { ownJob })).toBe(FAILED);
  await pr.by('owner').press(run, 'rerun');
  run.set({ test: 'success' });
  expect(await seen(pr, { ownJob })).toBe('pass');
});

test('a run with no jobs is found behind a hundred others', async () => {
  const pr = await under('all');
  for (let count = 0; count < 120; count++) pr.github.ci(pr.pull, { test: 'success' });
  pr.github.ci(pr.pull, {}, { workflow: 'Late', state: 'startup_failure' });
  expect(await seen(pr)).toBe(FAILED);
});
