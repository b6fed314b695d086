import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { SHELLS, sharedSandbox } from './built.ts';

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
