import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { CLI, Repo, tempDir } from '../../support/repo.ts';
import { HOURS, project, SHORT, TESTS, tests, witness } from './project.ts';

const FIX = { 'src/token.mjs': HOURS(1), 'test/new.test.mjs': tests(SHORT) };
const PROVEN = { 'lasts an hour': 'failed' };

function everyFile(folder: string) {
  const names = fs.readdirSync(folder, { recursive: true }) as string[];
  const contentOf = (file: string) => (fs.lstatSync(file).isFile() ? fs.readFileSync(file, 'base64') : '');
  return names.sort().map((name) => `${name} ${contentOf(path.join(folder, name))}`);
}

test("the user's tree and repository stay as they are, whatever the steps do", () => {
  const messy = {
    name: 'mess',
    run: 'git config a.b c && git tag -f t && touch left node_modules/a/left && rm -f README.md',
    setup: true,
  };
  const repo = project({}, [messy, TESTS]).write({ ...FIX, 'node_modules/a/index.js': '' });
  const before = everyFile(repo.dir);
  repo.env = { ...repo.env, GIT_DIR: path.join(repo.dir, '.git') };
  expect(witness(repo).without).toEqual(PROVEN);
  expect(everyFile(repo.dir)).toEqual(before);
  expect(fs.readdirSync(repo.env.TMPDIR as string)).toEqual([]);
});

test.each([
  ['relative', () => '../../src'],
  ['absolute', (root: string) => path.join(root, 'src')],
])("a workspace's %s link leads to the old code", (_, target) => {
  const repo = project().write({
    ...FIX,
    'test/new.test.mjs': tests(SHORT, "import { hours } from '@acme/token/token.mjs';"),
  });
  fs.mkdirSync(path.join(repo.dir, 'node_modules/@acme'), { recursive: true });
  fs.symlinkSync(target(repo.dir), path.join(repo.dir, 'node_modules/@acme/token'));
  expect(witness(repo).without).toEqual(PROVEN);
});

test('a variable that names a folder of the project leads to the old code', () => {
  const top = 'const { hours } = await import(process.env.SOURCES + "/token.mjs");';
  const repo = project().write({ ...FIX, 'test/new.test.mjs': tests(SHORT, top) });
  repo.env = { ...repo.env, SOURCES: path.join(repo.dir, 'src') };
  expect(witness(repo).without).toEqual(PROVEN);
});

test.each([true, undefined])('each copy is built from its own code, with setup: %s, and a lint runs once', (setup) => {
  const steps = [
    { name: 'lint', run: 'true' },
    { name: 'build', run: 'test -d build || cp -r src build', setup },
    TESTS,
  ];
  const built = tests({ ...SHORT, hollow: '' }, "import { hours } from '../build/token.mjs';");
  const { without, commands } = witness(
    project({}, steps).write({ ...FIX, 'build/token.mjs': HOURS(1), 'test/new.test.mjs': built }),
  );
  expect(without).toEqual({ ...PROVEN, hollow: 'passed' });
  expect(commands.filter((line) => line?.startsWith('lint'))).toHaveLength(1);
});

test("a submodule is there at each side's commit", () => {
  const library = new Repo({ 'token.mjs': HOURS(24) });
  const repo = project();
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.dir, 'lib');
  repo.commit().git('branch', '-f', 'main');
  repo.write({
    'lib/token.mjs': HOURS(1),
    'test/new.test.mjs': tests(SHORT, "import { hours } from '../lib/token.mjs';"),
  });
  repo.git('-C', 'lib', 'commit', '-qam', 'shorter');
  expect(witness(repo.commit()).without).toEqual(PROVEN);
});

test("a test file's name reaches the shell as one word", () => {
  const marker = path.join(tempDir(), 'ran');
  const repo = project().write({
    'src/token.mjs': HOURS(1),
    "test/a '$(touch $MARKER)' {files}.test.mjs": tests(SHORT),
  });
  repo.env = { ...repo.env, MARKER: marker };
  expect(witness(repo).without).toEqual(PROVEN);
  expect(fs.existsSync(marker)).toBe(false);
});

test('Ctrl-C in a later run ends its processes, removes the copies and writes no record', async () => {
  const pidFile = path.join(tempDir(), 'pid');
  const repo = project({}, [{ ...TESTS, only: `sleep 600 & echo $! > ${pidFile}; wait # {files}` }]).write(FIX);
  const child = spawn(process.execPath, [CLI, 'witness', '--out', 'record.json'], {
    cwd: repo.dir,
    env: repo.env,
    stdio: 'ignore',
  });
  await vi.waitFor(() => expect(fs.readFileSync(pidFile, 'utf8')).toMatch(/\d\n/), { timeout: 25_000 });
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([130, null]);
  const state = `/proc/${Number(fs.readFileSync(pidFile, 'utf8'))}/stat`;
  expect(fs.existsSync(state) ? fs.readFileSync(state, 'utf8') : ' Z ').toContain(' Z ');
  expect(fs.readdirSync(repo.env.TMPDIR as string)).toEqual([]);
  expect(fs.existsSync(path.join(repo.dir, 'record.json'))).toBe(false);
});

test('a file that is swapped in a copy is of a later second, since caches compare whole seconds', () => {
  const log = path.join(tempDir(), 'times');
  const report = `echo '<testsuite><testcase name="a" file="test/a.test.mjs"/></testsuite>' > report.xml`;
  const step = { name: 'test', run: `date -r test/a.test.mjs +%s >> ${log}; ${report}`, report: 'report.xml' };
  witness(project({ 'test/a.test.mjs': tests({ a: '1' }) }, [step]).write({ 'test/a.test.mjs': tests({ a: '2' }) }));
  const [withNewTests, withOldTests] = fs.readFileSync(log, 'utf8').split('\n').map(Number);
  expect(withOldTests).toBeGreaterThan(withNewTests as number);
});
