import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cleanEnv, Repo, tempDir } from '../../../support/repo.ts';
import { failures, finding, manyFiles, plan } from './verdicts.ts';

function expectRefusal(run: ReturnType<Repo['warrant']>, cause: RegExp) {
  expect([run.status, run.stdout]).toEqual([2, '']);
  expect(run.stderr).toMatch(cause);
  expect(run.stderr).toMatch(/\n {2}fix: /);
  expect(run.stderr).not.toMatch(/\n\s+at /);
}

test('no git repository', () => {
  const repo = new Repo().write({ '.git': null });
  expectRefusal(repo.warrant('check'), /not in a git repository/);
});

test.each(['--base', '--head'])('an unknown ref for %s, or one that looks like an option', (flag) => {
  const repo = new Repo();
  expectRefusal(repo.warrant('check', flag, 'nowhere'), /`nowhere` is not a commit/);
  expectRefusal(repo.warrant('check', `${flag}=--output=x`), /is not a commit/);
});

test('a shallow clone', () => {
  const repo = new Repo().write({ 'a.js': 'x\n' }).commit();
  const clone = tempDir();
  repo.git('clone', '-q', '--depth', '1', `file://${repo.dir}`, clone);
  repo.dir = clone;
  expectRefusal(repo.warrant('check'), /shallow clone.*\n.*git fetch --unshallow/);
});

test('a base with no shared history', () => {
  const repo = new Repo();
  repo.git('switch', '-q', '--orphan', 'other');
  expectRefusal(repo.write({ 'a.js': 'x\n' }).commit().warrant('check'), /share no history/);
});

test('a task id that leaves its root, on the command line or in a commit', () => {
  const repo = new Repo().write({ 'a.js': 'x\n' });
  expectRefusal(repo.warrant('check', '--task', '../secrets'), /may not be empty, absolute or hold/);
  expect(failures(repo.commit('Work\n\nTask: ../../etc').check())).toEqual(['plan:task_not_found']);
});

test('a policy file that is missing or broken', () => {
  const repo = new Repo().write({ 'p.yml': 'version: 1\nenforcment: block\n' });
  expectRefusal(repo.warrant('check', '--policy', 'none.yml'), /none\.yml: The policy cannot be read/);
  expectRefusal(repo.warrant('check', '--policy', 'p.yml'), /p\.yml:2: Unknown key `enforcment`.*\n.*`enforcement`/);
});

test('a broken policy on the base obstructs a typo fix, and lets its own repair wait for an admin', () => {
  const repo = new Repo({ '.github/warrant.yml': 'brains: [a\n' });
  expect(failures(repo.write({ 'README.md': 'x\n' }).check())).toEqual(['policy:base_policy_invalid']);
  const repair = repo.write({ 'README.md': 'demo\n', '.github/warrant.yml': 'brains: [a]\n' }).check();
  expect(finding(repair, 'admin_needed').status).toBe('waiting');
});

test('a broken proposed policy is shown with its line', () => {
  const verdict = new Repo().write({ '.github/warrant.yml': 'version: 1\nsettle_seconds: soon\n' }).check();
  expect(finding(verdict, 'proposed_policy_invalid')).toMatchObject({ paths: ['.github/warrant.yml'], line: 2 });
});

test.each([
  ['binary', Buffer.from([0x89, 0x50, 0, 1]), /binary/],
  ['oversized', plan('light') + 'x'.repeat(1024 * 1024), /1 MiB/],
])('a plan that is %s', (_name, content, cause) => {
  expect(finding(new Repo().write({ 'docs/working/T-1/plan.md': content }).check(), 'plan_invalid').reason).toMatch(
    cause,
  );
});

test('a link in a task folder', () => {
  const repo = new Repo().write({ 'docs/working/T-1/plan.md': plan('light') });
  fs.symlinkSync('../../../README.md', path.join(repo.dir, 'docs/working/T-1/review-self.md'));
  expect(finding(repo.check(), 'plan_invalid').reason).toMatch(/link/);
});

test('50 tasks are judged and 51 refused', () => {
  const tasks = (amount: number) =>
    Object.fromEntries(
      Array.from({ length: amount }, (_, index) => [`docs/working/T-${index}/plan.md`, plan('light')]),
    );
  const repo = new Repo();
  expect(repo.write(tasks(50)).check().tasks).toHaveLength(50);
  expectRefusal(repo.write(tasks(51)).warrant('check'), /limit of 50 tasks/);
});

test('checking the working tree writes nothing to the repository', () => {
  const repo = new Repo().write(manyFiles(3));
  const state = () => [repo.git('status', '--porcelain'), repo.git('count-objects')];
  const before = state();
  expect(repo.check().size.files).toBe(3);
  expect(state()).toEqual(before);
});

test('the change digest has the documented bytes', () => {
  const repo = new Repo({ 'old.js': 'moved\n' }).write({
    'old.js': null,
    'new.js': 'moved\n',
    'docs/working/T-1/plan.md': plan('light'),
  });
  const bytes = `warrant change digest v1\nnew.js\0${repo.git('hash-object', 'new.js')}\0old.js\0-\0`;
  expect(repo.check().change_digest).toBe(`sha256:${createHash('sha256').update(bytes).digest('hex')}`);
});

test('the number of git processes does not grow with the number of files', () => {
  const processesFor = (amount: number) => {
    const repo = new Repo().write(
      Object.fromEntries(Array.from({ length: amount }, (_, index) => [`src/${index}/a.js`, `${index}\n`])),
    );
    const trace = path.join(tempDir(), 'trace');
    repo.env = { ...cleanEnv, GIT_TRACE: trace };
    repo.check();
    return fs.readFileSync(trace, 'utf8').match(/trace: built-in/g)?.length;
  };
  const few = processesFor(3);
  expect([few && few > 0, processesFor(300)]).toEqual([true, few]);
});
