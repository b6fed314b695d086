import { describe, expect, test } from 'vitest';
import { sandboxForTest } from '../sandbox/start.ts';
import { addRuleset } from '../sandbox/state/protection.ts';
import { SHELLS, type Shell } from './built.ts';
import { APPROVED, botOn, POLICY, work } from './stage.ts';

interface Options {
  shell?: Shell;
  method?: 'MERGE' | 'SQUASH' | 'REBASE';
  mergeQueue?: 'forbidden' | 'null' | 'empty';
  policy?: string;
  base?: string;
}

const QUEUE_SETTINGS = {
  check_response_timeout_minutes: 60,
  grouping_strategy: 'ALLGREEN',
  max_entries_to_build: 5,
  max_entries_to_merge: 5,
  min_entries_to_merge: 1,
  min_entries_to_merge_wait_minutes: 0,
};

/** Three approved pull requests of two commits each, which nothing has heard of yet. */
async function beforeTheQueue(options: Options) {
  const { shell, method = 'MERGE', mergeQueue = 'forbidden', policy = '{}\n', base = 'main' } = options;
  const github = await sandboxForTest({ files: { [POLICY]: policy }, with: shell });
  github.quirks.mergeQueue = mergeQueue;
  const kept = github.events.hold();
  if (base !== 'main') github.as('owner').commit(base, { 'version.txt': '1\n' });
  addRuleset(github.world, {
    enforcement: 'active',
    conditions: { ref_name: { include: [`refs/heads/${base}`] } },
    rules: [{ type: 'merge_queue', parameters: { ...QUEUE_SETTINGS, merge_method: method } }],
  });
  const pulls: number[] = [];
  for (const name of ['first', 'second', 'third']) {
    github.as('agent').commit(name, { [`${name}.txt`]: 'new\n' }, { from: base });
    github.as('agent').commit(name, { [`${name}.txt`]: 'newer\n' }, { message: 'Tidy up (#3)' });
    pulls.push(await github.as('agent').open(name, { base }));
  }
  github.advance(60);
  for (const pull of pulls) await github.as('reviewer-a').label(pull, APPROVED);
  kept.stop();
  const enqueue = async (some = pulls) => {
    const groups: string[] = [];
    for (const pull of some) groups.push(await github.as('owner').enqueue(pull, { force: true }));
    return groups;
  };
  const states = async (groups: string[]) => {
    await github.idle();
    return groups.map((sha) => github.result(sha)?.state);
  };
  const judge = (sha?: string) => work(botOn(github, 'actions'), { kind: 'queue', branch: 'main', sha });
  const forgetBranch = (index: number) => github.world.repo.refs.delete(github.world.queue[index]?.ref ?? '');
  return { github, pulls: pulls as [number, number, number], enqueue, states, judge, forgetBranch };
}

describe.each(SHELLS)('a merge queue that the token cannot read, with the built %s', (shell) => {
  test('each group is judged from its branch and commits, and a hold ahead withdraws its pass', async () => {
    const { github, pulls, enqueue, states } = await beforeTheQueue({ shell, method: 'SQUASH' });
    const groups = await enqueue(pulls.slice(0, 2));
    expect(await states(groups)).toEqual(['success', 'success']);
    await github.as('reviewer-b').comment(pulls[0], '/warrant hold');
    expect(await states(groups)).toEqual(['failure', 'failure']);
    expect(github.mergeQueued()).toEqual([]);
  });

  test.each([
    ['{}\n', 'failure'],
    ['enforcement: advise\n', 'success'],
  ])('under the policy %j, a group whose branches cannot be read either gets %s', async (policy, state) => {
    const { github, pulls, enqueue, states } = await beforeTheQueue({ shell, policy });
    github.faults.add({ path: '/matching-refs' }, { status: 403 });
    expect(await states(await enqueue(pulls.slice(0, 1)))).toEqual([state]);
  });

  test.each([
    ['{}\n', 'warrant', 'warrant@release'],
    ['result_name: per_branch\n', 'warrant@release', 'warrant'],
  ])(
    'under the policy %j, a group for a second protected branch gets `%s` and not `%s`',
    async (policy, own, other) => {
      const { github, pulls, enqueue } = await beforeTheQueue({ shell, policy, base: 'release' });
      const [sha = ''] = await enqueue(pulls.slice(0, 1));
      await github.idle();
      expect([github.result(sha, own)?.state, github.result(sha, other)]).toEqual(['success', undefined]);
      await github.as('reviewer-b').comment(pulls[0], '/warrant hold');
      await github.idle();
      expect(github.result(sha, own)?.state).toBe('failure');
    },
  );

  test('under `advise` a group with an obstructed pull request passes', async () => {
    const { github, pulls, enqueue, states } = await beforeTheQueue({ shell, policy: 'enforcement: advise\n' });
    await github.as('reviewer-b').comment(pulls[0], '/warrant hold');
    const groups = await enqueue(pulls.slice(0, 1));
    expect(await states(groups)).toEqual(['success']);
    expect(github.result(groups[0] as string)?.title).toContain('Obstructed (advice only)');
  });
});

describe("a group that is known only by the queue's branches", () => {
  test.each([
    ['MERGE', 'forbidden'],
    ['SQUASH', 'null'],
    ['REBASE', 'empty'],
  ] as const)(
    'holds every pull request ahead of it (%s, with a queue that reads as %s)',
    async (method, mergeQueue) => {
      const { github, pulls, enqueue, states, judge } = await beforeTheQueue({ method, mergeQueue });
      await github.as('reviewer-a').unlabel(pulls[1], APPROVED);
      const groups = await enqueue();
      for (const sha of groups) await judge(sha);
      expect(await states(groups)).toEqual(['success', 'pending', 'pending']);
      expect(github.result(groups[2] as string)?.title).toContain(`Pull request ${pulls[1]}`);
      expect(github.mergeQueued()).toEqual([pulls[0]]);
      await github.as('reviewer-a').label(pulls[1], APPROVED);
      await judge(groups[2]);
      expect(github.mergeQueued()).toEqual(pulls.slice(1));
      expect((await judge(groups[2])).errors).toEqual([]);
      expect(github.result(groups[2] as string)?.state).toBe('success');
    },
  );

  test.each([
    ['MERGE', 0],
    ['SQUASH', 1],
    ['REBASE', 0],
    ['REBASE', 1],
  ] as const)('fails if one ahead of it cannot be named (%s, entry %i)', async (method, lost) => {
    const { github, enqueue, judge, forgetBranch } = await beforeTheQueue({ method });
    const last = (await enqueue())[2] as string;
    forgetBranch(lost);
    await judge(last);
    expect(github.result(last)).toMatchObject({ state: 'failure', title: expect.stringContaining('do not name') });
  });

  test('fails if its branch outlived its place in the queue', async () => {
    const { github, pulls, enqueue, judge } = await beforeTheQueue({});
    const sha = (await enqueue(pulls.slice(0, 1)))[0] as string;
    github.world.queue.length = 0;
    await judge();
    expect(github.result(sha)).toBeUndefined();
    await judge(sha);
    expect(github.result(sha)).toMatchObject({ state: 'failure', title: expect.stringContaining('left the queue') });
  });

  test('passes without its own event only if GitHub ran a workflow for it, so an imitation gets no pass', async () => {
    const { github, pulls, enqueue, states, judge } = await beforeTheQueue({});
    const genuine = (await enqueue(pulls.slice(0, 1)))[0] as string;
    github.ci(genuine, { test: 'success' }, { event: 'merge_group' });
    const imitation = github.as('agent').commit('other', { 'unreviewed.txt': 'new\n' });
    github.world.repo.refs.set(`refs/heads/gh-readonly-queue/main/pr-${pulls[0]}-${'0'.repeat(40)}`, imitation);
    await judge();
    expect(await states([genuine, imitation])).toEqual(['success', undefined]);
  });
});
