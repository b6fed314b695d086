import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { BASE, UNREVIEWED } from '../support/example.ts';
import { SHELLS, sharedSandbox } from './built.ts';
import { POLICY } from './stage.ts';

describe.each(SHELLS)('commands in a review, with the built %s', (shell) => {
  const { open, unheard } = sharedSandbox(shell);

  test.each([
    ['COMMENT', false],
    ['APPROVE', false],
    ['COMMENT', true],
  ] as const)('a hold in a review (%s, from a fork: %s) withdraws the pass', async (kind, fork) => {
    const { github, pull, by, approve, state } = await open(fork ? { author: 'outsider', fork } : {});
    await approve();
    expect(await state()).toBe('success');
    await by('reviewer-b').review(pull, kind, { body: 'One doubt.\n/warrant hold until Monday' });
    expect(await state()).toBe('failure');
    expect(github.reviews(pull)[0]?.reactions).toEqual(['+1']);
    expect(github.comments(pull).some(({ body }) => body.includes('does not count as an approval'))).toBe(
      kind === 'APPROVE',
    );
    expect((await by('owner').merge(pull)).status).toBe(405);
  });

  test('a hold that is edited into a review is heard, and an unhold in a review lifts it', async () => {
    const { pull, by, approve, state } = await open();
    const review = await unheard(() => by('reviewer-b').review(pull, 'COMMENT'));
    await unheard(approve);
    await by('reviewer-b').editReview(pull, review, '/warrant hold');
    expect(await state()).toBe('failure');
    await by('reviewer-b').review(pull, 'COMMENT', { body: '/warrant unhold' });
    expect(await state()).toBe('success');
  });

  test('a pass that is written after a hold in a review is taken back', async () => {
    const { github, pull, by, approve, state } = await open();
    const slow = github.faults.hold({ method: 'POST', path: /statuses|check-runs/, body: 'success' });
    github.faults.add({ method: 'POST', path: '/labels' }, { status: 403 });
    await approve();
    await slow.reached;
    await by('reviewer-b').review(pull, 'COMMENT', { body: '/warrant hold' });
    while (shell === 'action' && github.result(pull)?.state !== 'failure') await sleep(20);
    slow.release();
    expect(await state()).toBe('failure');
  });

  test('every command that changes a verdict works in a review', async () => {
    const { github, pull, by, state, reports } = await open();
    const say = async (command: string) => {
      await by('reviewer-a').review(pull, 'COMMENT', { body: `Read it.\n/warrant ${command}` });
      return state();
    };
    expect(await say('approve')).toBe('success');
    expect(await say('revoke')).toBe('pending');
    expect(await say('mode light It touches sign-in')).toBe('failure');
    await say('waive plan It is one line');
    expect(reports()[0]?.body).toMatch(/waived.*It is one line/i);
    expect(await say('emergency Production is down')).toBe('pending');
    expect(await say('approve')).toBe('success');
    expect(github.labels(pull)).toContain('brain:emergency');
    expect(github.reviews(pull).map(({ reactions }) => reactions)).toEqual(Array(6).fill(['+1']));
  });

  test('`recheck`, `explain` and `help` in a review are answered', async () => {
    const { github, pull, by, approve, state } = await open();
    await unheard(approve);
    await by('reviewer-b').review(pull, 'COMMENT', { body: '/warrant recheck' });
    expect(await state()).toBe('success');
    await by('reviewer-b').review(pull, 'COMMENT', { body: '/warrant explain\n/warrant help' });
    await state();
    expect(github.comments(pull).at(-1)?.body).toMatch(/Nothing blocks this change.*Lists the commands/s);
  });

  test('a review that only talks costs no request', async () => {
    const { github, pull, by, state } = await open();
    await state();
    const requests = github.requests.length;
    const review = await by('reviewer-b').review(pull, 'COMMENT');
    await by('reviewer-b').editReview(pull, review, 'See my other notes.');
    await state();
    expect(github.requests).toHaveLength(requests);
  });
});

describe.each(SHELLS)('whose move it is, with the built %s', (shell) => {
  const { open, unheard } = sharedSandbox(shell, BASE);

  test('a review whose commit moved with a force-push of other content is no external review', async () => {
    const { github, pull, by, state, reports } = await open({ change: UNREVIEWED });
    github.quirks.reviewCommit = 'head';
    await by('reviewer-a').review(pull);
    await state();
    expect(reports()[0]?.body).not.toContain('has no external review');
    by('agent').amend(pull, { 'src/token.mjs': `${UNREVIEWED['src/token.mjs']}// More.\n` });
    await state();
    github.quirks.reviewCommit = 'reviewed';
    expect(reports()[0]?.body).toMatch(/has no external review.*review by reviewer-a does not count/);
  });

  test("after a request for changes, the author's push makes it the Brain's move, which is said once", async () => {
    const { github, pull, by, state, reports } = await open();
    await by('reviewer-a').review(pull, 'REQUEST_CHANGES');
    expect([await state(), github.result(pull)?.title]).toEqual(['failure', expect.stringContaining("Author's move")]);
    by('agent').commit(pull, { 'answer.txt': 'better\n' });
    expect([await state(), github.result(pull)?.title]).toEqual(['failure', expect.stringContaining("Brain's move")]);
    const report = reports()[0]?.body ?? '';
    expect([report.match(/The Brain's move/g)?.length, report.match(/Next:/g)?.length]).toEqual([1, 1]);
    expect(report).not.toMatch(/author's move|Read the change and/i);
    await by('reviewer-a').review(pull);
    expect(await state()).toBe('success');
  });

  test('`/warrant unapprove` is answered with `revoke`', async () => {
    const { github, pull, by, approve, state } = await open();
    await unheard(approve);
    await by('reviewer-a').comment(pull, '/warrant unapprove');
    await state();
    expect(github.comments(pull).map(({ body }) => body)).toContainEqual(
      expect.stringContaining('Did you mean `/warrant revoke`?'),
    );
  });
});

describe.each(SHELLS)('fewer Brains than the mode needs, with the built %s', (shell) => {
  const policy = 'brains: [owner, reviewer-a]\nmodes: { ultra_light: { approvals: 2 } }\n';
  const { open } = sharedSandbox(shell, { [POLICY]: policy });

  test('the report says so, and the way out that it names works', async () => {
    const { github, by, approve, state, reports } = await open({ author: 'owner' });
    await approve();
    expect(await state()).toBe('pending');
    expect(reports()[0]?.body).toMatch(/too few Brains.*only reviewer-a can approve.*owner is the author/);
    expect(reports()[0]?.body).toContain('lower `modes.ultra_light.approvals`');
    const repair = await open({ change: { [POLICY]: 'brains: [owner, reviewer-a]\n' } });
    await by('owner').review(repair.pull);
    expect(await repair.state()).toBe('success');
    expect((await github.as('owner').merge(repair.pull)).status).toBe(200);
    expect(await state()).toBe('success');
  });
});
