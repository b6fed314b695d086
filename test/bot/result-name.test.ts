import { expect, test } from 'vitest';
import type { Sandbox } from '../sandbox/index.ts';
import { APPROVED, botOn, cleared, POLICY, SMALL_CHANGE, stage, work } from './stage.ts';

function namesOn(github: Sandbox, target: number | string): Record<string, string> {
  const sha = github.sha(target);
  return Object.fromEntries(
    github.published.filter((each) => each.sha === sha).map(({ name, state }) => [name, state]),
  );
}

/** An approved pull request into another branch than main. */
async function into(base: string, prepare: (github: Sandbox) => void = () => {}, policy?: object) {
  const pr = await stage({ policy, token: 'actions' });
  pr.github.as('owner').forcePush(base, 'main');
  prepare(pr.github);
  await pr.by('agent').edit(pr.pull, { base });
  await pr.approve();
  return pr;
}

test.each<[string, (github: Sandbox) => void, string]>([
  ['an unprotected branch', () => {}, 'warrant@develop'],
  ['a branch that requires `warrant`', (github) => github.protect('develop', 'warrant'), 'warrant'],
  ['a branch that requires only CI', (github) => github.protect('develop', 'test'), 'warrant'],
  ['a branch that requires its own name', (github) => github.protect('develop', 'warrant@develop'), 'warrant@develop'],
  ['a branch that anybody may push to, but not delete', (github) => github.protect('develop'), 'warrant@develop'],
])('the result for %s has one name', async (_, prepare, name) => {
  const { github, pull, judge } = await into('develop', prepare);
  await judge();
  expect(namesOn(github, pull)).toEqual({ [name]: 'success' });
});

test.each([
  [null, 'warrant@develop'],
  [{ strict: false, contexts: ['warrant'] }, 'warrant'],
])('a classic rule with the required checks %j gives the name %s', async (required_status_checks, name) => {
  const { github, pull, judge } = await into('develop');
  const rule = {
    required_status_checks,
    enforce_admins: false,
    required_pull_request_reviews: null,
    restrictions: null,
  };
  await github.as('owner').request('PUT', '~/branches/develop/protection', rule);
  await judge();
  expect(namesOn(github, pull)).toEqual({ [name]: 'success' });
});

test('`per_branch` gives a protected branch its own name, and says what to require', async () => {
  const protect = (github: Sandbox) => github.protect('develop', 'warrant');
  const { github, pull, judge } = await into('develop', protect, { result_name: 'per_branch' });
  expect((await judge()).report).toContain('An admin must require');
  expect(namesOn(github, pull)).toEqual({ 'warrant@develop': 'success' });
});

test('`per_branch` is read from the default branch, whatever the base says', async () => {
  const prepare = (github: Sandbox) => {
    github.as('owner').commit('main', { [POLICY]: 'result_name: per_branch\n' });
    github.as('owner').commit('develop', { [POLICY]: 'result_name: shared\nenforcement: advise\n' });
    github.protect('develop', 'test');
  };
  const { github, pull, judge } = await into('develop', prepare);
  await judge();
  expect(namesOn(github, pull)).toEqual({ 'warrant@develop': 'success' });
});

test("a branch that differs from a protected one only in letter case cannot earn that one's name", async () => {
  const prepare = (github: Sandbox) => {
    github.as('owner').forcePush('release', 'main');
    github.protect('release', 'warrant@release');
  };
  const { github, pull, judge } = await into('Release', prepare);
  await judge();
  await github.as('agent').edit(pull, { base: 'release' });
  expect((await github.as('agent').merge(pull)).status).toBe(405);
});

test("an error goes under the base's name, and passes there alone under `advise`", async () => {
  const advise = (github: Sandbox) => void github.as('agent').commit('lax', { [POLICY]: 'enforcement: advise\n' });
  const { github, pull, judge } = await into('lax', advise);
  github.faults.add({ path: '/files' }, { status: 500 });
  expect((await judge()).outcome.evaluation?.kind).toBe('failed');
  expect(namesOn(github, pull)).toEqual({ 'warrant@lax': 'success' });
});

test("when the base's protection cannot be read, the earned pass fails and no other name is used", async () => {
  const { github, pull, judge } = await into('develop');
  await judge();
  github.faults.add({ path: '/branches/' }, { status: 500 });
  await judge();
  expect(namesOn(github, pull)).toEqual({ 'warrant@develop': 'failure' });
});

test('two pull requests with one head and different bases each keep their own result', async () => {
  const { github, pull, judge } = await into('develop');
  await github.as('agent').open('fix');
  await judge();
  expect(namesOn(github, pull)).toEqual({ 'warrant@develop': 'success', warrant: 'pending' });
});

test("two pull requests that share a result do not rewrite each other's", async () => {
  const { github, judge } = await stage({ token: 'actions' });
  github.as('agent').forcePush('twin', 'fix');
  const twin = await github.as('agent').open('twin');
  await judge();
  await work(botOn(github, 'actions'), { kind: 'pull', number: twin });
  expect(github.result(twin)?.history).toHaveLength(1);
});

test('a pass for main is withdrawn when the pull request leaves for another base', async () => {
  const { github, pull, by, judge } = await cleared({ token: 'actions' });
  github.as('owner').forcePush('develop', 'main');
  await by('agent').edit(pull, { base: 'develop' });
  await judge();
  expect(github.result(pull)).toMatchObject({ state: 'pending', title: expect.stringContaining('another base') });
});

test('a pass is withdrawn when the pull request is closed, and kept when it is merged', async () => {
  const { pull, by, state } = await cleared();
  await by('agent').close(pull);
  expect(await state()).not.toBe('success');
  await by('agent').reopen(pull);
  expect(await state()).toBe('success');
  await by('agent').merge(pull);
  expect(await state()).toBe('success');
});

test('a held pull request cannot merge by going back to a head that passed', async () => {
  const { github, pull, by, push, say, state } = await cleared();
  const passed = github.sha(pull);
  push({ 'more.txt': 'more\n' });
  await say('reviewer-b', '/warrant hold wait');
  expect(await state()).toBe('failure');
  by('agent').forcePush(pull, passed);
  expect((await github.as('agent').merge(pull)).status).toBe(405);
});

test.each([
  ['a commit', ['commit']],
  ['an amendment', ['amend']],
  ['a commit and an amendment', ['commit', 'amend']],
] as const)('closing withdraws the pass of the head that %s replaced', async (_, pushes) => {
  const { github, pull, by, state } = await cleared();
  const passed = github.sha(pull);
  for (const how of pushes) by('agent')[how](pull, { 'more.txt': `${how}\n` });
  await by('reviewer-b').review(pull);
  expect(await state()).toBe('success');
  expect(github.result(passed)?.state).toBe('success');
  await by('reviewer-a').close(pull);
  by('agent').forcePush('fix', passed);
  await state();
  const anew = await by('actions').open('fix');
  expect((await github.as('agent').merge(anew)).status).toBe(405);
});

/** Two approved pull requests in a stack. */
async function stacked() {
  const lower = await stage({ change: SMALL_CHANGE });
  const { github, by } = lower;
  github.as('agent').commit('upper', { 'upper.txt': 'new\n' }, { from: 'fix' });
  const upper = await github.as('agent').open('upper', { base: 'fix' });
  github.stack(lower.pull, upper);
  await lower.approve();
  await by('reviewer-a').label(upper, APPROVED);
  const result = async () => {
    await work(botOn(github), { kind: 'pull', number: upper });
    return github.result(upper);
  };
  expect((await result())?.state).toBe('success');
  return { ...lower, result };
}

test('a stack is blocked above a closed pull request', async () => {
  const { by, pull, result } = await stacked();
  await by('agent').close(pull);
  expect(await result()).toMatchObject({ state: 'failure', title: expect.stringContaining('is closed') });
});

test('a stack waits for a rebase when the lower pull request has moved on', async () => {
  const { push, approve, judge, result } = await stacked();
  push({ 'later.txt': 'new\n' });
  await judge();
  await approve();
  expect(await result()).toMatchObject({ state: 'pending', title: expect.stringContaining('Rebase the stack') });
});
