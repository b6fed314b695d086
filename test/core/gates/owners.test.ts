import { describe, expect, test } from 'vitest';
import { API, CODEOWNERS, FREE, OWNED_CHANGE, owned, WEB } from '../../bot/owned.ts';
import { APPROVED, botOn, lines, type Stage, work } from '../../bot/stage.ts';

const ONLY_API = { [API]: OWNED_CHANGE[API] as string };
const ONE_BRAIN = { brains: ['owner'] };

async function review(pr: Stage, ...logins: string[]) {
  for (const login of logins) await pr.by(login).review(pr.pull);
}

/** The gate's findings, and the files that it still waits for. */
async function standing(pr: Stage) {
  const judged = await pr.judge();
  const own = judged.verdict?.obstructions.filter(({ gate }) => gate === 'owners') ?? [];
  const notes = judged.verdict?.notes.filter(({ gate }) => gate === 'owners') ?? [];
  return {
    ...judged,
    own,
    notes,
    waiting: own.flatMap(({ paths }) => paths),
    said: own.map(({ reason }) => reason).join(' '),
  };
}

test('each changed file needs one of its own owners, and a Brain cannot stand in', async () => {
  const pr = await owned({ change: { ...OWNED_CHANGE, [FREE]: 'new\n' } });
  await review(pr, 'owner', 'reviewer-a');
  const half = await standing(pr);
  expect(half).toMatchObject({ state: 'pending', waiting: [WEB] });
  expect(pr.github.result(pr.pull)?.title).toContain('reviewer-b must read the files that they own');
  expect(half.report).not.toMatch(/(^|\s)@reviewer-b/);
  await review(pr, 'reviewer-b');
  expect(await standing(pr)).toMatchObject({ state: 'success', gates: { owners: 'pass' } });
});

test('one of several owners is enough, in any letter case', async () => {
  const pr = await owned({ owners: '* @Reviewer-A @REVIEWER-B\n' });
  await review(pr, 'reviewer-b');
  expect(await pr.state()).toBe('success');
});

describe('which CODEOWNERS counts', () => {
  test.each([
    [{ CODEOWNERS: '* @owner', 'docs/CODEOWNERS': '* @triager' }, '@reviewer-a'],
    [{ [CODEOWNERS]: null, CODEOWNERS: '* @owner', 'docs/CODEOWNERS': '* @triager' }, '@owner'],
    [{ [CODEOWNERS]: null, 'CODEOWNERS/x': '', 'docs/CODEOWNERS': '* @reviewer-b' }, '@reviewer-b'],
  ])('the first that is found of %o', async (files, owner) => {
    const pr = await owned({ change: ONLY_API });
    pr.moveBase(files);
    expect((await standing(pr)).said).toContain(`owned by ${owner},`);
  });

  test("the base's, and not the one that the change brings", async () => {
    const pr = await owned({ change: { ...ONLY_API, [CODEOWNERS]: '* @owner\n' } });
    await review(pr, 'owner');
    expect((await standing(pr)).waiting).toEqual([API]);
  });

  test('a new one on the base withdraws a pass, with no event on the pull request', async () => {
    const pr = await owned({ change: ONLY_API });
    await review(pr, 'reviewer-a');
    expect(await pr.state()).toBe('success');
    const range = { before: pr.github.sha('main'), after: pr.moveBase({ [CODEOWNERS]: '* @reviewer-b\n' }) };
    await work(botOn(pr.github), { kind: 'base', branch: 'main', range });
    expect(pr.github.result(pr.pull)?.state).toBe('pending');
  });

  test('one that is too long for GraphQL is read whole', async () => {
    const pr = await owned({ owners: `${'# padding\n'.repeat(120_000)}/web/ @reviewer-b\n` });
    expect((await standing(pr)).waiting).toEqual([WEB]);
  });

  test('one that cannot be read blocks with its cause, until a Brain waives the gate', async () => {
    const pr = await owned({ base: { [CODEOWNERS]: Buffer.from('# Jos\xe9\n* @owner\n', 'latin1') } });
    await review(pr, 'owner');
    expect(await standing(pr)).toMatchObject({ state: 'failure', codes: ['owners_unreadable'], waiting: [CODEOWNERS] });
    await pr.say('owner', '/warrant waive owners the file is being mended');
    expect(await pr.state()).toBe('success');
  });

  test('a bad line is skipped and noted with its number', async () => {
    const pr = await owned({ owners: '* @reviewer-a\n/web/*.[ch] @reviewer-b\n' });
    await review(pr, 'reviewer-a');
    expect(await standing(pr)).toMatchObject({ state: 'success', notes: [{ code: 'owners_line_skipped', line: 2 }] });
  });

  test('with none, nothing is asked and a note says so', async () => {
    const pr = await owned();
    pr.moveBase({ [CODEOWNERS]: null });
    expect(await standing(pr)).toMatchObject({ own: [], notes: [{ code: 'owners_missing' }] });
  });
});

describe("an owner's approval", () => {
  async function approved(options: Parameters<typeof owned>[0] = {}) {
    const pr = await owned(options);
    await review(pr, 'reviewer-a', 'reviewer-b');
    return pr;
  }

  test.each<[string, Record<string, string | null>, string[]]>([
    ["an edit to another owner's file", { [WEB]: lines({ 3: 'again' }) }, [WEB]],
    ['an edit to a file with no owner', { [FREE]: 'new\n' }, []],
    ['a new file of theirs', { 'api/new.txt': 'new\n' }, [API, 'api/new.txt']],
  ])('after %s', async (_, files, waiting) => {
    const pr = await approved();
    pr.push(files);
    expect((await standing(pr)).waiting).toEqual(waiting);
  });

  test('says what changed since, with a link', async () => {
    const pr = await approved();
    pr.push({ [WEB]: lines({ 3: 'again' }), [FREE]: 'new\n' });
    const { own } = await standing(pr);
    expect(own[0]?.reason).toMatch(
      /The review by reviewer-b does not count: it covered \w+, and web\/b.txt changed since/,
    );
    expect(own[0]?.link).toContain('/compare/');
  });

  test.each(['@reviewer-a', '@acme/checks'])(
    'lapses when a file of %s is taken out of the change again',
    async (name) => {
      const owners = `/api/ @reviewer-a\n/api/check.txt ${name}\n/web/ @reviewer-b\n`;
      const pr = await approved({ owners, change: { ...OWNED_CHANGE, 'api/check.txt': 'a guard\n' } });
      pr.github.addTeam('checks', ['reviewer-a']);
      pr.push({ 'api/check.txt': null });
      expect((await standing(pr)).waiting).toEqual([API]);
    },
  );

  test('is needed under both names of a moved file, and lapses for both when it is edited', async () => {
    const pr = await owned({ change: { [API]: null, 'web/a.txt': lines() } });
    expect((await standing(pr)).waiting).toEqual([API, 'web/a.txt']);
    await review(pr, 'reviewer-a', 'reviewer-b');
    expect(await pr.state()).toBe('success');
    pr.push({ 'web/a.txt': lines({ 3: 'again' }) });
    expect((await standing(pr)).waiting).toEqual([API, 'web/a.txt']);
  });

  test('outlasts a clean rebase, and another task in the description', async () => {
    const pr = await approved({ policy: ONE_BRAIN, base: { 'docs/working/T-1/plan.md': '## Goal\nFix it.\n' } });
    pr.moveBase({ [API]: lines({ 25: 'on the base' }) });
    pr.by('agent').rebase(pr.pull);
    await pr.by('agent').edit(pr.pull, { body: 'Task: T-1' });
    expect((await standing(pr)).gates.owners).toBe('pass');
  });

  test('ends with a change of base', async () => {
    const pr = await approved();
    pr.by('owner').forcePush('next', 'main');
    await pr.by('agent').edit(pr.pull, { base: 'next' });
    expect((await standing(pr)).waiting).toEqual([API, WEB]);
  });

  test('does not count just after a push to their files', async () => {
    const pr = await owned();
    pr.push({ [WEB]: lines({ 3: 'slipped in' }) });
    for (const login of ['reviewer-a', 'reviewer-b']) await pr.github.as(login).review(pr.pull);
    expect((await standing(pr)).waiting).toEqual([WEB]);
  });

  test('ends when it is dismissed', async () => {
    const pr = await owned({ change: ONLY_API });
    await pr.by('owner').dismiss(pr.pull, await pr.by('reviewer-a').review(pr.pull));
    expect((await standing(pr)).said).toContain('it was dismissed');
  });
});

describe('an owner who is no Brain', () => {
  const opened = () => owned({ policy: ONE_BRAIN, change: ONLY_API });

  test('approves their files and not the merge, and is recorded so', async () => {
    const pr = await opened();
    const id = await pr.say('reviewer-a', '/warrant approve');
    const { codes, verdict, report } = await standing(pr);
    expect(codes).toEqual(['approval_needed']);
    expect(pr.reactions(id)).toEqual(['+1']);
    expect(verdict?.approvals).toMatchObject([{ kind: 'owned_files', by: 'reviewer-a', via: 'command' }]);
    expect(report).toContain('approved the owned files');
    await review(pr, 'owner');
    expect(await pr.state()).toBe('success');
  });

  test('cannot waive, and cannot use the label', async () => {
    const pr = await opened();
    await pr.say('reviewer-a', '/warrant waive owners they are mine');
    await pr.by('reviewer-a').label(pr.pull, APPROVED);
    const { gates, said } = await standing(pr);
    expect(gates.owners).toBe('waiting');
    expect(said).toContain('the label is for Brains');
  });

  test('can revoke, and deleting that comment does not bring the approval back', async () => {
    const pr = await opened();
    await review(pr, 'reviewer-a', 'owner');
    const id = await pr.say('reviewer-a', '/warrant revoke');
    expect(await pr.state()).toBe('pending');
    expect(pr.reactions(id)).toEqual(['+1']);
    await pr.by('agent').deleteComment(id);
    expect(await pr.state()).toBe('pending');
  });

  test("makes it the author's move by requesting changes, until there is a push", async () => {
    const pr = await opened();
    await review(pr, 'reviewer-a');
    await pr.by('reviewer-a').review(pr.pull, 'REQUEST_CHANGES');
    expect((await standing(pr)).own).toMatchObject([{ code: 'owner_objects', owner: 'maid' }]);
    pr.push({ [API]: lines({ 3: 'as asked' }) });
    expect((await standing(pr)).own).toMatchObject([{ code: 'owner_needed', owner: 'brain' }]);
  });
});

test('an owner who is a Brain may use the label', async () => {
  const pr = await owned({ change: ONLY_API });
  await pr.approve('reviewer-a');
  expect(await pr.state()).toBe('success');
});

describe('where no owner can approve, the report says why', () => {
  test.each<[string, Parameters<typeof owned>[0]]>([
    ['reviewer-a is the author', { author: 'reviewer-a' }],
    ['lists reviewer-a under `maids`', { policy: { maids: ['reviewer-a'] } }],
    ['triager has no write access', { owners: '* @triager' }],
    ['left-long-ago has no write access', { owners: '* @left-long-ago' }],
    ['no commit on the base ties a@example.com to an account', { owners: '* a@example.com' }],
  ])('%s', async (why, options) => {
    const pr = await owned({ change: ONLY_API, ...options });
    await review(pr, 'owner', 'triager');
    if (options?.author) await pr.say('reviewer-a', '/warrant approve');
    else await review(pr, 'reviewer-a');
    const { state, codes, said } = await standing(pr);
    expect({ state, codes }).toEqual({ state: 'pending', codes: ['no_owner_can_approve'] });
    expect(said).toContain(why);
  });

  test('the owner pushed content, which "Update branch" is not', async () => {
    const pr = await owned({ change: ONLY_API, policy: { contributors_may_approve: false } });
    pr.moveBase({ [FREE]: 'moved\n' });
    await pr.by('reviewer-a').updateBranch(pr.pull);
    expect((await standing(pr)).own).toMatchObject([{ code: 'owner_needed' }]);
    await review(pr, 'reviewer-a');
    expect(await pr.state()).toBe('success');
    pr.by('reviewer-a').commit(pr.pull, { [API]: lines({ 3: 'my own' }) });
    await review(pr, 'reviewer-a', 'owner');
    expect(await standing(pr)).toMatchObject({
      codes: ['no_owner_can_approve'],
      said: expect.stringContaining('pushed'),
    });
  });
});

describe('teams and addresses', () => {
  test('a member with write access approves for the team', async () => {
    const pr = await owned({ owners: '* @acme/Core\n' });
    pr.github.addTeam('core', ['reviewer-a', 'triager']);
    await review(pr, 'owner', 'triager');
    expect((await standing(pr)).said).toContain('triager has no write access');
    await review(pr, 'reviewer-a');
    expect(await pr.state()).toBe('success');
  });

  test.each([
    ['* @acme/core', 'failure'],
    ['* @acme/core @reviewer-b', 'pending'],
  ])("with `%s`, a workflow's token names the permission that it lacks", async (owners, state) => {
    const pr = await owned({ owners, token: 'actions' });
    pr.github.addTeam('core', ['reviewer-a']);
    await review(pr, 'reviewer-a');
    expect(await standing(pr)).toMatchObject({ state, said: expect.stringContaining('Members: read') });
  });

  test('an address stands for the account that GitHub ties its commits to', async () => {
    const pr = await owned({ owners: '/api/ a@example.com\n/web/ 7+reviewer-b@users.noreply.github.com\n' });
    pr.github.setAddress('reviewer-a', 'a@example.com');
    pr.by('owner').commit('main', { [FREE]: 'new\n' }, { author: 'reviewer-a' });
    await review(pr, 'reviewer-a', 'reviewer-b');
    expect(await pr.state()).toBe('success');
  });
});

describe('the setting', () => {
  test('`note` names the owners and blocks nothing, even with a file that cannot be read', async () => {
    const pr = await owned({ policy: { code_owners: 'note' } });
    await review(pr, 'reviewer-a');
    expect(await standing(pr)).toMatchObject({ state: 'success', notes: [{ code: 'owner_needed', paths: [WEB] }] });
    pr.moveBase({ [CODEOWNERS]: '\0' });
    expect(await standing(pr)).toMatchObject({ state: 'success', notes: [{ code: 'owners_unreadable' }] });
  });

  test("`note` says nothing of the author's own files", async () => {
    const pr = await owned({ policy: { code_owners: 'note' }, author: 'reviewer-a' });
    expect((await standing(pr)).notes).toMatchObject([{ paths: [WEB] }]);
  });

  test('`note` looks into three teams at most, and does not guess at the others', async () => {
    const teams = [1, 2, 3, 4, 5].map((at) => `@acme/team-${at}`).join(' ');
    const pr = await owned({ owners: `* ${teams}\n`, policy: { code_owners: 'note' } });
    expect((await standing(pr)).notes).toMatchObject([{ code: 'owner_needed' }]);
    await review(pr, 'reviewer-a');
    expect(await standing(pr)).toMatchObject({ state: 'success', notes: [] });
    expect(new Set(pr.github.requests.flatMap(({ path }) => /team-\d/.exec(path)?.[0] ?? [])).size).toBe(3);
  });

  test('`off` and `gates: files` leave owners out', async () => {
    const off = await standing(await owned({ policy: { code_owners: 'off' } }));
    expect(off).toMatchObject({ gates: { owners: 'not_required' }, notes: [] });
    const files = await (await owned()).judge({ gates: 'files' });
    expect(files).toMatchObject({ state: 'success', gates: { owners: 'not_required' } });
  });
});
