import { join } from 'node:path';
import { amount, section, timesAtMost } from './support/figures.ts';
import { runOnce, warrant } from './support/measure.ts';
import { git, inScratchFolder, makeRepository, manyFiles } from './support/repository.ts';

const FILES = 28;
const NODE_TEST = ['--test', '--test-concurrency=1', '--test-reporter=junit', '--test-reporter-destination=report.xml'];
const COMMAND = `'${process.execPath}' ${NODE_TEST.join(' ')}`;
const STEP = { name: 'test', run: `${COMMAND} test/*.test.mjs`, report: 'report.xml' };
const WITH_ONLY = { ...STEP, only: `${COMMAND} {files}` };

function testFile(part: number, value: number, more: string = ''): [string, string] {
  const text = `import assert from 'node:assert';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import * as part from '../src/part-${part}.mjs';
test('part ${part} is slow', () => setTimeout(1000));
test('part ${part} has its value', () => assert.equal(part.value, ${value}));
${more}`;
  return [`test/part-${part}.test.mjs`, text];
}

const CODE = { 'src/part-0.mjs': 'export const value = 0;\nexport const fixed = true;\n' };
const ADDED = Object.fromEntries([testFile(0, 0, "test('is fixed', () => assert.ok(part.fixed));\n")]);
const TURNED = Object.fromEntries([['src/part-0.mjs', 'export const value = 1;\n'], testFile(0, 1)]);

function makeProject(cwd: string, step: object, change: Record<string, string>): string {
  const main = {
    '.github/warrant.yml': JSON.stringify({ verification_profiles: { default: [step] } }),
    '.gitignore': 'report.xml\n',
    ...manyFiles(FILES, (part) => [`src/part-${part}.mjs`, 'export const value = 0;\n']),
    ...manyFiles(FILES, (part) => testFile(part, 0)),
  };
  makeRepository(cwd, { main, change });
  git(cwd, ['switch', '-q', 'change']);
  return cwd;
}

async function witness(cwd: string, proofs: number): Promise<{ ms: number; runs: number }> {
  const { ms, stdout, stderr } = await runOnce({ ...warrant(cwd, 'witness', '--format', 'json'), statuses: [0] });
  const found = stdout.split('"without_change": "failed"').length - 1;
  if (found !== proofs) throw new Error(`The witness found ${found} proofs, and not ${proofs}.`);
  return { ms, runs: stderr.match(/^== /gm)?.length ?? 0 };
}

async function measure(folder: string): Promise<string> {
  const plain = makeProject(join(folder, 'plain'), WITH_ONLY, CODE);
  const files = Array.from({ length: FILES }, (_, part) => testFile(part, 0)[0]);
  const { ms: suite } = await runOnce({ args: [...NODE_TEST, ...files], cwd: plain });
  const none = await witness(plain, 0);
  const added = await witness(makeProject(join(folder, 'added'), WITH_ONLY, { ...CODE, ...ADDED }), 1);
  const turned = await witness(makeProject(join(folder, 'turned'), WITH_ONLY, TURNED), 1);
  const whole = await witness(makeProject(join(folder, 'whole'), STEP, { ...CODE, ...ADDED }), 1);
  const method =
    `The suite has ${FILES} files of Node's runner that wait a second each, and takes ${amount(suite, 'ms')}. ` +
    'Each change touches one source and at most one test file, and is witnessed once.';
  return section(
    [method],
    [
      timesAtMost(`With \`only\`, a new test (${added.runs} runs), against the suite`, added.ms / suite, 1.3),
      timesAtMost(
        `With \`only\`, a test turned round (${turned.runs} runs), against the suite`,
        turned.ms / suite,
        1.3,
      ),
      timesAtMost(`Without \`only\` (${whole.runs} runs), against three suites`, whole.ms / (3 * suite), 1.1),
      timesAtMost(`A change with no test (${none.runs} run), against the suite`, none.ms / suite, 1.1),
    ],
  );
}

export function run(): Promise<string> {
  return inScratchFolder(measure);
}
