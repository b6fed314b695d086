import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import type { Sandbox } from './index.ts';
import { sandboxForTest } from './start.ts';

const also = { '.github': { files: { 'a.yml': 'one' } }, api: { private: true } };
const FILE = `query($name: String!, $at: String!, $follow: Boolean = true) {
  repository(owner: "acme", name: $name, followRenames: $follow) { nameWithOwner object(expression: $at) { ... on Blob { text } } }
}`;
const read = (github: Sandbox, user: string, name: string, at = 'HEAD:a.yml', follow = true) =>
  github.as(user).graphql(FILE, { name, at, follow });
const listRefs = (url: string) => promisify(execFile)('git', ['ls-remote', url]).then(({ stdout }) => stdout);

async function opened(github: Sandbox): Promise<number> {
  github.as('agent').commit('fix', { b: 'b' });
  return github.as('agent').open('fix');
}

test('each repository has its own files, tags, pull requests and rules', async () => {
  const github = await sandboxForTest({ also: { ...also, web: { required: [] } } });
  const shared = github.repo('.github');
  const first = shared.as('owner').tag('v1');
  shared.as('owner').commit('main', { 'a.yml': 'two' });
  const texts = ['main', 'v1', first].map((ref) => read(github, 'owner', '.github', `${ref}:a.yml`));
  expect((await Promise.all(texts)).map(({ data }) => data.repository.object.text)).toEqual(['two', 'one', 'one']);
  expect((await read(github, 'owner', 'demo', `${first}:a.yml`)).data.repository.object).toBeNull();
  expect(github.events.log[0]?.payload).toMatchObject({ ref: 'refs/tags/v1', repository: { name: '.github' } });
  expect([await opened(github), await opened(github.repo('web'))]).toEqual([1, 1]);
  expect((await github.as('owner').merge(1)).status).toBe(405);
  expect((await github.repo('web').as('owner').merge(1)).status).toBe(200);
  expect(await listRefs(shared.gitUrl())).toContain(`${first}\trefs/tags/v1`);
  const { body } = await github.as('warrant').request('GET', '/installation/repositories');
  expect(body.repositories.map(({ name }: any) => name)).toEqual(['demo', '.github', 'api', 'web']);
});

test("a workflow's token reads other public repositories, writes to none, and cannot see a private one", async () => {
  const github = await sandboxForTest({ also });
  const actions = github.as('actions');
  expect((await read(github, 'actions', '.github')).data.repository.object.text).toBe('one');
  expect((await actions.request('POST', '/repos/acme/.github/issues', { title: 'A' })).status).toBe(403);
  expect((await actions.request('GET', '/repos/acme/api')).status).toBe(404);
  expect((await read(github, 'actions', 'api')).errors).toMatchObject([{ type: 'NOT_FOUND' }]);
  expect((await github.as('outsider').request('GET', '/repos/acme/api')).status).toBe(404);
  expect((await github.repo('api').as('actions').request('GET', '~')).body.private).toBe(true);
  expect(await listRefs(github.repo('api').gitUrl())).toContain('refs/heads/main');
});

test('an old name leads to a renamed repository, until it is deleted', async () => {
  const github = await sandboxForTest({ also });
  const shared = github.repo('.github');
  const url = shared.gitUrl();
  shared.rename('policies');
  expect((await github.as('owner').request('GET', '/repos/acme/.github')).status).toBe(301);
  expect(await (await fetch(`${github.url}/repos/acme/.github`)).json()).toMatchObject({ name: 'policies' });
  expect((await read(github, 'owner', '.github')).data.repository.nameWithOwner).toBe('acme/policies');
  expect((await read(github, 'owner', '.github', 'HEAD', false)).errors).toMatchObject([{ type: 'NOT_FOUND' }]);
  expect(await listRefs(url)).toContain('refs/heads/main');
  shared.delete();
  expect((await github.as('owner').request('GET', '/repos/acme/.github')).status).toBe(404);
  expect((await read(github, 'owner', 'policies')).errors).toMatchObject([{ type: 'NOT_FOUND' }]);
});

test.each([
  { with: 'action', action: { manifest: 'test/sandbox/fixtures/action.yml' } },
  { with: 'app', app: { main: 'test/sandbox/fixtures/app.mjs' } },
] as const)('the $with answers in the repository of the event', async (driver) => {
  const github = await sandboxForTest({ also, ...driver });
  const pull = await opened(github.repo('api'));
  await github.idle();
  expect(github.repo('api').result(pull)?.name).toBe('warrant');
  expect(github.published).toEqual([]);
});

test('a name that is taken, or that GitHub would refuse, is an error', async () => {
  const github = await sandboxForTest();
  expect(() => github.addRepo('Demo')).toThrow('exists already');
  expect(() => github.addRepo('../a')).toThrow('cannot name a repository');
  expect(() => github.repo('api')).toThrow('no repository "api"');
});
