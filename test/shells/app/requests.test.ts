import { expect, test } from 'vitest';
import { sandboxForTest } from '../../sandbox/start.ts';
import { BASE, finishedChange, TASK } from '../../support/example.ts';
import { APPROVED, approve, evaluations, openSmall, reports, unannounced } from './steps.ts';

test('a standard pull request with a label approval and a first report costs at most 10 requests in 4 round trips', async () => {
  const github = await sandboxForTest({ files: BASE, with: 'app' });
  const pull = await unannounced(github, () => {
    github.as('agent').commit('expiry', finishedChange());
    return github.as('agent').open('expiry');
  });
  github.faults.latency = 1000;
  await approve(github, pull);
  await github.idle();

  expect(github.result(pull)?.state).toBe('success');
  expect(github.result(pull)?.summary).toContain('standard');
  expect(reports(github, pull)).toHaveLength(1);
  // Once an hour, a request for a token comes before these.
  expect(github.requests.length + 1).toBeLessThanOrEqual(10);
  expect(github.roundTrips() + 1).toBeLessThanOrEqual(4);
});

test('an ordinary comment costs no request', async () => {
  const github = await sandboxForTest({ with: 'app' });
  const pull = await openSmall(github);
  await github.idle();
  github.requests.length = 0;
  await github.as('reviewer-a').comment(pull, 'Looks fine so far.');
  await github.idle();
  expect(github.requests).toEqual([]);
});

test("the App's own label, report and check run start no evaluation", async () => {
  const github = await sandboxForTest({ with: 'app' });
  const pull = await unannounced(github, () => openSmall(github));
  github.advance(60);
  await github.as('reviewer-a').comment(pull, '/warrant approve');
  await github.idle();
  expect(github.labels(pull)).toEqual([APPROVED]);
  expect(github.result(pull)?.state).toBe('success');
  expect(evaluations(github, pull)).toBe(1);
});

test('each event of a standard pull request costs what docs/guides/scale-the-app.md says', async () => {
  const github = await sandboxForTest({ files: BASE, with: 'app' });
  const agent = github.as('agent');
  const cost = async (step: () => unknown) => {
    github.requests.length = 0;
    await step();
    await github.idle();
    const counted = github.requests.filter(({ token }) => token !== 'jwt');
    const graphql = counted.filter(({ path }) => path === '/graphql').length;
    return { rest: counted.length - graphql, graphql };
  };
  const costs = {
    branch: await cost(() => agent.commit('expiry', finishedChange())),
    opened: await cost(() => agent.open('expiry')),
    push: await cost(() => agent.commit('expiry', { [`${TASK}/notes.md`]: 'A note.\n' })),
    check: await cost(() => github.asApp('some-ci').check(1, 'lint')),
    approval: await cost(() => approve(github, 1)),
    base: await cost(() => github.as('owner').commit('main', { 'other.txt': 'moved\n' })),
    merge: await cost(() => github.as('owner').merge(1)),
  };
  expect(costs).toEqual({
    branch: { rest: 0, graphql: 1 },
    opened: { rest: 5, graphql: 2 },
    push: { rest: 7, graphql: 4 },
    check: { rest: 9, graphql: 4 },
    approval: { rest: 7, graphql: 1 },
    base: { rest: 1, graphql: 2 },
    merge: { rest: 3, graphql: 2 },
  });
});
