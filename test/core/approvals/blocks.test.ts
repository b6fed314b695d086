import { describe, expect, test } from 'vitest';
import { APPROVED, cleared, HOLD, onlyGates, stage } from '../../bot/stage.ts';

describe('taking an approval back', () => {
  test("a Brain's removal of the label withdraws all earlier acts", async () => {
    const pr = await cleared();
    await pr.by('owner').review(pr.pull);
    await pr.by('reviewer-b').unlabel(pr.pull, APPROVED);
    expect(await pr.judge()).toMatchObject({ state: 'pending', labels: [] });
    await pr.approve('triager');
    expect(await pr.state()).toBe('pending');
    await pr.approve();
    expect(await pr.state()).toBe('success');
  });

  test('the bot puts the label back when somebody else removes it', async () => {
    const pr = await cleared();
    await pr.by('triager').unlabel(pr.pull, APPROVED);
    expect(await pr.judge()).toMatchObject({ state: 'success', labels: [APPROVED] });
  });

  test("revoke withdraws that Brain's approval and nobody else's", async () => {
    const pr = await cleared();
    await pr.say('reviewer-b', '/warrant revoke');
    expect(await pr.state()).toBe('success');
    await pr.say('reviewer-a', '/warrant revoke');
    expect(await pr.judge()).toMatchObject({ state: 'pending', labels: [] });
  });

  test('an approval given after a revocation counts, though the bot sees both at once', async () => {
    const pr = await cleared();
    await pr.say('reviewer-a', '/warrant revoke');
    await pr.say('reviewer-a', '/warrant approve');
    expect(await pr.state()).toBe('success');
    expect(await pr.judge()).toMatchObject({ state: 'success', labels: [APPROVED] });
  });

  test('an edited approval does not count, nor does one that was edited into a comment', async () => {
    const pr = await stage();
    await pr.by('reviewer-a').editComment(await pr.say('reviewer-a', '/warrant approve'), '/warrant approve\nThanks.');
    await pr.by('agent').editComment(await pr.say('reviewer-b', 'Not yet.'), '/warrant approve');
    expect((await pr.judge()).codes).toEqual(['approval_edited', 'approval_edited', 'approval_needed']);
  });
});

describe('reviews', () => {
  test("a Brain's request for changes stands across pushes until a Brain dismisses it", async () => {
    const pr = await cleared();
    const review = await pr.by('reviewer-b').review(pr.pull, 'REQUEST_CHANGES');
    await pr.by('reviewer-b').review(pr.pull, 'COMMENT');
    pr.by('agent').squash(pr.pull);
    expect(await pr.judge()).toMatchObject({ state: 'failure', codes: ['changes_requested'] });
    await pr.by('owner').dismiss(pr.pull, review);
    expect(await pr.state()).toBe('success');
  });

  test.each([
    ['an agent', 'agent', 'agent'],
    ['the author', 'owner', 'owner'],
  ])('a dismissal by %s lifts nothing', async (_, author, login) => {
    const pr = await cleared({ author });
    await pr.by(login).dismiss(pr.pull, await pr.by('reviewer-b').review(pr.pull, 'REQUEST_CHANGES'));
    expect((await pr.judge()).codes).toEqual(['changes_requested']);
  });

  test("the same Brain's approving review replaces their request", async () => {
    const pr = await stage();
    await pr.by('reviewer-a').review(pr.pull, 'REQUEST_CHANGES');
    await pr.by('reviewer-a').review(pr.pull);
    expect(await pr.state()).toBe('success');
  });

  test('a dismissed approval does not count', async () => {
    const pr = await stage();
    const review = await pr.by('reviewer-a').review(pr.pull);
    expect(await pr.state()).toBe('success');
    await pr.by('agent').dismiss(pr.pull, review);
    expect(await pr.judge()).toMatchObject({ state: 'pending', labels: [] });
  });
});

describe('holds', () => {
  test('a hold blocks with its reason until a Brain lifts it', async () => {
    const pr = await cleared();
    await pr.say('reviewer-b', '/warrant hold wait for the release');
    const seen = await pr.judge();
    expect(seen).toMatchObject({ state: 'failure', codes: ['on_hold'], labels: [APPROVED, HOLD] });
    expect(seen.report).toContain('wait for the release');
    await pr.say('agent', '/warrant unhold');
    await pr.by('triager').unlabel(pr.pull, HOLD);
    expect(await pr.judge()).toMatchObject({ state: 'failure', labels: [APPROVED, HOLD] });
    await pr.say('reviewer-a', '/warrant unhold');
    expect(await pr.judge()).toMatchObject({ state: 'success', labels: [APPROVED] });
  });

  test("the label holds as well, and a Brain's removal lifts it", async () => {
    const pr = await cleared();
    await pr.by('triager').label(pr.pull, 'Brain:Hold');
    expect(await pr.state()).toBe('failure');
    await pr.by('reviewer-a').unlabel(pr.pull, HOLD);
    expect(await pr.state()).toBe('success');
  });

  test('a hold counts from a Brain who is the author or acts through an app', async () => {
    const pr = await cleared({ author: 'reviewer-b' });
    await pr.by('reviewer-b', { via: 'helper' }).comment(pr.pull, '/warrant hold');
    expect((await pr.judge()).codes).toEqual(['on_hold']);
  });
});

describe('deleting a comment never turns a verdict green', () => {
  const BLOCKS = ['/warrant hold not now', '/warrant revoke', '/warrant mode standard it is risky'];

  test.each(BLOCKS)('%s outlives its comment, and the removal of its label by an agent', async (command) => {
    const pr = await cleared();
    const id = await pr.say('reviewer-a', command);
    const before = await pr.judge();
    expect(before.state).not.toBe('success');
    await pr.by('agent').deleteComment(id);
    for (const label of before.labels) await pr.by('agent').unlabel(pr.pull, label);
    expect(await pr.judge()).toMatchObject({ state: before.state, mode: before.mode });
  });

  test.each(BLOCKS)('%s outlives an edit of its comment', async (command) => {
    const pr = await cleared();
    const id = await pr.say('reviewer-a', command);
    await pr.judge();
    await pr.by('agent').editComment(id, 'Fine by me.');
    expect(await pr.state()).not.toBe('success');
  });

  test.each([
    ['/warrant hold not now', 'cannot_verify'],
    ['/warrant mode standard it is risky', 'no_task'],
  ])('%s from somebody who may be a Brain outlives its comment', async (command, code) => {
    const pr = await cleared({ policy: { brains: ['reviewer-a', '@acme/core'] }, token: 'actions' });
    const id = await pr.say('reviewer-b', command);
    expect((await pr.judge()).codes).toContain(code);
    await pr.by('agent').deleteComment(id);
    expect(await pr.state()).toBe('failure');
  });

  test('a revocation outlives its comment when the same Brain has since approved only the plan', async () => {
    const pr = await cleared();
    const id = await pr.say('reviewer-a', '/warrant revoke');
    await pr.say('reviewer-a', '/warrant approve plan');
    expect(await pr.state()).toBe('pending');
    await pr.by('agent').deleteComment(id);
    expect(await pr.state()).toBe('pending');
  });

  test('a revoked waiver stays revoked when the same Brain has since approved', async () => {
    const pr = await stage({ policy: onlyGates('light', 'plan') });
    await pr.say('reviewer-a', '/warrant waive plan it is small');
    const id = await pr.say('reviewer-a', '/warrant revoke');
    await pr.approve();
    expect(await pr.state()).toBe('failure');
    await pr.by('agent').deleteComment(id);
    expect(await pr.state()).toBe('failure');
  });

  test('the second of two revocations that the bot sees at once outlives its comment', async () => {
    const pr = await stage();
    await pr.say('reviewer-a', '/warrant revoke');
    await pr.approve();
    const id = await pr.say('reviewer-a', '/warrant revoke');
    await pr.judge();
    await pr.by('agent').deleteComment(id);
    expect(await pr.state()).toBe('pending');
  });

  test('a second hold gets a label event of its own', async () => {
    const pr = await cleared();
    await pr.say('reviewer-a', '/warrant hold first');
    await pr.judge();
    await pr.say('reviewer-a', '/warrant unhold');
    const id = await pr.say('reviewer-a', '/warrant hold second');
    await pr.judge();
    await pr.by('agent').deleteComment(id);
    expect(await pr.state()).toBe('failure');
  });

  test('a hold placed under a broken policy outlives its comment', async () => {
    const pr = await cleared();
    pr.moveBase({ '.github/warrant.yml': 'brians: []\n' });
    const id = await pr.say('reviewer-a', '/warrant hold not now');
    await pr.judge();
    await pr.by('agent').deleteComment(id);
    pr.moveBase({ '.github/warrant.yml': null });
    expect((await pr.judge()).codes).toEqual(['on_hold']);
  });
});
