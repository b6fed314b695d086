import { expect, test } from 'vitest';
import { http, withPull } from './fixtures/steps.ts';

test('a 502 can come after the write was applied', async () => {
  const { github, pull } = await withPull();
  github.faults.add({ method: 'POST', path: '/comments', times: 1 }, { status: 502, applied: true });
  const post = async () => (await http(github, 'actions', 'POST ~/issues/1/comments', { body: 'Hi' })).status;
  expect([await post(), await post()]).toEqual([502, 201]);
  expect(github.comments(pull)).toHaveLength(2);
});

test('replies can be rate-limited, cut short or lost', async () => {
  const { github } = await withPull();
  for (const fault of [{ status: 429, retryAfter: 3 }, { truncate: true }, { hang: 1 }])
    github.faults.add({ times: 1 }, fault);
  expect((await http(github, 'actions', 'GET ~')).headers.get('retry-after')).toBe('3');
  await expect(http(github, 'actions', 'GET ~')).rejects.toThrow(SyntaxError);
  await expect(http(github, 'actions', 'GET ~')).rejects.toThrow(/fetch failed/);
  github.setRateLimit('actions', 1, 60);
  expect((await http(github, 'actions', 'GET ~')).headers.get('x-ratelimit-remaining')).toBe('0');
  expect((await http(github, 'actions', 'GET ~')).status).toBe(403);
  github.advance(60);
  expect((await http(github, 'actions', 'GET ~')).status).toBe(200);
});

test('a held reply is stale when released, and overlapping requests are one round trip', async () => {
  const { github, agent, pull, head } = await withPull();
  const held = github.faults.hold({ path: '/pulls/1' }, { applied: true });
  const slow = http(github, 'actions', 'GET ~/pulls/1');
  await held.reached;
  agent.commit(pull, { b: 'b' });
  await http(github, 'actions', 'GET ~');
  held.release();
  expect((await slow).body.head.sha).toBe(head);
  await http(github, 'actions', 'GET ~');
  expect([github.requests.length, github.roundTrips()]).toEqual([3, 2]);
});

test('one seed gives the same random faults', async () => {
  const { github } = await withPull();
  const play = async () => {
    const rule = github.faults.random({ rate: 0.3, seed: 7, faults: [{ status: 500 }] });
    const statuses: number[] = [];
    while (statuses.length < 20) statuses.push((await http(github, 'actions', 'GET ~/labels')).status);
    rule.remove();
    return statuses;
  };
  const first = await play();
  expect(new Set(first)).toEqual(new Set([200, 500]));
  expect(await play()).toEqual(first);
});
