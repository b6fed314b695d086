import { expect, test } from 'vitest';
import { withPull } from './fixtures/steps.ts';

const lines = (first: string, last: string) => `${first}\n2\n3\n4\n5\n6\n7\n8\n${last}\n`;

test('the merge is refused until the status and the check run of the required name both pass', async () => {
  const { github, owner, pull, head } = await withPull();
  expect(await owner.merge(pull)).toMatchObject({
    status: 405,
    body: { message: expect.stringContaining('is expected') },
  });
  await github.as('actions').status(pull, 'warrant');
  await github.as('warrant').check(pull, 'warrant', 'in_progress');
  expect([(await owner.merge(pull)).status, github.result(pull)?.state]).toEqual([405, 'pending']);
  await github.as('warrant').check(pull, 'warrant', 'neutral');
  expect((await owner.merge(pull, { sha: github.sha('main') })).status).toBe(409);
  expect((await owner.merge(pull, { sha: head, merge_method: 'squash' })).status).toBe(200);
  expect([github.pull(pull).merged, github.file('main', 'src/a.ts')]).toEqual([true, 'one\n']);
});

test('a requirement pinned to the App is not met by a workflow', async () => {
  const { github, owner, pull } = await withPull();
  github.require({ context: 'warrant', integration_id: github.appId });
  await github.as('actions').check(pull, 'warrant');
  expect((await owner.merge(pull)).status).toBe(405);
  await github.as('warrant').check(pull, 'warrant');
  expect((await owner.merge(pull)).status).toBe(200);
});

test.each(['rebase', 'mergeBase', 'updateBranch'] as const)('%s joins two edits of one file', async (how) => {
  const { github, owner, agent, pull } = await withPull({ files: { a: lines('1', '9') } }, { a: lines('ours', '9') });
  const before = github.sha('main');
  const moved = owner.commit('main', { a: lines('1', 'theirs'), b: 'b' });
  expect(github.pull(pull).base.sha).toBe(before);
  await agent[how](pull);
  expect(github.file(pull, 'a')).toBe(lines('ours', 'theirs'));
  expect(github.pull(pull)).toMatchObject({ changed_files: 1, base: { sha: moved } });
});

test('a conflict stops a rebase and a merge', async () => {
  const { github, owner, agent, pull } = await withPull({ files: { a: '1\n' }, required: [] }, { a: 'ours\n' });
  owner.commit('main', { a: 'theirs\n' });
  expect(() => agent.rebase(pull)).toThrow(/conflicts/);
  expect((await owner.merge(pull)).status).toBe(405);
  agent.mergeBase(pull, { files: { a: 'both\n' } });
  await owner.merge(pull);
  expect(github.file('main', 'a')).toBe('both\n');
});

test('the merge queue builds each group on the one before, and merges what passes', async () => {
  const { github, owner, agent, pull } = await withPull();
  agent.commit('second', { b: 'b' });
  const second = await agent.open('second');
  await expect(owner.enqueue(pull)).rejects.toThrow(/is expected/);
  const groups = [await owner.enqueue(pull, { force: true }), await owner.enqueue(second, { force: true })];
  expect(github.events.last('merge_group')?.payload.merge_group).toMatchObject({
    base_sha: groups[0],
    head_sha: groups[1],
    head_ref: `refs/heads/gh-readonly-queue/main/pr-2-${groups[0]}`,
  });
  const { data } = await owner.graphql(`{ repository(owner: "acme", name: "demo") { mergeQueue(branch: "main") {
    entries(first: 5) { nodes { position headCommit { oid } baseCommit { oid } pullRequest { number } } } } } }`);
  expect(data.repository.mergeQueue.entries.nodes[1]).toMatchObject({ position: 2, headCommit: { oid: groups[1] } });
  expect(github.mergeQueued()).toEqual([]);
  await owner.status(groups[1] as string, 'warrant');
  expect(github.mergeQueued()).toEqual([pull, second]);
  expect(github.sha('main')).toBe(groups[1]);
});

test("a stacked pull request follows the stack's rules, and is retargeted when the one below merges", async () => {
  const { github, owner, agent, pull } = await withPull();
  agent.commit('upper', { b: 'b' }, { from: 'feature' });
  const upper = await agent.open('upper', { base: 'feature' });
  github.stack(pull, upper);
  expect((await owner.request('GET', `~/pulls/${upper}`)).body.stack.base.ref).toBe('main');
  expect((await owner.merge(upper)).status).toBe(405);
  await owner.status(pull, 'warrant');
  await owner.merge(pull);
  expect(github.pull(upper).base.ref).toBe('main');
  expect((await owner.request('GET', `~/issues/${upper}/events`)).body).toMatchObject([
    { event: 'automatic_base_change_succeeded' },
  ]);
});
