import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { progressBar } from '../../../src/adopt/replay/progress.ts';
import { percent } from '../../../src/adopt/replay/wording.ts';
import { CLI, cleanEnv, type Files, Repo, tempDir } from '../../support/repo.ts';

const code = (amount: number, stem = 'f'): Files =>
  Object.fromEntries(Array.from({ length: amount }, (_, at) => [`src/${stem}${at}.ts`, `${stem} ${at}\n`]));
const PLAN = '## Goal\n\nGreet.\n\n## Acceptance Criteria\n\n- AC-1: it greets\n';

function onMain(files: Files = {}) {
  const repo = new Repo(files);
  repo.git('switch', '-q', 'main');
  return repo;
}

function mergeBranch(repo: Repo, branch: string, work: () => void, title = 'A change') {
  repo.git('switch', '-qc', branch);
  work();
  repo.git('switch', '-q', 'main');
  repo.git('merge', '-q', '--no-ff', branch, '-m', `Merge pull request #7 from acme/${branch}\n\n${title}`);
}

test('merge commits and squashes are each judged once, against their own parent', () => {
  const repo = onMain();
  repo.write({ 'README.md': 'typo\n' }).commit('Fix a typo (#6)');
  mergeBranch(repo, 'big', () => repo.write(code(4)).commit().write(code(4, 'g')).commit(), 'Add eight files');
  repo.commit('Nothing at all');
  const result = repo.json('replay');
  expect(result).toMatchObject({ exit: 0, total: 3, passed: 2, blocked: 1, policy: 'the default policy' });
  expect(result.changes).toMatchObject([
    { title: 'Nothing at all', outcome: 'passed' },
    { title: 'Add eight files', pull_request: 7, mode: 'standard', blocked_by: [{ gate: 'plan', code: 'no_task' }] },
    { pull_request: 6, mode: 'ultra_light', outcome: 'passed' },
  ]);
  expect(result.modes[0]).toEqual({ mode: 'ultra_light', changes: 2, blocked: 0, share: 0.6667 });
  expect(result.gates).toEqual([
    { gate: 'plan', blocked: 1, share: 0.3333, commits: [repo.git('rev-parse', 'main~')] },
  ]);
  expect(repo.json('replay', '--last', '1').total).toBe(1);
});

test('a merge is blocked by the gates that warrant check names for its branch', () => {
  const repo = onMain({ 'docs/working/TASK-1/plan.md': PLAN });
  mergeBranch(repo, 'work', () => repo.write(code(4)).commit('Greet\n\nTask: TASK-1').commit('More'));
  const checked = repo.check('--base', 'main~', '--head', 'work').reasoning_path;
  const [change] = repo.json('replay').changes;
  expect(change.tasks).toEqual(['TASK-1']);
  expect(change.blocked_by.map(({ gate }: any) => gate)).toEqual(['self_review', 'acceptance']);
  expect(checked.filter(({ status }: any) => status === 'fail')).toMatchObject([
    { gate: 'self_review' },
    { gate: 'acceptance' },
  ]);
});

test("the base's commits that a branch merged in are not the branch's own", () => {
  const repo = onMain({ 'docs/working/TASK-1/plan.md': PLAN });
  repo.git('branch', 'late');
  repo.write(code(1)).commit('Earlier\n\nTask: TASK-1');
  repo.git('switch', '-q', 'late');
  repo.write(code(1, 'g')).commit().git('merge', '-q', 'main', '-m', 'Update');
  repo.git('switch', '-q', 'main');
  repo.git('merge', '-q', '--no-ff', 'late', '-m', "Merge branch 'late'");
  expect(repo.json('replay').changes.map(({ tasks }: any) => tasks)).toEqual([[], ['TASK-1']]);
  expect(repo.json('replay', '--last', '1').changes[0].tasks).toEqual([]);
});

test("the policy is --policy's, else the working tree's, else the base's", () => {
  const repo = onMain({ '.github/warrant.yml': 'require_plan: agents\n' });
  repo.write(code(4)).commit();
  mergeBranch(repo, 'claude/work', () => repo.write(code(4, 'g')).commit());
  expect(repo.write({ '.github/warrant.yml': null }).json('replay').blocked).toBe(1);
  expect(repo.write({ '.github/warrant.yml': 'enforcement: advise\n' }).json('replay').blocked).toBe(2);
  repo.write({ 'lax.yml': 'modes: { ultra_light: { max_files: 9 } }\n' });
  expect(repo.json('replay', '--policy', 'lax.yml')).toMatchObject({ blocked: 0, policy: 'lax.yml' });
});

test("a bot's update keeps its exemption", () => {
  const repo = onMain();
  mergeBranch(repo, 'dependabot/ci', () => {
    repo.write({ '.github/workflows/ci.yml': 'on: push\n' }).git('add', '-A');
    repo.git('commit', '-qm', 'Bump', '--author', 'dependabot[bot] <bot@example.com>');
  });
  expect(repo.json('replay').changes).toMatchObject([{ mode: 'ultra_light', outcome: 'passed' }]);
});

test('a merge that cannot be evaluated is counted and named, and the rest are still judged', () => {
  const repo = onMain();
  repo.write(code(1)).commit('Before').write({ 'lost.txt': 'lost\n' }).commit('Loses a blob');
  const blob = repo.git('rev-parse', 'main:lost.txt');
  repo.write(Object.fromEntries(Array.from({ length: 51 }, (_, at) => [`docs/working/T-${at}/plan.md`, PLAN])));
  repo.commit('Too many tasks').write(code(1, 'g')).commit('After');
  repo.write({ 'lost.txt': null });
  fs.rmSync(path.join(repo.dir, '.git/objects', blob.slice(0, 2), blob.slice(2)));
  expect(repo.json('replay')).toMatchObject({
    total: 4,
    not_evaluated: 2,
    changes: [
      { title: 'After', outcome: 'passed' },
      { title: 'Too many tasks', error: expect.stringContaining('limit of 50') },
      { title: 'Loses a blob', error: expect.stringContaining(blob) },
      { title: 'Before', outcome: 'passed' },
    ],
  });
  for (const format of ['text', 'html'])
    expect(repo.warrant('replay', '--format', format).stdout).toMatch(/Could not be evaluated[\s\S]*Loses a blob/);
});

test('the number of git processes does not grow with the merges', () => {
  const repo = onMain();
  for (let at = 0; at < 40; at += 1) repo.write(code(1, `m${at}`)).commit();
  const processes = (last: string) => {
    const GIT_TRACE = path.join(tempDir(), 'trace');
    spawnSync(process.execPath, [CLI, 'replay', '--last', last], { cwd: repo.dir, env: { ...cleanEnv, GIT_TRACE } });
    return fs.readFileSync(GIT_TRACE, 'utf8').match(/built-in: git/g)?.length;
  };
  expect([processes('2'), processes('40')]).toEqual([6, 6]);
});

test('the page needs nothing outside itself, and commit text stays text everywhere', () => {
  const repo = onMain();
  repo.write({ ...code(4), 'a\n/end\n': 'x' }).commit('"><script>alert(1)</script> \u001b[31m');
  const page = repo.warrant('replay', '--format', 'html').stdout;
  expect(page).toContain('&quot;&gt;&lt;script&gt;');
  expect(page).not.toMatch(/<script|<link|<img|src=|href=|url\(/);
  const text = repo.warrant('replay').stdout;
  expect(text).toContain('1 of the last 1 merge (100%) would have been blocked.');
  expect(text).toMatch(/Not judged offline\n.*checks.*merge_approval/);
  expect(text).not.toContain('\u001b');
});

test('bad input gets its cause and no stack trace', () => {
  const repo = onMain();
  expect(repo.warrant('replay')).toMatchObject({ status: 0, stdout: expect.stringContaining('no merge to replay') });
  const refusal = (cause: string) => ({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(repo.warrant('replay', '--last', '0')).toMatchObject(refusal('whole number'));
  expect(repo.warrant('replay', '--base', 'nowhere')).toMatchObject(refusal('`nowhere` is not a commit'));
  expect(repo.write({ 'p.yml': 'brainz: []\n' }).warrant('replay', '--policy', 'p.yml')).toMatchObject(
    refusal('p.yml:1'),
  );
  repo.commit().write({ '.git/shallow': `${repo.git('rev-parse', 'main')}\n` });
  expect(repo.warrant('replay')).toMatchObject(refusal('shallow clone'));
});

test('the progress bar is drawn on a terminal only, and is cleared at the end', () => {
  const drawn = (isTTY: boolean) => {
    const writes: string[] = [];
    const show = progressBar({ isTTY, write: (text: string) => writes.push(text) > 0 });
    for (const done of [1, 2]) show(done, 2);
    return writes;
  };
  expect(drawn(true)).toEqual([expect.stringContaining('1/2'), '\r\u001b[2K']);
  expect(drawn(false)).toEqual([]);
});

test('a share never rounds to none or to all', () => {
  expect([0, 1, 500, 999, 1000].map((part) => percent(part, 1000))).toEqual(['0%', '<1%', '50%', '>99%', '100%']);
});

test('banned words are masked in the text and the page, and kept in the JSON', () => {
  const repo = onMain({ '.github/warrant.yml': 'banned_words: [hack, needs]\n' });
  repo.write(code(4)).commit('A Hack in `src/hack.ts`');
  const { stdout } = repo.warrant('replay');
  expect(stdout).toContain('A **** in `src/hack.ts`');
  expect(stdout).toContain('This light change ***** a plan');
  expect(repo.warrant('replay', '--format', 'html').stdout).not.toContain('Hack');
  expect(repo.json('replay').changes[0].title).toBe('A Hack in `src/hack.ts`');
});
