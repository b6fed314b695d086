import { describe, expect, test } from 'vitest';
import type { JudgedPull } from '../../../src/bot/evaluation.ts';
import { independentReviewers } from '../../../src/core/approvals/reviews.ts';
import { handlesFor, lines, onlyGates, type Stage, stage } from '../../bot/stage.ts';

const policy = { contributors_may_approve: false, modes: { ultra_light: { max_files: 5, max_lines: 50 } } };
const A = 'reviewer-a';
const moved = (pr: Stage, line = 20) => pr.moveBase({ 'notes.txt': lines({ [line]: 'theirs' }) });

/** What a reviewer does to the branch, and whether that makes them a contributor. */
const DEEDS: [string, boolean, (pr: Stage) => unknown][] = [
  ['an edit', true, (pr) => pr.by(A).commit(pr.pull, { 'more.txt': 'more\n' })],
  ['an amended commit', true, (pr) => pr.by(A).amend(pr.pull, { 'more.txt': 'more\n' }, { author: 'agent' })],
  [
    'a resolved conflict',
    true,
    (pr) => moved(pr, 2) && pr.by(A).mergeBase(pr.pull, { files: { 'notes.txt': lines({ 2: 'both' }) } }),
  ],
  ['an edit hidden in a merge', true, (pr) => moved(pr) && pr.by(A).mergeBase(pr.pull, { files: { 'x.txt': 'x\n' } })],
  ['"Update branch"', false, (pr) => moved(pr) && pr.by(A).updateBranch(pr.pull)],
  ['a clean merge of the base', false, (pr) => moved(pr) && pr.by(A).mergeBase(pr.pull)],
  ['a clean rebase', false, (pr) => moved(pr) && pr.by(A).rebase(pr.pull)],
  ['an empty commit', false, (pr) => pr.by(A).commit(pr.pull, {})],
];

async function approvedByName(pr: Stage, login = A) {
  await pr.say(login, `/warrant approve ${pr.github.sha('fix')}`);
  return pr.judge();
}

describe.each([
  ['at the head', 'live', false],
  ['before the author pushed again', 'live', true],
  ['without push records', 'empty', true],
] as const)('%s', (_, activity, pushesAgain) => {
  test.each(DEEDS)('%s makes a contributor: %s', async (_, contributes, deed) => {
    const pr = await stage({ policy });
    pr.github.quirks.activity = activity;
    await deed(pr);
    if (pushesAgain) pr.push({ 'later.txt': 'later\n' });
    const seen = await approvedByName(pr);
    expect(seen.codes).toEqual(contributes ? ['approval_contributor', 'approval_needed'] : []);
  });
});

async function contributed(values: object = policy) {
  const pr = await stage({ policy: values });
  const sha = pr.by(A).commit(pr.pull, { 'more.txt': 'more\n' }, { author: 'agent' });
  return { ...pr, sha };
}

test("the report says why a contributor's review does not count, and who can approve", async () => {
  const pr = await contributed();
  await pr.by(A).review(pr.pull);
  const { report, labels } = await pr.judge();
  expect(report).toContain(`reviewer-a pushed \`${pr.sha.slice(0, 12)}\`, which changed \`more.txt\``);
  expect(report).toContain('from anyone with write access, other than reviewer-a');
  expect(labels).toEqual([]);
  await pr.approve('reviewer-b');
  expect(await pr.state()).toBe('success');
});

test.each([
  [{}, 'success'],
  [{ preset: 'lean' }, 'pending'],
  [{ preset: 'lean', contributors_may_approve: true }, 'success'],
  [{ preset: 'lean', self_approval: true }, 'success'],
])("under %j, a contributor's approval gives %s", async (values, state) => {
  const pr = await contributed(values);
  await pr.approve();
  expect(await pr.state()).toBe(state);
});

test('an approval outlives the approver\'s own "Update branch"', async () => {
  const pr = await stage({ policy });
  await pr.approve();
  moved(pr);
  await pr.by(A).updateBranch(pr.pull);
  expect(await pr.state()).toBe('success');
});

test('approving a commit by name and pushing it afterwards approves nothing', async () => {
  const pr = await stage({ policy });
  const sha = pr.by(A).commit('aside', { 'more.txt': 'more\n' }, { from: 'fix' });
  await pr.say(A, `/warrant approve ${sha}`);
  pr.by(A).forcePush(pr.pull, sha);
  expect((await pr.judge()).codes).toContain('approval_contributor');
});

test("with push records, a commit in a reviewer's name does not bar them", async () => {
  const pr = await stage({ policy });
  pr.by('agent').commit(pr.pull, { 'more.txt': 'more\n' }, { author: A });
  expect((await approvedByName(pr)).state).toBe('success');
});

test.each([
  ['empty', undefined, 'success'],
  ['with an edit', { 'first.txt': 'first\n' }, 'pending'],
])('creating the branch %s gives %s', async (_, files, state) => {
  const pr = await stage({ policy, branch: 'other' });
  if (files) pr.by(A).commit('fix', files);
  else pr.by(A).forcePush('fix', 'main');
  pr.by('agent').commit('fix', { 'more.txt': 'more\n' });
  await pr.by('agent').close(pr.pull);
  const next = handlesFor(pr.github, await pr.by('agent').open('fix'));
  await next.approve();
  expect(await next.state()).toBe(state);
});

test('what somebody pushed to the branch before its last merge does not bar them, and is not compared', async () => {
  const pr = await contributed();
  await pr.approve('reviewer-b');
  await pr.judge();
  expect((await pr.by('owner').merge(pr.pull)).status).toBe(200);
  pr.by('agent').commit('fix', { 'next.txt': 'next\n' });
  const next = handlesFor(pr.github, await pr.by('agent').open('fix'));
  await next.approve();
  expect(await next.state()).toBe('success');
  expect(pr.github.requests.filter(({ path }) => path.includes('/compare/'))).toEqual([]);
});

test('a contributor can hold the merge, and can neither lift the hold nor waive a gate', async () => {
  const pr = await contributed({ ...policy, paired: [{ when: ['more.txt'], also: ['never.txt'] }] });
  for (const command of ['hold wait', 'unhold', 'waive paired fine']) await pr.say(A, `/warrant ${command}`);
  expect((await pr.judge()).gates).toMatchObject({ hold: 'fail', paired: 'fail' });
});

test('a hold that somebody lifted before they pushed stays lifted', async () => {
  const pr = await stage({ policy });
  for (const command of ['hold wait', 'unhold']) await pr.say(A, `/warrant ${command}`);
  pr.by(A).commit(pr.pull, { 'more.txt': 'more\n' });
  await pr.approve('reviewer-b');
  expect(await pr.state()).toBe('success');
});

test("a contributor's review is not the external review", async () => {
  const pr = await contributed({ ...policy, ...onlyGates('high_risk', 'external_review') });
  await pr.by(A).review(pr.pull);
  const { snapshot } = (await pr.judge()).outcome.evaluation as JudgedPull;
  expect(independentReviewers(snapshot)).toMatchObject([{ login: A, refusal: { code: 'contributor' } }]);
});

test('where the only Brain is a contributor, the report gives the way out', async () => {
  const pr = await contributed({ ...policy, brains: [A] });
  await pr.approve();
  const { codes, report } = await pr.judge();
  expect(codes).toContain('too_few_brains');
  expect(report).toContain('contributors_may_approve: true');
});

test.each(['live', 'empty'] as const)(
  'an approver who never pushed costs no request (%s records)',
  async (activity) => {
    const requestsUnder = async (values: object) => {
      const pr = await stage({ policy: values });
      pr.github.quirks.activity = activity;
      pr.by('reviewer-b').commit(pr.pull, { 'more.txt': 'more\n' });
      expect((await approvedByName(pr)).state).toBe('success');
      return pr.github.requests.length;
    };
    expect(await requestsUnder(policy)).toBe(await requestsUnder({}));
  },
);

test.each([
  ['stays a contributor', 'agent', A, ['approval_contributor', 'approval_needed']],
  ['does not become one by restoring it', 'reviewer-b', 'reviewer-b', []],
])('after the branch is deleted and restored, a reviewer %s', async (_, restorer, approver, codes) => {
  const pr = await contributed();
  await pr.by(A).request('DELETE', '~/git/refs/heads/fix');
  pr.by(restorer).forcePush('fix', pr.sha);
  await pr.by(restorer).reopen(pr.pull);
  expect((await approvedByName(pr, approver)).codes).toEqual(codes);
});
