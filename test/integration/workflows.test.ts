import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { sandboxForTest } from '../sandbox/start.ts';
import { BASE, finishedChange } from '../support/example.ts';
import { PROJECT } from '../support/repo.ts';

const tool = (name: string) => path.join(process.env.WARRANT_TOOLS ?? path.join(PROJECT, '.tools'), 'conda/bin', name);

test("the example workflows and this repository's own pass actionlint", () => {
  const files = ['examples', '.github/workflows'].flatMap((folder) =>
    fs.readdirSync(path.join(PROJECT, folder)).flatMap((name) => (name.endsWith('.yml') ? [`${folder}/${name}`] : [])),
  );
  const run = spawnSync(tool('actionlint'), files, { cwd: PROJECT, encoding: 'utf8' });
  expect([run.status, run.stdout, files.length > 2]).toEqual([0, '', true]);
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
