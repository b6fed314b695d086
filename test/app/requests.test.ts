import { expect, test } from 'vitest';
import { sandboxForTest } from '../sandbox/start.ts';
import { BASE, finishedChange } from '../support/example.ts';
import { APPROVED, approve, evaluations, openSmall, reports } from './steps.ts';

test('a standard pull request with a label approval and a first report costs at most 10 requests in 4 round trips', async () => {
  const github = await sandboxForTest({ files: BASE, with: 'app' });
  const lost = github.events.drop('pull_request');
  const pushes = github.events.drop('push');
  github.as('agent').commit('expiry', finishedChange());
  const pull = await github.as('agent').open('expiry');
  lost.stop();
  pushes.stop();
  github.faults.latency = 1000;
  await approve(github, pull);
  await github.idle();

  expect(github.result(pull)?.state).toBe('success');
  expect(github.result(pull)?.summary).toContain('standard');
  expect(reports(github, pull)).toHaveLength(1);
  expect(github.requests[0]?.path).toContain('/access_tokens');
  expect(github.requests.length).toBeLessThanOrEqual(10);
  expect(github.roundTrips()).toBeLessThanOrEqual(4);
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
  const lost = github.events.drop('pull_request');
  const pushes = github.events.drop('push');
  const pull = await openSmall(github);
  lost.stop();
  pushes.stop();
  github.advance(60);
  await github.as('reviewer-a').comment(pull, '/warrant approve');
  await github.idle();
  expect(github.labels(pull)).toEqual([APPROVED]);
  expect(github.result(pull)?.state).toBe('success');
  expect(evaluations(github, pull)).toBe(1);
});
