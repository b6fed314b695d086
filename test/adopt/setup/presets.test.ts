import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { orThrow } from '../../../src/core/model/problem.ts';
import { parsePolicy } from '../../../src/formats/policy/read.ts';
import type { Files } from '../../support/repo.ts';
import { CI, onMain } from './checkout.ts';

const POLICY = '.github/warrant.yml';

function afterInit(files: Files, ...args: string[]) {
  const repo = onMain(files);
  const run = repo.warrant('init', '--yes', ...args);
  const text = repo.read(POLICY);
  return { ...run, text, written: parse(text), policy: orThrow(parsePolicy(POLICY, text)) };
}

test.each([
  [[], 'lean'],
  [['--preset', 'full'], 'full'],
  [['--from', 'plangate'], 'full'],
  [['--from', 'plangate', '--preset', 'lean'], 'lean'],
])('init %j writes the preset %s, and every check counts in every mode', (args, preset) => {
  for (const files of [{}, { '.github/workflows/ci.yml': CI }] as Files[]) {
    const { written, policy } = afterInit(files, ...args);
    expect(written.preset).toBe(preset);
    expect(Object.values(policy.modes).map(({ gates }) => gates.checks)).toEqual(Array(5).fill('all'));
    expect(policy.checks).toHaveLength(Object.keys(files).length);
  }
});

test('a recipe never asks more than the preset does', () => {
  const { written } = afterInit({}, '--preset', 'lean', '--solo', '--from', 'plangate');
  expect(written.modes).toEqual({
    critical: { approvals: 1, gates: { external_review: false, acceptance: 'claimed', optimization: 'note' } },
  });
});

test('a policy that is there keeps its meaning, unless it is given a preset that it lacks', () => {
  const ours = '# Ours\nmodes:\n    light: { max_files: 7 }\n';
  expect(afterInit({ [POLICY]: ours, '.github/workflows/ci.yml': CI }).text).toBe(ours);
  const switched = afterInit({ [POLICY]: ours }, '--preset', 'lean');
  expect([switched.text.startsWith(ours), switched.policy.preset]).toEqual([true, 'lean']);
  expect(afterInit({ [POLICY]: 'preset: full\n' }, '--preset', 'lean')).toMatchObject({
    text: 'preset: full\n',
    stderr: expect.stringContaining('its own value for preset'),
  });
});

test('an unknown preset is refused with the choices', () => {
  expect(onMain().warrant('init', '--yes', '--preset', 'solo')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('full, lean'),
  });
});

test('a second run names CI that the workflow does not hear', () => {
  const repo = onMain();
  repo.warrant('init', '--yes');
  repo.write({ '.github/workflows/ci.yml': CI }).commit();
  expect(repo.warrant('init', '--yes').stderr).toContain('Add CI to `workflows`');
});
