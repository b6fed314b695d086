import { expect, test } from 'vitest';
import { Repo } from '../../../support/repo.ts';
import { failures, finding, lines, manyFiles, plan, statusOf } from './verdicts.ts';

const POLICY = '.github/warrant.yml';

test.each([
  ['2 files and 20 lines', { 'a.js': lines(10), 'b.js': lines(10) }, 'ultra_light'],
  ['21 lines', { 'a.js': lines(21) }, 'light'],
  ['3 files', manyFiles(3), 'light'],
  ['301 lines', { 'a.js': lines(301) }, 'standard'],
  ['15 files', manyFiles(15), 'standard'],
  ['16 files', manyFiles(16), 'high_risk'],
  ['50,000 lines', { 'a.js': lines(50_000) }, 'high_risk'],
  [
    'tests, docs and a lock file',
    { ...manyFiles(20, 'pkg/tests'), 'docs/a/b.md': lines(400), 'web/yarn.lock': lines(5000) },
    'ultra_light',
  ],
  ['one line in a dot folder under a floor', { '.hidden/auth/a.js': 'x\n' }, 'standard'],
  ['a floor in another letter case', { 'db/Migrations/1.sql': 'x\n' }, 'high_risk'],
  ['a test under a floor', { 'src/security/a.test.js': 'x\n' }, 'standard'],
  [
    'a file that the change itself marks generated',
    { '.gitattributes': '*.js linguist-generated\n', 'a.js': lines(2000) },
    'high_risk',
  ],
])('the mode of %s', (_name, files, mode) => {
  expect(new Repo().write(files).check().mode.effective).toBe(mode);
});

test.each([
  ['src/billing', 'src/billing/tax/rate.js', 'critical'],
  ['src/billing', 'src/billing-report.js', 'ultra_light'],
  ['app/[org]/**', 'app/[org]/page.js', 'critical'],
])('the floor %s gives %s the mode %s', (pattern, file, mode) => {
  const repo = new Repo({ [POLICY]: `floors: [{ mode: critical, paths: ["${pattern}"] }]\n` });
  expect(repo.write({ [file]: 'x\n' }).check().mode.effective).toBe(mode);
});

test.each([
  ['.claude/settings.json', 'agent_settings_changed'],
  ['web/.Claude/settings.local.json', 'agent_settings_changed'],
  ['.claude/hooks/test/stop.sh', 'agent_settings_changed'],
  ['.codex/config.toml', 'agent_settings_changed'],
  ['.gemini/settings.json', 'agent_settings_changed'],
  ['.cursor/mcp.json', 'agent_settings_changed'],
  ['.github/hooks/guard.json', 'agent_settings_changed'],
  ['.opencode/plugin/notify.js', 'agent_settings_changed'],
  ['.mcp.json', 'agent_settings_changed'],
  ['.claude/statusline.sh', 'agent_settings_changed'],
  ['.claude/commands/ship.md', 'agent_instructions_changed'],
  ['.gemini/commands/git/commit.toml', 'agent_instructions_changed'],
  ['api/.agents/skills/deploy/run.py', 'agent_instructions_changed'],
  ['.github/scripts/release.sh', 'workflow_changed'],
  ['.appveyor.yml', 'workflow_changed'],
  ['.github/actions/setup/run.sh', 'workflow_changed'],
  ['tools/release/action.yaml', 'workflow_changed'],
  ['.gitlab-ci.yml', 'workflow_changed'],
  ['.devcontainer/go/devcontainer.json', 'hooks_changed'],
  ['.claude', 'agent_settings_changed'],
  ['app/.cursor', 'agent_settings_changed'],
  ['.claude/hooks', 'agent_settings_changed'],
  ['.amp/settings.json', 'agent_settings_changed'],
  ['.continue/config.yaml', 'agent_settings_changed'],
  ['.claude/skills', 'agent_instructions_changed'],
  ['.qwen/commands/a.toml', 'agent_instructions_changed'],
  ['.factory/commands/a.md', 'agent_instructions_changed'],
  ['.cursor/commands/a.md', 'agent_instructions_changed'],
  ['.roo/commands/a.md', 'agent_instructions_changed'],
  ['.windsurf/workflows/a.md', 'agent_instructions_changed'],
  ['ci/Jenkinsfile', 'workflow_changed'],
  ['buildspec.yml', 'workflow_changed'],
  ['.semaphore/semaphore.yml', 'workflow_changed'],
  ['.vscode', 'hooks_changed'],
  ['.vscode/tasks.json', 'hooks_changed'],
  ['.husky/pre-commit', 'hooks_changed'],
  ['.pre-commit-config.yaml', 'hooks_changed'],
  ['lefthook.yml', 'hooks_changed'],
  ['.envrc', 'hooks_changed'],
])('%s runs commands, so it is standard and gets the note %s', (path, code) => {
  const verdict = new Repo().write({ [path]: 'x\n' }).check();
  expect([verdict.mode.effective, finding(verdict, code).paths]).toEqual(['standard', [path]]);
});

test.each([
  'src/hooks/use-user.ts',
  'src/settings.json',
  '.vscode/extensions.json',
  'src/tasks.json',
  'src/action.ts',
  '.claude/notes.md',
  '.vscode/settings.json',
  '.claude-plugin/plugin.json',
])('%s has no floor', (path) => {
  expect(new Repo().write({ [path]: 'x\n' }).check().mode.effective).toBe('ultra_light');
});

test.each([
  ['floors: [{ paths: [src], mode: critical }]', 'standard'],
  ['size_ignore: ["**/*.json"]', 'standard'],
  ['default_floors: false', 'ultra_light'],
])("with `%s`, an agent's settings are %s, and keep their note", (policy, mode) => {
  const verdict = new Repo({ [POLICY]: `${policy}\n` }).write({ '.mcp.json': '{}\n' }).check();
  expect([verdict.mode.effective, finding(verdict, 'agent_settings_changed').status]).toEqual([mode, 'note']);
});

test.each([
  ['.vscode/settings.json', 'hooks_changed'],
  ['.claude-plugin/plugin.json', 'agent_settings_changed'],
])('%s gets the note %s', (path, code) => {
  expect(finding(new Repo().write({ [path]: '{}\n' }).check(), code).paths).toEqual([path]);
});

test('lock files of any common tool have no size, and a file that only sounds like one has', () => {
  const locks = `conan.lock Chart.lock MODULE.bazel.lock pylock.dev.toml requirements-dev.lock renv.lock Cartfile.resolved
    gemfiles/rails_7.gemfile.lock settings-gradle.lockfile stack.yaml.lock paket.lock versions.lock Packages/packages-lock.json`;
  const files = [...locks.split(/\s+/), 'src/mutex.lock', 'src/lock.json'].map((path) => [path, lines(5, path)]);
  expect(new Repo().write(Object.fromEntries(files)).check().size).toEqual({ files: 2, lines: 10 });
});

test('a file moved out from under a floor still counts there', () => {
  const repo = new Repo({ 'src/auth/a.js': lines(50) });
  repo.git('mv', 'src/auth/a.js', 'src/a.js');
  expect(repo.check().mode).toMatchObject({
    effective: 'standard',
    reasons: ['a change to src/auth/a.js is at least standard'],
  });
});

test("the base's .gitattributes take the size from generated files, the deepest and last rule winning", () => {
  const repo = new Repo({
    '.gitattributes': '\ufeff*.gen.js linguist-generated=true\r\n"with space/**" linguist-generated\r\n',
    'web/.gitattributes': 'own.gen.js -linguist-generated\n',
  });
  const big = lines(100);
  expect(repo.write({ 'a/b.gen.js': big, 'with space/c.js': big, 'web/own.gen.js': lines(7) }).check().size).toEqual({
    files: 1,
    lines: 7,
  });
});

test("the policy's cells are laid over the mode table", () => {
  const policy = 'modes:\n  light: { max_files: 9, gates: { self_review: note, acceptance: false } }\n';
  const verdict = new Repo({ [POLICY]: policy })
    .write({ ...manyFiles(9), 'docs/working/T-1/plan.md': plan('light') })
    .check();
  expect(verdict).toMatchObject({ conclusion: 'waiting', mode: { effective: 'light' } });
  expect(finding(verdict, 'review_missing')).toMatchObject({ gate: 'self_review', status: 'note' });
});

test('turning the plan gate off does not turn off the gates that need a task', () => {
  const verdict = new Repo({ [POLICY]: 'modes: { light: { gates: { plan: false } } }\n' }).write(manyFiles(3)).check();
  expect(finding(verdict, 'no_task').reason).toContain('self_review and acceptance');
});

test('an unknown mode fails the plan even where no plan is needed', () => {
  expect(failures(new Repo().write({ 'a.js': 'x\n', 'docs/working/T-1/plan.md': plan('tiny') }).check())).toEqual([
    'plan:plan_invalid',
  ]);
});

test('a critical change cannot pass its checks or plan_first without GitHub', () => {
  const verdict = new Repo().write({ 'src/a.js': 'x\n', 'docs/working/T-1/plan.md': plan('critical') }).check();
  expect(['plan_first', 'checks', 'contract', 'plan'].map((gate) => statusOf(verdict, gate))).toEqual([
    'waiting',
    'waiting',
    'fail',
    'fail',
  ]);
});

test('with require_plan: agents, a person needs no task and an agent does', () => {
  const repo = new Repo({ [POLICY]: 'require_plan: agents\n' }).write(manyFiles(7)).commit();
  expect(repo.check().conclusion).toBe('waiting');
  expect(failures(repo.commit('More\n\nCo-authored-by: Codex <codex@example.com>').check())).toEqual(['plan:no_task']);
});

test('paired paths change together in any mode', () => {
  const repo = new Repo({ [POLICY]: 'paired: [{ when: ["src/api/**"], also: ["docs/api/**"] }]\n' }).write({
    'src/api/a.js': 'x\n',
  });
  expect(failures(repo.check())).toEqual(['paired:pair_missing']);
  expect(statusOf(repo.write({ 'docs/api/a.md': 'x\n' }).check(), 'paired')).toBe('pass');
});

test('deleted tests, workflows and agent instructions get a note', () => {
  const repo = new Repo({ 'test/a.js': 'a\n' }).write({
    'test/a.js': null,
    '.github/workflows/ci.yml': 'b\n',
    'AGENTS.md': 'c\n',
  });
  expect(repo.check().notes.map((note: any) => [note.code, note.paths])).toEqual([
    ['tests_deleted', ['test/a.js']],
    ['workflow_changed', ['.github/workflows/ci.yml']],
    ['agent_instructions_changed', ['AGENTS.md']],
  ]);
});
