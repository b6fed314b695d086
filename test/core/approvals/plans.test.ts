import { describe, expect, test } from 'vitest';
import { cleared, onlyGates, PLAN_APPROVED, stage } from '../../bot/stage.ts';
import { BASE, CHANGE, finishedChange, recordsFor, TASK } from '../../support/example.ts';

const [PLAN, APPROVAL, RUN] = [`${TASK}/plan.md`, `${TASK}/approvals/c3.json`, `${TASK}/evidence/run.json`];
const standard = () => ({ base: BASE, change: finishedChange() });
const only = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, finishedChange()[path] as string]));
const without = (path: string) => only(...Object.keys(finishedChange()).filter((each) => each !== path));
const rewritten = (path: string, edit: (record: any) => unknown) => {
  const record = JSON.parse(finishedChange()[path] as string);
  edit(record);
  return { [path]: JSON.stringify(record) };
};

describe('backing a plan approval', () => {
  test('a plan label backs the file, outlasts new code and does not approve the merge', async () => {
    const pr = await stage(standard());
    await pr.by('reviewer-a').label(pr.pull, PLAN_APPROVED);
    pr.push({ 'test/more.test.mjs': '// more\n' });
    expect((await pr.judge()).gates).toMatchObject({ plan_approval: 'pass', merge_approval: 'waiting' });
    await pr.by('reviewer-b').unlabel(pr.pull, PLAN_APPROVED);
    expect((await pr.judge()).gates.plan_approval).toBe('waiting');
  });

  test('it holds while the plan digest does, though the agent rewrites the file', async () => {
    const pr = await stage(standard());
    await pr.say('reviewer-a', '/warrant approve plan');
    pr.push({ [PLAN]: CHANGE[PLAN]?.replaceAll('\n', '\r\n') as string });
    expect(await pr.judge()).toMatchObject({ gates: { plan_approval: 'pass' }, labels: [PLAN_APPROVED] });
    const widened = { ...CHANGE, [PLAN]: `${CHANGE[PLAN]}- \`**\`\n` };
    pr.push({ ...widened, ...recordsFor(BASE, widened) });
    expect(await pr.judge()).toMatchObject({ gates: { plan_approval: 'waiting' }, labels: [] });
  });

  test('an approval that is on the base needs no act', async () => {
    const pr = await stage({ base: { ...BASE, ...only(PLAN, APPROVAL) }, change: finishedChange() });
    expect((await pr.judge()).codes).toEqual(['approval_needed']);
  });
});

describe('what may be written after a merge approval', () => {
  test.each([APPROVAL, RUN])('a valid %s', async (path) => {
    const pr = await stage({ base: BASE, change: without(path) });
    await pr.approve();
    pr.push(only(path));
    expect(await pr.state()).toBe('success');
  });

  test('a new passing run of the same steps', async () => {
    const pr = await cleared(standard());
    pr.push(rewritten(RUN, (run) => Object.assign(run.steps[0], { duration_ms: 1 })));
    expect(await pr.state()).toBe('success');
  });

  test.each([
    ['a run of other steps', () => rewritten(RUN, (run) => Object.assign(run.steps[0], { command: 'true' }))],
    ['an invalid approval file', () => ({ [APPROVAL]: '{}' })],
    [
      'an executable approval file',
      () => ({ [APPROVAL]: { content: only(APPROVAL)[APPROVAL] ?? '', mode: '100755' } }),
    ],
    ['another record', () => ({ [`${TASK}/handoff.md`]: `${CHANGE[`${TASK}/handoff.md`]}\nMore.\n` })],
  ])('not %s', async (_, files) => {
    const pr = await cleared(standard());
    pr.push(files());
    expect((await pr.judge()).codes).toContain('approval_stale');
  });
});

describe('plan_first', () => {
  const policy = onlyGates('critical', 'plan', 'plan_first');
  const code = { 'src/token.mjs': '// new\n' };

  test('it passes when a Brain approved the plan while the pull request held no code', async () => {
    const pr = await stage({ base: BASE, policy, change: only(PLAN, APPROVAL) });
    await pr.say('reviewer-a', '/warrant approve plan');
    pr.push(code);
    pr.by('agent').squash(pr.pull);
    expect((await pr.judge()).gates.plan_first).toBe('pass');
  });

  test('it passes when the plan was approved on the base', async () => {
    const base = { ...BASE, ...only(PLAN, APPROVAL) };
    const pr = await stage({ base, policy, change: code, fields: { body: 'Task: TASK-0042' } });
    expect((await pr.judge()).gates.plan_first).toBe('pass');
  });

  test('it fails when the code came first, even if the Brain names a commit from before it', async () => {
    const pr = await stage({ base: BASE, policy, change: only(PLAN, APPROVAL) });
    const planOnly = pr.github.sha(pr.pull);
    pr.push(code);
    pr.push({ 'src/token.mjs': '// newer\n' });
    await pr.say('reviewer-a', '/warrant approve plan');
    await pr.say('reviewer-b', `/warrant approve plan ${planOnly}`);
    pr.by('agent').squash(pr.pull);
    expect((await pr.judge()).gates.plan_first).toBe('fail');
  });
});

describe('editing which tasks a pull request names', () => {
  const plan = (id: string) => ({ [`docs/working/${id}/plan.md`]: CHANGE[PLAN]?.replace('TASK-0042', id) as string });
  const twoTasks = {
    base: { 'notes.txt': '', ...plan('TASK-0001'), ...plan('TASK-0002') },
    policy: onlyGates('standard'),
    change: { 'notes.txt': 'fixed\n' },
  };

  test.each([
    [{ body: 'Task: TASK-0001' }, { body: 'Task: TASK-0002' }, 'pending'],
    [{ body: 'Task: TASK-0001' }, { body: 'Task: TASK-0001 covers AC-1' }, 'pending'],
    [{ body: 'Task: TASK-0001' }, { body: 'No task.' }, 'pending'],
    [{ body: 'Task: TASK-0001' }, { body: 'Better words.\r\n\r\ntask: TASK-0001' }, 'success'],
    [{ title: 'TASK-0001: fix' }, { title: 'TASK-0002: fix' }, 'pending'],
    [{ title: 'TASK-0001: fix' }, { title: 'Fix the notes (TASK-0001)' }, 'success'],
    [{ title: 'TASK-0001', body: 'Task: TASK-0001' }, { title: 'TASK-0002' }, 'success'],
  ])('from %j to %j gives %s', async (fields, edit, state) => {
    const pr = await cleared({ ...twoTasks, fields });
    await pr.by('agent').edit(pr.pull, edit);
    expect(await pr.state()).toBe(state);
  });

  test.each([
    ['Fix it better\n\nTask: TASK-0001', 'success'],
    ['Fix\n\nTask: TASK-0002', 'pending'],
    ['Fix', 'pending'],
  ])('a commit message amended to %j gives %s', async (message, state) => {
    const pr = await cleared({ ...twoTasks, message: 'Fix\n\nTask: TASK-0001' });
    pr.by('agent').amend(pr.pull, {}, { message });
    expect(await pr.state()).toBe(state);
  });

  test('a squash that drops the line naming its own task keeps the approval', async () => {
    const pr = await cleared({ ...standard(), message: 'Expire tokens\n\nTask: TASK-0042' });
    pr.by('agent').squash(pr.pull);
    expect(await pr.state()).toBe('success');
  });
});

describe('a GitHub review as the external review', () => {
  test("another writer's approval of the current change meets it, and nobody else's", async () => {
    const pr = await stage({ base: BASE, change: without(`${TASK}/review-external.md`) });
    await pr.by('outsider').review(pr.pull);
    expect((await pr.judge()).gates.external_review).toBe('fail');
    await pr.by('reviewer-a').review(pr.pull);
    pr.by('agent').squash(pr.pull);
    expect(await pr.state()).toBe('success');
    pr.push({ 'src/token.mjs': '// other\n' });
    expect((await pr.judge()).gates.external_review).toBe('fail');
  });
});
