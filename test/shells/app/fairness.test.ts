import { expect, test } from 'vitest';
import { fairRanker } from '../../../src/shells/app/fair-rank.ts';
import type { QueuedJob } from '../../../src/shells/app/jobs.ts';
import { retryOf } from '../../../src/shells/app/work.ts';
import { GitHubError } from '../../../src/sources/github/errors.ts';
import type { GitHubEvent } from '../../sandbox/index.ts';
import { sandboxForTest } from '../../sandbox/start.ts';
import { approve, eventually, metrics, openSmall, unannounced } from './steps.ts';

const jobOf = (installation: number): QueuedJob => ({
  kind: 'reconcile',
  installation,
  repository: 'acme/demo',
  target: { kind: 'all' },
});

test('an installation that is rate-limited is sent nothing more, and holds up no other', async () => {
  const github = await sandboxForTest();
  const app = await github.startApp({ env: { WARRANT_CONCURRENCY: '1' } });
  await github.idle();
  github.addInstallation(2);
  github.faults.add({ token: 'installation-2' }, { status: 429, retryAfter: 600 });
  const held = github.events.hold();
  for (let count = 1; count <= 6; count++) await openSmall(github, `fix-${count}`);
  const limited = (event: GitHubEvent) => ({ ...event, payload: { ...event.payload, installation: { id: 2 } } });
  held.release((events) => events.filter(({ pull }) => pull).map((each) => (each.pull === 6 ? each : limited(each))));
  await github.idle();
  expect(github.result(6)?.state).toBe('pending');
  // Only the first job's three reads, and its try over REST if GraphQL's refusal came before REST's.
  const sent = github.requests.filter(({ token }) => token === 'installation-2').map(({ path }) => path);
  expect(sent.filter((path) => path !== '/repos/acme/demo/pulls/1').length).toBeLessThanOrEqual(3);
  expect(sent.length).toBeLessThanOrEqual(4);
  expect(await metrics(app.url)).toContain('warrant_queue_jobs{state="delayed"} 5');
});

test('with GraphQL used up, an outdated pass is withdrawn over REST and the verdict follows after the reset', async () => {
  const github = await sandboxForTest({ with: 'app' });
  const pull = await unannounced(github, () => openSmall(github));
  await approve(github, pull);
  await github.idle();
  github.faults.add({ path: '/graphql', times: 1 }, { status: 403, retryAfter: 4 });
  await github.as('reviewer-a').unlabel(pull, 'brain:approved');
  await eventually(() => github.result(pull)?.history.map(({ state }) => state)).toEqual([
    'success',
    'failure',
    'pending',
  ]);
});

test("a quiet installation's job goes before a busy one's backlog, until that has been quiet too", () => {
  let now = 0;
  const rank = fairRanker(() => now);
  const backlog = Array.from({ length: 1000 }, () => rank(jobOf(1)));
  expect([backlog[1], backlog[999], rank(jobOf(2))]).toEqual([2, 1000, 1]);
  expect(rank({ kind: 'sweep', installation: 3 })).toBeGreaterThan(1000);
  now += 3_600_000;
  expect(rank(jobOf(1))).toBe(1);
});

test('retries back off, obey a rate limit, and end', () => {
  const failure = (status: number, waitSeconds?: number) => [
    new GitHubError({ request: 'GET /', status, message: 'no', waitSeconds }),
  ];
  const waits: number[] = [];
  for (let retry = retryOf(jobOf(1), failure(502)); retry; retry = retryOf(retry.job, failure(502)))
    waits.push(retry.seconds);
  expect(waits).toHaveLength(10);
  expect(waits.slice(0, 8)).toEqual(waits.slice(0, 8).toSorted((a, b) => a - b));
  expect(retryOf(jobOf(1), failure(429, 600))?.seconds).toBeGreaterThanOrEqual(600);
  expect(retryOf(jobOf(1), failure(404))).toBeUndefined();
});
