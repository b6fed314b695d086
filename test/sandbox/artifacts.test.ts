import { createHash } from 'node:crypto';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { sandboxForTest } from './start.ts';

async function withPull(author = 'agent', branch = 'fix') {
  const github = await sandboxForTest();
  github.as(author).commit(branch, { 'a.txt': 'a\n' });
  const pull = await github.as(author).open(branch);
  const get = (path: string) => github.as('actions').request('GET', `~/actions/${path}`);
  const artifactsOf = async (run: number) => (await get(`runs/${run}/artifacts`)).body.artifacts;
  const linkTo = async (run: number) =>
    (await get(`artifacts/${(await artifactsOf(run))[0].id}/zip`)).headers?.location as string;
  return { github, pull, get, artifactsOf, linkTo };
}

test('an artifact is served from another origin, for a minute, and has the digest of its bytes', async () => {
  const { github, pull, artifactsOf, linkTo } = await withPull();
  const { id } = github.witness(pull, { passed: true });
  const link = await linkTo(id);
  expect(new URL(link).origin).not.toBe(github.url);
  const bytes = Buffer.from(await (await fetch(link)).arrayBuffer());
  expect(Buffer.from(unzipSync(bytes)['warrant-witness.json'] ?? []).toString()).toBe('{"passed":true}');
  const digest = `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
  expect(await artifactsOf(id)).toMatchObject([{ name: 'warrant-witness', digest, size_in_bytes: bytes.length }]);
  github.advance(61);
  expect((await fetch(link)).status).toBe(403);
});

test('a token that reaches the host of artifacts is a violation', async () => {
  const { github, pull, linkTo } = await withPull();
  await fetch(await linkTo(github.witness(pull, {}).id), { headers: { authorization: 'token actions' } });
  expect(github.downloads).toMatchObject([{ authorization: 'token actions' }]);
  await expect(github.idle()).rejects.toThrow('a token was sent to the host of artifacts');
});

test('a re-run adds an artifact of the same name, and both are gone after 90 days', async () => {
  const { github, pull, get, artifactsOf } = await withPull();
  const run = github.witness(pull, { passed: false });
  expect((await get(`runs/${run.id}`)).body.conclusion).toBe('failure');
  await github.as('owner').press(run, 'rerun-failed-jobs');
  run.finish({ passed: true });
  expect((await get(`runs/${run.id}`)).body).toMatchObject({ conclusion: 'success', run_attempt: 2 });
  github.advance(90 * 86_400);
  const artifacts = await artifactsOf(run.id);
  expect(artifacts).toMatchObject([{ expired: true }, { expired: true }]);
  expect((await get(`artifacts/${artifacts[0].id}/zip`)).status).toBe(410);
});

test("a fork's run names its repository and no pull request, also after a later push", async () => {
  const { github, pull, get } = await withPull('outsider', 'outsider:fix');
  const head = github.sha(pull);
  await fetch(`${github.url}/_witness?pull=${pull}`, { method: 'POST', body: '{"passed": true}' });
  github.as('outsider').commit(pull, { 'a.txt': 'b\n' });
  expect((await get(`runs?head_sha=${head}`)).body.workflow_runs).toMatchObject([
    {
      path: '.github/workflows/warrant-witness.yml',
      conclusion: 'success',
      head_repository: { full_name: 'outsider/demo' },
      pull_requests: [],
    },
  ]);
});
