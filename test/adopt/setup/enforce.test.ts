import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT } from '../../support/repo.ts';
import { CI, checkout } from './checkout.ts';

const ENFORCE = ['init', '--solo', '--enforce', '--yes'];
const WORKFLOW = '.github/workflows/warrant.yml';
const EXAMPLE = fs.readFileSync(path.join(PROJECT, 'examples/warrant.yml'), 'utf8');
const GATE = EXAMPLE.replace('OWNER/', 'acme/');

const printedLine = ({ stdout }: { stdout: string }) => /git (switch|add) .*/.exec(stdout)?.[0] ?? 'false';

function expectNothingSetUp({ repo, github: { world } }: Awaited<ReturnType<typeof checkout>>) {
  expect([repo.git('status', '--porcelain'), world.labels, world.rulesets, world.actionsPolicies]).toEqual([
    '',
    [],
    [],
    [],
  ]);
}

test('a solo developer runs init, pastes one line, and merges a first pull request through the copied Action', async () => {
  const { repo, github, warrant, shell } = await checkout();
  const { stdout } = await warrant(...ENFORCE);
  expect(github.world.rulesets).toMatchObject([{ bypass_actors: [{ actor_type: 'RepositoryRole', actor_id: 5 }] }]);
  expect(github.world.actionsPolicies).toMatchObject([
    {
      conditions: { workflow_path: { include: ['.github/workflows/warrant.yml'] } },
      rules: [{ parameters: { allowed_events: expect.arrayContaining(['pull_request_target', 'issue_comment']) } }],
    },
  ]);
  expect((await shell(/git add .*/.exec(stdout)?.[0] ?? 'false')).status).toBe(0);
  expect(repo.git('status', '--porcelain')).toBe('');

  const owner = github.as('owner');
  const runCopy = (pull: number) =>
    github.runActionOn(pull, { manifest: path.join(repo.dir, '.github/warrant/action/action.yml') });
  owner.commit('typo', { 'README.md': 'Demo\n' });
  const pull = await owner.open('typo');
  await runCopy(pull);
  expect([github.result(pull)?.state, (await owner.merge(pull)).status]).toEqual(['pending', 405]);
  github.advance(60);
  await owner.label(pull, 'brain:approved');
  await runCopy(pull);
  expect((await owner.merge(pull)).status).toBe(200);
});

test("a run before the push changes nothing, and one after it ends the admins' bypass", async () => {
  const { github, warrant, push } = await checkout();
  await warrant(...ENFORCE);
  expect((await warrant(...ENFORCE)).stdout).toContain('There is nothing to change.');
  await push();
  await warrant(...ENFORCE);
  expect(github.world.rulesets).toMatchObject([{ name: 'Warrant', bypass_actors: [] }]);
  expect(github.world.labels).toHaveLength(4);
  expect((await warrant(...ENFORCE)).stdout).toContain('There is nothing to change.');
});

test('a team that advised first gets the ruleset with no bypass, and is told to open a pull request', async () => {
  const { github, warrant, push } = await checkout();
  await warrant('init', '--yes');
  expect([github.world.rulesets, github.world.labels]).toEqual([[], []]);
  await push();
  const { stdout } = await warrant('init', '--enforce', '--yes');
  expect(stdout).toContain('git switch -c');
  expect(stdout).toContain('Nothing is blocked yet: the policy on main only advises');
  expect(github.world.rulesets).toMatchObject([{ name: 'Warrant', bypass_actors: [] }]);
});

test.each(['a pull request is open', 'another branch is checked out', 'the branch takes no pushes'])(
  'nothing is required before the workflow has arrived when %s',
  async (situation) => {
    const { repo, github, warrant, shell } = await checkout();
    if (situation.includes('open')) {
      github.as('agent').commit('fix', { a: 'a' });
      await github.as('agent').open('fix');
    } else if (situation.includes('checked out')) repo.git('switch', '-qc', 'gate');
    else {
      github.require('build');
      github.world.rulesets[0].bypass_actors = [];
    }
    const run = await warrant(...ENFORCE);
    expect(run.stdout).toContain('`warrant` is not required yet');
    expect((await shell(printedLine(run))).status).toBe(0);
    expect(JSON.stringify(github.world.rulesets)).not.toMatch(/warrant/i);
  },
);

test('a classic rule that requires only reviews is taken to refuse the first push', async () => {
  const { github, warrant } = await checkout();
  await github.as('owner').request('PUT', '~/branches/main/protection', {
    required_status_checks: null,
    enforce_admins: true,
    required_pull_request_reviews: { required_approving_review_count: 1 },
    restrictions: null,
  });
  expect((await warrant(...ENFORCE)).stdout).toContain('`warrant` is not required yet');
  expect(github.world.rulesets).toEqual([]);
});

test('a token without admin rights, a missing remote or a dry run sets nothing up', async () => {
  const setup = await checkout();
  expect(await setup.as('reviewer-a')(...ENFORCE)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no admin rights'),
  });
  expect((await setup.warrant(...ENFORCE, '--dry-run')).stdout).toContain('on GitHub, require `warrant` on main');
  setup.repo.git('remote', 'remove', 'origin');
  expect(await setup.warrant(...ENFORCE)).toMatchObject({ status: 2, stderr: expect.stringContaining('no remote') });
  expectNothingSetUp(setup);
});

test('when GitHub refuses the ruleset, the labels and the Actions policy are taken back', async () => {
  const setup = await checkout();
  setup.github.faults.add({ method: 'POST', path: '/rulesets' }, { status: 403 });
  expect(await setup.warrant(...ENFORCE)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Nothing was changed'),
  });
  expectNothingSetUp(setup);
});

test('a step whose answer was lost is named, and the next run finishes the job', async () => {
  const { github, warrant } = await checkout();
  github.faults.add({ method: 'POST', path: '/rulesets', times: 1 }, { status: 502, applied: true });
  expect((await warrant(...ENFORCE)).stderr).toContain('may have kept these steps: require `warrant`');
  expect((await warrant(...ENFORCE)).status).toBe(0);
  expect([github.world.rulesets.length, github.world.labels.length]).toEqual([1, 4]);
});

test("somebody's Actions policy against pull_request_target is named, not overridden", async () => {
  const { github, warrant } = await checkout();
  const rules = [{ type: 'restrict_action_events', parameters: { allowed_events: ['push'] } }];
  await github.as('owner').request('POST', '~/actions/policies', { name: 'Locked', enforcement: 'active', rules });
  expect(await warrant(...ENFORCE)).toMatchObject({ status: 2, stderr: expect.stringContaining('"Locked"') });
  expect(github.world.rulesets).toEqual([]);
});

test.each([[['--enforce']], [[]]])(
  'once the rule binds, the line that init %j prints brings an edited policy to a merge',
  async (options) => {
    const { repo, github, warrant, shell, push } = await checkout();
    await warrant(...ENFORCE);
    await push();
    await warrant(...ENFORCE);
    repo.git('branch', 'set-up-warrant');
    const run = await warrant('init', '--agents-only', '--yes', ...options);
    expect(run.stdout).toContain("an admin's approval clears it");
    expect((await shell(printedLine(run))).status).toBe(0);
    expect((await shell('git push origin HEAD:main')).stderr).toContain('GH013');

    const owner = github.as('owner');
    const pull = await owner.open('set-up-warrant-2');
    github.advance(60);
    await owner.label(pull, 'brain:approved');
    await github.runActionOn(pull);
    expect((await owner.merge(pull)).status).toBe(200);
  },
);

test('a rule that requires warrant before the workflow is there is said to hold up the set-up too', async () => {
  const { warrant } = await checkout({}, { required: ['warrant'] });
  expect((await warrant(...ENFORCE)).stdout).toContain('Bypass or lift the rule');
});

test.each([
  ['the file on GitHub does not run Warrant yet', CI, GATE],
  [
    'the copy of the Action is not on GitHub',
    ...Array(2).fill(GATE.replace('acme/warrant@v0', './.github/warrant/action')),
  ],
])('admins are not bound while %s', async (_, pushed, local) => {
  const { repo, github, warrant } = await checkout({ [WORKFLOW]: pushed });
  repo.write({ [WORKFLOW]: local });
  await warrant(...ENFORCE);
  expect(github.world.rulesets).toMatchObject([{ bypass_actors: [{ actor_id: 5 }] }]);
  expect((await warrant('doctor')).stdout).toContain('workflow_not_pushed');
});

test.each([
  ['There is no Action', EXAMPLE],
  ['statuses: write', GATE.replace('statuses: write', 'statuses: read')],
  ['pull_request_target', GATE.replace('pull_request_target:', 'discussion:')],
])('a workflow that cannot publish is not required, and its fault is named: %s', async (words, workflow) => {
  const setup = await checkout({ [WORKFLOW]: workflow });
  expect(await setup.warrant(...ENFORCE)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expectNothingSetUp(setup);
});

test('the only Brain is told before the rule binds that nobody could approve their own work', async () => {
  const { warrant } = await checkout({ '.github/warrant.yml': 'brains: ["role:admin"]\n' });
  expect((await warrant('init', '--enforce', '--dry-run')).stderr).toMatch(/Brain's own pull request.*--solo/s);
  expect((await warrant(...ENFORCE, '--dry-run')).stderr).toBe('');
});
