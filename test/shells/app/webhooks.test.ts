import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { type GitHubEvent, postWebhook } from '../../sandbox/index.ts';
import { sandboxForTest } from '../../sandbox/start.ts';
import { approve, evaluations, eventually, metrics, openSmall, reports, status, unannounced } from './steps.ts';

async function started(env: Record<string, string> = {}) {
  const github = await sandboxForTest();
  const app = await github.startApp({ env });
  await github.idle();
  github.requests.length = 0;
  const pull = await unannounced(github, () => openSmall(github));
  return { github, app, pull, opened: github.events.last('pull_request.opened') as GitHubEvent };
}

test('a delivery with a bad signature is refused', async () => {
  const { github, app, opened } = await started();
  for (const secret of ['development', 'another']) expect(await postWebhook(app.webhookUrl, opened, secret)).toBe(400);
  await github.idle();
  expect(github.requests).toEqual([]);
});

test('malformed payloads cost no request, and the App goes on', async () => {
  const { github, app, pull, opened } = await started();
  const changes = [
    { installation: null },
    { installation: { id: '1/../2' } },
    { repository: { full_name: 'acme/..' } },
    { repository: { full_name: 'acme/demo?x=' } },
    { pull_request: { number: '1' } },
    { pull_request: null, action: {} },
    { repositories_added: [null, 3] },
  ];
  for (const payload of [null, 5, 'text', [], {}, ...changes.map((change) => ({ ...opened.payload, ...change }))])
    expect(await postWebhook(app.webhookUrl, { ...opened, payload })).toBeGreaterThanOrEqual(200);
  await github.idle();
  expect(github.requests).toEqual([]);
  github.events.deliver(opened);
  await github.idle();
  expect(github.result(pull)?.state).toBe('pending');
});

test("a body larger than GitHub's largest is refused, and no set-up page is served", async () => {
  const { app } = await started();
  expect((await fetch(app.webhookUrl, { method: 'POST', body: Buffer.alloc(26 * 2 ** 20) })).status).toBe(413);
  for (const route of ['/', '/probot', '/probot/setup']) expect((await fetch(app.url + route)).status).toBe(404);
});

test('deliveries are answered during an evaluation, and folded into one more that sees the last', async () => {
  const { github, app, pull, opened } = await started();
  const slow = github.faults.hold({ method: 'POST', path: '/check-runs' });
  github.events.deliver(opened);
  await slow.reached;
  await unannounced(github, () => approve(github, pull));
  for (let count = 0; count < 20; count++) expect(await postWebhook(app.webhookUrl, opened)).toBe(200);
  expect(await status(app.url, '/healthz')).toEqual({ code: 200, status: 'ok', pending: 2 });
  expect(evaluations(github, pull)).toBe(1);
  slow.release();
  await github.idle();
  expect(evaluations(github, pull)).toBe(2);
  expect(github.result(pull)?.history.map(({ state }) => state)).toEqual(['pending', 'success']);
});

test('a comment whose reply was lost is not posted twice', async () => {
  const { github, pull, opened } = await started();
  github.faults.add({ method: 'POST', path: '/comments', times: 1 }, { status: 502, applied: true });
  github.events.deliver(opened);
  await github.idle();
  expect(github.requests.filter(({ method, path }) => method === 'POST' && path.endsWith('/comments'))).toHaveLength(1);
  expect(reports(github, pull)).toHaveLength(1);
});

test('a failure that outlasts the quick retries is shown, and then repaired with no further event', async () => {
  const { github, pull, opened } = await started();
  github.faults.add({ path: '/graphql', times: 4 }, { status: 500 });
  github.events.deliver(opened);
  await github.idle();
  expect(github.result(pull)?.history.map(({ state }) => state)).toEqual(['failure', 'pending']);
});

test('a token that GitHub no longer takes is replaced', async () => {
  const { github, pull, opened } = await started();
  github.events.deliver(opened);
  await github.idle();
  await eventually(() => performance.now() - (github.requests[0]?.start ?? 0)).toBeGreaterThan(3000);
  for (const token of github.world.callers.keys()) if (token.startsWith('ghs_')) github.world.callers.delete(token);
  await approve(github, pull);
  await github.idle();
  expect(github.result(pull)?.history.map(({ state }) => state)).toEqual(['pending', 'success']);
});

test('a stop finishes the work in hand, and refuses new work', async () => {
  const { github, app, pull, opened } = await started();
  const slow = github.faults.hold({ path: '/graphql' });
  github.events.deliver(opened);
  await slow.reached;
  const exit = app.stop();
  await eventually(() => status(app.url, '/readyz')).toMatchObject({ code: 503, status: 'stopping' });
  expect(await postWebhook(app.webhookUrl, opened)).toBe(503);
  slow.release();
  expect(await exit).toBe(0);
  expect(github.result(pull)?.state).toBe('pending');
});

test('logs are JSON lines without secrets or text from the pull request, at any level', async () => {
  const { github, app, pull, opened } = await started({ LOG_LEVEL: 'trace' });
  github.faults.add({ method: 'POST', path: '/comments' }, { status: 422, message: 'untrusted words' });
  await github.as('agent').edit(pull, { title: 'untrusted words', body: 'untrusted words' });
  await github.idle();
  await postWebhook(app.webhookUrl, { ...opened, payload: { text: 'untrusted words' } }, 'another');
  await app.stop();
  const lines = app.output().trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ msg: 'job failed', pull, errors: [expect.objectContaining({ status: 422 })] }),
  );
  expect(app.output()).not.toMatch(/untrusted|ghs_|sandbox-webhook-secret|PRIVATE KEY|sha256=|eyJ/);
});

test('metrics count deliveries, requests and verdicts, and show the queue and the rate limit', async () => {
  const { github, app, opened } = await started();
  github.events.deliver(opened);
  await github.idle();
  const graphql = github.requests.filter(({ path }) => path === '/graphql').length;
  expect((await metrics(app.url)).split('\n')).toEqual(
    expect.arrayContaining([
      'warrant_deliveries_total{outcome="queued"} 1',
      `warrant_github_requests_total{resource="graphql",status="200"} ${graphql}`,
      `warrant_rate_limit_remaining{installation="${opened.payload.installation.id}",resource="graphql"} ${5000 - graphql}`,
      'warrant_results_total{state="pending"} 1',
      'warrant_time_to_verdict_seconds_count 1',
      'warrant_queue_jobs{state="waiting"} 0',
    ]),
  );
});

test('with a seal key, the check run carries a seal', async () => {
  const key = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
  const { github, pull, opened } = await started({ WARRANT_SEAL_KEY: key });
  github.events.deliver(opened);
  await github.idle();
  expect(github.result(pull)?.text).toContain('application/vnd.in-toto+json');
});
