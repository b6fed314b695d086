import { describe, expect, test } from 'vitest';
import { Repo } from '../../../support/repo.ts';
import { CRITERIA, described, GOAL, leanRepo } from './lean.ts';
import { failures, finding, lines, manyFiles, plan, statusOf } from './verdicts.ts';

const [A, B] = ['docs/working/T-1', 'docs/working/T-2'];
const CODE = { 'src/a.js': 'a();\n' };
const HANDOFF = '## Results\n\n| AC | Result |\n|---|---|\n| AC-1 | PASS |\n\n## Known issues\n\nNone\n';
const ids = (verdict: any) => verdict.tasks.map(({ id, plan_only: only }: any) => (only ? `(${id})` : id));
const proposal = (folder: string, box: string) => ({
  [`${folder}/proposal.md`]: '## Why\n\nSessions never end.\n',
  [`${folder}/specs/auth/spec.md`]: '## ADDED Requirements\n\n### Requirement: Idle sessions end\n\nThey shall.\n',
  [`${folder}/tasks.md`]: `- [x] 1.1 Write it\n- [${box}] 1.2 Test it\n`,
});

describe.each(['full', 'lean'])('under %s', (preset) => {
  const repoWith = (files: object) => leanRepo({ ...files }, { preset });
  const critical = () => repoWith({ [`${A}/plan.md`]: plan('critical'), [`${A}/todo.md`]: 'a\n' }).write(CODE);

  test.each([
    ['removed', { [`${A}/plan.md`]: null }],
    ['renamed', { [`${A}/plan.md`]: null, [`${A}/old-plan.md`]: plan('critical') }],
    ['removed with its folder', { [`${A}/plan.md`]: null, [`${A}/todo.md`]: null }],
    ['moved to a lighter twin', { [`${A}/plan.md`]: null, [`${A}/todo.md`]: null, [`${B}/plan.md`]: plan('light') }],
    ['touched beside a second folder', { [`${A}/todo.md`]: 'b\n', [`${B}/plan.md`]: plan('light') }],
    ['handed off by the change itself', { [`${A}/handoff.md`]: HANDOFF }],
  ])('an open critical task binds when its plan is %s', (_, change) => {
    const verdict = critical().write(change).check();
    expect([verdict.mode.effective, verdict.conclusion, ids(verdict)[0]]).toEqual(['critical', 'obstructed', 'T-1']);
  });

  test('naming another task does not free it', () => {
    const repo = critical()
      .write({ [`${A}/todo.md`]: 'b\n', [`${B}/plan.md`]: plan('light') })
      .commit('Fix\n\nTask: T-2');
    expect(repo.check().mode.effective).toBe('critical');
  });

  test('data in its folder gives way to a named task, and only then', () => {
    const repo = critical().write({ [`${A}/datasets/cases.json`]: '[]\n', [`${B}/plan.md`]: plan('light') });
    expect([ids(repo.check()), ids(repo.check('--task', 'T-2'))]).toEqual([['T-1', 'T-2'], ['T-2']]);
  });

  test.each([
    ['handed off', { [`${A}/plan.md`]: plan('critical'), [`${A}/handoff.md`]: HANDOFF }, `${A}/plan.md`],
    ['fully ticked', proposal('openspec/changes/idle', 'x'), 'openspec/changes/idle/proposal.md'],
    [
      'archived',
      proposal('openspec/changes/archive/2026-01-02-idle', ' '),
      'openspec/changes/archive/2026-01-02-idle/proposal.md',
    ],
  ])('an edit to a task that is %s gives a note and adopts nothing', (_, base, path) => {
    const repo = repoWith(base);
    const verdict = repo.write({ ...CODE, [path]: `${repo.read(path)}\nReworded.\n` }).check();
    expect([ids(verdict), failures(verdict), finding(verdict, 'finished_task_edited').status]).toEqual([
      [],
      [],
      'note',
    ]);
  });

  test('a backlog item gives a note and adopts nothing', () => {
    const verdict = repoWith({})
      .write({ ...CODE, [`${A}/pbi-input.md`]: '# Idea\n\nTokens should expire.\n' })
      .check();
    expect([ids(verdict), failures(verdict), finding(verdict, 'task_without_plan').status]).toEqual([[], [], 'note']);
  });

  test("an approval is judged even where its task is not the change's", () => {
    const repo = repoWith({ [`${A}/plan.md`]: plan('light'), [`${A}/handoff.md`]: HANDOFF });
    const verdict = repo.write({ ...CODE, [`${A}/approvals/c3.json`]: '{}' }).check();
    expect([ids(verdict), failures(verdict)]).toEqual([
      ['(T-1)'],
      expect.arrayContaining(['plan_approval:approval_invalid']),
    ]);
  });

  test('a task that is only proposed beside the named one is judged as a plan', () => {
    const withProposal = (text: string) =>
      repoWith({})
        .write({ ...CODE, [`${A}/plan.md`]: plan('ultra_light'), [`${B}/plan.md`]: text })
        .check('--task', 'T-1');
    const verdict = withProposal(plan('high_risk', '- `web/**`'));
    expect([ids(verdict), verdict.mode.effective, failures(verdict)]).toEqual([['T-1', '(T-2)'], 'ultra_light', []]);
    expect(failures(withProposal('Mode: high_risk\n'))).toEqual(['plan:plan_incomplete']);
  });

  test('but not if the change holds code that only its list explains', () => {
    const files = {
      'web/a.js': 'a();\n',
      [`${A}/plan.md`]: plan('light'),
      [`${B}/plan.md`]: plan('critical', '- `web/**`'),
    };
    expect(repoWith({}).write(files).check('--task', 'T-1').mode.effective).toBe('critical');
  });

  test('a Task line that names nothing blocks only where a plan is lacking', () => {
    const statusWith = (files: object) =>
      finding(
        repoWith({})
          .write({ ...files })
          .commit('Fix\n\nTask: PROJ-123')
          .check(),
        'task_not_found',
      ).status;
    const fix = { 'src/a.js': lines(44) };
    expect([statusWith(CODE), statusWith({ ...fix, [`${A}/plan.md`]: plan('light') }), statusWith(fix)]).toEqual([
      'note',
      'note',
      'fail',
    ]);
  });

  test('a plan with no code yet is asked for its approval', () => {
    const verdict = repoWith({})
      .write({ [`${A}/plan.md`]: plan('standard') })
      .check();
    const asked = verdict.obstructions.filter(({ gate }: any) => gate === 'plan_approval');
    expect([verdict.conclusion, asked]).toMatchObject(['waiting', [{ owner: 'brain', status: 'waiting' }]]);
  });
});

describe('a task folder under lean', () => {
  const change = (files: object, base = {}) =>
    leanRepo(base)
      .write({ ...manyFiles(7), [`${A}/plan.md`]: plan('standard'), ...files })
      .check();

  test('needs no approval file, review or handoff, and its unfilled templates do no harm', () => {
    expect(
      failures(change({ [`${A}/review-self.md`]: 'Verdict: {PASS, CONDITIONAL or FAIL}\n', [`${A}/handoff.md`]: '' })),
    ).toEqual([]);
  });

  test.each([
    [
      'a review that rejects',
      { [`${A}/review-external.md`]: 'Verdict: FAIL\n' },
      {},
      'external_review:review_rejected',
    ],
    [
      'a rejection that is deleted',
      { [`${A}/review-self.md`]: null },
      { [`${A}/plan.md`]: plan('standard'), [`${A}/review-self.md`]: 'Verdict: FAIL\n' },
      'self_review:review_rejected',
    ],
    [
      'a review that cannot be read',
      { [`${A}/review-self.md`]: Buffer.from([0xc3, 0x28]) },
      {},
      'self_review:review_invalid',
    ],
    [
      'a result that fails',
      { [`${A}/handoff.md`]: HANDOFF.replace('PASS', 'FAIL') },
      {},
      'acceptance:criterion_failed',
    ],
    ['a file outside its list', { 'web/a.js': 'a();\n' }, {}, 'scope:out_of_scope'],
  ])('is still blocked by %s', (_, files, base, failure) => {
    expect(failures(change(files, base))).toEqual([failure]);
  });

  test('is blocked by a result that fails in light too', () => {
    const files = { ...CODE, [`${A}/plan.md`]: plan('light'), [`${A}/handoff.md`]: HANDOFF.replace('PASS', 'FAIL') };
    expect(failures(leanRepo().write(files).check())).toEqual(['handoff:handoff_fails']);
  });

  test("may come with an edit to its epic's papers", () => {
    expect(failures(change({ 'docs/working/EPIC-1/children.yaml': 'state: approved\n' }))).toEqual([]);
  });

  test('needs no check where its own run passed', () => {
    const repo = leanRepo().write({ ...manyFiles(7), [`${A}/plan.md`]: plan('standard') });
    expect(statusOf(repo.check(), 'acceptance')).toBe('waiting');
    repo.warrant('verify', 'T-1', '--', 'true');
    expect(statusOf(repo.check(), 'acceptance')).toBe('pass');
  });

  test('claims its criteria by ticking every step, and shows the steps that are open', () => {
    const taskWith = (box: string) =>
      leanRepo()
        .write({ ...manyFiles(7), ...proposal('openspec/changes/idle', box) })
        .check().tasks[0];
    expect(taskWith('x')).toMatchObject({ criteria: [{ status: 'claimed' }], open_boxes: [] });
    expect(taskWith(' ')).toMatchObject({ criteria: [{ status: 'open' }], open_boxes: ['1.2 Test it'] });
  });

  test('that is finished leaves the plan to the description', () => {
    const repo = leanRepo(proposal('openspec/changes/idle', 'x')).write({
      ...manyFiles(7),
      'openspec/changes/idle/design.md': 'Reworded.\n',
    });
    expect(ids(described(repo, GOAL + CRITERIA))).toEqual(['description']);
  });
});

test('a task that --task names must exist, whatever the mode', () => {
  expect(failures(new Repo().write(CODE).check('--task', 'T-9'))).toEqual(['plan:task_not_found']);
});
