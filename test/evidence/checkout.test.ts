import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { type Files, Repo } from '../support/repo.ts';

const TASK = 'docs/working/TASK-0042';
const PLAN =
  '## Goal\nTokens expire.\n\nMode: standard\n\n## Acceptance Criteria\n- AC-1: refused\n\n## Files\n- src/**\n';
const WORK = { [`${TASK}/plan.md`]: PLAN, 'src/token.js': 'export const hours = 1;\n' };

const change = (base: Files = {}) => new Repo({ 'src/token.js': '', 'lib/é b.js': 'one\n', ...base }).write(WORK);
const verify = (repo: Repo, ...args: string[]) => repo.warrant('verify', 'TASK-0042', ...args, '--', 'true');
const isRecorded = (repo: Repo) => fs.existsSync(path.join(repo.dir, TASK, 'evidence/run.json'));
const staleness = (repo: Repo, ...args: string[]) =>
  repo.check('--head', 'HEAD', ...args).obstructions.filter(({ code }: any) => code.startsWith('evidence_'));

function withSubmodule() {
  const repo = change();
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', new Repo().dir, 'vendor');
  return repo.commit();
}

function gitFolder({ dir }: Repo) {
  const files = fs
    .readdirSync(path.join(dir, '.git'), { recursive: true })
    .map((name) => path.join(dir, '.git', `${name}`));
  return Object.fromEntries(files.map((file) => [file, fs.statSync(file).isFile() && fs.readFileSync(file, 'base64')]));
}

describe.each(['skip-worktree', 'assume-unchanged'])('a file marked %s', (mark) => {
  const marked = () => {
    const repo = change();
    repo.git('update-index', `--${mark}`, 'lib/é b.js');
    return repo;
  };

  test.each(['two\n', null])('is refused once it holds %j', (content) => {
    const repo = marked().write({ 'lib/é b.js': content });
    const before = gitFolder(repo);
    expect(verify(repo)).toMatchObject({ status: 2, stderr: expect.stringContaining(`--no-${mark} -- 'lib/é b.js'`) });
    expect(isRecorded(repo)).toBe(false);
    expect(gitFolder(repo)).toEqual(before);
  });

  test('does no harm while it is as committed', () => {
    expect(verify(marked().write({ 'lib/é b.js': 'one\n' })).status).toBe(0);
  });

  test('spoils a run that edits it', () => {
    const run = marked().warrant('verify', 'TASK-0042', '--', 'echo two | tee lib/*.js');
    expect(run).toMatchObject({ status: 1, stdout: expect.stringContaining('overlook edits to lib/é b.js') });
  });
});

describe('a submodule', () => {
  test('with an edit is refused, even if git is told to ignore it', () => {
    const repo = withSubmodule().write({ 'vendor/README.md': 'edited\n' });
    repo.git('config', 'submodule.vendor.ignore', 'all');
    expect(verify(repo)).toMatchObject({ status: 2, stderr: expect.stringContaining('edits in the submodule vendor') });
  });

  test.each(['skip-worktree', 'assume-unchanged'])('with an edit to a file marked %s is refused', (mark) => {
    const repo = withSubmodule();
    repo.git('-C', 'vendor', 'update-index', `--${mark}`, 'README.md');
    expect(verify(repo).status).toBe(0);
    expect(verify(repo.write({ 'vendor/README.md': 'edited\n' }))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`git -C vendor/ update-index --no-${mark} -- README.md`),
    });
  });

  test('with an edit in a submodule of its own is refused, even if it ignores that one', () => {
    const repo = withSubmodule();
    repo.git('-C', 'vendor', '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', new Repo().dir, 'deep');
    repo.git('-C', 'vendor', 'config', '-f', '.gitmodules', 'submodule.deep.ignore', 'all');
    repo.git('-C', 'vendor', 'commit', '-qam', 'Add one');
    expect(verify(repo.commit()).status).toBe(0);
    expect(verify(repo.write({ 'vendor/deep/README.md': 'edited\n' }))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('vendor/deep'),
    });
  });

  test('that is not checked out is refused once its folder holds a file that git does not ignore', () => {
    const repo = withSubmodule();
    repo.git('submodule', 'deinit', '-f', 'vendor');
    expect(verify(repo.write({ '.gitignore': '*.log\n', 'vendor/a.log': '' })).status).toBe(0);
    expect(verify(repo.write({ 'vendor/lib/stub.js': '' }))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('vendor is not checked out'),
    });
  });

  test('that .gitmodules ignores is part of the change, and is named on another commit', () => {
    const repo = withSubmodule();
    const { size } = repo.check();
    repo.git('config', '-f', '.gitmodules', 'submodule.vendor.ignore', 'all');
    expect(repo.commit().check().size).toMatchObject({ files: size.files, lines: size.lines + 1 });
    repo.git('-C', 'vendor', 'commit', '-qm', 'next', '--allow-empty');
    expect(verify(repo).stderr).toContain('vendor is on another commit');
  });

  test('with an untracked file, or on another commit, is named', () => {
    const repo = withSubmodule();
    expect(verify(repo).stderr).not.toContain('vendor');
    repo.write({ 'vendor/new.js': '' }).git('-C', 'vendor', 'commit', '-qm', 'next', '--allow-empty');
    expect(verify(repo)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/vendor is on another commit.*untracked files in vendor/s),
    });
  });
});

test("untracked files are named, but not the task's own or ignored ones", () => {
  const repo = change({ '.gitignore': '*.log\n' }).write({ 'a.log': '' });
  expect(verify(repo).stderr).not.toContain('untracked');
  expect(verify(repo.write({ 'src/new.js': '', 'notes.txt': '' })).stderr).toContain(
    'untracked: notes.txt and src/new.js.',
  );
  expect(staleness(repo.commit())).toEqual([]);
});

test('a nested repository with no commit is left out of the change, and verify names it', () => {
  const repo = change().write({ 'try [1]/a.txt': '', 'try 1/b.txt': '' });
  repo.git('init', '-q', 'try [1]');
  expect(repo.check().size.files).toBe(2);
  expect(verify(repo)).toMatchObject({ status: 0, stderr: expect.stringContaining('untracked files in try [1]/') });
});

test('line ends that safecrlf objects to stop neither check nor verify', () => {
  const repo = change().write({ 'src/token.js': 'a\r\nb\n' });
  repo.git('config', 'core.autocrlf', 'true');
  repo.git('config', 'core.safecrlf', 'true');
  expect(verify(repo).status).toBe(0);
  repo.git('config', 'core.safecrlf', 'false');
  expect(staleness(repo.commit())).toEqual([]);
});

test.each([['--no-sparse-index'], ['--sparse-index'], ['--no-cone']])(
  'a sparse checkout with %s gives evidence',
  (kind) => {
    const repo = change().commit();
    repo.git('sparse-checkout', 'set', kind, 'src');
    repo.write({ 'web/new.js': '' });
    expect(repo.check().size.files).toBe(2);
    expect(verify(repo)).toMatchObject({ status: 0, stderr: expect.stringContaining('git add --sparse') });
    repo.git('add', '--all', '--sparse');
    repo.git('commit', '-qm', 'Record the run');
    expect(staleness(repo)).toEqual([]);
  },
);

describe.each(['true', 'false'])('a sparse checkout with expectFilesOutsideOfPatterns=%s', (expected) => {
  function sparse(repo: Repo) {
    repo.commit().git('sparse-checkout', 'set', 'src');
    repo.git('config', 'sparse.expectFilesOutsideOfPatterns', expected);
    return repo;
  }

  test('is refused with a skip-worktree edit, until the mark is cleared', () => {
    const repo = sparse(change());
    repo.git('update-index', '--skip-worktree', 'src/token.js');
    expect(verify(repo.write({ 'src/token.js': 'edited\n' }))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('overlook edits to src/token.js'),
    });
    repo.git('update-index', '--no-skip-worktree', 'src/token.js');
    expect(verify(repo).status).toBe(0);
  });

  test('can record again over a run that it leaves out', () => {
    const repo = change();
    verify(repo);
    sparse(repo).write({ 'src/token.js': 'edited\n' });
    expect([verify(repo).status, verify(repo).status]).toEqual([0, 0]);
  });
});

test('check and verify leave .git as it was, with a split index and a submodule', () => {
  const repo = withSubmodule();
  repo.git('config', 'core.splitIndex', 'true');
  repo.git('config', 'splitIndex.maxPercentChange', '0');
  repo.git('update-index', '--split-index');
  repo.write({ 'src/new.js': '1\n', 'vendor/README.md': 'demo\n' });
  const before = gitFolder(repo);
  expect(repo.check().size.files).toBe(4);
  expect(verify(repo).status).toBe(0);
  expect(gitFolder(repo)).toEqual(before);
});

describe('the base', () => {
  /** The change starts from `ref`, which is one commit ahead of `main`. */
  function startedFrom(ref: string) {
    const repo = new Repo().write({ 'earlier.txt': 'merged\n' }).commit();
    repo.git('update-ref', ref, 'HEAD');
    return repo.write(WORK).commit();
  }

  test('is named, and the remote main goes before a stale local one', () => {
    const repo = startedFrom('refs/remotes/origin/main');
    repo.git('update-ref', 'refs/remotes/origin/change', 'HEAD');
    const { stdout, stderr } = verify(repo);
    expect(stdout).toContain('Base: origin/main');
    expect(stderr).not.toContain('--base');
    expect(staleness(repo.commit(), '--base', 'origin/main')).toEqual([]);
  });

  test.each([
    ['refs/remotes/origin/main', ['--base', 'main'], 'origin/main'],
    ['refs/remotes/upstream/main', [], 'upstream/main'],
    ['refs/remotes/origin/develop', [], 'origin/develop'],
    ['refs/heads/develop', [], 'develop'],
  ])('of a change that starts from %s is suggested when verify %j uses main', (ref, args, suggested) => {
    expect(verify(startedFrom(ref), ...args)).toMatchObject({
      stdout: expect.stringContaining('Base: main'),
      stderr: expect.stringContaining(`\`--base ${suggested}\``),
    });
  });

  test.each([
    ['refs/remotes/github/develop', 'origin/develop', 'github/develop'],
    ['refs/remotes/origin/develop', 'develop', 'origin/develop'],
    ['refs/heads/develop', 'origin/develop', 'develop'],
  ])('is found at %s when %s is not there', (ref, typed, used) => {
    const { stdout } = verify(startedFrom(ref), '--base', typed);
    expect(stdout).toContain(`Base: ${used}\n`);
    expect(stdout).toContain(`warrant check --base ${used}`);
  });

  test('is in the command that check gives, unless it goes without saying', () => {
    const repo = startedFrom('refs/heads/develop');
    expect(staleness(repo, '--base', 'develop')[0].command).toMatch(/^warrant verify TASK-0042 --base develop -- /);
    expect(staleness(repo, '--base', 'main')[0].command).toMatch(/^warrant verify TASK-0042 -- /);
  });
});
