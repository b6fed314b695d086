import { expect, test } from 'vitest';
import { lines, SMALL_BASE, stage } from '../../bot/stage.ts';

const base = { ...SMALL_BASE, '.github/workflows/ci.yml': 'name: CI\non: pull_request\njobs: { test: {} }\n' };

test.each([
  ['before CI starts', null, 'pending'],
  ['with green CI', { test: 'success' }, 'success'],
])('an approved `lean` pull request costs at most 9 requests in 4 round trips %s', async (_, jobs, state) => {
  const pr = await stage({ base, policy: { preset: 'lean' }, change: { 'notes.txt': lines({ 2: 'fixed' }) } });
  const { github, pull } = pr;
  if (jobs) github.ci(pull, jobs);
  await pr.approve();
  github.faults.latency = 700;
  await github.runActionOn(pull);
  expect(github.result(pull)?.state).toBe(state);
  expect(github.requests.length).toBeLessThanOrEqual(9);
  expect(github.roundTrips()).toBeLessThanOrEqual(4);
});
