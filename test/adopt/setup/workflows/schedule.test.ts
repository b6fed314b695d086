import { expect, test } from 'vitest';
import { sandboxForTest } from '../../../sandbox/start.ts';
import type { Files } from '../../../support/repo.ts';
import { checkout, onMain } from '../checkout.ts';
import { GATE, POLICY, RELAY, SCHEDULE, SINGLE_WORKFLOW } from './files.ts';

const ofWorkflows = ({ findings }: any) =>
  findings.filter(({ code }: any) => /trigger|schedule|_disabled|_blocked|permission/.test(code));

async function idleFor(days: number, files: Files, { init = true } = {}) {
  const { github, warrant, as, push } = await checkout(files, { with: 'action' });
  if (init) await warrant('init', '--yes');
  await push();
  await github.idle();
  github.leaveIdle(days);
  github.as('agent').commit('change', { a: 'a\n' });
  const pull = await github.as('agent').open('change');
  await github.idle();
  const doctor = async (token = 'owner') => JSON.parse((await as(token)('doctor', '--format', 'json')).stdout);
  const disabled = (await doctor()).findings.filter(({ code }: any) => code === 'workflow_disabled');
  return { github, doctor, disabled, isJudged: github.result(pull) !== undefined };
}

test('after 60 days without activity the gate still runs, and doctor reports the disabled schedule', async () => {
  expect(await idleFor(60, {})).toMatchObject({
    isJudged: true,
    disabled: [
      {
        path: SCHEDULE,
        severity: 'note',
        cause: expect.stringContaining('60 days'),
        fix: expect.stringContaining('gh workflow enable warrant-schedule.yml'),
      },
    ],
  });
});

test('a disabled schedule is a problem where the policy has a delay', async () => {
  expect((await idleFor(60, { [POLICY]: 'delay_hours: 2\n' })).disabled).toMatchObject([{ severity: 'problem' }]);
});

test('a single workflow runs until GitHub disables it, which doctor reports', async () => {
  expect(await idleFor(59, SINGLE_WORKFLOW, { init: false })).toMatchObject({ isJudged: true, disabled: [] });
  expect(await idleFor(60, SINGLE_WORKFLOW, { init: false })).toMatchObject({
    isJudged: false,
    disabled: [{ path: GATE, severity: 'problem' }],
  });
});

test('doctor reports a relay that somebody disabled, and says when it may not look', async () => {
  const { github, doctor } = await idleFor(0, {});
  await github.as('owner').request('PUT', '~/actions/workflows/warrant-review-relay.yml/disable');
  expect(ofWorkflows(await doctor())).toMatchObject([{ code: 'workflow_disabled', path: RELAY, severity: 'problem' }]);
  github.addToken('narrow', 'owner', { contents: 'read', metadata: 'read' });
  expect((await doctor('narrow')).not_checked).toContainEqual({
    what: 'that no workflow of Warrant is disabled',
    because: 'the token may not list the workflows',
  });
});

test('doctor reports an Actions policy that blocks the schedule', async () => {
  const { github, doctor } = await idleFor(0, {});
  await github.as('owner').request('POST', '~/actions/policies', {
    name: 'Ours',
    enforcement: 'active',
    conditions: { workflow_path: { include: [SCHEDULE], exclude: [] } },
    rules: [{ type: 'restrict_action_events', parameters: { allowed_events: ['push'] } }],
  });
  expect(ofWorkflows(await doctor())).toMatchObject([{ code: 'event_blocked', path: SCHEDULE }]);
});

test('what a single workflow lacks is noted, each with its fix', () => {
  const found = ofWorkflows(onMain(SINGLE_WORKFLOW).json('doctor'));
  expect(found.map(({ severity, path, fix }: any) => [severity, path, fix])).toEqual([
    ['note', GATE, expect.stringContaining('stacked')],
    ['note', GATE, 'Set `types: [submitted, edited, dismissed]`.'],
    ['note', GATE, expect.stringContaining('Add `label:')],
    ['note', RELAY, 'Set `types: [submitted, edited, dismissed]`.'],
    ['note', GATE, expect.stringContaining('`warrant upgrade`')],
  ]);
});

test.each<[string, string, [string, string], string[]]>([
  ['as init wrote it', '', ['', ''], []],
  ['that is daily, with a delay', 'delay_hours: 2\n', ['', ''], ['schedule_too_rare']],
  ['that is weekly, with a delay', 'delay_hours: 2\n', ['17 3 * * *', '0 6 * * 1'], ['schedule_too_rare']],
  ['that is hourly, with a delay', 'delay_hours: 2\n', ['17 3 * * *', '17 * * * *'], []],
  ['for every second hour, with a delay', 'delay_hours: 2\n', ['17 3 * * *', '17 */2 * * *'], []],
  ['with another input', '', ['fail-job: false', 'comment: false'], ['schedule_differs']],
  ['that cannot publish', '', ['statuses: write', 'statuses: read'], ['missing_permission']],
  [
    'that does not run Warrant',
    '',
    ['      - uses: ./.github/warrant/action\n        with:\n          fail-job: false', ''],
    ['missing_trigger'],
  ],
])('doctor judges a scheduled workflow %s', (_, policy, [from, to], codes) => {
  const repo = onMain();
  repo.warrant('init', '--yes');
  repo.write({ [POLICY]: repo.read(POLICY) + policy, [SCHEDULE]: repo.read(SCHEDULE).replace(from, to) });
  expect(ofWorkflows(repo.json('doctor')).map(({ code }: any) => code)).toEqual(codes);
});

test('the scheduled job is no CI of a pull request whose head it is filed under', async () => {
  const repo = onMain();
  repo.warrant('init', '--yes');
  const files = { [POLICY]: 'preset: lean\n', [SCHEDULE]: repo.read(SCHEDULE), [GATE]: repo.read(GATE) };
  const github = await sandboxForTest({ files });
  github.as('agent').commit('change', { a: 'a\n' });
  const pull = await github.as('agent').open('change');
  github.advance(60);
  await github.as('reviewer-a').label(pull, 'brain:approved');
  github.ci(pull, { gate: 'failure' }, { workflow: 'Warrant schedule', event: 'schedule' });
  expect((await github.runActionOn(pull)).outputs.conclusion).toBe('clear');
});
