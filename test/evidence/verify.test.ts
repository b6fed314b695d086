import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { verifyTask } from '../../src/evidence/verify.ts';
import { validate } from '../../src/generated/run.validate.js';
import { CLI, cleanEnv, type Files, Repo, tempDir } from '../support/repo.ts';

const TASK = 'docs/working/TASK-0042';
const RUN = `${TASK}/evidence/run.json`;
const PLAN = `## Goal\nTokens expire.\n\nMode: high_risk\n\n## Acceptance Criteria\n- AC-1: an old token is refused\n\n## Files\n- \`src/**\`\n`;
const PASSING = '<testsuite><testcase name="TASK-0042 AC-1"/></testsuite>';
const FAILING = '<testsuite><testcase name="TASK-0042 AC-1"><failure/></testcase></testsuite>';

const writing = (xml: string, file = 'out/a.xml') => `mkdir -p out && echo '${xml}' > ${file}`;
const GOOD = { name: 'test', run: writing(PASSING), junit: 'out/*.xml' };

function change(profiles?: object, base: Files = {}) {
  const policy = profiles ? { '.github/warrant.yml': JSON.stringify({ verification_profiles: profiles }) } : {};
  const repo = new Repo({ '.gitignore': 'out/\n', ...policy, ...base });
  return repo.write({ [`${TASK}/plan.md`]: PLAN, 'src/token.js': 'export const hours = 1;\n' });
}

const verify = (repo: Repo, ...args: string[]) => repo.warrant('verify', 'TASK-0042', ...args);
const recorded = (repo: Repo) => JSON.parse(repo.read(RUN));
const exists = (repo: Repo, name: string) => fs.existsSync(path.join(repo.dir, name));
const obstructions = (repo: Repo) => repo.check().obstructions.filter(({ gate }: any) => gate === 'acceptance');

test("a real runner's pass is evidence, through a commit and a rebase, until the code changes", () => {
  const repo = change().write({ 'src/a.test.mjs': "import t from 'node:test'; t('TASK-0042 AC-1', () => {});" });
  const reporter = ['--test-reporter=junit', '--test-reporter-destination=report.xml'];
  const result = verify(repo, '--junit', 'report.xml', '--', 'node', '--test', ...reporter, 'src/a.test.mjs');
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining('AC-1 tested') });
  expect(validate(recorded(repo))).toBe(true);
  expect(obstructions(repo)).toEqual([]);

  repo.commit().git('switch', '-q', 'main');
  repo.write({ 'other.txt': 'x' }).commit().git('rebase', '-q', 'main', 'change');
  expect(obstructions(repo)).toEqual([]);

  repo.write({ 'src/token.js': 'export const hours = 2;\n' });
  expect(obstructions(repo)).toMatchObject([
    { code: 'evidence_stale', reason: expect.stringContaining('code changed') },
  ]);
});

test('every step that the change calls for runs, with live output, and a failed run is recorded', () => {
  const web = { name: 'web', run: 'false', paths: ['web/**', '**/*.md'] };
  const repo = change({ default: [{ name: 'lint', run: 'echo seen-$((1+1)); exit 3' }, web, GOOD] });
  expect(verify(repo)).toMatchObject({ status: 1, stderr: expect.stringMatching(/seen-2[\s\S]*\[2\/2\] test/) });
  expect(recorded(repo)).toMatchObject({
    passed: false,
    steps: [
      { name: 'lint', exit_status: 3, passed: false },
      { name: 'test', passed: true, tests: { passed: 1, failed: 0, skipped: 0 } },
    ],
  });
  expect(obstructions(repo)).toMatchObject([{ code: 'run_failed' }]);
});

test.each([
  ['hides a failing test behind exit 0', { run: writing(FAILING) }, '1 test failed'],
  ['writes no report', { run: 'true' }, 'out/old.xml is older than the step'],
  ['renames an old report', { run: 'mv out/old.xml out/new.xml' }, 'out/new.xml is older than the step'],
  ['writes half a report', { run: writing(PASSING.slice(0, -5)) }, 'cut short'],
  ['writes a report with no test', { run: writing('<testsuites/>') }, 'no test'],
  ['outlasts its time limit', { run: 'sleep 600', timeout_seconds: 0.2 }, 'time limit'],
  ['is not installed', { run: 'no-such-program' }, 'not installed'],
])('a step that %s fails and proves nothing', (_, step, cause) => {
  const repo = change({ default: [{ ...GOOD, ...step }] }).write({ 'out/old.xml': PASSING });
  fs.utimesSync(path.join(repo.dir, 'out/old.xml'), 1000, 1000);
  expect(verify(repo).status).toBe(1);
  expect(recorded(repo)).toMatchObject({
    steps: [{ passed: false, failure: expect.stringContaining(cause) }],
    criteria: [{ passed: 0 }],
  });
});

test.each([
  ['specs/001-tokens/spec.md', '## Requirements\n- **FR-001a**: Tokens MUST expire.', '001-tokens FR-001a'],
  [
    '.kiro/specs/tokens/requirements.md',
    '## Requirements\n### Requirement 2\n#### Acceptance Criteria\n1. WHEN a token is old THEN it SHALL be refused',
    'test_tokens_2_1',
  ],
  [
    'openspec/changes/add-expiry/specs/auth/spec.md',
    '## ADDED Requirements\n### Requirement: Token expiry\nTokens SHALL expire.\n#### Scenario: old\n- **WHEN** old',
    'add-expiry: token expiry holds',
  ],
])('a test proves a criterion of %s', (file, text, name) => {
  const folder = path.dirname(file).replace('/specs/auth', '');
  const repo = new Repo().write({ [file]: text, [`${folder}/proposal.md`]: '## Why\nTokens live too long.' });
  repo.warrant('verify', folder, '--junit', 'out', '--', writing(PASSING.replace('TASK-0042 AC-1', name)));
  expect(repo.check().tasks[0].criteria).toMatchObject([{ status: 'tested' }]);
});

test('an old report beside a new one is left unread', () => {
  const repo = change({ default: [GOOD] }).write({ 'out/old.xml': FAILING });
  expect(verify(repo)).toMatchObject({ status: 0, stderr: expect.stringMatching(/Not read.*out\/old\.xml/) });
});

describe('what the run itself writes', () => {
  test.each([
    ['echo more >> src/token.js', 'src/token.js changed during the run'],
    ['echo x > coverage.txt', 'coverage.txt changed during the run'],
    [`echo '- more' >> ${TASK}/plan.md`, 'The plan changed during the run'],
  ])('`%s` spoils the run, and both commands say why', (command, cause) => {
    const repo = change();
    expect(verify(repo, '--', command)).toMatchObject({ status: 1, stdout: expect.stringContaining(cause) });
    expect(obstructions(repo)).toMatchObject([{ reason: expect.stringContaining(cause) }]);
  });

  const inTree = { default: [{ ...GOOD, run: writing(PASSING, 'report.xml'), junit: 'report.xml' }] };

  test('a report that git does not ignore is set aside, also when an earlier one lay there', () => {
    const repo = change(inTree).write({ 'report.xml': FAILING });
    expect(verify(repo)).toMatchObject({ status: 0, stderr: expect.stringContaining('does not ignore report.xml') });
    expect(repo.read('.git/warrant/reports/report.xml')).toContain(PASSING);
    expect(obstructions(repo.commit())).toEqual([]);
  });

  test('a report that git tracks stays, and the run fails with the way out', () => {
    const repo = change(inTree, { 'report.xml': FAILING });
    expect(verify(repo)).toMatchObject({ status: 1, stdout: expect.stringContaining('git rm --cached') });
    expect(exists(repo, 'report.xml')).toBe(true);
  });

  test('a report may lie outside the repository', () => {
    const folder = tempDir();
    const repo = change();
    expect(verify(repo, '--junit', `${folder}/**/*.xml`, '--', writing(PASSING, `${folder}/a.xml`)).status).toBe(0);
    expect(obstructions(repo)).toEqual([]);
  });

  test('a record that git ignores gets a warning', () => {
    const repo = change({ default: [GOOD] }, { '.gitignore': 'out/\nevidence/\n' });
    expect(verify(repo).stderr).toContain(`Git ignores ${RUN}`);
  });
});

test('a command runs where it was typed, with its arguments intact', () => {
  const repo = change();
  const args = [CLI, 'verify', 'TASK-0042', '--junit', 'out', '--', 'sh', '-c', writing(PASSING)];
  expect(spawnSync(process.execPath, args, { cwd: path.join(repo.dir, 'src'), env: cleanEnv }).status).toBe(0);
  expect(recorded(repo).steps).toMatchObject([{ junit: 'src/out', tests: { passed: 1 } }]);
});

test("a weaker profile runs with a warning, and the change's own policy is not used", () => {
  const repo = change({ default: [GOOD], quick: [{ name: 'test', run: 'true' }] });
  expect(verify(repo, '--profile', 'quick').stderr).toContain('The gate will not accept this run');
  expect(obstructions(repo)).toMatchObject([{ code: 'evidence_stale' }]);
  verify(repo.write({ '.github/warrant.yml': 'verification_profiles: { default: [{ name: a, run: "true" }] }' }));
  expect(recorded(repo).steps).toMatchObject([{ command: GOOD.run }]);
});

test.each<[string[], object | undefined, string]>([
  [['TASK-0042'], undefined, 'no verification profile'],
  [['TASK-0042', '--junit', 'a.xml'], undefined, 'no command'],
  [['TASK-0042', 'TASK-0043'], undefined, 'put `--` before'],
  [['TASK-0042', '--timeout', 'soon', '--', 'true'], undefined, 'Give a number'],
  [['TASK-0099', '--', 'true'], undefined, 'TASK-0099'],
  [['TASK-0042', '--', 'true'], { default: [GOOD] }, 'would not count'],
  [['TASK-0042', '--profile', 'constructor'], { default: [GOOD] }, 'Choose default'],
  [['TASK-0042'], { a: [GOOD], b: [GOOD] }, 'Choose a or b'],
  [['TASK-0042'], { default: [{ name: 'no command' }] }, '.github/warrant.yml'],
])('verify %j cannot run, says why and records nothing', (args, profiles, message) => {
  const repo = change(profiles);
  expect(repo.warrant('verify', ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(exists(repo, RUN)).toBe(false);
});

test('Ctrl-C ends the step and leaves the last record as it was', async () => {
  const repo = change();
  verify(repo, '--', 'true');
  const before = repo.read(RUN);
  const command = 'echo $$ > .git/step; exec sleep 600';
  const child = spawn(process.execPath, [CLI, 'verify', TASK, '--', command], { cwd: repo.dir, env: cleanEnv });
  await expect.poll(() => repo.read('.git/step'), { timeout: 60_000 }).toMatch(/\d/);
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(130);
  expect(() => process.kill(Number(repo.read('.git/step')), 0)).toThrow('ESRCH');
  expect(repo.read(RUN)).toBe(before);
});

test('a caller gives the environment and gets progress and failing output, which is not recorded', async () => {
  const repo = change({ default: [{ name: 'test', run: 'echo "$WORD"; false' }] });
  const seen: string[] = [];
  const result = await verifyTask({
    cwd: repo.dir,
    task: 'TASK-0042',
    env: { WORD: 'private' },
    onProgress: ({ kind }) => seen.push(kind),
  });
  expect(result?.failingOutput).toEqual([{ step: 'test', output: 'private\n' }]);
  expect(seen).toEqual(['started', 'ended']);
  expect(repo.read(RUN)).not.toContain('private');
});

describe('what the tests prove', () => {
  const report = (...tests: string[]) => ({ 'out/made': `<testsuite>${tests.join('')}</testsuite>` });
  const run = (repo: Repo, after = '') => verify(repo, '--junit', 'out/a.xml', '--', `cp out/made out/a.xml${after}`);

  test('a rerun that passed proves its criterion only if the command succeeds', () => {
    const repo = change().write(
      report('<testcase name="TestTask42AC1"><failure/></testcase>', '<testcase name="TestTask42AC1"/>'),
    );
    expect(run(repo)).toMatchObject({ status: 0, stdout: expect.stringContaining('AC-1 tested') });
    expect(recorded(repo).steps[0].tests).toEqual({ passed: 1, failed: 0, skipped: 0, flaky: 1 });
    expect(run(repo, '; false')).toMatchObject({ status: 1, stdout: expect.stringContaining('AC-1 failed') });
  });

  test('a status that is not understood is named', () => {
    const { stdout, stderr } = run(change().write(report('<testcase name="TASK-0042 AC-1" status="muted"/>')));
    expect(stdout).toContain('AC-1 unproven');
    expect(stderr).toContain('the status "muted"');
  });

  test('the gate names the test cases that have no passing test', () => {
    const cases = { [`${TASK}/test-cases.md`]: '- AC-1: TC-1, TC-2\n' };
    const repo = change().write({ ...cases, ...report('<testcase name="TASK-0042 TC-1"/>') });
    run(repo);
    expect(obstructions(repo)).toMatchObject([{ reason: expect.stringContaining('none has the id TC-2') }]);
  });

  test("a folder beside the task's tells another task's id", () => {
    const repo = change(undefined, { 'docs/working/BUG-9/plan.md': PLAN });
    expect(run(repo.write(report('<testcase name="TASK-0042 keeps BUG-9 AC-1"/>'))).stdout).toContain('AC-1 unproven');
  });

  test('a title that a runner joined to its groups is looked up in the source', () => {
    const repo = change().write({
      [`${TASK}/plan.md`]: PLAN.replace('is refused', 'is refused (test: `refuses it`)'),
      'src/token_spec.rb': "it 'never refuses it' do\nend\n",
      ...report('<testcase classname="src.token_spec" name="Token when old refuses it"/>'),
    });
    repo.git('config', 'grep.lineNumber', 'true');
    expect(run(repo).stdout).toContain('AC-1 unproven');
    expect(run(repo.write({ 'src/token_spec.rb': "it 'refuses it' do\nend\n" })).stdout).toContain('AC-1 tested');
  });
});
