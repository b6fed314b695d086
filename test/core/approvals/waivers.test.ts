import { describe, expect, test } from 'vitest';
import { cleared, lines, onlyGates, stage } from '../../bot/stage.ts';
import { BASE, CHANGE, TASK } from '../../support/example.ts';

const NEEDS_PLAN = { policy: onlyGates('light', 'plan') };
const EDITED_PLAN = { [`${TASK}/plan.md`]: `${CHANGE[`${TASK}/plan.md`]}- \`src/other.mjs\`\n` };

describe('waivers', () => {
  test('a waiver shows with its author and reason, and outlasts edits to the same files', async () => {
    const pr = await stage(NEEDS_PLAN);
    await pr.say('reviewer-b', '/warrant waive plan only a typo');
    pr.push({ 'notes.txt': lines({ 5: 'more' }) });
    const seen = await pr.judge();
    expect(seen).toMatchObject({ state: 'pending', gates: { plan: 'waived' } });
    expect(seen.report).toMatch(/reviewer-b.*only a typo/);
  });

  test('it lapses when a new file is touched, and the report says so', async () => {
    const pr = await stage(NEEDS_PLAN);
    await pr.say('reviewer-a', '/warrant waive plan only a typo');
    pr.push({ 'new.txt': 'new\n' });
    const seen = await pr.judge();
    expect(seen.gates.plan).toBe('fail');
    expect(seen.verdict?.notes).toContainEqual(expect.objectContaining({ reason: expect.stringContaining('new.txt') }));
  });

  test('a waiver and an override lapse when the plan changes', async () => {
    const pr = await stage({
      base: BASE,
      change: CHANGE,
      policy: { paired: [{ when: ['src/**'], also: ['manual/**'] }] },
    });
    await pr.say('reviewer-a', '/warrant waive paired by hand\n/warrant mode light it is small');
    expect(await pr.judge()).toMatchObject({ mode: 'light', gates: { paired: 'waived' } });
    pr.push(EDITED_PLAN);
    expect(await pr.judge()).toMatchObject({ mode: 'standard', gates: { paired: 'fail' } });
  });

  test.each(['waive plan why', 'mode ultra_light why', 'emergency why'])(
    '%s counts neither from the author, nor once edited, nor after its revocation',
    async (words) => {
      const pr = await stage({ ...NEEDS_PLAN, author: 'owner' });
      await pr.say('owner', `/warrant ${words}`);
      await pr.by('owner').editComment(await pr.say('reviewer-b', 'Hm.'), `/warrant ${words}`);
      expect(await pr.state()).toBe('failure');
      await pr.say('reviewer-a', `/warrant ${words}`);
      expect(await pr.state()).toBe('pending');
      await pr.say('reviewer-a', '/warrant revoke');
      expect(await pr.state()).toBe('failure');
    },
  );

  test('a note about a lapsed waiver goes once the waiver is given again', async () => {
    const pr = await stage(NEEDS_PLAN);
    await pr.say('reviewer-a', '/warrant waive plan only a typo');
    pr.push({ 'new.txt': 'new\n' });
    await pr.say('reviewer-a', '/warrant waive plan two typos');
    const { gates, verdict } = await pr.judge();
    expect(gates.plan).toBe('waived');
    expect(verdict?.notes.map(({ code }) => code)).not.toContain('act_not_counted');
  });
});

describe('overrides', () => {
  test('one Brain cannot lower the number of Brains, and two who agree can', async () => {
    const pr = await stage({ policy: onlyGates('critical') });
    await pr.say('reviewer-a', '/warrant mode ultra_light a typo');
    await pr.approve();
    expect(await pr.judge()).toMatchObject({ state: 'pending', mode: 'ultra_light' });
    await pr.say('reviewer-b', '/warrant mode ultra_light agreed');
    expect(await pr.state()).toBe('success');
  });

  test('a raised mode outlasts new files and a change of base, until a Brain lowers it', async () => {
    const pr = await cleared();
    await pr.say('reviewer-b', '/warrant mode critical it moves money');
    expect((await pr.judge()).report).toMatch(/reviewer-b.*it moves money/);
    pr.push({ 'new.txt': 'new\n' });
    pr.by('owner').forcePush('release', 'main');
    await pr.by('agent').edit(pr.pull, { base: 'release' });
    await pr.say('agent', '/warrant mode light please');
    expect(await pr.judge()).toMatchObject({ mode: 'critical', labels: ['warrant:mode:critical'] });
    await pr.say('reviewer-a', '/warrant mode ultra_light it does not');
    expect(await pr.judge()).toMatchObject({ mode: 'ultra_light', labels: [] });
  });

  test('a label never lowers the mode', async () => {
    const pr = await stage(NEEDS_PLAN);
    await pr.by('reviewer-a').label(pr.pull, 'warrant:mode:ultra_light');
    expect(await pr.judge()).toMatchObject({ mode: 'light', labels: [] });
  });
});

describe('an emergency', () => {
  test('it waives all but checks and the approval, across pushes, and flags a follow-up', async () => {
    const pr = await stage({ policy: { floors: [{ paths: ['**'], mode: 'high_risk' }] } });
    await pr.say('reviewer-a', '/warrant emergency the site is down');
    pr.push({ 'new.txt': 'new\n' });
    const seen = await pr.judge();
    expect(seen.gates).toMatchObject({ plan: 'waived', checks: 'waiting', merge_approval: 'waiting' });
    expect(seen.labels).toEqual([expect.stringContaining('emergency')]);
    await pr.github.asApp('ci').check(pr.pull, 'test');
    await pr.approve();
    expect(await pr.state()).toBe('success');
    await pr.say('reviewer-b', '/warrant hold wait');
    expect(await pr.state()).toBe('failure');
  });
});
