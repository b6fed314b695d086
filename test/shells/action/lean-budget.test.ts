// test/bot/round-trips.test.ts has every case. These show that the built Action costs the same.
import { expect, test } from 'vitest';
import { leanStage, modules, PLAN } from '../../bot/lean.ts';

async function costOnceApproved(pr) {
  const { github, pull } = pr;
  await pr.approve();
  github.faults.latency = 700;
  await github.runActionOn(pull);
  return { state: github.result(pull)?.state, requests: github.requests, roundTrips: github.roundTrips() };
}

test.each([
  ['a described plan', PLAN],
  ['its plan in an issue that GitHub does not link', 'Task: #1'],
])('an approved `lean` pull request with %s costs at most 9 requests in 4 round trips', async (_, body) => {
  const { state, requests, roundTrips } = await costOnceApproved(await leanStage({ body }));
  expect(state).toBe('success');
  expect(requests.length).toBeLessThanOrEqual(9);
  expect(roundTrips).toBeLessThanOrEqual(4);
});

test('CI that has not started costs two more requests: is its workflow disabled, and does an earlier head pass', async () => {
  const pr = await leanStage({ body: PLAN });
  pr.push(modules('src/basket/more', 1));
  const { state, requests, roundTrips } = await costOnceApproved(pr);
  expect(state).toBe('pending');
  expect(requests.length).toBe(11);
  expect(requests.filter(({ path }) => path.includes('/actions/workflows'))).toHaveLength(1);
  expect(roundTrips).toBeLessThanOrEqual(5);
});
