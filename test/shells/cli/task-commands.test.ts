import fs from 'node:fs';
import { expect, test } from 'vitest';
import { PLAN } from '../../formats/task/folder.ts';
import { Repo } from '../../support/repo.ts';

const FOLDER = 'docs/working/T-1';
const planned = (plan = PLAN) => new Repo().write({ [`${FOLDER}/plan.md`]: plan });
const filesIn = (repo: Repo, folder = FOLDER) => fs.readdirSync(`${repo.dir}/${folder}`).sort();
const approvalIn = (repo: Repo) => JSON.parse(repo.read(`${FOLDER}/approvals/c3.json`));

test('show gives what was read, by id or by folder', () => {
  const repo = planned();
  const shown = repo.json('show', 'T-1');
  expect(shown).toMatchObject({
    exit: 0,
    layout: 'plangate',
    declared_mode: 'standard',
    scope: ['src/token.ts'],
    approval: null,
  });
  expect(repo.json('show', FOLDER)).toEqual(shown);
  expect(repo.warrant('show', 'T-1').stdout).toContain('AC-1: an expired token is refused');
});

test('show lists a fault with its place, and prints no control character', () => {
  const { status, stdout } = planned('Mode: turbo\n## Goal\nRed \u001b[31m').warrant('show', 'T-1');
  expect(status).toBe(1);
  expect(stdout).toContain(`${FOLDER}/plan.md:1: The mode is declared as "turbo"`);
  expect(stdout).not.toContain('\u001b');
});

test('new writes what the mode needs, and never overwrites', () => {
  const repo = new Repo();
  expect(repo.warrant('new', 'T-1', '--mode', 'light').status).toBe(0);
  expect(filesIn(repo)).toEqual(['handoff.md', 'plan.md', 'review-self.md']);
  expect(repo.check().conclusion).toBe('obstructed');
  repo.write({ [`${FOLDER}/plan.md`]: PLAN });
  expect(repo.warrant('new', 'T-1', '--mode', 'high-risk').stderr).toContain('still declares standard');
  expect(filesIn(repo)).toContain('review-plan.md');
  expect(repo.read(`${FOLDER}/plan.md`)).toBe(PLAN);
});

test("new follows the policy's roots and gates", () => {
  const repo = new Repo({
    '.github/warrant.yml': 'task_roots: [work]\nmodes: { light: { gates: { self_review: false } } }',
  });
  repo.warrant('new', '課題-1', '--mode', 'light');
  expect(filesIn(repo, 'work/課題-1')).toEqual(['handoff.md', 'plan.md']);
});

test.each([['../out'], ['a/b'], ['a\\b'], ['..'], [''], ['archive'], ['T-1', '--mode', 'turbo']])(
  'new refuses %j and writes nothing',
  (...args) => {
    const repo = new Repo();
    expect(repo.warrant('new', ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining('fix:') });
    expect(repo.git('status', '--porcelain')).toBe('');
  },
);

test('approve binds the decision to the plan and the base', () => {
  const repo = planned();
  expect(repo.warrant('approve', 'T-1', '--by', 'reviewer-a')).toMatchObject({ status: 0, stderr: '' });
  expect(approvalIn(repo)._warrant.base_commit).toBe(repo.git('rev-parse', 'main'));
  expect(repo.json('show', 'T-1').approval).toMatchObject({ status: 'APPROVED', plan_hash: 'match', current: true });
  repo.write({ [`${FOLDER}/plan.md`]: `${PLAN}- src/more.ts\n` });
  expect(repo.json('show', 'T-1').approval).toMatchObject({ plan_hash: 'mismatch', current: false });
});

test.each([
  ['--conditions', { c3_status: 'CONDITIONAL', conditions: 'why' }],
  ['--reject', { c3_status: 'REJECTED', rejection_reason: 'why' }],
])('approve %s records its text', (flag, expected) => {
  const repo = planned();
  repo.git('config', 'user.name', 'reviewer-b');
  repo.warrant('approve', 'T-1', flag, 'why');
  expect(approvalIn(repo)).toMatchObject({ ...expected, approved_by: 'reviewer-b' });
});

test('approve warns of an incomplete plan, and records', () => {
  const repo = planned('## Goal\nSomething.');
  expect(repo.warrant('approve', 'T-1')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('no acceptance criteria'),
  });
  expect(approvalIn(repo).c3_status).toBe('APPROVED');
});

test.each([['T-2'], ['T-1', '--reject', ''], ['T-1', '--reject', 'a', '--conditions', 'b']])(
  'approve refuses %j and writes nothing',
  (...args) => {
    const repo = planned();
    expect(repo.warrant('approve', ...args).status).toBe(2);
    expect(filesIn(repo)).toEqual(['plan.md']);
  },
);
