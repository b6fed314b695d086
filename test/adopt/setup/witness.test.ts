import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { WITNESS_WORKFLOW } from '../../../src/core/model/witness.ts';
import type { Repo } from '../../support/repo.ts';
import { CI, onMain } from './checkout.ts';
import { CI_PATH, GATE, POLICY } from './workflows/files.ts';

const VITEST = { 'package.json': '{"scripts":{"test":"vitest run"}}', 'a.test.js': '' };
const OWN_PROFILE = 'verification_profiles:\n  default: [{ name: t, run: make, junit: out.xml }]\n';
const init = (repo: Repo, ...args: string[]) => repo.warrant('init', '--yes', ...args);
const has = (repo: Repo, file: string) => fs.existsSync(path.join(repo.dir, file));
const stepsOf = (repo: Repo) => parse(repo.read(WITNESS_WORKFLOW)).jobs.witness.steps;
const heard = (repo: Repo) => parse(repo.read(GATE)).on.workflow_run.workflows;

test('tests with a report get a witness that the gate hears, and that a second run takes for neither gate nor CI', () => {
  const repo = onMain({ ...VITEST, 'pnpm-lock.yaml': '', [CI_PATH]: CI });
  expect(init(repo)).toMatchObject({ status: 0, stderr: '' });
  expect(parse(repo.read(POLICY)).witness).toEqual({ workflow: WITNESS_WORKFLOW });
  expect(stepsOf(repo).slice(1, 4)).toMatchObject([
    { uses: expect.stringMatching(/^actions\/setup-node@[0-9a-f]{40}$/) },
    { run: 'corepack enable' },
    { uses: './.github/warrant/action', with: { job: 'witness' } },
  ]);
  expect(heard(repo)).toEqual(['CI', 'Warrant witness', 'Warrant review relay']);
  expect(init(repo).stdout).toMatch(/CI +CI\n.*nothing to change.*git add .*\.gitignore/s);
  expect(repo.commit().json('doctor').findings).toMatchObject([{ code: 'advise_only' }]);
});

test('a witness that outlives the gate and the policy is neither replaced nor named as a check', () => {
  const repo = onMain(VITEST);
  init(repo);
  const edited = `${repo.read(WITNESS_WORKFLOW)}# mine\n`;
  repo.write({ [GATE]: null, [POLICY]: null, [WITNESS_WORKFLOW]: edited }).commit();
  expect(init(repo).stdout).toContain(`create ${GATE}`);
  expect([repo.read(WITNESS_WORKFLOW), parse(repo.read(POLICY)).checks]).toEqual([edited, undefined]);
});

test("the witness runs the gate's hosted Action", () => {
  const repo = onMain(VITEST);
  init(repo, '--action', 'acme/gate@v1');
  expect(repo.read(WITNESS_WORKFLOW)).toContain('uses: acme/gate@v1 # zizmor');
  expect(init(repo).stdout).toContain('There is nothing to change.');
});

test.each([[['--no-witness']], [['--preset', 'full']], [['--from', 'plangate']]])(
  'with %j there is a profile and no witness, until --witness adds it',
  (flags) => {
    const repo = onMain(VITEST);
    init(repo, ...flags);
    const [policy, gate] = [repo.commit().read(POLICY), repo.read(GATE)];
    expect([has(repo, WITNESS_WORKFLOW), parse(policy).witness]).toEqual([false, undefined]);
    expect(repo.read('AGENTS.md')).not.toContain('warrant witness');
    expect(init(repo).stdout).toMatch(/`warrant init --witness` adds one.*There is nothing to change/s);
    expect(init(repo, '--witness')).toMatchObject({ status: 0, stderr: '' });
    expect(repo.read(POLICY).slice(0, policy.length)).toBe(policy);
    expect(repo.read(GATE).replace(', Warrant witness]', ']')).toBe(gate);
    expect([has(repo, WITNESS_WORKFLOW), heard(repo).at(-1)]).toEqual([true, 'Warrant witness']);
    expect(repo.read('AGENTS.md')).not.toContain('warrant verify');
    expect(repo.read('AGENTS.md')).toContain('warrant witness');
    expect(init(repo, '--witness').stdout).toContain('There is nothing to change.');
  },
);

test('a list with a name on each line gains one, and keeps its line ends', () => {
  const repo = onMain({ ...VITEST, [CI_PATH]: CI.replace('CI', 'Build, lint and test on each of the many platforms') });
  init(repo, '--no-witness');
  const gate = repo.read(GATE).replaceAll('\n', '\r\n');
  init(repo.write({ [GATE]: gate }).commit(), '--witness');
  expect(heard(repo)).toContain('Warrant witness');
  expect(repo.read(GATE).replace('      - Warrant witness\r\n', '')).toBe(gate);
});

test('beside the App, the witness runs the Action of the job that checks files, which stays as it is', () => {
  const files = CI.replace('{ run: npm test }', '{ uses: acme/warrant@v1, with: { gates: files } }');
  const repo = onMain({ ...VITEST, [GATE]: files });
  expect(init(repo).stderr).toContain('That version must know `job: witness`');
  expect([stepsOf(repo).at(-2).uses, repo.read(GATE)]).toEqual(['acme/warrant@v1', files]);
});

test("--witness keeps a policy's profile and says that it installs nothing, and gives a policy without one a profile", () => {
  const own = onMain({ ...VITEST, [POLICY]: OWN_PROFILE });
  expect(init(own, '--witness').stderr).toContain('no `setup` step');
  expect(parse(own.read(POLICY))).toEqual({ ...parse(OWN_PROFILE), witness: { workflow: WITNESS_WORKFLOW } });
  expect(has(own, '.gitignore')).toBe(false);
  const bare = onMain({ ...VITEST, [POLICY]: 'preset: lean\n' });
  init(bare, '--witness');
  expect(parse(bare.read(POLICY)).verification_profiles.default).toMatchObject([{ setup: true }, { name: 'test' }]);
});

test('a workflow that the policy names is written where it is missing', () => {
  const workflow = '.github/workflows/proof.yml';
  const repo = onMain({ [POLICY]: `${OWN_PROFILE}witness: { workflow: ${workflow} }\n` });
  expect(init(repo, '--no-witness', '--dry-run').stdout).not.toContain(`create ${workflow}`);
  expect(init(repo).stdout).toContain(`create ${workflow}`);
});

test.each([
  ['a runner without a report', { 'Cargo.toml': '' }, 'Install cargo-nextest'],
  ['no tests', {}, 'Add a profile'],
  ['a profile without a report', { ...VITEST, [POLICY]: OWN_PROFILE.replace(', junit: out.xml', '') }, 'For vitest'],
])('with %s, init says what a witness needs, and refuses --witness', (_, files, words) => {
  const repo = onMain(files);
  expect(init(repo, '--witness')).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expect(repo.git('status', '--porcelain')).toBe('');
  expect([init(repo).stdout.includes(words), has(repo, WITNESS_WORKFLOW)]).toEqual([true, false]);
});

test('a runner without tests gets no witness, which would fail on every pull request', () => {
  const repo = onMain({ 'package.json': VITEST['package.json'], 'vitest.config.js': '' });
  expect([init(repo).stdout.includes('no test file was found'), has(repo, WITNESS_WORKFLOW)]).toEqual([true, false]);
});

test("somebody else's workflow in the witness's place is refused", () => {
  const run = init(onMain({ ...VITEST, [WITNESS_WORKFLOW]: CI }));
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining('runs no witness') });
});

test('only what git does not ignore yet is added to .gitignore, even where node_modules is a link', () => {
  const repo = onMain({ ...VITEST, '.gitignore': 'node_modules' });
  fs.symlinkSync('..', path.join(repo.dir, 'node_modules'));
  expect(init(repo).status).toBe(0);
  expect(repo.read('.gitignore')).toBe('node_modules\n/warrant-junit.xml\n');
});
