import { describe, expect, test } from 'vitest';
import { targetsOf } from '../../../src/bot/targets.ts';
import { cleared, HOLD, type Stage, stage } from '../../bot/stage.ts';
import { eraseVersion } from '../../sandbox/state/threads.ts';

const KINDS = ['COMMENT', 'APPROVE', 'REQUEST_CHANGES'] as const;

const review = (pr: Stage, login: string, kind: (typeof KINDS)[number], body: string) =>
  pr.by(login).review(pr.pull, kind, { body });
const replyTo = (pr: Stage, id: number) =>
  pr.github.comments(pr.pull).find(({ body }) => body.startsWith(`<!-- warrant:reply review-${id} `))?.body;
const reactions = (pr: Stage, id: number) => pr.github.reviews(pr.pull).find((each) => each.id === id)?.reactions;

describe('a hold in the text of a review', () => {
  test.each(KINDS)('holds in a review of the kind %s, and is answered once', async (kind) => {
    const pr = await cleared();
    const id = await review(pr, 'reviewer-b', kind, 'Nice work.\r\n\r\n/warrant hold until Monday');
    await pr.judge();
    const { state, codes, labels, report } = await pr.judge();
    expect([state, codes.includes('on_hold'), labels.includes(HOLD)]).toEqual(['failure', true, true]);
    expect(report).toContain('until Monday');
    expect(reactions(pr, id)).toEqual(['+1']);
    expect(pr.github.comments(pr.pull)).toHaveLength(kind === 'APPROVE' ? 2 : 1);
  });

  test.each(['APPROVE', 'REQUEST_CHANGES'] as const)('outlasts the dismissal of its review (%s)', async (kind) => {
    const pr = await cleared();
    const id = await review(pr, 'reviewer-b', kind, '/warrant hold');
    await pr.by('reviewer-a').dismiss(pr.pull, id);
    expect((await pr.judge()).codes).toEqual(['on_hold']);
  });

  test('is in order of time with comments, even within one second', async () => {
    const pr = await cleared();
    const brain = pr.by('reviewer-b');
    await brain.comment(pr.pull, '/warrant unhold');
    await brain.review(pr.pull, 'COMMENT', { body: '/warrant hold' });
    expect(await pr.state()).toBe('failure');
    await brain.comment(pr.pull, '/warrant hold');
    await brain.review(pr.pull, 'COMMENT', { body: '/warrant unhold' });
    expect(await pr.state()).toBe('success');
  });

  test('is no act while pending, and dates from its submission', async () => {
    const pr = await cleared();
    const id = await pr.by('reviewer-b').startReview(pr.pull, '/warrant hold');
    expect(await pr.state()).toBe('success');
    await pr.say('reviewer-a', '/warrant unhold');
    await pr.by('reviewer-b').submitReview(pr.pull, id, 'COMMENT');
    expect(await pr.state()).toBe('failure');
  });

  test('is found amid a flood of reviews, whose authors are not looked up', async () => {
    const pr = await cleared();
    for (let index = 0; index < 240; index += 1) {
      if (index === 120) await review(pr, 'reviewer-b', 'COMMENT', '/warrant hold');
      await pr.github.as('outsider').review(pr.pull, 'COMMENT');
    }
    expect((await pr.judge()).codes).toEqual(['on_hold']);
    expect(pr.github.requests.filter(({ path }) => path.includes('outsider'))).toEqual([]);
  });

  test('by somebody who is no Brain is refused, with the reason', async () => {
    const pr = await cleared();
    const id = await review(pr, 'outsider', 'COMMENT', '/warrant hold');
    expect(await pr.state()).toBe('success');
    expect([reactions(pr, id), replyTo(pr, id)]).toEqual([['confused'], expect.stringContaining('not a Brain')]);
  });

  test('is not mistaken for a comment with the same id', async () => {
    const pr = await cleared();
    const id = await pr.say('agent', '/warrant help');
    await review(pr, 'reviewer-b', 'COMMENT', '/warrant hold');
    Object.assign(pr.github.world.pulls[0]?.reviews[0] ?? {}, { id });
    expect(await pr.state()).toBe('failure');
    expect([pr.reactions(id), reactions(pr, id), replyTo(pr, id)]).toEqual([['+1'], ['+1'], undefined]);
  });
});

describe('what a review counts as', () => {
  test.each([
    ['COMMENT', '/warrant approve', 'success', undefined],
    ['APPROVE', '/warrant approve', 'success', undefined],
    ['APPROVE', '/warrant approve plan\n/warrant approve', 'success', undefined],
    ['APPROVE', '/warrant waive scope It is a rename', 'success', undefined],
    ['APPROVE', '/warrant recheck', 'success', undefined],
    ['APPROVE', '> /warrant hold\n\nThat is settled.', 'success', undefined],
    ['APPROVE', '/warrant approve plan', 'pending', 'approves only the plan'],
    ['APPROVE', '/warrant revoke', 'pending', 'says `/warrant revoke`'],
    ['APPROVE', '/warrant hlod', 'pending', 'not understood'],
    ['APPROVE', '/warrant approve once the tests pass', 'pending', 'not understood'],
    ['APPROVE', '/warrant hold\n/warrant unhold', 'pending', 'says `/warrant hold`'],
    ['REQUEST_CHANGES', '/warrant approve', 'failure', 'requests changes, and counts as that'],
    ['REQUEST_CHANGES', '/warrant approve plan', 'failure', undefined],
  ] as const)('%s with %j gives %s', async (kind, text, state, said) => {
    const pr = await stage();
    const id = await review(pr, 'reviewer-a', kind, text);
    const judged = await pr.judge();
    expect([judged.state, replyTo(pr, id)]).toEqual([state, said && expect.stringContaining(said)]);
    const kinds = judged.verdict?.approvals.map((approval) => approval.kind) ?? [];
    expect([kinds.includes('merge'), kinds.includes('plan')]).toEqual([state === 'success', text.includes('plan')]);
  });

  test('an approving review that names a commit approves that one only', async () => {
    const pr = await stage();
    const old = pr.github.sha(pr.pull);
    pr.push({ 'more.txt': 'more\n' });
    await review(pr, 'reviewer-a', 'APPROVE', `/warrant approve ${old}`);
    expect(await pr.state()).toBe('pending');
    const head = pr.push({ 'more.txt': 'yet more\n' });
    await pr.github.as('reviewer-a').review(pr.pull, 'APPROVE', { body: `/warrant approve ${head}` });
    expect(await pr.state()).toBe('success');
  });

  test('an approval of the plan alone does not lift a request for changes', async () => {
    const pr = await cleared();
    await review(pr, 'reviewer-b', 'REQUEST_CHANGES', 'No.');
    await review(pr, 'reviewer-b', 'APPROVE', '/warrant approve plan');
    expect((await pr.judge()).codes).toEqual(['changes_requested']);
  });

  test.each(['APPROVE', 'REQUEST_CHANGES'] as const)('a dismissed review (%s) grants nothing', async (kind) => {
    const pr = await stage();
    const id = await review(pr, 'reviewer-a', kind, '/warrant approve\n/warrant emergency It is down');
    await pr.by('reviewer-b').dismiss(pr.pull, id);
    const { state, verdict } = await pr.judge();
    expect([state, verdict?.waivers]).toEqual(['pending', []]);
  });
});

describe('an edited review', () => {
  test.each([
    ['APPROVE', 'Godo.', 'reviewer-a', 'Good.', 'success'],
    ['APPROVE', '/warrant approve', 'reviewer-a', '/warrant approve\nThanks.', 'success'],
    ['APPROVE', 'Good.', 'reviewer-a', '/warrant hold', 'failure'],
    ['APPROVE', '/warrant hold', 'agent', 'Good.', 'pending'],
    ['APPROVE', '/warrant approve plan', 'agent', 'Good.', 'pending'],
    ['APPROVE', '/warrant approve plan', 'reviewer-a', '/warrant approve plan\n/warrant approve', 'pending'],
    ['COMMENT', 'Hm.', 'reviewer-a', '/warrant approve', 'pending'],
    ['COMMENT', 'Hm.', 'agent', '/warrant approve', 'pending'],
    ['COMMENT', 'Hm.', 'reviewer-a', '/warrant hold', 'failure'],
    ['COMMENT', 'Hm.', 'agent', '/warrant hold', 'pending'],
  ] as const)('%s with %j, which %s makes %j, gives %s', async (kind, before, editor, after, state) => {
    const pr = await stage();
    const id = await review(pr, 'reviewer-a', kind, before);
    await pr.by(editor).editReview(pr.pull, id, after);
    expect(await pr.state()).toBe(state);
  });

  test.each(['reviewer-b', 'agent'])('keeps the hold that %s takes out of its text', async (editor) => {
    const pr = await cleared();
    const id = await review(pr, 'reviewer-b', 'COMMENT', '/warrant hold');
    await pr.judge();
    await pr.by(editor).editReview(pr.pull, id, 'Fine.');
    expect(await pr.state()).toBe('failure');
  });

  test('is no approval once a version of its text is erased, and the report says so', async () => {
    const pr = await stage();
    const id = await review(pr, 'reviewer-a', 'APPROVE', '/warrant approve plan');
    await pr.by('agent').editReview(pr.pull, id, 'Good.');
    const { world } = pr.github;
    const [written] = world.pulls[0]?.reviews ?? [];
    if (written) eraseVersion(world, { account: written.author, token: 'reviewer-a' }, written, 0);
    const { state, report } = await pr.judge();
    expect([state, report]).toEqual(['pending', expect.stringContaining('earlier version of its text cannot be read')]);
  });

  test('is not one that was rewritten while pending', async () => {
    const pr = await stage();
    const id = await pr.by('reviewer-a').startReview(pr.pull, 'Hm.');
    await pr.by('reviewer-a').editReview(pr.pull, id, '/warrant approve');
    await pr.by('reviewer-a').submitReview(pr.pull, id, 'COMMENT');
    expect(await pr.state()).toBe('success');
  });
});

describe.each(['comment', 'review'] as const)('a block in an edited %s', (kind) => {
  async function written(pr: Stage, body: string) {
    const id = await (kind === 'review' ? review(pr, 'reviewer-a', 'COMMENT', body) : pr.say('reviewer-a', body));
    return (text: string) =>
      kind === 'review' ? pr.by('reviewer-a').editReview(pr.pull, id, text) : pr.by('reviewer-a').editComment(id, text);
  }

  test.each([
    ['/warrant hold', 'failure'],
    ['/warrant revoke', 'pending'],
  ])('dates from the edit that put it there: %s', async (block, state) => {
    const pr = await stage();
    const rewrite = await written(pr, 'Hm.');
    await pr.say('reviewer-a', '/warrant unhold\n/warrant approve');
    await rewrite(block);
    expect(await pr.state()).toBe(state);
    await pr.say('reviewer-a', '/warrant unhold\n/warrant approve');
    expect(await pr.state()).toBe('success');
  });

  test('stays lifted when other words change', async () => {
    const pr = await cleared();
    const rewrite = await written(pr, 'Wiat.\n/warrant hold');
    await pr.say('reviewer-a', '/warrant unhold');
    await rewrite('Wait.\n/warrant hold');
    expect(await pr.state()).toBe('success');
  });
});

test.each([
  ['submitted', 'commented', 'See my notes.', undefined, false],
  ['submitted', 'commented', null, undefined, false],
  ['submitted', 'commented', '／WARRANT hold', undefined, true],
  ['submitted', 'approved', null, undefined, true],
  ['edited', 'approved', 'Good.', 'Godo.', false],
  ['edited', 'commented', '/warrant hold', 'Hm.', true],
  ['edited', 'commented', 'Hm.', '/warrant approve', true],
  ['dismissed', 'dismissed', null, undefined, true],
])('a review that is %s as %s with %j (before: %j) is looked at: %s', (action, state, body, from, looked) => {
  const payload = { action, review: { state, body }, changes: { body: { from } }, pull_request: { number: 1 } };
  expect(targetsOf('pull_request_review', payload).length > 0).toBe(looked);
});
