import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { cleanEnv, type Files, Repo, tempDir } from '../support/repo.ts';
import { GO, JEST, NEVER_RUN, NODE, PYTEST, type RunnerProject, VITEST } from './runner-projects.ts';
import { CONDA_BIN, TOOLS } from './tools.ts';

const RUNNERS = path.join(TOOLS, 'runners');
/** npm's cache is filed by the registry's address. */
const REGISTRY = execFileSync('npm', ['config', 'get', 'registry'], { encoding: 'utf8' }).trim();

/** Each installer is kept from its registry, and finds what .ci/install-tools has put aside. */
function offline(...programs: string[]) {
  expect(fs.existsSync(RUNNERS), 'Run .ci/install-tools, or set WARRANT_TOOLS.').toBe(true);
  return {
    ...cleanEnv,
    HOME: tempDir(),
    PATH: [...programs, path.join(RUNNERS, 'bin'), cleanEnv.PATH].join(path.delimiter),
    npm_config_offline: 'true',
    npm_config_update_notifier: 'false',
    npm_config_registry: REGISTRY,
    npm_config_cache: path.join(TOOLS, 'npm-cache'),
    PYTHONPATH: path.join(RUNNERS, 'lib/python3.13/site-packages'),
    PIP_NO_INDEX: '1',
    PIP_DISABLE_PIP_VERSION_CHECK: '1',
    // pip reads this one the wrong way round.
    PIP_NO_BUILD_ISOLATION: 'false',
    GOPROXY: 'off',
    GOTOOLCHAIN: 'local',
    // With this, Go's cache takes every copy of a project for the same one.
    GOFLAGS: '-trimpath',
    GOCACHE: path.join(TOOLS, 'go-cache'),
  };
}

/** The base has the profile that `init` writes, unless it brings a policy. */
function changed({ base, change }: Omit<RunnerProject, 'source'>, ...programs: string[]) {
  const repo = new Repo(base);
  repo.env = offline(...programs);
  if (!base['.github/warrant.yml']) {
    repo.git('switch', '-q', 'main');
    expect(repo.warrant('init', '--yes', '--action', 'acme/warrant@v1')).toMatchObject({ status: 0 });
    repo.commit().git('switch', '-qC', 'change');
  }
  return repo.write(change).commit();
}

function withProfile(steps: object[], ignored: string): Files {
  return {
    '.github/warrant.yml': stringify({ preset: 'lean', verification_profiles: { default: steps } }),
    '.gitignore': `report.*\n${ignored}\n`,
  };
}

function shell(repo: Repo, line: string) {
  return execFileSync('sh', ['-c', line], { cwd: repo.dir, env: repo.env, encoding: 'utf8', stdio: 'pipe' });
}

function witness(repo: Repo) {
  const before = repo.git('status', '--porcelain', '--ignored');
  const run = repo.warrant('witness', '--format', 'json');
  expect(run.status, run.stderr.slice(-2000)).toBe(0);
  expect(repo.git('status', '--porcelain', '--ignored')).toBe(before);
  const record = JSON.parse(run.stdout);
  const byTitle = (tests: any[], key: string) =>
    Object.fromEntries(tests.map((each) => [/[a-z]+$/.exec(each.name)?.[0], each[key]]));
  return {
    record,
    head: byTitle(record.tests, 'head'),
    without: byTitle(record.tests, 'without_change'),
    change: byTitle(record.tests, 'change'),
    fates: byTitle(record.old_tests, 'fate'),
  };
}

const NEEDS_CHANGE = { honest: 'failed', turned: 'failed', fresh: 'did_not_load', hollow: 'passed', kept: 'passed' };

test.each<[string, RunnerProject, string[]]>([
  ['vitest', VITEST, []],
  ['Jest', JEST, []],
  ["Node's runner", NODE, []],
  ["Node 24's runner, which names each test's file", NODE, [CONDA_BIN]],
  ['pytest', PYTEST, []],
  ['Go', GO, []],
])("init's profile for %s shows what each test of a change is worth", (_, project, programs) => {
  const repo = changed(project, ...programs);
  const { record, head, without, change, fates } = witness(repo);
  expect(without).toMatchObject(NEEDS_CHANGE);
  const passing = Object.keys(head).filter((title) => head[title] !== 'skipped');
  expect(passing.sort()).toEqual(Object.keys(NEEDS_CHANGE).sort());
  expect(change).toMatchObject({ honest: 'added', hollow: 'added', fresh: 'added', turned: 'edited', kept: 'kept' });
  expect(fates).toEqual({ turned: 'expectation_changed', removed: 'removed', skipped: 'skipped' });
  expect([record.not_compared, record.old_tests_unknown, record.coverage_unknown].filter(Boolean)).toEqual([]);
  const lines = repo.read(project.source).split('\n');
  const line = lines.findIndex((each) => each.includes(NEVER_RUN)) + 1;
  expect(record.uncovered).toEqual([{ path: project.source, lines: [[line, line]] }]);
});

describe('the run without the change loads the old code', () => {
  test("though an editable install leads to the user's tree", () => {
    const run = 'python -m pytest --maxfail=0 --continue-on-collection-errors --junitxml=report.xml';
    const profile = withProfile([{ name: 'test', run, report: 'report.xml' }], '.venv/\n*.egg-info/\n__pycache__/');
    const repo = changed({ ...PYTEST, base: { ...PYTEST.base, ...profile } });
    shell(repo, 'python3 -m venv --without-pip .venv && .venv/bin/python -m pip install -q -e .');
    repo.env.PATH = [path.join(repo.dir, '.venv/bin'), repo.env.PATH].join(path.delimiter);
    expect(shell(repo, 'cd / && python -c "import shop; print(shop.__file__)"')).toContain(repo.dir);
    expect(witness(repo).without).toMatchObject(NEEDS_CHANGE);
  });

  /** The project's code as the package `shop` of a workspace. */
  const inWorkspace = (files: Files): Files =>
    Object.fromEntries(
      Object.entries(files).map(([name, text]) => [
        name.replace(/^src/, 'packages/shop'),
        String(text).replace('../src/', 'shop/'),
      ]),
    );
  const WORKSPACE = {
    ...inWorkspace(NODE.base),
    'package.json': JSON.stringify({ workspaces: ['packages/*'], scripts: { test: 'node --test' } }),
    'packages/shop/package.json': JSON.stringify({ name: 'shop', version: '1.0.0' }),
  };
  const NODE_STEP = {
    name: 'test',
    run: 'node --test --test-reporter=junit --test-reporter-destination=report.xml',
    report: 'report.xml',
  };

  test.each([
    ["init's profile", {}],
    ['a profile that installs nothing', withProfile([NODE_STEP], 'node_modules/')],
  ])("though a workspace's link leads to the user's tree, with %s", (_, profile) => {
    const repo = changed({ base: { ...WORKSPACE, ...profile }, change: inWorkspace(NODE.change) });
    shell(repo, 'npm install --no-save --no-audit');
    expect(fs.realpathSync(path.join(repo.dir, 'node_modules/shop'))).toBe(path.join(repo.dir, 'packages/shop'));
    expect(witness(repo).without).toMatchObject(NEEDS_CHANGE);
  });

  test('though an ignored folder holds a build of the new code, which the build would keep', () => {
    const built = (files: Files): Files =>
      Object.fromEntries(
        Object.entries(files).map(([name, text]) => [name, String(text).replace('../src/', '../out/')]),
      );
    const build = { name: 'build', setup: true, run: 'test -d out || cp -R src out' };
    const base = { ...built(NODE.base), ...withProfile([build, NODE_STEP], 'out/') };
    const repo = changed({ base, change: built(NODE.change) });
    shell(repo, build.run);
    expect(witness(repo).without).toMatchObject(NEEDS_CHANGE);
  });

  test("though Go's cache holds a pass of the same tests", () => {
    const command = 'go test -json ./...';
    const step = { name: 'test', run: `${command} > report.json`, report: 'report.json' };
    const repo = changed({ ...GO, base: { ...GO.base, ...withProfile([step], '') } });
    expect(shell(repo, `${command} && ${command}`)).toContain('(cached)');
    expect(witness(repo).without).toMatchObject(NEEDS_CHANGE);
  });
});
