// An author follows the report: they run its command in their own clone, and push what it records.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { sandboxForTest } from '../sandbox/start.ts';
import { writeFiles } from '../support/files.ts';
import { CLI, cleanEnv, tempDir } from '../support/repo.ts';
import { SHELLS, type Shell } from './built.ts';
import { onlyGates, POLICY, reportsOn } from './stage.ts';

const PLAN = '## Goal\nTokens expire.\n\n## Acceptance Criteria\n- AC-1: an old token is refused\n';
const REPORT = `mkdir -p out && echo '<testcase name="TASK-0042 AC-1"/>' > out/a.xml`;
const FILES = {
  '.gitignore': 'out/\n',
  [POLICY]: stringify({
    ...onlyGates('standard', 'acceptance'),
    verification_profiles: { default: [{ name: 'test', run: REPORT, junit: 'out/a.xml' }] },
  }),
};
const WORK = { 'docs/working/TASK-0042/plan.md': PLAN, 'src/token.js': 'export const hours = 1;\n' };

/** The clone is made first, so its local `main` lacks the commit that the base gains before the work starts. */
async function pullInto(base: string, shell: Shell) {
  const github = await sandboxForTest({ files: FILES, with: shell, required: [] });
  const cwd = tempDir();
  const env = { ...cleanEnv, NODE: process.execPath, CLI };
  const run = async (line: string) => {
    const script = `warrant() { "$NODE" "$CLI" "$@"; }; set -e; ${line}`;
    const { stdout, stderr } = await promisify(execFile)('sh', ['-c', script], { cwd, env });
    return stdout + stderr;
  };
  await run(`git clone -q ${github.gitUrl('agent')} .`);
  github.as('owner').commit(base, { 'earlier.txt': 'merged before\n' });
  github.as('agent').commit('expiry', WORK, { from: base });
  const pull = await github.as('agent').open('expiry', { base });
  await run('git fetch -q; git switch -q expiry');
  const report = async () => {
    await github.idle();
    return reportsOn(github, pull)[0]?.body ?? '';
  };
  const command = async () => /Run: (`+) ?(warrant verify .*?) ?\1(?!`)/.exec(await report())?.[2] as string;
  const push = async (paths = 'docs') => {
    await run(`git add ${paths}; git commit -qm 'Record the run'; git push -q`);
    return report();
  };
  return { cwd, run, command, push };
}

const COUNTS = '1 tested; the run passed';

test.each(SHELLS)("the %s's command gives evidence that counts for a pull request into develop", async (shell) => {
  const { run, command, push } = await pullInto('develop', shell);
  expect(await run('warrant verify TASK-0042')).toMatch(/Base: origin\/main.*will not count.*--base origin\/develop/s);
  expect(await push()).toContain('The recorded run does not count');
  expect(await command()).toBe('warrant verify TASK-0042 --base origin/develop');
  await run(await command());
  expect(await push()).toContain(COUNTS);
});

test("a base's name is only text in the command", async () => {
  const { run, command, push } = await pullInto("next/it's;`false`$(false)", 'app');
  await run(await command());
  expect(await push()).toContain(COUNTS);
});

test.each(SHELLS)("the %s's command gives evidence that counts beside a stale local main", async (shell) => {
  const { run, command, push } = await pullInto('main', shell);
  await run('git remote set-head origin --delete');
  expect(await command()).toBe('warrant verify TASK-0042');
  await run(await command());
  expect(await push()).toContain(COUNTS);
});

test.each(SHELLS)("the %s's command names an untracked file that keeps the evidence from counting", async (shell) => {
  const { cwd, run, command, push } = await pullInto('main', shell);
  writeFiles(cwd, { 'src/clock.js': 'export const now = 0;\n' });
  expect(await run(await command())).toContain('untracked: src/clock.js. It counts only if you commit');
  expect(await push()).toContain('commit it with every file that it ran on');
  expect(await push('src')).toContain(COUNTS);
});
