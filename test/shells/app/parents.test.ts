import { expect, test } from 'vitest';
import { memoryQueue } from '../../../src/shells/app/memory-queue.ts';
import { forgetParents, noteParent, usesOf } from '../../../src/shells/app/parents/dependants.ts';
import type { Sandbox } from '../../sandbox/index.ts';
import { sandboxForTest } from '../../sandbox/start.ts';
import { approve, enqueue, evaluations, openSmall, unannounced } from './steps.ts';

const POLICY = '.github/warrant.yml';
const PARENT = 'acme/shared:warrant.yml';
const LOCKED = 'enforcement: block\nlocked: [enforcement]\n';
const STRICTER = `${LOCKED}floors: [{ paths: [fix.txt], mode: high_risk }]\n`;
/** An event that starts a sweep. */
const SWEEP = {
  name: 'installation',
  action: 'unsuspend',
  payload: { action: 'unsuspend', installation: { id: 7001 } },
};

const extending = (parent: string) => ({ files: { [POLICY]: `extends: ${parent}\n` } });

/** acme/demo has an approved pull request, and `parent` is what its policy extends. */
async function organisation(parent: string | null, env: Record<string, string> = {}, also = {}) {
  const github = await sandboxForTest({
    ...(parent && extending(parent)),
    with: 'app',
    app: { env },
    also: { shared: { files: { 'warrant.yml': LOCKED }, required: [] }, ...also },
  });
  const pull = await unannounced(github, () => openSmall(github));
  await approve(github, pull);
  const shared = github.repo('shared');
  const stateAfter = async (step: () => unknown = () => {}) => {
    await github.idle();
    github.requests.length = 0;
    await step();
    await github.idle();
    return github.result(pull)?.state;
  };
  const write = (text: string | null) => shared.as('owner').commit('main', { 'warrant.yml': text });
  return { github, shared, pull, stateAfter, write };
}

const reposAsked = ({ requests }: Sandbox) => [
  ...new Set(requests.map(({ path, body }: any) => body?.variables?.name ?? path.split('/')[3] ?? path)),
];

test('three repositories share a parent: its new floor blocks a pull request with no event there, and no child may advise', async () => {
  const also = { api: extending(PARENT), web: extending(PARENT), apart: {} };
  const { github, pull, stateAfter, write } = await organisation(PARENT, { WARRANT_CONCURRENCY: '1' }, also);
  const [api, web] = [github.repo('api'), github.repo('web')];
  const [waiting, passing] = [await openSmall(api), await openSmall(web)];
  await approve(web, passing);
  await openSmall(github.repo('apart'));
  const group = await enqueue(github, pull);
  const states = () => [api.result(waiting), web.result(passing), github.result(group)].map((each) => each?.state);
  expect([await stateAfter(), ...states()]).toEqual(['success', 'pending', 'success', 'success']);

  expect([await stateAfter(() => write(STRICTER)), ...states()]).toEqual(Array(4).fill('failure'));
  expect(github.result(pull)?.summary).toContain('high_risk');
  expect((await web.as('owner').merge(passing)).status).toBe(405);
  const written = github.requests.filter(({ method, path }) => method !== 'GET' && path.includes('/check-runs'));
  expect(written.at(-1)?.path).toContain('/acme/api/');
  expect(reposAsked(github)).not.toContain('apart');

  const advising = { [POLICY]: `extends: ${PARENT}\nenforcement: advise\n` };
  api.as('owner').commit('loosen', advising);
  const loosening = await api.as('owner').open('loosen');
  web.as('owner').commit('main', advising);
  await github.idle();
  for (const result of [api.result(loosening), web.result(passing)])
    expect(result).toMatchObject({ state: 'failure', summary: expect.stringMatching(/enforcement.*advise/) });
});

test('a push that changes no parent asks nothing of any other repository', async () => {
  const { github, shared, stateAfter } = await organisation(PARENT);
  await stateAfter(() => {
    shared.as('owner').commit('main', { 'README.md': 'More\n', 'other.yml': 'a: 1\n' });
    shared.as('owner').commit('draft', { 'warrant.yml': STRICTER });
    shared.as('owner').tag('v9');
  });
  expect(reposAsked(github)).toEqual(['shared']);
});

test('a tag is followed when it is created, moved and deleted, and the branch behind it is not', async () => {
  const { shared, stateAfter, write } = await organisation(`${PARENT}@v3`);
  const owner = shared.as('owner');
  const first = shared.sha('main');
  expect([
    await stateAfter(),
    await stateAfter(() => owner.tag('v3')),
    await stateAfter(() => write(STRICTER)),
    await stateAfter(() => owner.tag('v3')),
    await stateAfter(() => owner.tag('v3', first)),
    await stateAfter(() => owner.deleteTag('v3')),
  ]).toEqual(['failure', 'success', 'success', 'failure', 'success', 'failure']);
});

test('a grandparent is followed through being invalid, missing, renamed and deleted', async () => {
  const { shared, stateAfter, write } = await organisation('ACME/Team', {}, { team: extending(PARENT) });
  expect([
    await stateAfter(() => write('floors: 3\n')),
    await stateAfter(() => write(LOCKED)),
    await stateAfter(() => write(null)),
    await stateAfter(() => write(LOCKED)),
    await stateAfter(() => shared.rename('moved')),
    await stateAfter(() => shared.rename('shared')),
    await stateAfter(() => shared.delete()),
  ]).toEqual(['failure', 'success', 'failure', 'success', 'failure', 'success', 'failure']);
});

test("the organisation's parent reaches a repository with no policy, even one that was renamed", async () => {
  const { github, stateAfter, write } = await organisation(null, { WARRANT_ORG_POLICY: PARENT });
  expect(await stateAfter(() => github.rename('renamed'))).toBe('success');
  expect(await stateAfter(() => write(STRICTER))).toBe('failure');
  expect(reposAsked(github)).not.toContain('demo');
});

test('a parent is followed after a restart, which itself judges nothing again', async () => {
  const { github, pull, stateAfter, write } = await organisation(PARENT);
  await stateAfter(() => github.apps[0]?.stop('SIGKILL'));
  await stateAfter(() => github.startApp());
  expect(evaluations(github, pull)).toBe(0);
  expect(await stateAfter(() => write(STRICTER))).toBe('failure');
});

test('a parent that changed, or was given to the organisation, while the App was down is found at its start', async () => {
  const { github, stateAfter, write } = await organisation(null);
  const restarted = (meanwhile: () => unknown) =>
    stateAfter(async () => {
      await github.apps.at(-1)?.stop('SIGKILL');
      await meanwhile();
      await github.startApp({ env: { WARRANT_ORG_POLICY: PARENT } });
    });
  expect([
    await stateAfter(() => write(STRICTER)),
    await restarted(() => {}),
    await restarted(() => write(LOCKED)),
  ]).toEqual(['success', 'failure', 'success']);
});

test('a sweep finds the changes to a parent that no webhook told of, for better and for worse', async () => {
  const { github, pull, stateAfter, write } = await organisation(PARENT);
  const sweep = () => github.events.deliver({ ...github.events.last('pull_request.labeled'), ...SWEEP } as any);
  const afterLost = async (text: string) => {
    github.advance(7200);
    await stateAfter(sweep);
    github.advance(7200);
    await stateAfter(sweep);
    expect(evaluations(github, pull)).toBe(0);
    await unannounced(github, async () => write(text));
    return stateAfter(sweep);
  };
  await github.idle();
  expect([await afterLost(STRICTER), await afterLost('floors: 3\n'), await afterLost(LOCKED)]).toEqual([
    'failure',
    'failure',
    'success',
  ]);
});

test('a sweep that GitHub refuses forgets no parent', async () => {
  const { github, stateAfter, write } = await organisation(PARENT);
  await github.idle();
  github.faults.add({ path: '/graphql' }, { status: 403 });
  await stateAfter(() => github.events.deliver({ ...github.events.last('pull_request.labeled'), ...SWEEP } as any));
  github.faults.clear();
  expect(await stateAfter(() => write(STRICTER))).toBe('failure');
});

test('a warm App asks nothing for a parent that is pinned to a commit', async () => {
  const { github, shared, pull, stateAfter, write } = await organisation(PARENT);
  await stateAfter(() => github.as('owner').commit('main', extending(`${PARENT}@${shared.sha('main')}`).files));
  expect(reposAsked(github)).toContain('shared');
  expect(await stateAfter(() => write(STRICTER))).toBe('success');
  expect(await stateAfter(() => github.as('reviewer-a').comment(pull, '/warrant recheck'))).toBe('success');
  expect([evaluations(github, pull), reposAsked(github)]).toEqual([1, ['demo']]);
});

test('forgetting one repository leaves nothing of it, and all of the others', async () => {
  const { bookmarks } = memoryQueue(1);
  const [api, web] = ['acme/api', 'acme/web'].map((repository) => ({ installation: 1, repository })) as [any, any];
  const parent = { repository: 'acme/Shared', path: 'warrant.yml', ref: null };
  for (const each of [api, web]) await noteParent(bookmarks, each, parent);
  await forgetParents(bookmarks, api);
  expect(await usesOf(bookmarks, 'acme/shared')).toEqual([{ ...parent, by: web }]);
  expect(await bookmarks.list('dependants of acme/shared')).toEqual([[1, 'acme/web']]);
});
