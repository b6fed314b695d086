import { expect, test } from 'vitest';
import { http } from './fixtures/steps.ts';
import type { Sandbox } from './index.ts';
import { sandboxForTest } from './start.ts';

const query = async (github: Sandbox, fields: string) =>
  (await github.as('actions').graphql(`{ repository(owner: "acme", name: "demo") { ${fields} } }`)) as any;

async function withIssue(body = 'Fixes #1') {
  const github = await sandboxForTest({ required: [] });
  const [owner, agent] = [github.as('owner'), github.as('agent')];
  const issue = await owner.openIssue({ title: 'Tokens never expire', body: 'First' });
  agent.commit('fix', { 'a.txt': 'a' });
  return { github, owner, agent, issue, pull: await agent.open('fix', { body }) };
}

test('issues and pull requests share their numbers, and one list', async () => {
  const { github, issue, pull } = await withIssue();
  const made = await http(github, 'outsider', 'POST /repos/acme/demo/issues', { title: 'Third', labels: ['bug'] });
  expect([issue, pull, made.body.number, made.body.labels]).toEqual([1, 2, 3, []]);
  const { body } = await http(github, 'actions', 'GET /repos/acme/demo/issues');
  expect(body.map((each: any) => [each.number, 'pull_request' in each])).toEqual([
    [3, false],
    [2, true],
    [1, false],
  ]);
  expect((await http(github, 'actions', 'GET /repos/acme/demo/pulls/1')).status).toBe(404);
});

test('each change to an issue is an event, and stands in its timeline', async () => {
  const { github, owner, issue } = await withIssue();
  await owner.edit(issue, { title: 'Renamed', body: 'Second' });
  await github.as('owner', { via: 'some-app' }).label(issue, 'ready');
  await owner.unlabel(issue, 'ready');
  await owner.comment(issue, 'Noted');
  await github.as('triager').close(issue);
  await owner.reopen(issue);
  const events = github.events.log.filter(({ name }) => name === 'issues');
  expect(events.map(({ action }) => action).join()).toBe('opened,edited,labeled,unlabeled,closed,reopened');
  expect(events[1]?.payload.changes).toEqual({ title: { from: 'Tokens never expire' }, body: { from: 'First' } });
  const { body } = await owner.request('GET', `~/issues/${issue}/timeline`);
  expect(body.map(({ event }: any) => event).join()).toBe('renamed,labeled,unlabeled,commented,closed,reopened');
  expect(body[1].performed_via_github_app.slug).toBe('some-app');
  expect((await github.as('triager').request('PATCH', `~/issues/${issue}`, { body: 'Mine' })).status).toBe(403);
});

test('a history keeps the first version and the latest 99, and an erased one loses only its text', async () => {
  const { github, owner, issue } = await withIssue();
  for (let count = 1; count <= 101; count++) await owner.edit(issue, { body: `Edit ${count}` });
  await owner.eraseVersion(issue, 1);
  const { data } = await query(
    github,
    'issue(number: 1) { userContentEdits(last: 3) { totalCount nodes { diff deletedBy { login } } } }',
  );
  expect(data.repository.issue.userContentEdits).toEqual({
    totalCount: 100,
    nodes: [
      { diff: 'Edit 4', deletedBy: null },
      { diff: null, deletedBy: { login: 'owner' } },
      { diff: 'First', deletedBy: null },
    ],
  });
});

test('a deleted, hidden or mistaken issue is null beside an error, and the rest of the reply is good', async () => {
  const { github, owner, issue } = await withIssue();
  const ask = async () => {
    const { data, errors } = await query(
      github,
      `a: issueOrPullRequest(number: 1) { __typename } b: issueOrPullRequest(number: 2) { __typename }
       c: issue(number: 2) { number }`,
    );
    return [data.repository.a?.__typename, data.repository.b.__typename, ...errors.map(({ type }: any) => type)];
  };
  expect(await ask()).toEqual(['Issue', 'PullRequest', 'NOT_FOUND']);
  github.setPermissions('actions', { issues: 'none' });
  expect(await ask()).toEqual([undefined, 'PullRequest', 'FORBIDDEN', 'NOT_FOUND']);
  expect((await http(github, 'actions', 'GET /repos/acme/demo/issues/1')).status).toBe(403);
  await expect(github.as('reviewer-a').deleteIssue(issue)).rejects.toThrow('admin');
  await owner.deleteIssue(issue);
  expect(await ask()).toEqual([undefined, 'PullRequest', 'NOT_FOUND', 'NOT_FOUND']);
  expect((await http(github, 'owner', 'GET /repos/acme/demo/issues/1')).status).toBe(410);
  expect(github.events.last('issues')?.action).toBe('deleted');
});

test('a closing keyword links an issue only into the default branch, and merging closes it', async () => {
  const { github, owner, issue, pull } = await withIssue('See #1, which fixes other/repo#1');
  const linked = async () =>
    (await query(github, 'pullRequest(number: 2) { closingIssuesReferences(first: 5) { totalCount } }')).data.repository
      .pullRequest.closingIssuesReferences.totalCount;
  expect(await linked()).toBe(0);
  owner.forcePush('next', 'main');
  await owner.edit(pull, { body: 'Closes: acme/demo#1', base: 'next' });
  expect(await linked()).toBe(0);
  await owner.edit(pull, { base: 'main' });
  expect(await linked()).toBe(1);
  github.quirks.closingReferences = 'lagging';
  expect(await linked()).toBe(0);
  await owner.merge(pull);
  expect(github.issue(issue)).toMatchObject({ state: 'closed', state_reason: 'completed' });
});
