import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT } from '../../../support/example.ts';
import { Repo } from '../../../support/repo.ts';
import { failures, finding, plan } from './verdicts.ts';

const TASK = 'docs/working/T-1';
const change = (mode: string) => ({ [`${TASK}/plan.md`]: plan(mode), 'src/a.js': 'one\n' });

test('deleting a rejection is obstructed in a mode that needs no approval', () => {
  const rejection = {
    task_id: 'T-1',
    phase: 'C-3',
    c3_status: 'REJECTED',
    rejection_reason: 'It has no way back',
    approved_by: 'reviewer-a',
    approved_at: '2026-05-17T00:00:00Z',
    plan_hash: `sha256:${'0'.repeat(64)}`,
  };
  const repo = new Repo({ ...change('ultra_light'), [`${TASK}/approvals/c3.json`]: JSON.stringify(rejection) });
  repo.git('rm', '-q', `${TASK}/approvals/c3.json`);
  expect(failures(repo.write({ 'src/a.js': 'two\n' }).check())).toEqual(['plan_approval:rejection_deleted']);
});

test('an empty change says that nothing was judged', () => {
  expect(finding(new Repo().check(), 'empty_change').next_needed_decision).toContain('--base');
});

test('a run with no report is not offered again for an untested criterion', () => {
  const repo = new Repo().write(change('high_risk'));
  repo.warrant('verify', 'T-1', '--', 'git --version');
  expect(finding(repo.check(), 'criterion_untested').command).toContain('--junit');
});

test('a profile that reads no report is named as the cause of an untested criterion', () => {
  const policy = 'verification_profiles:\n  default: [{ name: test, run: git --version }]\n';
  const repo = new Repo({ '.github/warrant.yml': policy }).write(change('high_risk'));
  repo.warrant('verify', 'T-1');
  const untested = finding(repo.check(), 'criterion_untested');
  expect(untested.next_needed_decision).toContain('No step of the profile `default` has `report`');
  expect(untested.command).toBeUndefined();
});

test('a command recorded in a subfolder runs again from there', () => {
  const repo = new Repo().write(change('standard'));
  const words = [path.join(PROJECT, 'dist/cli.js'), 'verify', 'T-1', '--', 'cd ./src && cat a.js'];
  const said = execFileSync(process.execPath, words, { cwd: path.join(repo.dir, 'src'), stdio: 'pipe' });
  expect(String(said)).toContain('the run passed');
});

test('a light change with no approval is not told to be approved again', () => {
  const verdict = new Repo().write({ ...change('light'), 'lib/b.js': 'two\n' }).check();
  expect(finding(verdict, 'out_of_scope').next_needed_decision).toBe('Revert the file, or add it to the plan.');
});

test('a fresh critical task says what comes before the code, and who reviews it', () => {
  const repo = new Repo();
  expect(repo.warrant('new', 'T-1', '--mode', 'critical').stdout).toMatch(/contract\.yml, then.*\n.*push no code/);
  expect(repo.warrant('approve', 'T-1', '--by', 'reviewer-a').stdout).toContain('approve again');
  const { obstructions } = repo.write({ 'src/a.js': 'one\n' }).check();
  const review = obstructions.find(({ gate }: any) => gate === 'external_review');
  expect(review.next_needed_decision).toContain('approving GitHub review');
});
