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
