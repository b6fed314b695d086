import { expect, test } from 'vitest';
import { CI, checkout, onMain } from './checkout.ts';

const ENFORCE = ['--solo', '--enforce', '--yes'];
const TESTED = {
  'package.json': '{"scripts": {"test": "vitest run"}, "devDependencies": {"vitest": "4"}}',
  'a.test.js': '',
  '.github/workflows/ci.yml': CI,
};

const written = (repo: any) =>
  repo
    .git('status', '--porcelain', '-uall')
    .split('\n')
    .map((line: string) => line.slice(3));
const sources = ({ world }: any) =>
  world.rulesets.flatMap(({ rules }: any) => rules[0].parameters.required_status_checks);
const findings = async (run: Promise<{ stdout: string }>) => JSON.parse((await run).stdout).findings;
const codes = async (run: Promise<{ stdout: string }>) => (await findings(run)).map(({ code }: any) => code);

test('with --app no workflow and no copy is written, and only that App can pass a pull request', async () => {
  const { repo, github, warrant, shell } = await checkout(TESTED);
  const init = ['init', '--app', String(github.appId), ...ENFORCE];
  const { stdout, stderr } = await warrant(...init);
  expect(written(repo)).toEqual(['.github/warrant.yml', '.gitignore', 'AGENTS.md']);
  expect(repo.read('.github/warrant.yml')).not.toContain('witness:');
  expect(stderr).toContain(`Unless the App ${github.appId} is installed here`);
  expect(stdout).toContain(`run \`warrant init --app ${github.appId} --enforce\` once more`);
  expect((await shell(/git add .*/.exec(stdout)?.[0] ?? 'false')).status).toBe(0);
  await warrant(...init);
  expect(github.world.rulesets).toMatchObject([{ name: 'Warrant', bypass_actors: [] }]);
  expect(github.world.actionsPolicies).toEqual([]);
  expect(await codes(warrant('doctor', '--format', 'json'))).toEqual([]);

  const owner = github.as('owner');
  owner.commit('typo', { 'README.md': 'Demo\n' });
  const pull = await owner.open('typo');
  await owner.status(pull, 'warrant', 'success');
  expect((await owner.merge(pull)).status).toBe(405);
  expect(await codes(warrant('doctor', '--format', 'json'))).toEqual(['app_silent']);
  await github.as('warrant').check(pull, 'warrant', 'success');
  expect((await owner.merge(pull)).status).toBe(200);
});

test('without an id, the one App that published on the latest pull requests is taken, and none is guessed', async () => {
  const { repo, github, warrant } = await checkout({ '.github/warrant.yml': 'version: 1\npreset: lean\n' });
  github.as('agent').commit('typo', { 'README.md': 'Demo\n' });
  const pull = await github.as('agent').open('typo');
  const init = (...more: string[]) => warrant('init', '--app', ...ENFORCE, ...more);
  expect(await init()).toMatchObject({ status: 2, stderr: expect.stringContaining('from no App') });
  expect([repo.git('status', '--porcelain'), github.world.rulesets]).toEqual(['', []]);
  const advice = await findings(warrant('doctor', '--app', '--format', 'json'));
  expect(advice[0]).toMatchObject({ code: 'not_required', fix: expect.stringContaining('init --app --enforce') });

  await github.as('warrant').check(pull, 'warrant', 'success');
  await init();
  expect(sources(github)).toEqual([{ context: 'warrant', integration_id: github.appId }]);
  await github.asApp('other').check(pull, 'warrant', 'success');
  expect(await init()).toMatchObject({ status: 2, stderr: expect.stringMatching(/other \(\d+\)/) });
});

test("a repository with the Action moves its ruleset to the App, and is told how to drop the Action's files", async () => {
  const { repo, github, warrant, shell, push } = await checkout();
  await warrant('init', ...ENFORCE);
  await push();
  expect(await codes(warrant('doctor', '--app', '--format', 'json'))).toEqual(
    expect.arrayContaining(['wrong_source', 'two_publishers']),
  );
  const { stderr } = await warrant('init', '--app', String(github.appId), ...ENFORCE);
  expect(sources(github)).toEqual([{ context: 'warrant', integration_id: github.appId }]);
  expect(repo.git('status', '--porcelain')).toBe('');
  await shell(/git rm .*/.exec(stderr)?.[0] ?? 'false');
  expect(repo.git('ls-files', '.github')).toBe('.github/warrant.yml');
  expect(await codes(warrant('doctor', '--format', 'json'))).toEqual([]);
});

test('a rule that somebody else made stays, and its source is named as a fault', async () => {
  const { github, warrant } = await checkout({ '.github/warrant.yml': 'version: 1\n' }, { required: ['warrant'] });
  const { stderr } = await warrant('init', '--app', '7', ...ENFORCE);
  expect(stderr).toContain('A rule of your own on main requires `warrant`, and not from the App 7');
  expect(sources(github)).toEqual([{ context: 'warrant' }]);
  expect(await codes(warrant('doctor', '--app', '--format', 'json'))).toContain('any_source');
});

test('a witness that is asked for gets its workflow and the Action that it runs, and the gate gets none', () => {
  const [copied, hosted] = [onMain(TESTED), onMain(TESTED)];
  const witness = '.github/workflows/warrant-witness.yml';
  copied.warrant('init', '--app', '--witness', '--yes');
  expect(written(copied).filter((path: string) => path.includes('workflows'))).toEqual([witness]);
  expect(copied.json('doctor', '--app').findings.map(({ code }: any) => code)).toEqual(['advise_only']);
  hosted.warrant('init', '--app', '--witness', '--action', 'acme/warrant@v1', '--yes');
  expect(written(hosted)).toEqual(['.github/warrant.yml', witness, '.gitignore', 'AGENTS.md']);
  expect(hosted.read(witness)).toContain('uses: acme/warrant@v1');
});

test.each([
  [['--app', 'warrant'], 'App ID'],
  [['--app', '15368'], 'That is GitHub Actions'],
  [['--app', '--action', 'acme/warrant@v1'], 'only a witness runs the Action'],
])('init %j is refused', (options, cause) => {
  expect(onMain().warrant('init', ...options, '--yes')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});
