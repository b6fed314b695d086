import { expect, onTestFinished, test } from 'vitest';
import { type AppInstance, type GitHubEvent, postWebhook } from '../sandbox/index.ts';
import { sandboxForTest } from '../sandbox/start.ts';
import {
  APPROVED,
  approve,
  evaluations,
  eventually,
  metrics,
  openSmall,
  status,
  unannounced,
} from '../shells/app/steps.ts';
import { startValkey } from '../support/valkey.ts';

const CHECK_RUN = { method: 'POST', path: '/check-runs' };

async function started(env: Record<string, string> = {}) {
  const valkey = await startValkey();
  onTestFinished(valkey.close);
  const github = await sandboxForTest({ app: { env: { REDIS_URL: valkey.url, WARRANT_LEASE_SECONDS: '3', ...env } } });
  const app = await github.startApp();
  await github.idle();
  const pull = await unannounced(github, () => openSmall(github));
  const states = () => github.result(pull)?.history.map(({ state }) => state);
  return { valkey, github, app, pull, states, opened: github.events.last('pull_request.opened') as GitHubEvent };
}

/** Stops an instance's process, as a long pause or a lost network would, while `steps` run. */
async function frozen({ pid }: Pick<AppInstance, 'pid'>, steps: () => Promise<unknown>): Promise<void> {
  process.kill(pid, 'SIGSTOP');
  await steps().finally(() => process.kill(pid, 'SIGCONT'));
}

test('two instances run one evaluation at a time for a pull request, and the last event is kept', async () => {
  const { github, app, pull, states, opened } = await started({ WARRANT_LEASE_SECONDS: '30' });
  const other = await github.startApp();
  const slow = github.faults.hold(CHECK_RUN);
  github.events.deliver(opened);
  await slow.reached;
  await unannounced(github, () => approve(github, pull));
  for (let count = 0; count < 10; count++)
    for (const { webhookUrl } of [app, other]) expect(await postWebhook(webhookUrl, opened)).toBe(200);
  expect(evaluations(github, pull)).toBe(1);
  slow.release();
  await github.idle();
  expect(evaluations(github, pull)).toBe(2);
  expect(states()).toEqual(['pending', 'success']);
});

test('an instance that never read a parent follows a change to it, and a sweep does after Redis lost its data', async () => {
  const { valkey, github, app, pull } = await started();
  const parent = github.addRepo('shared', { files: { '.github/warrant.yml': '{}\n' } });
  const other = await github.startApp();
  await github.idle();
  await frozen(other, async () => {
    github.webhookUrls.pop();
    github.as('owner').commit('main', { '.github/warrant.yml': 'extends: acme/shared\n' });
    await approve(github, pull);
    await eventually(() => github.result(pull)?.state).toBe('success');
  });
  await github.idle();
  await app.stop();
  github.webhookUrls.push(other.webhookUrl);
  parent.as('owner').commit('main', { '.github/warrant.yml': 'floors: [{ paths: [fix.txt], mode: high_risk }]\n' });
  await github.idle();
  expect(github.result(pull)?.state).toBe('failure');

  await valkey.kill();
  valkey.loseData();
  await unannounced(github, async () => parent.as('owner').commit('main', { '.github/warrant.yml': '{}\n' }));
  await valkey.start();
  await eventually(() => github.result(pull)?.state).toBe('success');
});

test("a parent's change whose delivery failed is followed after a restart, even if no sweep is possible", async () => {
  const { github, app, pull } = await started();
  const parent = github.addRepo('shared', { files: { '.github/warrant.yml': '{}\n' } });
  github.as('owner').commit('main', { '.github/warrant.yml': 'extends: acme/shared\n' });
  await approve(github, pull);
  await github.idle();
  expect(github.result(pull)?.state).toBe('success');
  await app.stop();
  github.deliveries.length = 0;
  parent.as('owner').commit('main', { '.github/warrant.yml': 'floors: [{ paths: [fix.txt], mode: high_risk }]\n' });
  github.faults.add({ path: '/installation/repositories' }, { status: 403 });
  await github.startApp({ env: { WARRANT_RECOVERY_MINUTES: '60' } });
  await github.idle();
  expect(github.result(pull)?.state).toBe('failure');
});

test('an acknowledged delivery outlives both its instance and Redis', async () => {
  const { valkey, github, app, states, opened } = await started();
  const slow = github.faults.hold({ path: '/graphql' });
  expect(await postWebhook(app.webhookUrl, opened)).toBe(200);
  await slow.reached;
  await Promise.all([app.stop('SIGKILL'), valkey.kill()]);
  await valkey.start();
  await github.startApp();
  await github.idle();
  expect(states()).toEqual(['pending']);
});

test('without Redis a delivery gets 503 and readiness fails; on its return the delivery is caught up on', async () => {
  const { valkey, github, app, pull } = await started({ WARRANT_RECOVERY_MINUTES: '60' });
  github.faults.add({ path: '/installation/repositories' }, { status: 403 });
  await valkey.kill();
  await eventually(() => status(app.url, '/readyz')).toMatchObject({ code: 503, status: 'queue_unreachable' });
  expect((await status(app.url, '/healthz')).code).toBe(200);
  expect(await metrics(app.url)).toContain('warrant_queue_up 0');
  await approve(github, pull);
  await eventually(() => github.deliveries.at(-1)?.status).toBe(503);
  await valkey.start();
  await eventually(() => github.result(pull)?.state).toBe('success');
  expect((await status(app.url, '/readyz')).code).toBe(200);
});

test('a Redis that does not answer gives 503, not an acknowledgement', async () => {
  const { valkey, app, opened } = await started();
  await frozen({ pid: valkey.pid() }, async () => expect(await postWebhook(app.webhookUrl, opened)).toBe(503));
});

test('an instance that wakes after its job was taken over does not publish its outdated pass', async () => {
  const { github, app, pull, states } = await started();
  const stale = github.faults.hold({ path: '/permission' }, { applied: true });
  await approve(github, pull);
  await stale.reached;
  await frozen(app, async () => {
    await unannounced(github, () => github.as('reviewer-a').unlabel(pull, APPROVED));
    await github.startApp();
    await eventually(states).toEqual(['pending']);
    stale.release();
  });
  await eventually(app.output).toContain('"status":409');
  await github.idle();
  expect(states()).toEqual(['pending']);
});

test('a write that lands after its job was taken over is corrected', async () => {
  const { github, app, pull, states } = await started();
  const late = github.faults.hold(CHECK_RUN);
  await approve(github, pull);
  await late.reached;
  await frozen(app, async () => {
    await unannounced(github, () => github.as('reviewer-a').unlabel(pull, APPROVED));
    await github.startApp();
    await eventually(states).toEqual(['pending']);
    late.release();
  });
  await eventually(states).toEqual(['pending', 'success', 'pending']);
});

test('when Redis comes back empty, the job in hand is done again and a sweep finds those that waited', async () => {
  const { valkey, github, app, pull, opened } = await started({
    WARRANT_RECOVERY_MINUTES: '60',
    WARRANT_CONCURRENCY: '1',
  });
  const slow = github.faults.hold({ path: '/graphql' });
  github.events.deliver(opened);
  await slow.reached;
  const waiting = await openSmall(github, 'second');
  // The job in hand, the new pull request, and its branch as a base and as a possible parent.
  await eventually(app.pending).toBe(4);
  await valkey.kill();
  valkey.loseData();
  await valkey.start();
  slow.release();
  await eventually(() => [pull, waiting].map((each) => github.result(each)?.state)).toEqual(['pending', 'pending']);
});

test('a retry far off is not pending, and does not swallow an event that comes first', async () => {
  const { github, app, pull, states, opened } = await started();
  github.faults.add({ path: '/graphql', times: 1 }, { status: 429, retryAfter: 600 });
  github.events.deliver(opened);
  await github.idle();
  expect(await metrics(app.url)).toContain('warrant_queue_jobs{state="delayed"} 1');
  expect(await app.stop()).toBe(0);
  await github.startApp();
  await approve(github, pull);
  await github.idle();
  expect(states()).toEqual(['failure', 'success']);
});

test('a retry that is near counts as pending, and runs', async () => {
  const { github, states, opened } = await started();
  github.faults.add({ path: '/graphql', times: 1 }, { status: 429, retryAfter: 3 });
  github.events.deliver(opened);
  await github.idle();
  expect(states()).toEqual(['failure', 'pending']);
});

test("a quiet installation's job passes a busy one's backlog", async () => {
  const { github, app, opened } = await started({ WARRANT_CONCURRENCY: '1', WARRANT_LEASE_SECONDS: '30' });
  github.addInstallation(2);
  const slow = github.faults.hold({ path: '/graphql' });
  github.events.deliver(opened);
  await slow.reached;
  for (let pull = 2; pull <= 7; pull++) {
    await unannounced(github, () => openSmall(github, `fix-${pull}`));
    const event = github.events.last('pull_request.opened') as GitHubEvent;
    await postWebhook(app.webhookUrl, {
      ...event,
      payload: { ...event.payload, ...(pull === 7 && { installation: { id: 2 } }) },
    });
  }
  slow.release();
  await github.idle();
  expect(github.published.map(({ sha }) => sha)).toEqual([1, 7, 2, 3, 4, 5, 6].map((pull) => github.sha(pull)));
});

test('it refuses to start when Redis is not there, and does not show the password', async () => {
  const valkey = await startValkey();
  onTestFinished(valkey.close);
  const github = await sandboxForTest();
  await frozen({ pid: valkey.pid() }, async () => {
    const failure = await github
      .startApp({ env: { REDIS_URL: valkey.url.replace('//', '//:hunter2@') } })
      .catch(String);
    expect(failure).toContain('error: The server that REDIS_URL names cannot be used');
    expect(failure).not.toContain('hunter2');
  });
});
