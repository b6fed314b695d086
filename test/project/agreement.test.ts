import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { GATES } from '../../src/core/gates/registry.ts';
import { PRESETS } from '../../src/generated/presets.ts';
import { PROJECT } from '../support/repo.ts';

const read = (name: string) => fs.readFileSync(path.join(PROJECT, name), 'utf8');
const schema = JSON.parse(read('schemas/policy.schema.json'));

test('the registry, the schema and the docs list the same gates in the same order', () => {
  const ids = GATES.map((gate) => gate.id);
  expect(JSON.parse(read('schemas/verdict.schema.json')).definitions.GateId.enum).toEqual(ids);
  expect([...read('docs/reference/gates.md').matchAll(/^### `(\w+)`$/gm)].map(([, id]) => id)).toEqual(ids);
});

test('a policy can set every cell of the mode table', () => {
  const cells = schema.definitions.ModeOverride.properties;
  for (const rules of Object.values(PRESETS.full.modes)) {
    expect([Object.keys(rules), Object.keys(rules.gates)]).toEqual([
      Object.keys(cells),
      Object.keys(cells.gates.properties),
    ]);
  }
});

test('the docs name every key of the policy, and every input and output of the Action', () => {
  const { inputs, outputs } = parse(read('action.yml'));
  const unnamed = (page: string, keys: object) => Object.keys(keys).filter((key) => !read(page).includes(`\`${key}\``));
  expect([
    ...unnamed('docs/reference/policy.md', schema.properties),
    ...unnamed('docs/reference/action.md', { ...inputs, ...outputs }),
  ]).toEqual([]);
});

test('the Action is built on the toolkit, as it is published', () => {
  const notices = read('dist/LICENSES.txt');
  for (const name of ['@actions/core', '@actions/github', '@octokit/plugin-rest-endpoint-methods', 'json-with-bigint'])
    expect(notices).toContain(name);
});

test('the lock file names no registry', () => {
  expect(read('package-lock.json')).not.toContain('"resolved"');
});
