import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { lines, POLICY, type StageOptions, stage } from '../../bot/stage.ts';

/** A pull request under one rule, named `strict`. */
function under(when: string, then = 'approvals: 2', { policy, ...options }: StageOptions = {}) {
  return stage({
    ...options,
    policy: { ...policy, rules: [parse(`{ name: strict, when: { ${when} }, then: { ${then} } }`)] },
  });
}

describe('conditions', () => {
  const byOwner = { author: 'owner' };
  test.each<[string, StageOptions, string | null]>([
    ['paths: NOTES.txt', {}, 'it changes notes.txt'],
    ['paths: [src, "*.txt"]', {}, 'it changes notes.txt'],
    ['paths: src', {}, null],
    ['paths: notes.txt', { change: { 'notes.txt': null, 'moved.txt': lines() } }, 'it changes notes.txt'],
    ['agent: true', { author: 'claude[bot]' }, 'the agent claude[bot] wrote it'],
    ['agent: true', { ...byOwner, branch: 'codex/fix' }, "its branch starts with `codex/`, as an agent's does"],
    ['agent: true', byOwner, null],
    ['agent: false', byOwner, 'it shows no sign of an agent'],
    ['agent: false', { author: 'claude[bot]' }, null],
    ['authors: "@Owner"', byOwner, 'its author is owner'],
    ['authors: helper', { author: 'helper[bot]' }, 'its author is helper[bot]'],
    ['authors: "*[bot]"', byOwner, null],
    ['base: [dev, "ma*"]', {}, 'it goes into `main`'],
    ['base: "release/*"', {}, null],
    ['title: "[Hotfix]"', { fields: { title: 'A [hotfix] now' } }, 'its title has `[Hotfix]`'],
    ['title: ".*"', {}, null],
    ['adds: [other, FIXED]', {}, 'it adds `FIXED` to notes.txt'],
    ['adds: line 2', {}, null],
    ['adds: fixed, paths: more.txt', { change: { 'notes.txt': lines({ 2: 'fixed' }), 'more.txt': 'more\n' } }, null],
    ['paths: notes.txt, base: dev', {}, null],
  ])('%s on %j fires because: %s', async (when, options, reason) => {
    const { verdict } = await (await under(when, undefined, options)).judge();
    expect(verdict?.rules?.map(({ reasons }) => reasons)).toEqual(reason ? [[reason]] : undefined);
  });

  test('the report names the rule with its place, its reasons, its demands and its note', async () => {
    const { report } = await (
      await under('paths: notes.txt, adds: fixed', 'approvals: 2, note: Read it <b>twice</b>.')
    ).judge();
    expect(report).toContain(
      '`strict` (`.github/warrant.yml:2`) applies: it changes `notes.txt`; it adds `fixed` to `notes.txt`. It needs 2 approvals.',
    );
    expect(report).toContain('Read it');
    expect(report).not.toContain('<b>twice');
  });

  test('a new title ends a rule on the title', async () => {
    const pr = await under('title: hotfix', undefined, { fields: { title: 'Hotfix' } });
    await pr.approve();
    expect(await pr.state()).toBe('pending');
    await pr.by('agent').edit(pr.pull, { title: 'A fix' });
    expect(await pr.state()).toBe('success');
  });

  test.each([
    ['triager', null, 'pending'],
    ['triager', 'agent', 'pending'],
    ['reviewer-b', 'triager', 'pending'],
    ['triager', 'reviewer-b', 'success'],
    ['agent', 'agent', 'success'],
  ])('a label that %s applied and %s took off gives %s', async (applier, remover, state) => {
    const pr = await under('labels: "risk/*"');
    await pr.approve();
    expect(await pr.state()).toBe('success');
    await pr.by(applier).label(pr.pull, 'Risk/high');
    if (remover) await pr.by(remover).unlabel(pr.pull, 'Risk/high');
    const seen = await pr.judge();
    expect(seen.state).toBe(state);
    expect(seen.report.includes(`was taken off by ${remover}`)).toBe(state === 'pending' && remover !== null);
  });

  test("an author who applies and removes somebody else's label again does not end the rule", async () => {
    const pr = await under('labels: risky');
    await pr.by('triager').label(pr.pull, 'risky');
    for (const deed of ['unlabel', 'label', 'unlabel'] as const) await pr.by('agent')[deed](pr.pull, 'risky');
    await pr.approve();
    expect(await pr.state()).toBe('pending');
  });
});

describe('demands', () => {
  const all = 'paths: "**"';

  test('a mode binds an exempt change, and lowers nothing', async () => {
    const update = { author: 'dependabot[bot]', change: { 'package.json': '{}\n' } };
    expect((await (await under(all, 'mode: standard', update)).judge()).verdict?.mode).toMatchObject({
      effective: 'standard',
      reasons: ['the rule `strict` asks for at least standard'],
    });
    const migration = { change: { 'migrations/1.sql': 'select 1;\n' } };
    expect((await (await under(all, 'mode: light', migration)).judge()).mode).toBe('high_risk');
  });

  test('approvals and named Brains outlast a lowered mode and an emergency', async () => {
    const pr = await under(all, 'mode: standard, approvals: 2, brains: "@acme/core"');
    pr.github.addTeam('core', ['owner']);
    for (const command of ['mode ultra_light small', 'emergency outage', 'approve'])
      await pr.say('reviewer-a', `/warrant ${command}`);
    expect(await pr.judge()).toMatchObject({ mode: 'ultra_light', codes: ['approval_needed', 'rule_brain_needed'] });
    await pr.say('reviewer-b', '/warrant approve');
    expect((await pr.judge()).codes).toEqual(['rule_brain_needed']);
    await pr.say('owner', '/warrant approve');
    expect(await pr.state()).toBe('success');
  });

  test('somebody whom only a rule names can neither approve nor waive, and is told so', async () => {
    const policy = { brains: ['owner'], paired: [{ when: ['notes.txt'], also: ['never.txt'] }] };
    const pr = await under(all, 'brains: reviewer-a', { policy });
    await pr.by('reviewer-a').review(pr.pull);
    await pr.say('reviewer-a', '/warrant waive paired fine');
    const { verdict, codes, report } = await pr.judge();
    expect(verdict).toMatchObject({ approvals: [], waivers: [] });
    expect(codes).toEqual(expect.arrayContaining(['too_few_brains', 'approval_not_a_brain', 'rule_brain_needed']));
    expect(report).toContain('Add a Brain to both that rule and `brains`');
  });

  test('more approvals than there are Brains names the rule as the way out', async () => {
    const { report } = await (await under(all, 'approvals: 2', { policy: { brains: ['owner'] } })).judge();
    expect(report).toContain('lower `approvals` in the rule `strict`');
  });

  test("an admin's approval clears a change to the policy alone", async () => {
    const pr = await under(all, 'approvals: 3, brains: nobody, checks: never', {
      change: { [POLICY]: 'version: 1\n' },
    });
    await pr.approve('owner');
    expect(await pr.state()).toBe('success');
  });

  test.each([false, 'note', 'if_named', 'all'])('a check must succeed where the gate is %s', async (checks) => {
    const policy = { ignore_checks: ['e2e'], modes: { ultra_light: { gates: { checks } } } };
    const pr = await under(all, 'checks: [{ name: e2e, app: github-actions }]', { policy });
    await pr.approve();
    await pr.by('reviewer-b').status(pr.pull, 'e2e');
    expect((await pr.judge()).codes).toEqual(['check_missing']);
    pr.github.ci(pr.pull, { e2e: 'failure' });
    expect((await pr.judge()).report).toContain('The rule `strict` needs `e2e`. `e2e` failed');
    pr.github.ci(pr.pull, { e2e: 'success' });
    expect(await pr.state()).toBe('success');
  });

  test('naming a check does not excuse another that fails', async () => {
    const pr = await under(all, 'checks: e2e', { policy: { modes: { ultra_light: { gates: { checks: true } } } } });
    pr.github.ci(pr.pull, { e2e: 'success', unit: 'failure' });
    expect((await pr.judge()).codes).toContain('check_failed');
  });

  test('only a waiver by name lifts its check', async () => {
    const pr = await under(all, 'checks: e2e');
    await pr.approve();
    await pr.say('reviewer-a', '/warrant emergency outage');
    expect(await pr.state()).toBe('pending');
    await pr.say('reviewer-a', '/warrant waive checks broken runner');
    expect(await pr.state()).toBe('success');
  });
});

test('a rule with every condition costs no request', async () => {
  const when = 'agent: false, paths: "**", authors: owner, base: main, labels: x, title: change, adds: fixed';
  const requests = [];
  for (const pr of [await under(when, 'note: x', { author: 'owner' }), await stage({ policy: {}, author: 'owner' })]) {
    await pr.approve();
    expect(await pr.state()).toBe('success');
    requests.push(pr.github.requests.length);
  }
  expect(requests[0]).toBe(requests[1]);
});
