import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parseDocument } from 'yaml';
import { type Files, PROJECT } from '../../support/repo.ts';
import { CI, checkout, onMain } from '../setup/checkout.ts';

const [POLICY, WORKFLOW, CI_PATH] = [
  '.github/warrant.yml',
  '.github/workflows/warrant.yml',
  '.github/workflows/ci.yml',
];
const EXAMPLE = fs.readFileSync(path.join(PROJECT, 'examples/warrant.yml'), 'utf8');
const GATE = EXAMPLE.replace('OWNER/', 'acme/');
const SCHEDULE = fs
  .readFileSync(path.join(PROJECT, 'examples/warrant-schedule.yml'), 'utf8')
  .replace('OWNER/', 'acme/');
const SOUND = { [WORKFLOW]: GATE, '.github/workflows/warrant-schedule.yml': SCHEDULE, [CI_PATH]: CI };
const withRule = (demand: string) => ({
  [POLICY]: `brains: [a, b, c]\nchecks: all\nrules: [{ name: r, when: { agent: true }, then: { ${demand} } }]\n`,
});
const TEST_CHECK = 'checks: [{ name: test, app: github-actions }]\n';

const problems = ({ findings }: any) => findings.filter(({ severity }: any) => severity === 'problem');
const codes = (diagnosis: any) => problems(diagnosis).map(({ code }: any) => code);

test('without a token, a sound set-up passes and what was not checked is said', () => {
  const repo = onMain({ ...SOUND, [POLICY]: TEST_CHECK });
  repo.git('remote', 'add', 'origin', 'git@github.com:acme/demo.git');
  const { status, stdout } = repo.warrant('doctor');
  expect(status).toBe(0);
  expect(stdout).toContain('Not checked, since there is no GITHUB_TOKEN or GH_TOKEN:\n  - that `warrant` is required');
  expect(stdout).toContain('No problem was found in what could be checked.');
});

test.each<[string, Files, string]>([
  ['policy_invalid', { [POLICY]: 'brainz: []\n' }, 'brains'],
  ['advise_only', { [POLICY]: 'enforcement: advise\n' }, '--enforce'],
  ['no_workflow', { [WORKFLOW]: CI }, 'warrant init'],
  ['workflow_invalid', { [CI_PATH]: 'on: [\n' }, 'YAML'],
  ['action_missing', { [WORKFLOW]: EXAMPLE }, 'OWNER/'],
  [
    'missing_trigger',
    { [WORKFLOW]: GATE.replace('issue_comment:', 'discussion:') },
    'issue_comment: {types: [created, edited, deleted]}',
  ],
  ['missing_trigger', { [WORKFLOW]: GATE.replace('      - labeled\n', '') }, 'not run on labeled'],
  ['missing_trigger', { [CI_PATH]: CI.replace('CI', 'Build') }, 'Add Build'],
  ['trigger_filtered', { [WORKFLOW]: GATE.replace('pull_request_target:', '$&\n    paths: [src]') }, 'paths'],
  ['missing_permission', { [WORKFLOW]: GATE.replace('statuses: write', 'statuses: read') }, 'statuses: write'],
  [
    'missing_permission',
    { [WORKFLOW]: GATE.replace('  gate:', '$&\n    permissions: read-all') },
    'pull-requests: write',
  ],
  ['job_named_warrant', { [WORKFLOW]: GATE.replace('  gate:', '  warrant:') }, 'Rename'],
  ['team_unreadable', { [POLICY]: 'brains: ["@acme/core"]\n' }, 'Members: read'],
  ['too_few_brains', { [POLICY]: 'brains: [a, b]\nmaids: [B]\nself_approval: true\n' }, 'modes.critical.approvals'],
  ['too_few_brains', { [POLICY]: 'brains: [a]\nmodes: { critical: { approvals: 1 } }\n' }, 'self_approval'],
  ['team_unreadable', withRule('brains: "@acme/core"'), 'Members: read'],
  ['too_few_brains', withRule('brains: d'), 'correct the rule'],
  ['too_few_brains', withRule('approvals: 4'), "the rule's `approvals`"],
  ['check_never_runs', withRule('checks: [{ name: tests, app: github-actions }]'), 'nearest job is `test`'],
  ['check_never_runs', { [POLICY]: TEST_CHECK.replace('test', 'tests') }, 'nearest job is `test`'],
  [
    'check_never_runs',
    { [POLICY]: TEST_CHECK, [CI_PATH]: `${CI}    strategy: { matrix: { node: [20] } }\n` },
    'more after it',
  ],
  [
    'check_never_runs',
    { [POLICY]: TEST_CHECK, [CI_PATH]: CI.replace('[pull_request]', '{ pull_request: { paths: [a] } }') },
    'some paths',
  ],
])('%s is found in the files alone, with its fix (%#)', (code, files, words) => {
  const diagnosis = onMain({ ...SOUND, ...files }).json('doctor');
  expect([diagnosis.exit, codes(diagnosis)]).toEqual([1, [code]]);
  const [{ cause, fix }] = problems(diagnosis);
  expect(`${cause} ${fix}`).toContain(words);
});

const noted = (files: Files, code: string) =>
  onMain({ ...SOUND, ...files })
    .json('doctor')
    .findings.filter((finding: any) => finding.code === code);
const TWO_JOBS = { [CI_PATH]: `${CI}  lint:\n    runs-on: ubuntu-latest\n    steps: [{ run: npm run lint }]\n` };

test.each([
  [
    'version: 1\n',
    'In ultra_light, light and standard, a pull request can pass while `test` or `lint` is red',
    'Add `checks: all`',
  ],
  [TEST_CHECK, 'high_risk and critical, a pull request can pass while `lint` is red', 'under `modes`'],
  ['preset: lean\nmodes: { light: { gates: { checks: note } } }\n', 'In light, a pull', 'under `modes`'],
])('CI that could be red under the policy %j is named, with the fix', (policy, cause, fix) => {
  expect(noted({ ...TWO_JOBS, [POLICY]: policy }, 'ci_not_counted')).toMatchObject([
    { severity: 'note', cause: expect.stringContaining(cause), fix: expect.stringContaining(fix) },
  ]);
});

test.each(['preset: lean\n', 'checks: all\n', 'checks: [{ name: test }]\nignore_checks: [lint]\n'])(
  'all CI that is meant to count does so under the policy %j',
  (policy) => expect(noted({ ...TWO_JOBS, [POLICY]: policy }, 'ci_not_counted')).toEqual([]),
);

test('the issues trigger is asked for only where the policy takes plans from issues', () => {
  const workflow = parseDocument(GATE);
  workflow.deleteIn(['on', 'issues']);
  const missing = (policy: string) => noted({ [WORKFLOW]: String(workflow), [POLICY]: policy }, 'missing_trigger');
  expect(missing('preset: full\n')).toEqual([]);
  for (const policy of ['preset: lean\n', 'plan_sources: [folder, issue]\n'])
    expect(missing(policy)).toMatchObject([{ severity: 'problem', fix: expect.stringContaining('Add `issues:') }]);
});

test('where every check counts, a workflow that a review starts must be heard too', () => {
  const files = { '.github/workflows/ask.yml': CI.replace('CI', 'Ask').replace('pull_request', 'pull_request_review') };
  expect(noted({ ...files, [POLICY]: 'checks: all\n' }, 'missing_trigger')).toMatchObject([
    { fix: 'Add Ask to `workflows`.' },
  ]);
  expect(noted(files, 'missing_trigger')).toEqual([]);
});

async function onGitHub(files: Files = {}) {
  const setup = await checkout({ ...SOUND, ...files });
  const doctor = async (token = 'owner') => JSON.parse((await setup.as(token)('doctor', '--format', 'json')).stdout);
  const allow = (allowed_events: string[]) => {
    const rules = [{ type: 'restrict_action_events', parameters: { allowed_events } }];
    return setup.github
      .as('owner')
      .request('POST', '~/actions/policies', { name: 'Ours', enforcement: 'active', rules });
  };
  return { ...setup, doctor, allow };
}

test('what init sets up is sound once it is pushed', async () => {
  const { warrant, push } = await checkout({ [CI_PATH]: CI });
  await warrant('init', '--solo', '--enforce', '--yes');
  expect(await warrant('doctor')).toMatchObject({ status: 1, stdout: expect.stringContaining('workflow_not_pushed') });
  await push();
  expect(JSON.parse((await warrant('doctor', '--format', 'json')).stdout)).toMatchObject({
    findings: [{ code: 'admins_bypass', severity: 'note' }],
    not_checked: [],
  });
});

test('a result that nothing requires, a required job and a wrong source are found', async () => {
  const { github, doctor } = await onGitHub();
  expect(codes(await doctor())).toEqual(['not_required', 'event_blocked']);
  github.require('gate');
  expect(codes(await doctor())).toEqual(['not_required', 'job_required', 'event_blocked']);
  github.require({ context: 'warrant', integration_id: 7 });
  expect(codes(await doctor())).toContain('wrong_source');
});

test('protected branches that share a result are found, until each requires its own', async () => {
  const { github, repo, doctor } = await onGitHub();
  const found = async () => (await doctor()).findings.filter(({ code }: any) => /shared_result|wrong_name/.test(code));
  for (const branch of ['develop', 'kept', 'own']) github.as('owner').forcePush(branch, 'main');
  github.protect('kept');
  github.protect('own', 'warrant@own');
  expect(await found()).toEqual([]);
  github.protect('develop', 'warrant');
  expect(await found()).toMatchObject([{ code: 'shared_result', fix: expect.stringContaining('`warrant@develop`') }]);
  repo.write({ [POLICY]: 'result_name: per_branch\n' });
  expect(await found()).toMatchObject([{ code: 'wrong_name', fix: expect.stringContaining('`warrant@develop`') }]);
});

test('a policy that blocks here and still advises on GitHub is found', async () => {
  const { repo, doctor } = await onGitHub({ [POLICY]: 'enforcement: advise\n' });
  repo.write({ [POLICY]: 'enforcement: block\n' });
  expect(codes(await doctor())).toContain('policy_not_pushed');
});

test('classic branch protection counts as requiring the result', async () => {
  const { github, doctor } = await onGitHub();
  await github.as('owner').request('PUT', '~/branches/main/protection', {
    required_status_checks: { strict: false, contexts: ['warrant'] },
    enforce_admins: true,
    required_pull_request_reviews: null,
    restrictions: null,
  });
  expect(codes(await doctor())).toEqual(['event_blocked']);
});

test('a blocked event is named to an admin, and said to be unchecked to anybody else', async () => {
  const { allow, doctor } = await onGitHub();
  await allow(['push']);
  const causes = problems(await doctor()).map(({ cause }: any) => cause);
  expect(causes.slice(-2)).toEqual([
    expect.stringMatching(/"Ours".* blocks pull_request_target/),
    expect.stringMatching(/"Ours".* blocks schedule/),
  ]);
  expect((await doctor('reviewer-a')).not_checked).toMatchObject([{ what: 'that GitHub lets the workflow run' }]);
});

test('roles and teams are counted on GitHub', async () => {
  const policy =
    'brains: ["role:admin"]\nfloors:\n  - { paths: [a], mode: light, brains: ["@acme/gone"] }\n  - { paths: [b], mode: light, brains: ["@acme/empty"] }\n';
  const { github, doctor } = await onGitHub({ [POLICY]: policy });
  github.addTeam('empty', []);
  const causes = problems(await doctor())
    .map(({ cause }: any) => cause)
    .join('\n');
  expect(causes).toContain('1 Brain can approve (owner), too few for a pull request in critical.');
  expect(causes).toContain('The team @acme/gone does not exist');
  expect(causes).toContain('needs @acme/empty, where nobody can approve');
});

test("another app's check is looked for on the latest pull requests, as is the App itself", async () => {
  const { github, doctor } = await onGitHub({ [WORKFLOW]: CI, [POLICY]: 'checks: [{ name: build, app: some-ci }]\n' });
  expect((await doctor()).not_checked).toMatchObject([{ what: 'that the named checks run' }]);
  github.as('agent').commit('fix', { a: 'a' });
  const pull = await github.as('agent').open('fix');
  expect(codes(await doctor())).toEqual(['no_workflow', 'not_required', 'check_never_runs']);
  await github.asApp('some-ci').check(pull, 'build', 'success');
  await github.as('warrant').check(pull, 'warrant', 'success');
  expect(codes(await doctor())).toEqual(['not_required']);
});

test("another app's check that nothing counts is found on the latest pull requests", async () => {
  const { github, doctor } = await onGitHub({ [POLICY]: TEST_CHECK });
  github.as('agent').commit('fix', { a: 'a' });
  await github.asApp('some-ci').check(await github.as('agent').open('fix'), 'build', 'failure');
  expect((await doctor()).findings).toContainEqual(
    expect.objectContaining({ code: 'ci_not_counted', cause: expect.stringContaining('while `build` is red') }),
  );
});

test('when GitHub cannot be asked, doctor could not run, which is no clean bill', async () => {
  const { github, warrant } = await onGitHub();
  github.faults.add({ path: '/rules/branches' }, { status: 401 });
  expect(await warrant('doctor')).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('401') });
});
