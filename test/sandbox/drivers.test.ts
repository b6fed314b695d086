import { sign } from 'node:crypto';
import { expect, test } from 'vitest';
import { http, withPull } from './fixtures/steps.ts';
import { postWebhook, type Sandbox } from './index.ts';
import { sandboxForTest } from './start.ts';

const withAction = { with: 'action', action: { manifest: 'test/sandbox/fixtures/action.yml' } } as const;
const app = { main: 'test/sandbox/fixtures/app.mjs' };
const eventsRun = (github: Sandbox) => github.runs.splice(0).map(({ event }) => event);

function appJwt(github: Sandbox): string {
  const parts = [{ alg: 'RS256' }, { iss: github.appId, exp: Date.now() / 1000 + 600 }];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
  return `${signed}.${sign('sha256', Buffer.from(signed), github.appEnvironment().PRIVATE_KEY).toString('base64url')}`;
}

test('the Action runs once an event, and not for what its own token does', async () => {
  const { github, owner, pull } = await withPull(withAction);
  await github.idle();
  expect(github.runs[0]).toMatchObject({
    exitCode: 0,
    outputs: { 'fail-job': 'true', lines: 'one\ntwo' },
    summary: 'Ran on pull_request_target',
  });
  expect([github.result(pull)?.state, github.labels(pull), github.result(pull, 'gate')?.state]).toEqual([
    'pending',
    ['seen'],
    'success',
  ]);
  await owner.label(pull, 'ok');
  await github.as('actions').check(pull, 'test');
  owner.commit('main', { b: 'b' });
  await fetch(`${github.url}/_idle`);
  await github.schedule();
  expect(eventsRun(github)).toEqual(['pull_request_target', 'pull_request_target', 'workflow_run', 'push', 'schedule']);
  expect((await owner.merge(pull)).status).toBe(200);
});

test("a review on a fork's pull request arrives through the relay", async () => {
  const github = await sandboxForTest(withAction);
  const head = github.as('outsider').commit('outsider:fix', { a: 'a' });
  await github.as('owner').review(await github.as('outsider').open('outsider:fix'));
  await github.idle();
  expect(github.runs.slice(1)).toMatchObject([
    {
      event: 'workflow_run',
      payload: { workflow_run: { head_sha: head, pull_requests: [], event: 'pull_request_review' } },
    },
  ]);
});

test('events can be held, reordered and repeated, with their old payloads', async () => {
  const { github, owner, pull } = await withPull(withAction);
  const held = github.events.hold('pull_request');
  await owner.label(pull, 'hold');
  await owner.unlabel(pull, 'hold');
  await github.idle();
  expect(eventsRun(github)).toHaveLength(1);
  held.release((events) => events.reverse());
  github.events.repeat('issue_comment.created');
  await owner.comment(pull, '/warrant help');
  await github.idle();
  expect(github.runs.map(({ payload }) => payload.action)).toEqual(['unlabeled', 'labeled', 'created', 'created']);
  expect(github.runs[1]?.payload.pull_request.labels).toMatchObject([{ name: 'hold' }]);
});

test('two Probot instances take signed webhooks, and a lost one can be redelivered', async () => {
  const { github, agent, pull } = await withPull({ with: 'app', app: { ...app, instances: 2 } });
  await github.idle();
  expect(github.result(pull)).toMatchObject({ kind: 'check_run', state: 'success', app: 'warrant' });
  const opened = github.events.last('pull_request.opened') as any;
  expect(await postWebhook(github.webhookUrls[0] as string, opened, 'wrong secret')).toBe(400);

  await github.apps[0]?.stop('SIGKILL');
  const lost = github.events.drop('pull_request');
  agent.commit('second', { b: 'b' });
  const second = await agent.open('second');
  lost.stop();
  await github.idle();
  expect(github.result(second)).toBeUndefined();
  const { body } = await http(github, appJwt(github), 'GET /app/hook/deliveries?status=failure');
  expect(body).toMatchObject([{ event: 'pull_request', action: 'opened' }]);
  await http(github, appJwt(github), `POST /app/hook/deliveries/${body[0].id}/attempts`);
  await github.idle();
  expect(github.result(second)?.state).toBe('success');
});

test("the App's routes need its JWT, which buys an installation token", async () => {
  const github = await sandboxForTest();
  const jwt = appJwt(github);
  expect((await http(github, 'owner', 'GET /app')).status).toBe(401);
  expect((await http(github, `${jwt.slice(0, -8)}AAAAAAAA`, 'GET /app')).status).toBe(401);
  expect((await http(github, jwt, 'GET /app')).body.id).toBe(github.appId);
  const [{ id }] = (await http(github, jwt, 'GET /app/installations')).body;
  const { token } = (await http(github, jwt, `POST /app/installations/${id}/access_tokens`)).body;
  expect((await http(github, token, 'GET /installation/repositories')).body.repositories[0].full_name).toBe(
    'acme/demo',
  );
  expect((await http(github, token, 'POST /graphql', { query: '{ viewer { login } }' })).body.data.viewer.login).toBe(
    'warrant[bot]',
  );
});

test('a missing build is named at the start', async () => {
  await expect(sandboxForTest({ with: 'action', action: { main: 'dist/none.js' } })).rejects.toThrow(/npm run build/);
});
