import { expect, test } from 'vitest';
import { originOf } from '../../../src/core/model/policy.ts';
import { orThrow } from '../../../src/core/model/problem.ts';
import { parseYaml } from '../../../src/core/text/yaml.ts';
import { DEFAULTS } from '../../../src/formats/policy/defaults.ts';
import { resolvePolicy } from '../../../src/formats/policy/resolve.ts';

function layer(path: string, ...lines: string[]) {
  const text = lines.join('\n');
  const { data, lineOf } = orThrow(parseYaml(path, text));
  return { path, text, values: data as object, lineOf };
}

const PARENT = layer(
  'parent.yml',
  'brains: [a]',
  'delay_hours: 1',
  'floors:',
  '  - { mode: critical, paths: [keys] }',
  'modes: { standard: { gates: { handoff: false } } }',
);
const OWN = layer(
  'own.yml',
  'floors:',
  '  - { mode: high_risk, paths: [billing] }',
  'brains: [b]',
  'modes: { standard: { gates: { scope: note } } }',
);

test('with no file, the policy is the preset', () => {
  expect(resolvePolicy()).toMatchObject(DEFAULTS);
});

test('a later layer replaces values, adds to floors, and sets the mode table cell by cell', () => {
  const policy = resolvePolicy(PARENT, OWN);
  expect([policy.brains, policy.delay_hours]).toEqual([['b'], 1]);
  expect(policy.floors.slice(DEFAULTS.floors.length).flatMap(({ paths }) => paths)).toEqual(['keys', 'billing']);
  expect(policy.modes.standard.gates).toEqual({ ...DEFAULTS.modes.standard.gates, handoff: false, scope: 'note' });
});

test.each([
  [['brains', 0], 'own.yml:3'],
  [['delay_hours'], 'parent.yml:2'],
  [['floors', DEFAULTS.floors.length, 'paths', 0], 'parent.yml:4'],
  [['floors', DEFAULTS.floors.length + 1], 'own.yml:2'],
  [['modes', 'standard', 'gates', 'handoff'], 'parent.yml:5'],
  [['modes', 'standard', 'gates', 'scope'], 'own.yml:4'],
  [['floors', 0], undefined],
  [['modes', 'critical'], undefined],
  [['settle_seconds'], undefined],
])('the value at %j was written at %s', (field, place) => {
  const origin = originOf(resolvePolicy(PARENT, OWN), field);
  expect(origin && `${origin.path}:${origin.line}`).toBe(place);
});

test("the policy's hash covers every layer", () => {
  const hashes = [[OWN], [PARENT], [PARENT, OWN], [OWN, PARENT]].map((layers) => resolvePolicy(...layers).hash);
  expect(new Set(hashes).size).toBe(4);
});
