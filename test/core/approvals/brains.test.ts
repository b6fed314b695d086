import { describe, expect, test } from 'vitest';
import { APPROVED, cleared, onlyGates, SMALL_CHANGE, stage } from '../../bot/stage.ts';

describe('who is a Brain', () => {
  test.each([
    [undefined, 'reviewer-a', true],
    [undefined, 'owner', true],
    [undefined, 'custom-writer', true],
    [undefined, 'triager', false],
    [undefined, 'outsider', false],
    [undefined, 'helper[bot]', false],
    [['role:maintain'], 'reviewer-a', false],
    [['role:maintain'], 'maintainer', true],
    [['role:admin'], 'maintainer', false],
    [['role:admin'], 'owner', true],
    [['Reviewer-B'], 'reviewer-b', true],
    [['reviewer-b'], 'owner', false],
    [['helper[bot]'], 'helper[bot]', true],
    [['helper'], 'helper[bot]', false],
    [['@acme/core'], 'reviewer-a', true],
    [['@acme/core'], 'reviewer-b', false],
    [['@acme/core'], 'owner', false],
  ])('with brains %j, the approval of %s counts: %s', async (brains, login, counts) => {
    const pr = await stage({ policy: brains && { brains } });
    pr.github.addUser('maintainer', 'maintain');
    pr.github.addUser('custom-writer', 'write', 'release-manager');
    pr.github.addBot('helper');
    pr.github.addTeam('core', ['reviewer-a'], ['reviewer-b']);
    await pr.say(login, '/warrant approve');
    expect(await pr.judge()).toMatchObject(
      counts ? { state: 'success', labels: [APPROVED] } : { state: 'pending', labels: [] },
    );
  });

  test("a label with no Brain's act behind it is removed, and the report says why", async () => {
    const pr = await stage();
    await pr.approve('triager');
    const seen = await pr.judge();
    expect(seen).toMatchObject({ state: 'pending', labels: [] });
    expect(seen.report).toContain('triager is not a Brain');
  });

  test.each(['a push', "a Brain's act"])('that is no longer said after %s', async (later) => {
    const pr = await stage({ policy: onlyGates('critical') });
    await pr.approve('triager');
    await pr.judge();
    await (later === 'a push' ? pr.push({ 'more.txt': 'more\n' }) : pr.approve());
    expect((await pr.judge()).codes).toEqual(['approval_needed']);
  });

  test('a maid never approves, whatever its role', async () => {
    const pr = await stage({ policy: { maids: ['reviewer-a'] } });
    await pr.approve();
    expect((await pr.judge()).codes).toContain('approval_not_a_brain');
  });

  test("a label or a command made through an app is not the person's act", async () => {
    const pr = await stage();
    await pr.by('reviewer-a', { via: 'helper' }).label(pr.pull, APPROVED);
    await pr.by('reviewer-b', { via: 'helper' }).comment(pr.pull, '/warrant approve');
    const seen = await pr.judge();
    expect(seen.state).toBe('pending');
    expect(seen.report).toContain('through an app');
  });

  test.each([
    [false, 'pending'],
    [true, 'success'],
  ])("with self_approval %s, the author's own approval gives %s", async (allowed, state) => {
    const pr = await stage({ author: 'reviewer-a', policy: { self_approval: allowed } });
    await pr.approve();
    expect(await pr.state()).toBe(state);
  });

  test('the person who asked Copilot for a change is its author', async () => {
    const message = 'Fix\n\nCo-authored-by: reviewer-a <7+reviewer-a@users.noreply.github.com>';
    const pr = await stage({ author: 'copilot-swe-agent[bot]', message });
    await pr.approve('reviewer-a');
    expect(await pr.state()).toBe('pending');
    await pr.approve('reviewer-b');
    expect(await pr.state()).toBe('success');
  });

  test('permission is read live, so an approval ends with the role', async () => {
    const pr = await cleared();
    pr.github.addUser('reviewer-a', 'triage');
    expect(await pr.state()).toBe('pending');
  });

  test('a permission that cannot be read fails the gate and is named', async () => {
    const pr = await cleared();
    pr.github.faults.add({ path: '/permission' }, { status: 403 });
    const seen = await pr.judge();
    expect(seen).toMatchObject({ state: 'failure', labels: [APPROVED] });
    expect(seen.report).toContain('Metadata: read');
  });

  test('a passer-by cannot leave a pull request stuck on a team that cannot be read', async () => {
    const pr = await cleared({ policy: { brains: ['reviewer-a', '@acme/core'] }, token: 'actions' });
    await pr.say('outsider', '/warrant hold no');
    await pr.by('outsider').review(pr.pull, 'REQUEST_CHANGES');
    expect(await pr.state()).toBe('success');
  });

  test('labels match in any letter case, and the policy can rename them', async () => {
    const pr = await stage({ policy: { labels: { approved: 'ship it' } } });
    await pr.approve();
    expect(await pr.state()).toBe('pending');
    await pr.by('reviewer-a').label(pr.pull, 'Ship It');
    expect(await pr.state()).toBe('success');
  });
});

describe('how many Brains', () => {
  test('critical needs two different Brains, and the report says how the second approves', async () => {
    const pr = await stage({ policy: onlyGates('critical') });
    await pr.approve();
    await pr.say('reviewer-a', '/warrant approve');
    await pr.by('reviewer-a').review(pr.pull);
    const seen = await pr.judge();
    expect(seen.state).toBe('pending');
    expect(seen.report).toContain('approving review');
    await pr.by('reviewer-b').review(pr.pull);
    expect(await pr.state()).toBe('success');
  });

  test('a floor that names Brains needs one of them', async () => {
    const floors = [{ paths: Object.keys(SMALL_CHANGE), mode: 'ultra_light', brains: ['@acme/payments'] }];
    const pr = await stage({ policy: { floors } });
    pr.github.addTeam('payments', ['reviewer-b']);
    await pr.approve();
    expect((await pr.judge()).codes).toEqual(['floor_brain_needed']);
    await pr.by('reviewer-b').review(pr.pull);
    expect(await pr.state()).toBe('success');
  });

  test("a floor's Brains have no say on a change that does not touch it", async () => {
    const floors = [{ paths: ['billing/**'], mode: 'light', brains: ['triager'] }];
    const pr = await stage({ policy: { floors } });
    await pr.approve('triager');
    expect(await pr.state()).toBe('pending');
  });
});
