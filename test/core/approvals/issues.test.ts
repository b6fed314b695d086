import { describe, expect, test } from 'vitest';
import { ISSUE, type LeanOptions, leanStage, modules, PLAN, WEAKENED } from '../../bot/lean.ts';
import { PLAN_APPROVED } from '../../bot/stage.ts';
import { sshKey } from '../../trust/signing/keys.ts';

type First = NonNullable<LeanOptions['first']>;

const planFirst = { modes: { standard: { gates: { plan_first: true } } } };
const label: First = ({ by }) => by('reviewer-a').label(ISSUE, PLAN_APPROVED);
const edit =
  (body: string): First =>
  ({ by }) =>
    by('owner').edit(ISSUE, { body });
const inTurn =
  (...steps: First[]): First =>
  async (tools) => {
    for (const step of steps) await step(tools);
  };
const forIssue = (first: First, options?: LeanOptions) => leanStage({ body: 'Fixes #1', first, ...options });

describe('the plan label on an issue', () => {
  test.each(['Fixes #1', 'Task: #1'])('approves the plan of "%s", and not the merge', async (body) => {
    const pr = await forIssue(label, { body });
    expect(await pr.judge()).toMatchObject({ gates: { plan_approval: 'pass' }, codes: ['approval_needed'] });
  });

  test.each<[string, First]>([
    ['after its last edit', inTurn(edit(WEAKENED), label)],
    ['before its boxes were ticked', inTurn(label, edit(PLAN.replaceAll('[ ]', '[x]')))],
    [
      'again after an edit',
      inTurn(label, edit(WEAKENED), ({ by }) => by('owner').unlabel(ISSUE, PLAN_APPROVED), label),
    ],
    ['after an erased version', inTurn(edit(WEAKENED), ({ by }) => by('owner').eraseVersion(ISSUE), label)],
  ])('counts %s', async (_, first) => {
    expect((await (await forIssue(first)).judge()).gates.plan_approval).toBe('pass');
  });

  test.each<[string, First, string]>([
    ['from somebody who is no Brain', ({ by }) => by('triager').label(ISSUE, PLAN_APPROVED), 'triager is not a Brain'],
    ['from a bot', ({ by }) => by('agent').label(ISSUE, PLAN_APPROVED), 'is not a Brain'],
    ['through an app', ({ by }) => by('reviewer-a', { via: 'helper' }).label(ISSUE, PLAN_APPROVED), 'through an app'],
    ['before its last edit', inTurn(label, edit(WEAKENED)), 'was edited after it'],
    ['before an edit that was undone', inTurn(label, edit(WEAKENED), edit(PLAN)), 'was edited after it'],
    [
      'before an edit whose earlier text is erased',
      inTurn(label, edit(`${PLAN}\nThanks.`), ({ by }) => by('owner').eraseVersion(ISSUE)),
      'was edited after it',
    ],
    [
      'just after an edit',
      inTurn(edit(WEAKENED), async ({ github }) => {
        github.advance(3);
        await github.as('reviewer-a').label(ISSUE, PLAN_APPROVED);
      }),
      'within 10 seconds of an edit',
    ],
  ])('does not count %s, and the report says why', async (_, first, why) => {
    const { gates, report } = await (await forIssue(first)).judge();
    expect(gates.plan_approval).toBe('waiting');
    expect(report).toContain(why);
  });

  test.each<[string, First]>([
    ['it was never applied', async () => {}],
    ['it was taken off', inTurn(label, ({ by }) => by('reviewer-b').unlabel(ISSUE, PLAN_APPROVED))],
  ])('approves nothing if %s', async (_, first) => {
    expect((await (await forIssue(first)).judge()).gates.plan_approval).toBe('waiting');
  });

  test('does not count where the policy takes only signed commands', async () => {
    const policy = { require_signature: true, signers: { 'reviewer-a': sshKey().line } };
    const { gates, report } = await (await forIssue(label, { policy })).judge();
    expect(gates).toMatchObject({ policy: 'pass', plan_approval: 'waiting' });
    expect(report).toContain('only signed commands');
  });

  test('is taken back by its Brain with `/warrant revoke`', async () => {
    const pr = await forIssue(label);
    await pr.say('reviewer-a', '/warrant revoke');
    expect((await pr.judge()).gates.plan_approval).toBe('waiting');
  });

  test('is needed on each of two issues', async () => {
    const pr = await forIssue(label);
    const second = await pr.by('owner').openIssue({ body: 'Guests get a basket that lasts for a day.' });
    await pr.describe(`Fixes #1\nFixes #${second}`);
    expect((await pr.judge()).gates.plan_approval).toBe('waiting');
    await pr.by('reviewer-b').label(second, PLAN_APPROVED);
    expect((await pr.judge()).gates.plan_approval).toBe('pass');
  });

  test.each([
    ['keeps the description from widening its file list', label, 'fail'],
    ['is what keeps it: without one, both lists hold', async () => {}, 'pass'],
  ])('%s', async (_, first, scope) => {
    const change = { ...modules('src/basket'), ...modules('src/prices', 1) };
    const pr = await forIssue(first, { change, body: 'Fixes #1\n\n## Files\n\n- src/prices/\n' });
    const { gates, report } = await pr.judge();
    expect([gates.scope, report.includes('add it to the list in')]).toEqual([scope, scope === 'fail']);
  });
});

describe('plan_first', () => {
  test('is met by a label from before the code, through later pushes', async () => {
    const pr = await forIssue(label, { policy: planFirst });
    pr.pushGreen(modules('src/basket/more', 1));
    await pr.approve();
    expect(await pr.judge()).toMatchObject({ state: 'success', gates: { plan_first: 'pass' } });
  });

  test('is not met by one from after it', async () => {
    const pr = await forIssue(async () => {}, { policy: planFirst });
    await label(pr);
    pr.pushGreen(modules('src/basket/more', 1));
    expect((await pr.judge()).gates).toMatchObject({ plan_approval: 'pass', plan_first: 'fail' });
  });

  test('is not met where the push records cannot show when the code came', async () => {
    const pr = await forIssue(label, { policy: planFirst });
    pr.github.quirks.activity = 'empty';
    expect((await pr.judge()).gates.plan_first).toBe('fail');
  });
});
