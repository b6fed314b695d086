import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { DEFAULT_TASK_ROOTS } from '../../../src/formats/task/layouts.ts';
import { type Repo, tempDir } from '../../support/repo.ts';
import { CI, onMain } from './checkout.ts';

const [POLICY, WORKFLOW] = ['.github/warrant.yml', '.github/workflows/warrant.yml'];
const BUNDLE = '.github/warrant/action/index.vendored';
const init = (repo: Repo, ...args: string[]) => repo.warrant('init', '--yes', ...args);
const untouched = (repo: Repo) => expect(repo.git('status', '--porcelain')).toBe('');
const refusal = (cause: string) => ({ status: 2, stderr: expect.stringContaining(cause) });

test('init writes a policy that advises, the workflow and the block for agents, and prints the replay', () => {
  const repo = onMain({
    'package.json': '{"scripts":{"test":"vitest run"}}',
    'a.test.js': '',
    '.github/workflows/ci.yml': CI.replace('name: CI', 'name: C++'),
    'web/openspec/changes/add-login/proposal.md': 'Why\n',
    'AGENTS.md': '# Ours\r\n',
  });
  repo.write({ 'src/auth/a.ts': 'a\n' }).commit();
  repo.git('branch', '-m', 'master');
  const run = init(repo);
  expect(run).toMatchObject({ status: 0, stderr: '' });
  expect(run.stdout).toContain('1 of the last 1 merge (100%) would have been blocked');
  expect(run.stdout).toContain('no remote');
  expect(parse(repo.read(POLICY))).toMatchObject({
    enforcement: 'advise',
    preset: 'lean',
    task_roots: ['web/openspec/changes', ...DEFAULT_TASK_ROOTS],
    checks: [{ name: 'test', app: 'github-actions' }],
    verification_profiles: { default: [{ setup: true }, { report: 'warrant-junit.xml' }] },
  });
  expect(repo.git('check-ignore', 'warrant-junit.xml')).toBe('warrant-junit.xml');
  expect(repo.git('check-attr', 'linguist-generated', BUNDLE)).toMatch(/: set$/);
  const { on, jobs } = parse(repo.read(WORKFLOW));
  expect(on).toMatchObject({
    push: { branches: ['master'] },
    workflow_run: { workflows: ['C\\+\\+', 'Warrant witness', 'Warrant review relay'] },
  });
  expect(jobs.gate.steps).toMatchObject([
    { with: { ref: expect.stringContaining('default_branch') } },
    { uses: './.github/warrant/action' },
  ]);
  expect(repo.read('AGENTS.md')).toMatch(/^# Ours\r\n\r\n<!-- warrant:start -->\r\n/);
});

test('the detected test command gives evidence that proves a criterion', () => {
  const repo = onMain({ 'package.json': '{"scripts":{"test":"node --test a.test.js"}}' });
  init(repo);
  repo.commit().git('switch', '-qc', 'work');
  repo.write({
    'a.test.js': "require('node:test')('T-1 AC-1 adds', () => {});\n",
    'docs/working/T-1/plan.md': '## Goal\n\nAdd.\n\n## Acceptance Criteria\n\n- AC-1: it adds\n',
  });
  expect(repo.warrant('verify', 'T-1').status).toBe(0);
  expect(repo.check().tasks[0].criteria).toMatchObject([{ id: 'AC-1', status: 'tested' }]);
});

test('the recipes combine', () => {
  const repo = onMain();
  init(repo, '--solo', '--agents-only', '--from', 'plangate');
  expect(parse(repo.read(POLICY))).toMatchObject({
    preset: 'full',
    self_approval: true,
    require_plan: 'agents',
    modes: {
      standard: { gates: { external_review: false, acceptance: 'claimed' } },
      critical: { approvals: 1, gates: { external_review: false, acceptance: 'claimed', optimization: 'note' } },
    },
  });
});

test("a second run changes nothing, and a person's edits outlive it", () => {
  const repo = onMain({ 'package.json': '{"scripts":{"test":"vitest"}}' });
  init(repo, '--solo');
  expect(init(repo, '--solo').stdout).toContain('There is nothing to change.');
  for (const file of [POLICY, WORKFLOW, BUNDLE]) repo.write({ [file]: `${repo.read(file)}#  mine\n` });
  repo.write({ 'AGENTS.md': repo.read('AGENTS.md').replace('every pull request', 'each pull request') }).commit();
  expect(init(repo, '--solo').stderr).toContain('it was edited');
  untouched(repo);
});

test('--enforce changes one word of a policy, whatever its line ends, and says that no token means no ruleset', () => {
  const policy = '\ufeff# Ours\r\nenforcement:   advise # for now\r\nmodes:\r\n    light: { max_files: 7 }\r\n';
  const repo = onMain({ [POLICY]: policy });
  expect(init(repo, '--enforce').stdout).toContain('no label or ruleset was made');
  expect(repo.read(POLICY)).toBe(policy.replace('advise', 'block'));
});

test.each([
  ['a value of its own', '# Ours\nself_approval: false\n', { self_approval: false }],
  ['an empty key', 'modes:\n  # Ours\n', { self_approval: true, modes: { critical: { approvals: 1 } } }],
  ['only a comment', '# Ours\n', { self_approval: true }],
  [
    'an anchor',
    '# Ours\nmodes:\n  critical: &a { approvals: 3 }\n  light: *a\n',
    { modes: { light: { approvals: 3 } } },
  ],
])('a recipe keeps the comments and values of a policy with %s', (_, policy, expected) => {
  const repo = onMain({ [POLICY]: policy });
  expect(init(repo, '--solo').status).toBe(0);
  expect(repo.read(POLICY)).toContain('# Ours');
  expect(parse(repo.read(POLICY))).toMatchObject(expected);
  expect(parse(repo.read(POLICY)).modes?.light?.gates).toBeUndefined();
});

test('a comment below an empty key stays above the key that it is about', () => {
  const policy = 'maids:\n\n# Ours\nsettle_seconds: 5\nchecks: # later\ndelay_hours: 1\n';
  const repo = onMain({ [POLICY]: policy });
  init(repo, '--agents-only');
  expect(repo.read(POLICY).slice(0, policy.length)).toBe(policy);
  expect(repo.read(WORKFLOW)).toMatch(/merge_group:\n +# .*\n +push:/);
});

test('--action names a hosted copy, and nothing is checked out or copied', () => {
  const repo = onMain();
  init(repo, '--action', 'acme/gate@v1');
  expect(parse(repo.read(WORKFLOW)).jobs.gate.steps).toMatchObject([{ uses: 'acme/gate@v1' }]);
  expect(init(repo).stdout).toContain('There is nothing to change.');
  expect(fs.existsSync(path.join(repo.dir, BUNDLE))).toBe(false);
});

test('a dry run, or a run that cannot ask, writes nothing', () => {
  const repo = onMain();
  expect(repo.warrant('init', '--dry-run')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`create ${POLICY}`),
  });
  expect(repo.warrant('init')).toMatchObject(refusal('--yes'));
  untouched(repo);
});

test.each([
  ["somebody else's workflow", { [WORKFLOW]: CI }, 'does not run Warrant'],
  ['a broken workflow', { [WORKFLOW]: 'on: [\n' }, 'not valid YAML'],
  ['a broken policy', { [POLICY]: 'brainz: []\n' }, `${POLICY}:1`],
  ['an ignored path', { '.gitignore': '*.cjs\n' }, 'Git ignores this path'],
  ['a folder in the way', { 'AGENTS.md/x': 'x' }, 'not a regular file'],
])('%s is refused, and nothing is written', (_, files, cause) => {
  const repo = onMain(files);
  expect(init(repo)).toMatchObject(refusal(cause));
  untouched(repo);
});

test('an empty repository is refused', () => {
  const repo = onMain().write({ '.git': null });
  repo.git('init', '-q');
  expect(init(repo)).toMatchObject(refusal('no commit yet'));
  expect(fs.readdirSync(repo.dir).sort()).toEqual(['.git', 'README.md']);
});

test('uncommitted work is named and left alone, and refused where init would mix with it', () => {
  const repo = onMain({ 'AGENTS.md': 'Ours\n' }).write({ 'AGENTS.md': 'Edited\n', 'notes.txt': 'x' });
  expect(init(repo)).toMatchObject(refusal('AGENTS.md: This file has uncommitted changes'));
  expect(init(repo.write({ 'AGENTS.md': 'Ours\n' }))).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('leaves out 1 uncommitted file: notes.txt'),
  });
});

test('a folder that fits two layouts is named', () => {
  const repo = onMain({ 'specs/001/spec.md': 'a\n', 'specs/001/proposal.md': 'b\n' });
  expect(init(repo)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('specs/001: The folder fits more than one layout'),
  });
});

test('a link is followed to a file of the repository, and never out of it', () => {
  const repo = onMain({ 'CLAUDE.md': 'Ours\n' });
  const [link, outside] = [path.join(repo.dir, 'AGENTS.md'), path.join(tempDir(), 'notes.md')];
  fs.writeFileSync(outside, 'Theirs\n');
  fs.symlinkSync(outside, link);
  expect(init(repo.commit())).toMatchObject(refusal('This is a link'));
  expect(fs.readdirSync(repo.dir)).not.toContain('.github');
  fs.rmSync(link);
  fs.symlinkSync('CLAUDE.md', link);
  expect(init(repo.commit()).status).toBe(0);
  expect(repo.read('CLAUDE.md')).toContain('warrant:start');
});
