import { expect, test } from 'vitest';
import { sandboxForTest } from '../../sandbox/start.ts';
import { change, jsonOf, landed, overviewOf, withPolicy } from './steps.ts';

const byName = ({ repositories }: any) =>
  Object.fromEntries(repositories.map((each: any) => [each.repository.replace('acme/', ''), each]));

test('each repository is shown with its policy, its required check and what publishes there', async () => {
  const github = await sandboxForTest({
    ...withPolicy(),
    required: [{ context: 'warrant', integration_id: 424242 }],
    also: {
      '.github': { files: { 'shared.yml': 'enforcement: advise\n' }, required: [] },
      api: withPolicy('extends: acme/.github:shared.yml\n'),
      broken: withPolicy('enforcement: sometimes\n'),
      orphan: withPolicy('extends: acme/gone\n'),
      optional: { ...withPolicy(), required: ['build'] },
      old: { ...withPolicy(), archived: true },
    },
  });
  await change(github.repo('optional'), { token: 'actions@optional' });
  await change(github.repo('.github'), { token: null });
  const result = await jsonOf(github);
  expect(byName(result)).toMatchObject({
    '.github': { standing: 'not_set_up', enforcement: null, open: 1 },
    api: { standing: 'advisory', parents: ['acme/.github:shared.yml'], required: true, pinned_to: null },
    broken: { standing: 'policy_error', policy_error: expect.stringContaining('.github/warrant.yml:1') },
    demo: { standing: 'enforced', enforcement: 'block', pinned_to: 424242, publisher: 'app' },
    optional: { standing: 'not_required', publisher: 'action' },
    orphan: { standing: 'policy_error', policy_error: expect.stringContaining('acme/gone is missing') },
  });
  expect(result).toMatchObject({
    status: 0,
    stderr: '',
    complete: true,
    archived: ['acme/old'],
    waiting: { length: 1 },
  });
  const { stdout } = await overviewOf(github, ['@ACME']);
  expect(stdout).toContain('1 of 6 repositories enforces the gate.');
  expect(stdout).toMatch(/demo +Enforced +its own +yes, pinned to App 424242 +App\n/);
  expect(stdout).toContain('besides 1 where the gate is not set up');
  expect(stdout).toContain('Archived, and not read: old.');
});

test("WARRANT_ORG_POLICY is laid under each policy, and a report shows advice that the overview's policy does not", async () => {
  const github = await sandboxForTest({ also: { '.github': withPolicy('enforcement: advise\n'), api: {} } });
  const api = github.repo('api');
  const pr = await change(api);
  await api.as('warrant').editComment(pr.report().id, pr.report().body.replace('"block"', '"advise"'));
  expect(byName(await jsonOf(github))).toMatchObject({ api: { standing: 'advisory' }, demo: { parents: [] } });
  const { demo } = byName(await jsonOf(github, ['acme'], { env: { WARRANT_ORG_POLICY: 'acme/.github' } }));
  expect(demo).toMatchObject({ standing: 'advisory', policy: false, parents: [expect.stringContaining('.github')] });
});

test('a repository is not said to enforce the gate, or not to require it, where that cannot be told', async () => {
  const required = [{ context: 'warrant', integration_id: 424242 }];
  const github = await sandboxForTest({
    ...withPolicy(),
    also: { quiet: { required }, busy: { required }, hidden: withPolicy() },
  });
  await change(github.repo('busy'));
  github.faults.add({ path: '/repos/acme/hidden/rules' }, { status: 403 });
  expect(byName(await jsonOf(github))).toMatchObject({
    demo: { standing: 'unconfirmed', doubt: expect.stringContaining('that the gate runs') },
    quiet: { standing: 'unconfirmed', doubt: expect.stringContaining('blocks or only advises') },
    hidden: { standing: 'unconfirmed', doubt: expect.stringContaining('may not read') },
    busy: { standing: 'enforced', doubt: null },
  });
  expect((await overviewOf(github)).stdout).toContain('enforces the gate. For 3, it could not be confirmed.');
});

test('a user is an owner too, and an owner with nothing to show says so', async () => {
  const github = await sandboxForTest();
  github.as('outsider').commit('outsider:fix', { a: 'a' });
  expect((await jsonOf(github, ['outsider'])).repositories).toMatchObject([{ repository: 'outsider/demo' }]);
  for (const format of ['text', 'html']) {
    const { stdout, status } = await overviewOf(github, ['triager', '--format', format]);
    expect([status, stdout]).toEqual([
      0,
      expect.stringContaining('triager has no repository that this token can see.'),
    ]);
  }
});

test.each([
  [['nobody'], {}, 'no organisation or user named `nobody`'],
  [['acme/demo'], {}, 'without a repository'],
  [['acme', '--days', '0'], {}, 'from 1 to 366'],
  [['acme'], { GITHUB_TOKEN: '' }, 'There is no GitHub token'],
  [['acme'], { GITHUB_TOKEN: 'expired' }, 'Use a token that is valid'],
])('%j with %j is refused', async (args, env, message) => {
  const run = await overviewOf(await sandboxForTest(), args, { env });
  expect(run).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('a repository that cannot be read is named in every form, and the others are shown', async () => {
  const github = await sandboxForTest({ ...withPolicy(), also: { api: withPolicy() } });
  await change(github.repo('api'));
  github.faults.add({ path: '/repos/acme/api/branches' }, { status: 403 });
  const result = await jsonOf(github);
  expect(result).toMatchObject({
    status: 1,
    complete: false,
    waiting: [],
    repositories: [{ repository: 'acme/demo' }],
  });
  expect(result.unread).toEqual([{ repository: 'acme/api', cause: expect.stringContaining('403') }]);
  for (const format of ['text', 'html']) {
    const { stdout, stderr, status } = await overviewOf(github, ['acme', '--format', format]);
    expect(stdout).toMatch(/of 1 repository that could be read.*incomplete.*acme\/api could not be read/s);
    expect([status, stderr]).toEqual([1, expect.stringContaining('acme/api could not be read')]);
  }
});

test('a token that may not read checks makes the overview incomplete', async () => {
  const github = await sandboxForTest(withPolicy());
  await change(github);
  github.addToken('narrow', 'owner', { contents: 'read', pull_requests: 'read' });
  expect(await jsonOf(github, ['acme'], { env: { GITHUB_TOKEN: 'narrow' } })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('acme/demo hides results'),
    waiting: [{ waits_for: 'unknown', headline: null }],
  });
});

test('a rate limit is announced once and waited out', async () => {
  const github = await sandboxForTest({ ...withPolicy(), also: { api: withPolicy(), web: withPolicy() } });
  github.setRateLimit('owner', 2, 2);
  const result = await jsonOf(github, ['acme'], { onStderr: () => github.advance(2) });
  expect(result).toMatchObject({ status: 0, repositories: { length: 3 } });
  expect(result.stderr).toBe("warning: GitHub's rate limit is used up. Waiting 2 seconds, then going on.\n");
});

test('a repository with 20 open pull requests and a parent costs three requests, and nothing is written', async () => {
  const github = await sandboxForTest({ ...withPolicy(), validate: false });
  const children = ['api', 'web'].map((name) => github.addRepo(name, withPolicy('extends: acme/demo\n')));
  for (const child of children) await landed(child);
  for (let index = 0; index < 20; index++) await change(github.repo('api'), { token: index ? null : 'warrant' });
  github.requests.length = 0;
  expect((await jsonOf(github)).waiting).toHaveLength(20);
  const [list, parent] = [1, 1];
  expect(github.requests).toHaveLength(list + parent + 3 * 3);
  expect(github.requests.filter(({ method, body }) => method !== 'GET' && !body.query.startsWith('query'))).toEqual([]);
});

test('more than a hundred repositories are all listed', async () => {
  const github = await sandboxForTest();
  for (let index = 0; index < 101; index++) github.addRepo(`a-${index}`, { archived: true });
  expect(await jsonOf(github)).toMatchObject({
    archived: { length: 101 },
    repositories: [{ repository: 'acme/demo' }],
  });
});

test('a policy that seems to block is not confirmed while the last merge was only advised', async () => {
  const github = await sandboxForTest(withPolicy());
  const pr = await landed(github);
  await github.as('warrant').editComment(pr.report().id, pr.report().body.replace('"block"', '"advise"'));
  expect(byName(await jsonOf(github)).demo).toMatchObject({
    standing: 'unconfirmed',
    doubt: expect.stringContaining('WARRANT_ORG_POLICY'),
  });
});
