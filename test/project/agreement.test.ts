import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { GATES } from '../../src/core/gates/registry.ts';
import { MODES, type ModeRules } from '../../src/core/model/mode.ts';
import { orThrow } from '../../src/core/model/problem.ts';
import { parsePolicy } from '../../src/formats/policy/read.ts';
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

test.each(Object.keys(PRESETS))('the mode table in the docs is that of the preset %s', (preset) => {
  const { modes } = orThrow(parsePolicy('warrant.yml', `preset: ${preset}\n`));
  const table = read('docs/reference/gates.md').split(`### With \`${preset}\`\n\n`)[1]?.split('\n\n')[0] ?? '';
  const rows = table.split('\n').map((row) => row.split('|').map((cell) => cell.trim()));
  const cellsOf = ({ plan_sources: sources, plan_needs: needs, gates, ...rules }: ModeRules) => [
    sources.length === 4 ? 'any' : `a ${sources}`,
    needs.join(', ').replace('scope', 'files').replace(', criteria_or_tests', '; criteria or tests'),
    ...Object.entries(gates)
      .filter(([gate]) => gate !== 'plan')
      .map(([, value]) => (typeof value === 'string' ? `\`${value}\`` : value ? '✓' : '')),
    String(rules.approvals),
    String(rules.fix_loop_cap),
  ];
  expect(rows.slice(3, -2).map((row) => row[1])).toEqual(Object.keys(modes.light.gates).map((gate) => `\`${gate}\``));
  expect(MODES.map((_, at) => rows.slice(2).map((row) => row[at + 2]))).toEqual(
    MODES.map((mode) => cellsOf(modes[mode])),
  );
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
