import { expect, test } from 'vitest';
import { sandboxForTest } from '../../sandbox/start.ts';
import { approve, enqueue, evaluations, openSmall, reports, unannounced } from './steps.ts';

const POLICY = '.github/warrant.yml';

function appWith(setting: string, options: object = {}, env: object = {}) {
  return sandboxForTest({ with: 'app', app: { env: { WARRANT_WITHOUT_POLICY: setting, ...env } }, ...options });
}

test("advise reports by the organisation's parent and blocks nothing, until the repository has a policy", async () => {
  const also = { shared: { files: { [POLICY]: 'floors: [{ paths: [fix.txt], mode: high_risk }]\n' } } };
  const github = await appWith('Advise', { also }, { WARRANT_ORG_POLICY: 'acme/shared' });
  github.as('owner').commit('old', { 'version.txt': '1\n' });
  const pull = await openSmall(github);
  github.as('agent').commit('backport', { 'fix.txt': 'older\n' }, { from: 'old' });
  const backport = await github.as('agent').open('backport', { base: 'old' });
  const group = await enqueue(github, pull);
  const states = () => [github.result(pull), github.result(group), github.result(backport, 'warrant@old')];
  await github.idle();
  expect(states().map((each) => each?.state)).toEqual(Array(3).fill('success'));
  expect(github.result(pull)?.summary).toMatch(/no policy of its own[\s\S]*high_risk/);

  github.as('owner').commit('main', { [POLICY]: '{}\n' });
  await github.idle();
  expect([github.result(pull)?.state, github.result(backport, 'warrant@old')?.state]).toEqual(['failure', 'failure']);
});

test("advise gives way to the organisation's lock on enforcement, and to a parent that cannot be used", async () => {
  const also = { shared: { files: { [POLICY]: 'locked: [enforcement]\n' } } };
  const github = await appWith('advise', { also, files: { [POLICY]: '{}\n' } }, { WARRANT_ORG_POLICY: 'acme/shared' });
  const pull = await openSmall(github);
  const stateWith = async (repo: Pick<typeof github, 'as'>, text: string | null) => {
    repo.as('owner').commit('main', { [POLICY]: text });
    await github.idle();
    return github.result(pull)?.state;
  };
  const shared = github.repo('shared');
  expect(await stateWith(github, null)).toBe('pending');
  expect([await stateWith(shared, '{}\n'), await stateWith(shared, null)]).toEqual(['success', 'failure']);
});

test('the passes that advise gave end when the App starts without it', async () => {
  const github = await appWith('advise');
  const pull = await openSmall(github);
  await github.idle();
  expect(github.result(pull)?.state).toBe('success');
  await github.apps[0]?.stop();
  await github.startApp({ env: { WARRANT_WITHOUT_POLICY: '' } });
  await github.idle();
  expect(github.result(pull)?.state).toBe('pending');
});

test.each(['advise', 'skip'])('with %s, an empty or invalid policy is not taken for none', async (setting) => {
  const github = await appWith(setting, { files: { [POLICY]: '' } });
  const pull = await openSmall(github);
  await github.idle();
  expect(github.result(pull)?.state).toBe('pending');
  github.as('owner').commit('main', { [POLICY]: 'floors: [\n' });
  await github.idle();
  expect(github.result(pull)?.state).toBe('failure');
});

test('skip writes nothing for a pull request or its merge group, and a sweep passes them by', async () => {
  const github = await appWith('skip');
  const pull = await openSmall(github);
  await enqueue(github, pull);
  await github.idle();
  await github.apps[0]?.stop();
  github.requests.length = 0;
  await github.startApp({ env: { WARRANT_RECOVERY_MINUTES: '60' } });
  await github.idle();
  expect([github.published, github.comments(pull), evaluations(github, pull)]).toEqual([[], [], 0]);
});

test.each(['the policy is deleted', 'the setting is new'])(
  'skip ends a pass, an unfinished run and a merge group when %s',
  async (how) => {
    const isNew = how === 'the setting is new';
    const github = await (isNew ? appWith('block') : appWith('skip', { files: { [POLICY]: '{}\n' } }));
    const [passing, waiting] = [await openSmall(github), await openSmall(github, 'other')];
    await approve(github, passing);
    const targets = [passing, waiting, await enqueue(github, passing)];
    await github.idle();
    expect(targets.map((each) => github.result(each)?.state)).toEqual(['success', 'pending', 'success']);
    if (isNew) {
      await github.apps[0]?.stop();
      await github.startApp({ env: { WARRANT_WITHOUT_POLICY: 'skip' } });
    } else github.as('owner').commit('main', { [POLICY]: null });
    await github.idle();
    for (const each of targets) expect(github.result(each)?.title).toContain('Not judged');
    expect([...github.world.checkRuns.values()].filter(({ conclusion }) => !conclusion)).toEqual([]);
    expect(reports(github, passing)[0]?.body).toContain('Not judged');
    expect(github.mergeQueued()).toEqual([]);

    const writes = github.published.length;
    await github.as('owner').comment(passing, '/warrant recheck');
    await github.idle();
    expect(github.published).toHaveLength(writes);
  },
);

test.each(['advise', 'skip'])('with %s, a policy that cannot be read is not taken for none', async (setting) => {
  const github = await appWith(setting, { files: { [POLICY]: '{}\n' } });
  const pull = await unannounced(github, () => openSmall(github));
  github.faults.add(
    { path: '/graphql' },
    {
      rewrite(reply: any) {
        const target = reply.data?.repository?.pullRequest?.baseRef?.target;
        if (!target) return reply;
        target.policy = null;
        const path = ['repository', 'pullRequest', 'baseRef', 'target', 'policy'];
        return { ...reply, errors: [{ type: 'FORBIDDEN', message: 'Resource not accessible', path }] };
      },
    },
  );
  await approve(github, pull);
  await github.idle();
  expect(github.result(pull)).toMatchObject({ state: 'failure', summary: expect.stringContaining('not accessible') });
});
