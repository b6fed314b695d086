// test/bot/round-trips.test.ts has every case. These show that the built Action costs the same.
import { expect, test } from 'vitest';
import { leanStage, modules, PLAN } from '../../bot/lean.ts';

test.each([
  ['a described plan, before CI starts', PLAN, false],
  ['a described plan', PLAN, true],
  ['its plan in an issue that GitHub does not link', 'Task: #1', true],
])('an approved `lean` pull request with %s costs at most 9 requests in 4 round trips', async (_, body, isGreen) => {
  const pr = await leanStage({ body });
  const { github, pull } = pr;
  if (!isGreen) pr.push(modules('src/basket/more', 1));
  await pr.approve();
  github.faults.latency = 700;
  await github.runActionOn(pull);
  expect(github.result(pull)?.state).toBe(isGreen ? 'success' : 'pending');
  expect(github.requests.length).toBeLessThanOrEqual(9);
  expect(github.roundTrips()).toBeLessThanOrEqual(4);
});
