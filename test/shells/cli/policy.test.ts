import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { CI, checkout } from '../../adopt/setup/checkout.ts';
import { cleanEnv, Repo } from '../../support/repo.ts';
import { runCli } from '../../support/warm-cli/index.ts';

const POLICY = '.github/warrant.yml';
const PARENT = 'acme/.github:warrant.yml';
const SHARED =
  'preset: lean\nlocked: [enforcement]\nenforcement: block\nfloors:\n  - { paths: [billing], mode: high_risk }\n';
const OWN = `extends: ${PARENT}\nsettle_seconds: 30\nfloors:\n  - { paths: [keys], mode: critical }\n`;

async function child(own = OWN) {
  const also = { '.github': { files: { 'warrant.yml': SHARED }, required: [] } };
  const made = await checkout({ [POLICY]: own }, { also });
  const editParent = (text: string | null) =>
    made.github.repo('.github').as('owner').commit('main', { 'warrant.yml': text });
  const withEnv = (env: object, ...args: string[]) =>
    runCli(args, { cwd: made.repo.dir, env: { ...cleanEnv, ...env } });
  return { ...made, editParent, withEnv };
}

test('it prints each value with its file and line, as YAML', async () => {
  const { warrant } = await child();
  const { status, stdout, stderr } = await warrant('policy');
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout.split('\n')).toEqual(
    expect.arrayContaining([
      `enforcement: block # ${PARENT}:3, locked`,
      `settle_seconds: 30 # ${POLICY}:2`,
      `  - {paths: [billing], mode: high_risk} # ${PARENT}:5`,
      `  - {paths: [keys], mode: critical} # ${POLICY}:4`,
      'delay_hours: 24 # preset lean',
    ]),
  );
  const data = JSON.parse((await warrant('policy', '--format', 'json')).stdout);
  expect(parse(stdout)).toEqual(data.policy);
  expect(data).toMatchObject({
    parents: [{ name: PARENT, commit: expect.stringMatching(/^[0-9a-f]{40}$/), offline_since: null }],
    locked: [{ key: 'enforcement', source: PARENT, line: 2 }],
    origins: {
      enforcement: { source: PARENT, line: 3, locked_by: PARENT },
      'modes.critical.approvals': { source: 'preset lean', line: null, locked_by: null },
    },
  });
  expect(JSON.parse((await warrant('check', '--format', 'json')).stdout).policy_hash).toBe(data.hash);
});

test("it prints the base's policy, and says when the working tree has another", () => {
  const repo = new Repo().write({ [POLICY]: 'enforcement: advise\nbanned_words: ["a\\e[2Jb\\nc"]\n' });
  const { stdout, stderr } = repo.warrant('policy');
  expect([stdout, stderr]).toEqual([
    expect.stringContaining('enforcement: block # preset full'),
    expect.stringContaining('--policy'),
  ]);
  const tried = repo.warrant('policy', '--policy', POLICY).stdout;
  expect(parse(tried)).toMatchObject({ enforcement: 'advise', banned_words: ['a\u001b[2Jb\nc'] });
  expect(tried).not.toContain('\u001b');
});

describe('offline', () => {
  test('a parent that was never fetched is an error, not the defaults', async () => {
    const { repo } = await child();
    for (const command of [['policy'], ['check'], ['replay'], ['new', 'TASK-1']]) {
      const { status, stdout, stderr } = repo.warrant(...command);
      expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(/no GITHUB_TOKEN.*no copy.*\n {2}fix: /)]);
    }
  });

  test('the parent that was last fetched is used, and each command says so', async () => {
    const { repo, warrant, editParent, withEnv, github } = await child();
    await warrant('policy');
    editParent('preset: lean\n');
    repo.git('switch', '-q', 'change');
    repo.write({ 'billing/tax.ts': 'export {};\n' });
    const verdict = repo.check();
    expect(verdict.mode.effective).toBe('high_risk');
    expect(verdict.notes).toContainEqual(expect.objectContaining({ code: 'parent_offline' }));
    const said =
      /^warning: Offline, since .*: the parent acme\/\.github:warrant\.yml is the copy that was last fetched, on 20/;
    for (const command of [['policy'], ['replay'], ['new', 'TASK-1', '--mode', 'light']])
      expect(repo.warrant(...command).stderr).toMatch(said);
    expect((await warrant('policy', '--offline')).stderr).toMatch(said);
    const unreachable = await withEnv(
      { GITHUB_TOKEN: 'owner', GITHUB_API_URL: github.url.replace('http', 'https') },
      'policy',
    );
    expect([unreachable.status, unreachable.stderr]).toEqual([0, expect.stringContaining('could not be reached')]);

    await warrant('policy');
    expect(repo.warrant('policy').stdout).not.toContain('billing');
    expect(repo.git('status', '--porcelain')).not.toContain('warrant');
  });

  test('the copy does not stand in for a parent that GitHub says is gone', async () => {
    const { repo, warrant, editParent } = await child();
    await warrant('policy');
    editParent(null);
    expect(await warrant('policy')).toMatchObject({ status: 2, stderr: expect.stringContaining('is missing there') });
    expect(await warrant('check')).toMatchObject({ status: 1, stdout: expect.stringContaining('is missing there') });
    expect(repo.warrant('policy').status).toBe(2);
  });
});

test('WARRANT_ORG_POLICY gives the command line the policy that the App has', async () => {
  const { withEnv, github } = await child('enforcement: advise\n');
  const env = { GITHUB_TOKEN: 'owner', GITHUB_API_URL: github.url };
  expect((await withEnv(env, 'policy')).status).toBe(0);
  expect((await withEnv({ ...env, WARRANT_ORG_POLICY: PARENT }, 'policy')).stderr).toContain('locks it at `block`');
  expect((await withEnv({ ...env, WARRANT_ORG_POLICY: 'acme' }, 'policy')).stderr).toContain(
    'WARRANT_ORG_POLICY is `acme`',
  );
});

test("the organisation's policy is not laid under itself", async () => {
  const { withEnv, github } = await child('locked: [enforcement]\n');
  const env = { GITHUB_TOKEN: 'owner', GITHUB_API_URL: github.url, WARRANT_ORG_POLICY: 'acme/demo' };
  expect(JSON.parse((await withEnv(env, 'policy', '--format', 'json')).stdout).parents).toEqual([]);
});

describe("init under an organisation's policy", () => {
  async function setUp(parent: string, ...args: string[]) {
    const files = { '.github/workflows/ci.yml': CI };
    const { repo, github } = await checkout(files, { also: { '.github': { files: { 'warrant.yml': parent } } } });
    const env = { ...cleanEnv, GITHUB_TOKEN: 'owner', GITHUB_API_URL: github.url, WARRANT_ORG_POLICY: PARENT };
    const { status } = await runCli(['init', '--app', String(github.appId), '--yes', ...args], { cwd: repo.dir, env });
    return { status, written: parse(repo.read(POLICY)) };
  }
  const checks = [{ name: 'test', app: 'github-actions' }];

  test('adds what it finds, and overrides nothing', async () => {
    const made = await setUp('brains: [ann]\nlocked: [enforcement, modes]\n');
    expect(made).toEqual({ status: 0, written: { version: 1, checks } });
  });

  test('blocks with --enforce where the parent only advises', async () => {
    const made = await setUp('preset: lean\nenforcement: advise\n', '--enforce');
    expect(made).toEqual({ status: 0, written: { version: 1, checks, enforcement: 'block' } });
  });
});

describe('a parent can be tried before it ships', () => {
  const NEXT = 'preset: lean\nfloors: [{ paths: [README.md], mode: critical }]\n';

  async function withHistory(own?: string) {
    const made = await child(own);
    made.repo.write({ 'README.md': 'A demo.\n' }).commit('Reword the README');
    const modes = async (...args: string[]) => {
      const { stdout, stderr } = await made.warrant('replay', '--last', '1', '--format', 'json', ...args);
      return stdout ? JSON.parse(stdout).changes.map(({ mode }) => mode) : stderr;
    };
    return { ...made, modes };
  }

  test('from a branch of its repository', async () => {
    const { repo, github, modes } = await withHistory();
    github.repo('.github').as('owner').commit('next', { 'warrant.yml': NEXT });
    repo.write({ 'trial.yml': `extends: ${PARENT}@next\n` });
    expect([await modes(), await modes('--policy', 'trial.yml')]).toEqual([['ultra_light'], ['critical']]);
  });

  test.each([OWN, 'settle_seconds: 30\n'])('from a file, under the policy %j', async (own) => {
    const { repo, modes } = await withHistory(own);
    repo.write({ 'next.yml': NEXT, 'strict.yml': 'locked: [settle_seconds]\nsettle_seconds: 60\n' });
    expect(await modes('--parent', 'next.yml')).toEqual(['critical']);
    expect(await modes('--parent', 'strict.yml')).toContain('strict.yml locks it at `60`');
  });
});

test('`init` and `doctor` read a policy that has a parent', async () => {
  const { repo, warrant } = await child();
  expect((await warrant('init', '--yes')).status).toBe(0);
  expect(repo.read(POLICY)).toBe(OWN);
  const { findings } = JSON.parse((await warrant('doctor', '--format', 'json')).stdout);
  const codes = findings.map(({ code }) => code);
  expect(codes).not.toContain('policy_invalid');
  expect(codes).not.toContain('policy_not_pushed');
  expect(findings.filter(({ code }) => code === 'pattern_unmatched')).toMatchObject([{ path: POLICY, line: 4 }]);
});
