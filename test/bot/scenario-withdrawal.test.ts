import { describe, expect, test, vi } from 'vitest';
import type { Sandbox } from '../sandbox/index.ts';
import { sandboxForTest } from '../sandbox/start.ts';
import { SHELLS } from './built.ts';
import { APPROVED, botOn, POLICY, work } from './stage.ts';

const FILES = { 'README.md': 'A project.\n' };

/** Approved pull requests that show a pass, made without a run of the shell under test. */
async function passingPulls(github: Sandbox, count: number, token = 'actions'): Promise<number[]> {
  const kept = github.events.hold();
  const pulls = [];
  for (let index = 0; index < count; index += 1) {
    github.as('agent').commit(`change-${index}`, { [`change-${index}.txt`]: 'new\n' });
    pulls.push(await github.as('agent').open(`change-${index}`));
  }
  github.advance(60);
  const bot = botOn(github, token, { comment: false });
  for (const number of pulls) {
    await github.as('reviewer-a').label(number, APPROVED);
    await work(bot, { kind: 'pull', number });
  }
  kept.stop();
  expect(pulls.filter((pull) => github.result(pull)?.state !== 'success')).toEqual([]);
  return pulls;
}

async function passingStack(github: Sandbox, token: string): Promise<[number, number]> {
  const [lower = 0] = await passingPulls(github, 1, token);
  const kept = github.events.hold();
  github.as('agent').commit('upper', { 'upper.txt': 'new\n' }, { from: lower });
  const upper = await github.as('agent').open('upper', { base: github.pull(lower).head.ref });
  github.stack(lower, upper);
  github.advance(60);
  await github.as('reviewer-a').label(upper, APPROVED);
  await work(botOn(github, token), { kind: 'pull', number: upper });
  kept.stop();
  expect(github.result(upper)?.state).toBe('success');
  return [lower, upper];
}

describe('60 open pull requests, four pushes to main in an hour, and then a hold', () => {
  const rule = (index: number) => ({ [POLICY]: `banned_words: [word${index}]\n` });
  const code = (index: number) => ({ 'README.md': `A project, version ${index}.\n` });

  test.each([
    ['change code', code, 'success'],
    ['each change the policy, so that judging them all would spend the rate limit', rule, undefined],
  ])('the Action withdraws the pass when the pushes %s', async (_, change, others) => {
    const github = await sandboxForTest({ files: FILES, with: 'action', validate: false });
    const pulls = await passingPulls(github, 60);
    github.setRateLimit('actions', 1000);
    for (const index of [1, 2, 3, 4]) {
      github.as('owner').commit('main', change(index));
      await github.idle(100_000);
    }
    const held = pulls.find((pull) => github.result(pull)?.state === 'success') ?? (pulls[0] as number);
    github.advance(60);
    await github.as('reviewer-b').comment(held, '/warrant hold wait');
    await github.idle();
    expect(github.result(held)).toMatchObject({ state: 'failure', title: expect.stringContaining('hold') });
    if (others) expect(github.result(pulls.at(-1) as number)?.state).toBe(others);
  });
});

describe.each(SHELLS)('withdrawing a pass, with the built %s', (shell) => {
  const token = shell === 'action' ? 'actions' : 'warrant';

  test('it outlasts half a minute of 502s', async () => {
    const github = await sandboxForTest({ files: FILES, with: shell, action: { inputs: { 'retry-minutes': '' } } });
    const [pull = 0] = await passingPulls(github, 1, token);
    const outage = github.faults.add({ path: /statuses|check-runs/, method: 'POST' }, { status: 502 });
    setTimeout(outage.remove, 30_000);
    await github.as('reviewer-b').comment(pull, '/warrant hold wait');
    await vi.waitUntil(() => github.result(pull)?.state === 'failure', { timeout: 110_000, interval: 250 });
    expect(outage.hits).toBeGreaterThan(4);
    await github.idle();
  });

  test('it has the last requests of the hour', async () => {
    const github = await sandboxForTest({ files: FILES, with: shell });
    const [busy = 0, held = 0] = await passingPulls(github, 2, token);
    github.setRateLimit(token, 30);
    for (let edit = 0; edit < 4; edit += 1) {
      await github.as('agent').edit(busy, { title: `Title ${edit}` });
      await github.idle();
    }
    await github.as('reviewer-b').comment(held, '/warrant hold wait');
    await github.idle();
    expect(github.result(held)?.state).toBe('failure');
  });

  const spendGraphql = (github: Sandbox) => github.faults.add({ path: '/graphql' }, { status: 429, retryAfter: 1800 });

  test.each<[string, (github: Sandbox) => unknown]>([
    ['GraphQL is used up', spendGraphql],
    ['only the reserve is left', (github) => github.setRateLimit(token, 30)],
  ])('a hold reaches the merge group when %s', async (_, spend) => {
    const github = await sandboxForTest({ files: FILES, with: shell });
    github.quirks.mergeQueue = 'forbidden';
    const [pull = 0] = await passingPulls(github, 1, token);
    const group = await github.as('owner').enqueue(pull);
    await github.idle();
    expect(github.result(group)?.state).toBe('success');
    spend(github);
    await github.as('reviewer-b').comment(pull, '/warrant hold wait');
    await github.idle();
    expect([github.result(group)?.state, github.mergeQueued()]).toEqual(['pending', []]);
  });

  test('a hold reaches the pull requests above it in a stack when GraphQL is used up', async () => {
    const github = await sandboxForTest({ files: FILES, with: shell });
    const [lower, upper] = await passingStack(github, token);
    spendGraphql(github);
    await github.as('reviewer-b').comment(lower, '/warrant hold wait');
    await github.idle();
    expect(github.result(upper)?.state).toBe('failure');
  });

  test('a hold reaches a pull request that has left the stack with its pass', async () => {
    const github = await sandboxForTest({ files: FILES, with: shell });
    const [lower, upper] = await passingStack(github, token);
    github.unstack(upper);
    await github.as('reviewer-b').comment(lower, '/warrant hold wait');
    await github.idle();
    github.events.hold();
    await github.as('agent').edit(upper, { base: 'main' });
    expect((await github.as('agent').merge(upper)).status).toBe(405);
  });

  test('a stricter policy whose event was lost takes effect at the next push', async () => {
    const github = await sandboxForTest({ files: FILES, with: shell });
    const [pull = 0] = await passingPulls(github, 1, token);
    const kept = github.events.hold();
    github.as('owner').commit('main', { [POLICY]: 'floors: [{ paths: ["**"], mode: critical }]\n' });
    kept.stop();
    github.as('owner').commit('main', { 'code.txt': 'new\n' });
    await github.idle();
    expect(github.result(pull)?.state).toBe('failure');
  });
});

test("CI's events do not wear the Action's reserve down", async () => {
  const github = await sandboxForTest({ files: FILES, with: 'action' });
  const [busy = 0, held = 0] = await passingPulls(github, 2);
  github.setRateLimit('actions', 6);
  for (let run = 0; run < 4; run += 1) {
    await github.asApp('some-ci').status(busy, `job-${run}`);
    await github.idle();
  }
  await github.as('reviewer-b').comment(held, '/warrant hold wait');
  await github.idle();
  expect(github.result(held)?.state).toBe('failure');
});

test('a pass above a pull request that was already failing is still withdrawn', async () => {
  const github = await sandboxForTest({ files: FILES });
  const [lower, upper] = await passingStack(github, 'actions');
  await github.as('actions').status(lower, 'warrant', 'failure');
  await github.as('reviewer-b').comment(lower, '/warrant hold wait');
  await work(botOn(github, 'actions'), { kind: 'pull', number: lower });
  expect(github.result(upper)?.state).toBe('failure');
});

test("none of the App's check runs stays open once the final one is written", async () => {
  const github = await sandboxForTest({ files: FILES, with: 'app' });
  github.as('agent').commit('fix', { 'fix.txt': 'new\n' });
  const pull = await github.as('agent').open('fix');
  const openRuns = async () => {
    await github.idle();
    const path = `~/commits/${github.sha(pull)}/check-runs?filter=all&status=in_progress`;
    return (await github.as('owner').request('GET', path)).body.total_count;
  };
  expect(await openRuns()).toBe(1);
  await github.as('agent').label(pull, APPROVED);
  expect(await openRuns()).toBe(1);
  await github
    .as('agent')
    .unlabel(pull, APPROVED)
    .catch(() => {});
  github.advance(60);
  await github.as('reviewer-a').comment(pull, '/warrant approve');
  expect(await openRuns()).toBe(0);
  expect(github.result(pull)?.state).toBe('success');
});
