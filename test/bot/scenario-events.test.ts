import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import type { GitHubEvent } from '../sandbox/index.ts';
import { SHELLS, sharedSandbox } from './built.ts';
import { APPROVED, HOLD } from './stage.ts';

describe.each(SHELLS)('late, lost and overlapping events, with the built %s', (shell) => {
  const { open, unheard } = sharedSandbox(shell);

  test('the live state decides, not the payload of a repeated event', async () => {
    const { github, pull, by, approve, state } = await open();
    await unheard(approve);
    await unheard(() => by('reviewer-a').label(pull, HOLD));
    const old = github.events.last('pull_request.labeled') as GitHubEvent;
    await unheard(() => by('reviewer-a').unlabel(pull, HOLD));
    github.events.deliver(old);
    expect(await state()).toBe('success');
    expect(github.labels(pull)).toEqual([APPROVED]);
  });

  test('when the older run finishes last, the result still matches the current state', async () => {
    const { github, pull, by, approve, state } = await open();
    const slow = github.faults.hold({ method: 'POST', path: /statuses|check-runs/, body: 'success' });
    await approve();
    await slow.reached;
    await by('reviewer-b').comment(pull, '/warrant hold wait');
    // The App keeps the newer run waiting; the Action's runs to its end first.
    while (shell === 'action' && github.result(pull)?.state !== 'failure') await sleep(20);
    slow.release();
    expect(await state()).toBe('failure');
    expect(github.result(pull)?.history.map((result) => result.state)).toContain('success');
  });

  test('a review and a label in the same second leave one passing result and one report', async () => {
    const { github, pull, by, state, reports } = await open();
    await by('reviewer-a').review(pull);
    await github.as('reviewer-b').label(pull, APPROVED);
    expect(await state()).toBe('success');
    expect(reports()).toHaveLength(1);
    expect((await by('owner').merge(pull)).status).toBe(200);
    await github.idle();
  });

  test("a command's result lands on the head, and the bot's own label is judged in the same run", async () => {
    const { github, pull, by, state } = await open({ heard: true });
    expect(await state()).toBe('pending');
    const labelEvents = github.events.hold('pull_request.labeled');
    await by('reviewer-a').comment(pull, '/warrant approve');
    expect(await state()).toBe('success');
    labelEvents.stop();
    expect(github.labels(pull)).toEqual([APPROVED]);
    expect(github.result('main')).toBeUndefined();
  });

  test("the bot's own removal of the hold label is judged in the same run", async () => {
    const { github, pull, by, approve, state } = await open();
    await unheard(approve);
    await unheard(() => by('reviewer-a').label(pull, HOLD));
    const labelEvents = github.events.hold('pull_request.unlabeled');
    await by('reviewer-a').comment(pull, '/warrant unhold');
    expect(await state()).toBe('success');
    labelEvents.stop();
    expect(github.labels(pull)).toEqual([APPROVED]);
  });

  test('an approval whose webhook was lost counts at the next evaluation', async () => {
    const { pull, by, state } = await open();
    await unheard(() => by('reviewer-a').comment(pull, '/warrant approve'));
    await by('agent').edit(pull, { title: 'A better title' });
    expect(await state()).toBe('success');
  });

  test("a merge group's verdict is published on the group's commit", async () => {
    const { github, pull, by, approve, state } = await open();
    await approve();
    expect(await state()).toBe('success');
    const group = await by('owner').enqueue(pull);
    await github.idle();
    expect(github.result(group)?.state).toBe('success');
    await by('reviewer-b').comment(pull, '/warrant hold wait');
    await github.idle();
    expect(github.result(group)?.state).toBe('failure');
  });

  test("on a fork's pull request a refused comment leaves the true verdict and the report in the summary", async () => {
    const { github, pull, by, state, reports } = await open({ author: 'outsider', fork: true });
    github.faults.add({ method: 'POST', path: '/comments' }, { status: 403 });
    await by('reviewer-a').review(pull, 'REQUEST_CHANGES');
    expect(await state()).toBe('failure');
    expect(reports()).toEqual([]);
    const relayed = github.runs.at(-1);
    expect(shell === 'action' ? relayed?.summary : github.result(pull)?.summary).toContain('requested changes');
    expect(relayed?.exitCode).toBe(shell === 'action' ? 1 : undefined);
  });
});
