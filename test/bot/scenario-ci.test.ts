import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { jobsOf } from '../../src/shells/app/intake.ts';
import { SHELLS, sharedSandbox } from './built.ts';
import { POLICY } from './stage.ts';

const files = { [POLICY]: stringify({ modes: { ultra_light: { gates: { checks: 'all' } } } }) };

describe.each(SHELLS)('hearing of CI, with the built %s', (shell) => {
  const { open, unheard } = sharedSandbox(shell, files);

  test('a pass is withdrawn when a job runs again, and the end of that run decides', async () => {
    const { github, pull, by, approve, state } = await open();
    const run = await unheard(() => github.ci(pull, { test: 'success' }));
    await approve();
    expect(await state()).toBe('success');
    await by('owner').press(run, 'rerun');
    run.set({ test: 'in_progress' });
    expect(await state()).toBe('pending');
    run.set({ test: 'failure' });
    expect(await state()).toBe('failure');
  });

  test("a fork's run that awaits approval is heard of, though it has no jobs", async () => {
    const { github, pull, approve, state, reports } = await open({ author: 'outsider', fork: true });
    await unheard(approve);
    github.ci(pull, {}, { state: 'action_required' });
    expect(await state()).toBe('pending');
    expect(reports()[0]?.body).toContain('until a maintainer approves it');
  });

  test.each(['CodeRabbit', 'some-review-bot'])(
    'one green status from %s does not stand in for a run that awaits approval',
    async (reviewBot) => {
      const { github, pull, by, approve, state, reports } = await open({ author: 'outsider', fork: true });
      const run = await unheard(() => github.ci(pull, {}, { state: 'action_required' }));
      await unheard(() => github.asApp(reviewBot.toLowerCase()).status(pull, reviewBot));
      await approve();
      expect(await state()).toBe('pending');
      expect(github.result(pull)?.title).toMatch(/Brain's move.*approve it/);
      await by('owner').press(run, 'approve');
      run.set({ test: 'in_progress' });
      expect(await state()).toBe('pending');
      expect(reports()[0]?.body).not.toContain('maintainer');
      run.set({ test: 'success' });
      expect(await state()).toBe('success');
    },
  );

  test('a job that runs again is waited for as soon as it starts, and its success restores the pass', async () => {
    const { github, pull, by, approve, state } = await open();
    const run = await unheard(() => github.ci(pull, { test: 'success', lint: 'success' }));
    await approve();
    expect(await state()).toBe('success');
    await by('owner').press(run, 'rerun');
    run.set({ lint: 'success' }, 'in_progress');
    expect(await state()).toBe('pending');
    expect((await by('owner').merge(pull)).status).toBe(405);
    run.set({ test: 'success' });
    expect(await state()).toBe('success');
  });

  test("a private App's check is judged with the others, though a workflow's token cannot see whose it is", async () => {
    const { github, pull, approve, state, reports } = await open();
    const scanner = github.asApp('in-house', { private: true });
    await unheard(() => scanner.check(pull, 'scan'));
    await unheard(approve);
    github.ci(pull, { test: 'failure' });
    expect(await state()).toBe('failure');
    expect(reports()[0]?.body).toContain('`test` failed');
    github.ci(pull, { test: 'success' });
    expect(await state()).toBe('success');
    await scanner.check(pull, 'scan', 'failure');
    expect(await state()).toBe('failure');
  });

  test.each(['status', 'check'] as const)('a %s from CI that runs elsewhere is heard of', async (kind) => {
    const { github, pull, approve, state } = await open();
    await unheard(approve);
    await github.asApp('some-ci')[kind](pull, 'test', kind === 'status' ? 'pending' : 'in_progress');
    expect(await state()).toBe('pending');
    await github.asApp('some-ci')[kind](pull, 'test');
    expect(await state()).toBe('success');
  });

  test("Warrant's own results and runs start nothing", async () => {
    const { github, pull } = await open();
    await github.idle();
    const [runs, requests] = [github.runs.length, github.requests.length];
    await github.asApp('other').status(pull, 'warrant/files');
    await github.asApp('other').check(pull, 'warrant', 'in_progress');
    github.ci(pull, {}, { workflow: 'Warrant', state: 'success' });
    await github.idle();
    expect([github.runs.length, github.requests.length]).toEqual([runs, requests]);
  });
});

test('the App hears the end of CI that its own label started, but not that of its own suite', () => {
  const sent = { installation: { id: 1 }, repository: { full_name: 'acme/demo' }, sender: { login: 'warrant[bot]' } };
  const jobsFor = (event: string, slug: string, login?: string) => {
    const subject = { name: 'CI', head_sha: 'a'.repeat(40), app: { slug, id: slug === 'warrant' ? 7 : 8 } };
    return jobsOf(event, { ...sent, action: 'completed', [event]: subject }, { id: 7, login }).length;
  };
  expect(['workflow_run', 'check_run', 'check_suite'].map((event) => jobsFor(event, 'ci', 'warrant[bot]'))).toEqual([
    1, 1, 1,
  ]);
  expect(jobsFor('check_suite', 'warrant')).toBe(0);
});
