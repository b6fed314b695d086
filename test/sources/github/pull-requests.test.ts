import { describe, expect, test } from 'vitest';
import { botOn, cleared, handlesFor, lines, POLICY, SMALL_BASE, type Stage, stage, work } from '../../bot/stage.ts';
import { BASE, CHANGE, finishedChange, TASK } from '../../support/example.ts';

const MANY_FILES = Object.fromEntries(Array.from({ length: 8 }, (_, index) => [`src/${index}.txt`, 'new\n']));

async function another(pr: Stage, branch: string, base = 'main') {
  return handlesFor(pr.github, await pr.by('agent').open(branch, { base }));
}

describe('kinds of pull request', () => {
  test("a fork's pull request is approved, and voided by a push to the fork", async () => {
    const pr = await cleared({ author: 'outsider', branch: 'outsider:fix' });
    pr.by('outsider').squash(pr.pull);
    expect(await pr.state()).toBe('success');
    pr.by('outsider').commit(pr.pull, { 'more.txt': 'more\n' });
    expect(await pr.state()).toBe('pending');
  });

  test('a draft gets a result like any other', async () => {
    expect(await (await stage({ fields: { draft: true } })).state()).toBe('pending');
  });

  test('a closed pull request is left alone', async () => {
    const pr = await stage();
    await pr.by('agent').close(pr.pull);
    expect(await pr.judge()).toMatchObject({ state: undefined, report: '' });
  });

  test("a stacked pull request is judged by the stack's base, not by the branch below it", async () => {
    const records = { [`${TASK}/plan.md`]: CHANGE[`${TASK}/plan.md`] as string };
    const approval = `${TASK}/approvals/c3.json`;
    const policy = `${BASE[POLICY]}enforcement: advise\n`;
    const change = { ...records, [approval]: finishedChange()[approval] as string, [POLICY]: policy };
    const lower = await stage({ base: BASE, change });
    lower.by('agent').commit('upper', finishedChange(), { from: 'fix' });
    const upper = await another(lower, 'upper', 'fix');
    lower.github.stack(lower.pull, upper.pull);
    expect(await upper.judge()).toMatchObject({
      verdict: { conclusion: 'waiting', enforcement: 'block' },
      gates: { plan_approval: 'waiting' },
    });
    expect(lower.github.result(upper.pull)?.state).not.toBe('success');
  });

  test('a commit that is dropped from the branch below does not ride on the approval of the one above', async () => {
    const lower = await stage();
    const harmless = lower.github.sha('fix');
    lower.push({ 'unseen.txt': 'nobody approved this\n' });
    lower.by('agent').commit('upper', { 'more.txt': 'more\n' }, { from: 'fix' });
    const upper = await another(lower, 'upper', 'fix');
    await upper.approve();
    expect(await upper.state('warrant@fix')).toBe('success');
    lower.by('agent').forcePush('fix', harmless);
    expect(await upper.state('warrant@fix')).toBe('pending');
    expect(await upper.judge()).toMatchObject({ codes: ['approval_voided', 'approval_needed'] });
  });

  test('a push to the base has its pull requests, and those stacked on them, judged again', async () => {
    const lower = await cleared();
    lower.by('agent').commit('upper', { 'more.txt': 'more\n' }, { from: 'fix' });
    const upper = await another(lower, 'upper', 'fix');
    lower.moveBase({ [POLICY]: 'brains: [owner]\n' });
    await work(botOn(lower.github), { kind: 'base', branch: 'main' });
    const results = [lower.github.result(lower.pull), lower.github.result(upper.pull, 'warrant@fix')];
    expect(results.map((result) => result?.state)).toEqual(['pending', 'pending']);
  });

  test('a merge-queue group passes only while each pull request in it is clear', async () => {
    const first = await cleared();
    first.by('agent').commit('second', { 'more.txt': 'more\n' });
    const second = await another(first, 'second');
    await second.approve();
    await second.judge();
    const { github } = first;
    await first.by('owner').enqueue(first.pull);
    const sha = await first.by('owner').enqueue(second.pull);
    await work(botOn(github), { kind: 'queue', branch: 'main', sha });
    expect(github.result(sha)?.state).toBe('success');
    await first.say('reviewer-b', '/warrant hold wait');
    await first.judge();
    expect(github.result(sha)?.state).toBe('failure');
    expect(github.mergeQueued()).toEqual([]);
  });
});

describe('a merge-queue group', () => {
  async function queued() {
    const pr = await cleared({ token: 'actions' });
    const sha = await pr.by('owner').enqueue(pr.pull);
    const run = () => work(botOn(pr.github, 'actions', { overlapping: true }), { kind: 'queue', branch: 'main', sha });
    return { ...pr, sha, run };
  }

  test('an older run that finishes last does not leave its pass on it', async () => {
    const { github, pull, by, sha, run } = await queued();
    const slow = github.faults.hold({ method: 'POST', path: '/statuses' });
    const older = run();
    await slow.reached;
    await by('reviewer-a').unlabel(pull, 'brain:approved');
    slow.release();
    await older;
    expect(github.result(sha)?.state).toBe('pending');
  });

  test('a pass that its head got under the lax policy of another base does not carry over to it', async () => {
    const { github, by } = await stage();
    by('agent').commit('lax', { [POLICY]: 'enforcement: advise\n' });
    by('agent').commit('borrower', { 'more.txt': 'more\n' });
    const pr = handlesFor(github, await by('agent').open('borrower', { base: 'lax' }));
    expect(await pr.state('warrant@lax')).toBe('success');
    await by('agent').edit(pr.pull, { base: 'main' });
    const sha = await by('owner').enqueue(pr.pull, { force: true });
    await work(botOn(github), { kind: 'queue', branch: 'main', sha });
    expect([github.result(sha)?.state, github.mergeQueued()]).toEqual(['pending', []]);
  });

  test('it is not failed because the queue lists it a moment late', async () => {
    const { github, sha, run } = await queued();
    const rewrite = () => ({ data: { repository: { mergeQueue: null } } });
    github.faults.add({ body: 'mergeQueue', times: 1 }, { rewrite });
    await run();
    expect(github.result(sha)?.state).toBe('success');
  });

  test('an event that is repeated after the merge leaves its result alone', async () => {
    const { github, pull, sha, run } = await queued();
    await run();
    expect(github.mergeQueued()).toEqual([pull]);
    expect([(await run()).errors, github.result(sha)?.state]).toEqual([[], 'success']);
  });
});

describe('open pull requests that share a head', () => {
  async function twins() {
    const approved = await cleared();
    approved.by('agent').forcePush('twin', 'fix');
    const twin = await another(approved, 'twin');
    await twin.judge();
    return { approved, twin };
  }

  test('they get the worst of their verdicts, whichever is judged last', async () => {
    const { approved, twin } = await twins();
    expect(await approved.state()).toBe('pending');
    await twin.approve();
    expect(await twin.state()).toBe('success');
  });

  test('one is found though it is not recently active and the commit lists no pull requests', async () => {
    const { approved } = await twins();
    const rewrite = (reply: any) => {
      const { repository } = reply.data;
      repository.recent = { nodes: [], pageInfo: { hasNextPage: true, endCursor: 'more' } };
      repository.pullRequest.last.nodes[0].commit.associatedPullRequests.nodes = [];
      return reply;
    };
    approved.github.faults.add({ body: 'recent:' }, { rewrite });
    expect(await approved.state()).toBe('pending');
  });

  test.each([
    ['is closed', (twin: Stage) => twin.by('agent').close(twin.pull)],
    ['moves on to another head', (twin: Stage) => twin.push({ 'more.txt': 'more\n' })],
  ])('the approved one is released when the other %s', async (_, leave) => {
    const { approved, twin } = await twins();
    await leave(twin);
    await twin.judge();
    expect(approved.github.result(approved.pull)?.state).toBe('success');
  });
});

describe('what the policy lets off', () => {
  const update = { author: 'dependabot[bot]', change: { '.github/workflows/ci.yml': 'on: push\n' } };

  test('an exempt bot gets ultra_light, through "Update branch", until somebody else pushes content', async () => {
    const pr = await cleared(update);
    pr.moveBase({ 'other.txt': 'new\n' });
    await pr.by('reviewer-b').updateBranch(pr.pull);
    expect(await pr.judge()).toMatchObject({ state: 'success', mode: 'ultra_light' });
    pr.by('agent').commit(pr.pull, { '.github/workflows/ci.yml': 'on: fork\n' }, { author: 'dependabot[bot]' });
    expect((await pr.judge()).mode).toBe('standard');
  });

  test.each([
    ['"Update branch"', 'ultra_light', undefined],
    ['a merge that hides an edit', 'standard', { '.github/workflows/more.yml': 'on: fork\n' }],
  ])('when it pushes again after %s, the mode is %s', async (_, mode, files) => {
    const pr = await stage(update);
    pr.moveBase({ 'other.txt': 'new\n' });
    pr.by('reviewer-b').mergeBase(pr.pull, { files });
    pr.by('dependabot[bot]').commit(pr.pull, { '.github/workflows/ci.yml': 'on: [push]\n' });
    expect((await pr.judge()).mode).toBe(mode);
  });

  test('it is not exempt outside its paths, or when the push records are missing', async () => {
    const pr = await stage(update);
    pr.github.quirks.activity = 'empty';
    expect((await pr.judge()).mode).toBe('standard');
    pr.github.quirks.activity = 'live';
    pr.by('dependabot[bot]').commit(pr.pull, { 'notes.txt': '' });
    expect((await pr.judge()).mode).toBe('standard');
  });

  test.each([
    ['fix', 'Fix', 'pending'],
    ['codex/fix', 'Fix', 'failure'],
    ['fix', 'Fix\n\nCo-Authored-By: Claude <noreply@anthropic.com>', 'failure'],
  ])('with require_plan: agents, the branch %s with the message %j gives %s', async (branch, message, state) => {
    const pr = await stage({
      policy: { require_plan: 'agents' },
      author: 'owner',
      change: MANY_FILES,
      branch,
      message,
    });
    expect(await pr.state()).toBe(state);
  });

  test('enforcement: advise reports the obstructions and passes, even on an error', async () => {
    const pr = await stage({ policy: { enforcement: 'advise' }, change: MANY_FILES });
    expect(await pr.judge()).toMatchObject({ state: 'success', verdict: { conclusion: 'obstructed' } });
    pr.github.faults.add({ path: '/files' }, { status: 500 });
    expect(await pr.judge()).toMatchObject({ state: 'success', report: expect.stringContaining('500') });
  });

  test('gates: files leaves out acts, backing and checks, and touches no label', async () => {
    const pr = await stage({ base: BASE, change: finishedChange(), token: 'actions' });
    await pr.approve('triager');
    await pr.say('reviewer-a', '/warrant hold wait');
    expect(await pr.judge({ gates: 'files' })).toMatchObject({ state: 'success', labels: ['brain:approved'] });
    expect(pr.github.result(pr.pull)).toBeUndefined();
  });
});

describe('the policy gate', () => {
  const broken = { ...SMALL_BASE, [POLICY]: 'brians: [owner]\n' };
  const repair = { [POLICY]: 'brains: [owner]\n' };

  test('a broken policy blocks every other change, names the key and leaves the labels', async () => {
    const pr = await stage({ base: broken });
    await pr.approve('owner');
    await pr.say('owner', '/warrant emergency now');
    const seen = await pr.judge();
    expect(seen).toMatchObject({ state: 'failure', codes: ['base_policy_invalid'], labels: ['brain:approved'] });
    expect(seen.report).toContain('brians');
  });

  test.each([
    ['an invalid policy', broken[POLICY]],
    ['a policy that is too large', `# ${'x'.repeat(300_000)}\n`],
    ['a binary policy', Buffer.from([0, 255, 0])],
    ['a policy that names nobody who exists', 'brains: ["@acme/gone"]\n'],
  ])("an admin's approval, and no writer's, clears the repair of %s", async (_, text) => {
    const pr = await stage({ base: { [POLICY]: text }, change: repair });
    await pr.approve('reviewer-a');
    expect(await pr.state()).not.toBe('success');
    await pr.by('owner').review(pr.pull);
    expect(await pr.state()).toBe('success');
  });

  test('the only admin can approve their own repair', async () => {
    const pr = await stage({ base: broken, change: repair, author: 'owner' });
    await pr.approve('owner');
    expect(await pr.state()).toBe('success');
  });

  test.each([
    ['that carries another file', { ...repair, 'notes.txt': lines({ 1: 'too' }) }],
    ['that is invalid itself', { [POLICY]: 'brain: [owner]\n' }],
  ])('an admin cannot clear a repair %s', async (_, change) => {
    const pr = await stage({ base: broken, change });
    await pr.approve('owner');
    expect((await pr.judge()).gates.policy).toBe('fail');
  });
});
