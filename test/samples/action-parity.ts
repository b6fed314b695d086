// Runs the built Action on public sample changes and compares its file gates and change digest with the CLI's.
// Usage: tsx test/samples/action-parity.ts SAMPLES_DIR [NODE_BINARY]
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { startSandbox } from '../sandbox/index.ts';
import { filesIn, PROJECT } from '../support/example.ts';

const [samples = '../shared/samples', node = process.execPath] = process.argv.slice(2);
const NEED_GITHUB = ['plan_first', 'checks', 'hold', 'merge_approval'];

const filler = (tag: string, amount: number) =>
  Array.from({ length: amount }, (_, index) => `${tag} ${index}\n`).join('');
const content = (file: any, side: 'added' | 'deleted') =>
  `${file.status === 'modified' ? `${file.path}\n` : ''}${filler(`${side} ${file.path}`, file[side])}`;

function fileGates({ change_digest, mode, tasks, reasoning_path, obstructions }: any) {
  const ofFiles = ({ gate }: any) => !NEED_GITHUB.includes(gate);
  const failing = obstructions.filter(({ status }: any) => status === 'fail').filter(ofFiles);
  return { change_digest, mode, tasks, gates: reasoning_path.filter(ofFiles), failing };
}

async function compare({ task, files }: any) {
  const folder = `docs/working/${task}`;
  const records = Object.entries(filesIn(path.join(samples, 'plangate', folder))).map(([name, text]) => [
    `${folder}/${name}`,
    text,
  ]);
  const before = files
    .filter((file: any) => file.status !== 'added')
    .map((file: any) => [file.path, content(file, 'deleted')]);
  const after = files.map((file: any) => [file.path, file.status === 'removed' ? null : content(file, 'added')]);
  const github = await startSandbox({ files: { 'README.md': 'demo\n', ...Object.fromEntries(before) } });
  const clone = fs.mkdtempSync(`${github.gitDir()}-clone-`);
  try {
    github.as('agent').commit('change', Object.fromEntries([...after, ...records]));
    const run = await github.runActionOn(await github.as('agent').open('change'), { node });
    spawnSync('git', ['clone', '-q', '--branch', 'change', github.gitDir(), clone]);
    const cli = spawnSync(
      process.execPath,
      [path.join(PROJECT, 'dist/cli.js'), 'check', '--base', 'origin/main', '--format', 'json'],
      { cwd: clone, encoding: 'utf8' },
    );
    assert.deepEqual(
      fileGates(JSON.parse(fs.readFileSync(run.outputs['verdict-file'] as string, 'utf8'))),
      fileGates(JSON.parse(cli.stdout)),
    );
  } finally {
    fs.rmSync(clone, { recursive: true, force: true });
    await github.close();
  }
}

const changes = JSON.parse(fs.readFileSync(path.join(samples, 'changes.json'), 'utf8'));
let held = 0;
for (const change of changes) {
  await compare(change).then(
    () => held++,
    (error) => console.log(`FAIL ${change.task}: ${error.message}`),
  );
}
console.log(
  `${held} of ${changes.length} hold: the Action on Node ${spawnSync(node, ['-v'], { encoding: 'utf8' }).stdout.trim()} agrees with the CLI`,
);
process.exitCode = held === changes.length && held > 0 ? 0 : 1;
