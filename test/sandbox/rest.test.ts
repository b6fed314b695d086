import { expect, test } from 'vitest';
import { http, numbered, withPull } from './fixtures/steps.ts';

const TEN_LINES = '1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n';

test("every read route answers as GitHub's description says", async () => {
  const { github, owner, agent, pull, head } = await withPull();
  github.addTeam('core', ['reviewer-a']);
  await owner.label(pull, 'a', 'b');
  await owner.unlabel(pull, 'b');
  const comment = await agent.comment(pull, 'Hello');
  await owner.deleteComment(await agent.comment(pull, 'Gone'));
  await owner.request('POST', `~/issues/comments/${comment}/reactions`, { content: 'eyes' });
  await owner.dismiss(pull, await owner.review(pull));
  await owner.edit(pull, { title: 'Renamed' });
  await owner.status(pull, 'ci');
  const annotations = [{ path: 'a', start_line: 1, end_line: 1, annotation_level: 'notice', message: 'm' }];
  const check = await github
    .as('actions')
    .check(pull, 'test', 'failure', { output: { title: 't', summary: 's', annotations } });
  agent.amend(pull);
  const protection = {
    required_status_checks: { strict: false, contexts: ['ci'] },
    enforce_admins: true,
    required_pull_request_reviews: null,
    restrictions: null,
  };
  await owner.request('PUT', '~/branches/main/protection', protection);
  await owner.request('POST', '~/actions/policies', { name: 'Events', enforcement: 'active' });
  const blob = (await owner.request('GET', '~/contents/README.md')).body.sha;
  const paths =
    `~ ~/pulls ~/pulls/1 ~/pulls/1/files ~/pulls/1/commits ~/pulls/1/reviews ~/compare/main...feature ~/commits
    ~/commits/feature ~/git/commits/${head} ~/git/blobs/${blob} ~/git/trees/feature?recursive=1 ~/git/ref/heads/main
    ~/contents ~/contents/src?ref=feature ~/activity?ref=feature ~/collaborators ~/collaborators/outsider/permission
    /orgs/acme/teams/core /orgs/acme/teams/core/members /orgs/acme/teams/core/memberships/reviewer-a ~/issues/1
    ~/issues/1/comments ~/issues/comments/${comment} ~/issues/comments/${comment}/reactions ~/issues/1/labels ~/labels
    ~/labels/A ~/issues/1/timeline ~/issues/1/events ~/commits/${head}/status ~/commits/${head}/statuses
    ~/commits/${head}/check-runs ~/check-runs/${check.id}/annotations ~/commits/feature/pulls ~/rulesets
    ~/rulesets/${github.world.rulesets[0].id} ~/rules/branches/main ~/branches/main ~/branches/main/protection
    ~/actions/policies /user /users/owner /rate_limit /api/v3/user`.split(/\s+/);
  const failed: string[] = [];
  for (const path of paths) if ((await http(github, 'owner', `GET ${path}`)).status !== 200) failed.push(path);
  expect(failed).toEqual([]);
});

test('a request that breaks the description is refused and fails the test', async () => {
  const { github, head } = await withPull();
  expect((await http(github, 'owner', `POST ~/statuses/${head}`, { state: 'green' })).status).toBe(422);
  await expect(github.idle()).rejects.toThrow(/state must be equal to one of/);
  await http(github, 'owner', 'GET ~/nothing');
  await expect(github.idle()).rejects.toThrow(/no such route/);
});

test('a reply that breaks the description is not sent', async () => {
  const { github, pull } = await withPull();
  Object.assign(github.world.pulls[0] as object, { title: 7 });
  expect((await http(github, 'owner', `GET ~/pulls/${pull}`)).status).toBe(500);
  await expect(github.idle()).rejects.toThrow(/title must be string/);
});

test('files carry renames, line counts, patches and the head in their link', async () => {
  const files = { 'old.txt': TEN_LINES, 'gone.txt': 'bye\n', link: 'text\n' };
  const change = {
    'old.txt': null,
    '新 "name".txt': `${TEN_LINES}11\n`,
    'gone.txt': null,
    link: { content: 'x', mode: '120000' },
  };
  const { github, head } = await withPull({ files }, change);
  const { body } = await http(github, 'actions', 'GET ~/pulls/1/files');
  expect(body).toMatchObject([
    { filename: 'gone.txt', status: 'removed', deletions: 1, patch: '@@ -1 +0,0 @@\n-bye' },
    { filename: 'link', status: 'changed' },
    {
      filename: '新 "name".txt',
      previous_filename: 'old.txt',
      status: 'renamed',
      additions: 1,
      patch: expect.stringContaining('+11'),
    },
  ]);
  expect(body[2].contents_url.endsWith(`?ref=${head}`)).toBe(true);
});

test('a pull request lists 3,000 files and a comparison 300', async () => {
  const { github } = await withPull({}, numbered(3005));
  const first = await http(github, 'actions', 'GET ~/pulls/1/files?per_page=500');
  expect(first.body).toHaveLength(100);
  expect(first.headers.get('link')).toMatch(/page=2>; rel="next", <[^>]+page=30>; rel="last"/);
  expect((await http(github, 'actions', 'GET ~/pulls/1/files?per_page=100&page=31')).body).toEqual([]);
  expect(github.pull(1).changed_files).toBe(3005);
  expect((await http(github, 'actions', 'GET ~/compare/main...feature')).body.files).toHaveLength(300);
});

test('texts past their limits are refused, and annotations are appended', async () => {
  const { github, owner, pull } = await withPull();
  const app = github.as('warrant');
  await owner.comment(pull, 'x'.repeat(65_536));
  await expect(owner.comment(pull, 'x'.repeat(65_537))).rejects.toThrow(/422/);
  await expect(owner.status(pull, 'ci', 'success', { description: 'x'.repeat(141) })).rejects.toThrow(/422/);
  await expect(
    app.check(pull, 'warrant', 'failure', { output: { title: 't', summary: 'あ'.repeat(21_846) } }),
  ).rejects.toThrow(/bytesize/);
  const annotations = Array(50).fill({
    path: 'a',
    start_line: 1,
    end_line: 1,
    annotation_level: 'notice',
    message: 'm',
  });
  const output = { title: 't', summary: 's', annotations };
  const { id } = await app.check(pull, 'warrant', 'in_progress', { output });
  await app.request('PATCH', `~/check-runs/${id}`, { conclusion: 'success', output });
  expect(github.result(pull)?.annotations).toHaveLength(100);
  expect(github.result(pull)?.history.map(({ state }) => state)).toEqual(['pending', 'success']);
  expect((await github.as('actions').request('PATCH', `~/check-runs/${id}`, { conclusion: 'failure' })).status).toBe(
    403,
  );
});

test('roles and token permissions decide who may do what', async () => {
  const { github, pull, head } = await withPull();
  github.addTeam('core', ['reviewer-a'], ['reviewer-b']);
  github.addUser('keeper', 'maintain', 'release-keeper');
  const status = async (token: string, route: string, body?: object) => (await http(github, token, route, body)).status;
  expect(await status('nobody', 'GET ~')).toBe(401);
  expect(await status('outsider', `POST ~/issues/${pull}/labels`, { labels: ['a'] })).toBe(403);
  expect(await status('triager', `POST ~/issues/${pull}/labels`, { labels: ['a'] })).toBe(200);
  expect(await status('actions', 'GET /user')).toBe(403);
  expect(await status('actions', 'GET /orgs/acme/teams/core/memberships/reviewer-a')).toBe(404);
  expect((await http(github, 'owner', 'GET /orgs/acme/teams/core/memberships/reviewer-b')).body.state).toBe('pending');
  expect(await status('actions-read-only', `POST ~/issues/${pull}/comments`, { body: 'Hi' })).toBe(403);
  github.setPermissions('actions', { statuses: 'read' });
  expect(await status('actions', `POST ~/statuses/${head}`, { state: 'success' })).toBe(403);
  const { body } = await http(github, 'actions', 'GET ~/collaborators/keeper/permission');
  expect(body).toMatchObject({ permission: 'write', role_name: 'release-keeper' });
});

test('an act made through an app says so in the timeline', async () => {
  const { github, pull } = await withPull();
  await github.as('reviewer-a', { via: 'helper' }).label(pull, 'a');
  await github.as('reviewer-a').label(pull, 'b');
  expect((await http(github, 'actions', 'GET ~/issues/1/timeline')).body).toMatchObject([
    { actor: { login: 'reviewer-a' }, performed_via_github_app: { slug: 'helper' } },
    { performed_via_github_app: null },
  ]);
});

test('activity is newest first, pages by cursor, and can lag', async () => {
  const { github, agent, pull } = await withPull();
  github.advance(60);
  agent.commit(pull, { b: 'b' });
  const head = github.as('reviewer-a').squash(pull);
  const first = await http(github, 'actions', 'GET ~/activity?ref=feature&per_page=2');
  expect(first.body).toMatchObject([
    { activity_type: 'force_push', after: head, actor: { login: 'reviewer-a' } },
    { activity_type: 'push' },
  ]);
  expect(Date.parse(first.body[0].timestamp)).toBe(Date.parse(first.headers.get('date') as string));
  const next = await http(github, 'actions', `GET ${/<(.+)>/.exec(first.headers.get('link') as string)?.[1]}`);
  expect(next.body).toMatchObject([{ activity_type: 'branch_creation' }]);
  expect(Date.parse(next.body[0].timestamp) / 1000).toBe(github.now() - 60);
  github.quirks.activity = 'lagging';
  expect((await http(github, 'actions', 'GET ~/activity?ref=feature')).body[0].activity_type).toBe('push');
  github.as('outsider').commit('outsider:fix', { c: 'c' });
  expect((await http(github, 'actions', 'GET /repos/outsider/demo/activity?ref=refs/heads/fix')).body).toHaveLength(1);
});

test('a file can be written to a new branch by REST alone', async () => {
  const { github } = await withPull();
  await http(github, 'agent', 'POST ~/git/refs', { ref: 'refs/heads/web', sha: github.sha('main') });
  const file = { message: 'Add', content: btoa('hello') };
  expect((await http(github, 'agent', 'PUT ~/contents/a/b.txt', { ...file, branch: 'web' })).status).toBe(201);
  expect((await http(github, 'agent', 'PUT ~/contents/a/b.txt', file)).status).toBe(422);
  expect([github.file('web', 'a/b.txt'), github.file('main', 'a/b.txt')]).toEqual(['hello', undefined]);
});
