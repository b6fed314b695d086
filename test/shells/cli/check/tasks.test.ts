import { describe, expect, test } from 'vitest';
import { scopeMatcher } from '../../../../src/core/proofs/scope-rules.ts';
import { taskLinesIn, taskLinesOf } from '../../../../src/sources/snapshot/task-lines.ts';
import { BASE, finishedChange, TASK } from '../../../support/example.ts';
import { Repo } from '../../../support/repo.ts';
import { failures, finding, manyFiles, plan, statusOf } from './verdicts.ts';

const ids = (verdict: any) => verdict.tasks.map((task: any) => task.id);
const twoTasks = {
  'docs/working/T-1/plan.md': plan('light', '- `a/**`'),
  'docs/working/T-12/plan.md': plan('standard', '- `b/**`'),
};

describe('a Task line', () => {
  test.each([
    ['Task: T-1', [['T-1', null]]],
    ['**task**： `T-1`\r\n', [['T-1', null]]],
    [
      'Fix it.\n\n- Tasks: T-1, T-2.',
      [
        ['T-1', null],
        ['T-2', null],
      ],
    ],
    ['Task: T-1 (the login)', [['T-1', null]]],
    ['Task: 001-search covers FR-001, FR-004..FR-006', [['001-search', 'FR-001, FR-004..FR-006']]],
    ['Task: web/specs/001-a/', [['web/specs/001-a', null]]],
    ['Task: fix the login', []],
    ['Task: https://example.com/1', []],
    ['<!-- Task: T-1 -->', []],
    ['> Task: T-1', []],
    ['```\nTask: T-1\n```', []],
  ])('%j names %j', (text, named) => {
    expect(taskLinesIn(text)?.map(({ name, covers }) => [name, covers])).toEqual(named);
  });

  test('among too many quotes is refused, not lost', () => {
    const text = `Task: T-1\n\n${'> # a\nb\n'.repeat(500)}`;
    expect(() => taskLinesOf({ body: text, commits: [] })).toThrow(/The description has too many quotes/);
    const commits = [{ message: text }] as Parameters<typeof taskLinesOf>[0]['commits'];
    expect(() => taskLinesOf({ body: '', commits })).toThrow(/A commit message has too many quotes/);
  });
});

describe("a change's tasks", () => {
  test('several are each gated, their scopes add up and the highest mode wins', () => {
    const verdict = new Repo(twoTasks)
      .write({ 'a/x.js': 'x\n', 'b/x.js': 'y\n' })
      .commit('Work\n\nTask: t-1')
      .check('--task', 'T-12');
    expect([ids(verdict), verdict.mode.effective, statusOf(verdict, 'scope')]).toEqual([
      ['T-1', 'T-12'],
      'standard',
      'pass',
    ]);
  });

  test('every open task whose folder changes with the code is a task', () => {
    const repo = new Repo(twoTasks).write({ 'a/x.js': 'x\n', 'docs/working/T-1/todo.md': 'a\n' });
    expect(ids(repo.check())).toEqual(['T-1']);
    expect(ids(repo.write({ 'docs/working/T-12/todo.md': 'b\n' }).check())).toEqual(['T-1', 'T-12']);
  });

  test('an id in the branch counts, and a longer id does not also name a shorter one', () => {
    const repo = new Repo(twoTasks).write({ 'b/x.js': 'x\n' });
    repo.git('switch', '-qc', 'feature/t-12-login');
    expect(ids(repo.check())).toEqual(['T-12']);
  });

  test('a task that does not exist is an obstruction with the nearest name', () => {
    expect(
      finding(new Repo(twoTasks).write({ 'a.js': 'x\n' }).check('--task', 'T-13'), 'task_not_found')
        .next_needed_decision,
    ).toMatch(/T-1/);
  });

  test('a folder without a plan document is no task, and its files are code', () => {
    const verdict = new Repo().write({ 'docs/working/notes/data.json': '{}\n' }).check();
    expect([verdict.stage, verdict.size.files, ids(verdict)]).toEqual(['change', 1, []]);
  });

  test('roots with wildcards find a task in any package, and a shared id must be named by its folder', () => {
    const repo = new Repo({
      '.github/warrant.yml': 'task_roots: ["packages/*/tasks"]\n',
      'packages/a/tasks/T-1/plan.md': plan('light'),
      'packages/b/tasks/T-1/plan.md': plan('light'),
      'packages/b/tasks/T-2/plan.md': plan('light'),
    }).write({ 'src/a.js': 'x\n' });
    expect(repo.check('--task', 'T-2').tasks[0].path).toBe('packages/b/tasks/T-2');
    expect(finding(repo.check('--task', 'T-1'), 'task_not_found').reason).toContain(
      'packages/a/tasks/T-1 or packages/b/tasks/T-1',
    );
    expect(repo.check('--task', 'packages/a/tasks/T-1').tasks[0].path).toBe('packages/a/tasks/T-1');
  });

  test('a slice needs results only for what it covers, and an unknown criterion is refused', () => {
    const repo = new Repo({
      'docs/working/T-1/plan.md': plan('light').replace('- AC-1', '- AC-2: Later.\n- AC-1'),
    }).write({ 'src/a.js': 'x\n' });
    const { criteria } = repo.commit('One\n\nTask: T-1 covers AC1').check().tasks[0];
    expect(criteria.map((each: any) => [each.id, each.status])).toEqual([
      ['AC-2', 'open'],
      ['AC-1', 'unproven'],
    ]);
    expect(finding(repo.commit('Two\n\nTask: T-1 covers AC-9').check(), 'task_not_found').reason).toContain('AC-9');
  });

  test('paths with spaces, quotes and Japanese are read as they are', () => {
    const files = { 'src/a "b".js': 'x\n', "src/it's 日本語.js": 'y\n', 'lib/外 側\n.js': 'z\n' };
    const verdict = new Repo().write({ ...files, 'docs/working/課題 1/plan.md': plan('standard') }).check();
    expect([ids(verdict), finding(verdict, 'out_of_scope').paths]).toEqual([['課題 1'], ['lib/外 側\n.js']]);
    expect(finding(verdict, 'approval_missing').command).toBe("warrant approve '課題 1'");
  });
});

describe('a change to task records alone', () => {
  test('needs only its plan', () => {
    const verdict = new Repo().write({ 'docs/working/T-1/plan.md': plan('high_risk') }).check();
    expect(verdict).toMatchObject({ stage: 'plan', conclusion: 'waiting' });
  });

  test('cannot be an empty plan', () => {
    expect(new Repo().write({ 'docs/working/T-1/plan.md': '# Soon\n' }).check().conclusion).toBe('obstructed');
  });

  test('needs the reviews of the plan once it adds an approval', () => {
    const repo = new Repo().write({ 'docs/working/T-1/plan.md': plan('high_risk') });
    repo.warrant('approve', 'T-1', '--by', 'reviewer-a');
    expect(failures(repo.check())).toEqual(['self_review:review_missing', 'plan_review:review_missing']);
  });

  test('needs no plan to remove a finished task', () => {
    const verdict = new Repo({ ...BASE, ...finishedChange() }).write({ [TASK]: null }).check();
    expect([verdict.stage, verdict.conclusion, statusOf(verdict, 'plan')]).toEqual(['plan', 'waiting', 'not_required']);
  });

  test('backs an approval once it is on the base', () => {
    const records = Object.fromEntries(
      Object.entries(finishedChange()).filter(([name]) => /plan\.md|c3\.json|review-self/.test(name)),
    );
    expect(statusOf(new Repo({ ...BASE, ...records }).write(finishedChange()).check(), 'plan_approval')).toBe('pass');
  });
});

describe('scope', () => {
  const entries = (patterns: string[]) => patterns.map((pattern) => ({ pattern, path: 'plan.md', line: 1 }));
  test.each([
    [['src'], [], 'src/a/b.ts', 'allowed'],
    [['src/'], [], 'srcs/a.ts', 'unlisted'],
    [['src/*'], [], 'src/a/b.ts', 'unlisted'],
    [['app/[id]/page.tsx'], [], 'app/[id]/page.tsx', 'allowed'],
    [['app/[id]/*.tsx'], [], 'app/i/page.tsx', 'unlisted'],
    [['src/**'], ['src/db/'], 'src/db/a.ts', 'forbidden'],
    [['src/db/a.ts'], ['src/db/**'], 'src/db/a.ts', 'allowed'],
    [['src/db/**'], ['src/db/'], 'src/db/a.ts', 'forbidden'],
    [['src/{a,db/seed}/**'], ['src/db'], 'src/db/seed/x.ts', 'allowed'],
    [['src/**'], ['src/db/'], 'src/DB/a.ts', 'forbidden'],
  ])('allowing %j and denying %j makes %s %s', (allow, deny, path, kind) => {
    expect(scopeMatcher({ allow: entries(allow), deny: entries(deny) })(path).kind).toBe(kind);
  });

  test('is a note in light, while a path not to touch fails in any mode', () => {
    const files = '- `src/a.js`\n\n### Do not touch\n\n- `db/`';
    const repo = new Repo().write({
      ...manyFiles(1),
      'db/x.js': 'x\n',
      'docs/working/T-1/plan.md': plan('light', files),
    });
    expect(finding(repo.check(), 'out_of_scope')).toMatchObject({ status: 'note', paths: ['src/f0.js'] });
    expect(failures(repo.write({ 'docs/working/T-1/plan.md': plan('ultra_light', files) }).check())).toEqual([
      'scope:forbidden_path',
    ]);
  });

  test('needs both names of a rename', () => {
    const repo = new Repo({ 'lib/a.js': 'content\n' }).write({
      'lib/a.js': null,
      'src/a.js': 'content\n',
      'docs/working/T-1/plan.md': plan('standard'),
    });
    expect(finding(repo.check(), 'out_of_scope').paths).toEqual(['lib/a.js']);
  });
});

test("the result row that the gate's advice quotes counts without a table header", () => {
  const handoff = (result: string) => ({ 'docs/working/T-1/handoff.md': `## Results\n\n| AC-1 | ${result} |\n` });
  const repo = new Repo().write({ 'src/a.js': 'x\n', 'docs/working/T-1/plan.md': plan('light') });
  expect(statusOf(repo.write(handoff('PASS')).check(), 'acceptance')).toBe('pass');
  expect(failures(repo.write(handoff('FAIL')).check())).toContain('acceptance:criterion_failed');
});
