import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CI, onMain } from '../adopt/setup/checkout.ts';
import { SINGLE_WORKFLOW } from '../adopt/setup/workflows/files.ts';
import { sandboxForTest } from '../sandbox/start.ts';
import { BASE, filesIn, finishedChange } from '../support/example.ts';
import { writeFiles } from '../support/files.ts';
import { type Files, PROJECT } from '../support/repo.ts';
import { tool } from './tools.ts';

const FOLDER = '.github/workflows';
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'warrant-workflows-'));
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

/** The package imports JSON in a way that Node refuses, so it is bundled first. */
let parser: typeof import('@actions/workflow-parser');
beforeAll(async () => {
  const outfile = path.join(scratch, 'parser.cjs');
  const stdin = { contents: "export * from '@actions/workflow-parser';", resolveDir: PROJECT };
  await build({ stdin, bundle: true, platform: 'node', outfile });
  parser = await import(pathToFileURL(outfile).href);
});

async function parserFindings(name: string, content: string): Promise<string[]> {
  const { context, value } = parser.parseWorkflow({ name, content }, new parser.NoOperationTraceWriter());
  if (value) await parser.convertWorkflowTemplate(context, value);
  return context.errors.getErrors().map(({ message }) => message);
}

/** What each tool has against these workflows. */
async function findings(cwd: string, files: string[]) {
  expect(files).not.toEqual([]);
  const run = (program: string, ...args: string[]) => {
    const { status, stdout, stderr } = spawnSync(tool(program), [...args, ...files], { cwd, encoding: 'utf8' });
    return status === 0 ? '' : `${status} ${stdout}${stderr}`;
  };
  const texts = files.map((file) => parserFindings(file, fs.readFileSync(path.join(cwd, file), 'utf8')));
  return {
    actionlint: run('actionlint', '-config-file', path.join(PROJECT, '.github/actionlint.yaml')),
    zizmor: run('zizmor', '--offline', '--strict-collection', '--no-config'),
    parser: (await Promise.all(texts)).flat().join('\n'),
  };
}

const NONE = { actionlint: '', zizmor: '', parser: '' };
const workflowsIn = (root: string, folder: string) =>
  fs.readdirSync(path.join(root, folder)).flatMap((name) => (name.endsWith('.yml') ? [`${folder}/${name}`] : []));

test('each tool finds fault with a bad workflow', async () => {
  const gate = fs.readFileSync(path.join(PROJECT, 'examples/warrant.yml'), 'utf8');
  writeFiles(scratch, { 'bad.yml': gate.replace(/# zizmor.*/g, '').replace('startsWith(', 'beginsWith(') });
  expect(await findings(scratch, ['bad.yml'])).toEqual({
    actionlint: expect.stringContaining('beginsWith'),
    zizmor: expect.stringContaining('unpinned-uses'),
    parser: expect.stringContaining('beginsWith'),
  });
});

test("the example workflows and this repository's own pass every tool", async () => {
  const files = [...workflowsIn(PROJECT, 'examples'), ...workflowsIn(PROJECT, FOLDER)];
  expect(await findings(PROJECT, files)).toEqual(NONE);
});

test.each<[string, Files, string[]]>([
  ['with its own copy of the Action', {}, []],
  ['for the preset full, with a delay', { '.github/warrant.yml': 'delay_hours: 4\n' }, ['--preset', 'full']],
  ['with a hosted Action by commit', {}, ['--action', `acme/warrant@${'1f'.repeat(20)}`]],
  ['with a hosted Action whose commit is unknown', {}, ['--action', 'acme/warrant@v1']],
  ['beside formatters', { '.prettierrc': '{}', 'biome.json': '{}' }, []],
  [
    'for CI with an odd name',
    { [`${FOLDER}/ci.yml`]: CI.replace('CI', '"C++ [all], on: every platform there is"') },
    [],
  ],
  ['over a single workflow', SINGLE_WORKFLOW, []],
])('what init writes %s passes every tool', async (_, files, flags) => {
  const repo = onMain(files);
  expect(repo.warrant('init', '--yes', ...flags).status).toBe(0);
  const written = workflowsIn(repo.dir, FOLDER).filter((file) => file.includes('warrant'));
  expect([written.length, await findings(repo.dir, written)]).toEqual([3, NONE]);
});

test("the witness's workflow that init writes passes every tool", async () => {
  const repo = onMain({ 'package.json': '{"scripts":{"test":"node --test"}}', 'a.test.js': '' });
  expect(repo.warrant('init', '--yes').status).toBe(0);
  expect(await findings(repo.dir, [`${FOLDER}/warrant-witness.yml`, `${FOLDER}/warrant.yml`])).toEqual(NONE);
});

test('the workflows and steps in the docs pass every tool', async () => {
  const pages = [
    fs.readFileSync(path.join(PROJECT, 'README.md'), 'utf8'),
    ...Object.values(filesIn(path.join(PROJECT, 'docs'))),
  ];
  const blocks = pages.flatMap((page) =>
    [...page.matchAll(/^( *)```ya?ml\n(.*?)^\1```/gms)].map(([, , text = '']) => text),
  );
  const job = 'on: push\npermissions: {}\njobs:\n  shown:\n    runs-on: ubuntu-latest\n    steps:\n';
  const workflows = blocks
    .filter((text) => /^[ -]*(uses|runs-on):/m.test(text))
    .map((text) => (/^jobs:/m.test(text) ? text : job + text.replace(/^(?=.)/gm, '      ')));
  const files = Object.fromEntries(workflows.map((text, index) => [`docs-${index}.yml`, text]));
  writeFiles(scratch, files);
  expect(await findings(scratch, Object.keys(files))).toEqual(NONE);
});

test('the Action clears an approved change on Node 24', async () => {
  expect(spawnSync(tool('node'), ['--version'], { encoding: 'utf8' }).stdout).toMatch(/^v24\./);
  const github = await sandboxForTest({ files: BASE });
  github.as('agent').commit('change', finishedChange());
  const pull = await github.as('agent').open('change');
  github.advance(60);
  await github.as('reviewer-a').label(pull, 'brain:approved');
  const run = await github.runActionOn(pull, { node: tool('node') });
  expect([run.exitCode, run.outputs.conclusion, github.result(pull)?.state]).toEqual([0, 'clear', 'success']);
});
