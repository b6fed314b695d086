import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { describeProblem, orThrow } from '../../../src/core/model/problem.ts';
import { DEFAULTS } from '../../../src/formats/policy/defaults.ts';
import { parseLayer, policyFrom } from '../../../src/formats/policy/read.ts';

/** The problems of these policies, each laid over the one before. */
function problemsOf(...policies: (object | string)[]) {
  const names = [...policies.slice(1).map((_, at) => `parent-${at + 1}.yml`), 'child.yml'];
  const texts = policies.map((each) => (typeof each === 'string' ? each : stringify(each)));
  const policy = policyFrom(texts.map((text, at) => orThrow(parseLayer(names[at], text))));
  return policy.ok ? [] : policy.problems;
}

const KEY = `ssh-ed25519 ${'A'.repeat(68)}`;
const STEP = { name: 'test', run: 'npm test' };
const BOTS = { authors: ['a[bot]', 'b[bot]'], paths: ['x', 'y'] };

describe.each([
  ['enforcement', 'block', 'advise'],
  ['require_plan', 'always', 'agents'],
  ['result_name', 'per_branch', 'shared'],
  ['self_approval', false, true],
  ['contributors_may_approve', false, true],
  ['code_owners', 'require', 'note'],
  ['request_reviews', true, false],
  ['settle_seconds', 10, 9],
  ['delay_hours', 24, 0.5],
  ['min_diff_coverage', 80, null],
  ['size_removed_weight', 1, 0.5],
  ['size_ignore_moves', false, true],
  ['brains', ['role:admin'], ['role:maintain']],
  ['brains', ['@Ann'], ['ann', 'bob']],
  ['signers', { ann: KEY }, { ann: KEY, bob: KEY }],
  ['size_ignore', ['docs'], ['docs', 'src']],
  ['size_keep', ['a', 'b'], ['a']],
  ['canonical', ['a', 'b'], ['b']],
  ['ignore_checks', [], ['test']],
  ['vendor_folders', [], ['src']],
  ['routine', ['revert'], ['revert', 'release']],
  ['exempt', [{ authors: ['a[bot]'], paths: ['x'] }], [BOTS]],
])('a locked `%s`', (key, strict, lax) => {
  test('may be kept or made stricter', () => {
    for (const before of [strict, lax])
      expect(problemsOf({ locked: [key], [key]: before }, { [key]: strict })).toEqual([]);
  });

  test('may not be loosened', () => {
    const problems = problemsOf({ locked: [key], [key]: strict }, { [key]: lax });
    expect(problems).toMatchObject([{ path: 'child.yml', line: 1, cause: expect.stringContaining(`\`${key}\``) }]);
  });

  test("is the child's to set where it is not locked", () => {
    expect(problemsOf({ locked: ['maids'], [key]: strict }, { [key]: lax })).toEqual([]);
  });
});

test.each([
  ['task_roots', ['docs/working'], ['docs/working', 'src']],
  ['test_paths', ['test'], ['spec']],
  ['labels', { hold: 'stop' }, { hold: 'wait' }],
  ['witness', { workflow: '.github/workflows/a.yml' }, null],
  ['verification_profiles', { default: [STEP] }, { default: [{ ...STEP, run: 'true' }] }],
  ['brains', ['role:write'], ['@acme/anybody']],
])('a locked `%s` may not become a value that cannot be ranked', (key, value, other) => {
  const parent = { locked: [key], [key]: value };
  expect([problemsOf(parent, { [key]: value }).length, problemsOf(parent, { [key]: other }).length]).toEqual([0, 1]);
});

test('the problem gives the key, both values and both files', () => {
  const problems = problemsOf('enforcement: block\nlocked: [enforcement]\n', '# ours\nenforcement: advise\n');
  expect(problems.map(describeProblem)).toEqual([
    'child.yml:2: child.yml sets `enforcement` to `advise`, but parent-1.yml locks it at `block` (line 2), and allows ' +
      'only what is stricter. Remove the value, or ask for a change to the parent.',
  ]);
});

test('of two long lists, it shows what differs', () => {
  const [problem] = problemsOf({ locked: ['ignore_checks'] }, { ignore_checks: [...DEFAULTS.ignore_checks, 'test'] });
  expect(problem.cause).toMatch(/to a list of 17 with `"test"`, .* at a list of 16 \(/);
});

describe('with `modes` locked', () => {
  const cell = (value: object) => ({ modes: { standard: value } });
  const loosens = (before: object, after: object) =>
    problemsOf({ locked: ['modes'], ...cell(before) }, cell(after)).length > 0;

  test.each([
    [{ max_lines: 100 }, { max_lines: null }],
    [{ max_files: 3 }, { max_files: 4 }],
    [{ approvals: 2 }, { approvals: 1 }],
    [{ plan_sources: ['folder'] }, { plan_sources: ['folder', 'issue'] }],
    [{ plan_needs: ['criteria'] }, { plan_needs: ['criteria_or_tests'] }],
    [{ gates: { scope: true } }, { gates: { scope: 'if_listed' } }],
    [{ gates: { scope: 'if_listed' } }, { gates: { scope: 'note' } }],
    [{ gates: { proof: 'note' } }, { gates: { proof: false } }],
    [{ gates: { plan_approval: true } }, { gates: { plan_approval: 'act' } }],
    [{ gates: { checks: 'all' } }, { gates: { checks: 'if_named' } }],
    [{ gates: { acceptance: 'proven' } }, { gates: { acceptance: true } }],
    [{ gates: { acceptance: 'tested' } }, { gates: { acceptance: 'checked' } }],
  ])('%j is stricter than %j', (strict, lax) => {
    expect([loosens(lax, strict), loosens(strict, lax)]).toEqual([false, true]);
  });

  test.each([
    ['checks', 'all', true],
    ['acceptance', 'checked', 'claimed'],
  ])('`%s` at %s and at %s each let through what the other stops', (gate, one, other) => {
    const [a, b] = [one, other].map((value) => ({ gates: { [gate]: value } }));
    expect([loosens(a, b), loosens(b, a)]).toEqual([true, true]);
  });
});

test.each([
  ['another preset', { locked: ['modes'] }, 'version: 1\npreset: lean', '`preset`'],
  ['dropping the built-in floors', { locked: ['floors'] }, 'version: 1\ndefault_floors: false', '`default_floors`'],
  ['the same under its own name', { locked: ['default_floors'] }, 'version: 1\ndefault_floors: false', '`floors`'],
  ['the short form of a cell', { locked: ['modes'] }, 'version: 1\nplan_sources: [issue]', 'plan_sources'],
  [
    'a cell, under its short name',
    { checks: 'all', locked: ['checks'] },
    '\nmodes: { light: { gates: { checks: false } } }',
    'checks',
  ],
  [
    'one cell',
    { locked: ['modes.critical.approvals'] },
    '\nmodes: { critical: { approvals: 1 } }',
    'critical.approvals',
  ],
])('a lock holds against %s', (_name, parent, child, named) => {
  expect(problemsOf(parent, child)).toMatchObject([{ line: 2, cause: expect.stringContaining(named) }]);
});

test('a lock on one cell leaves the others free', () => {
  expect(problemsOf({ locked: ['modes.critical'] }, { modes: { standard: { gates: { plan: false } } } })).toEqual([]);
});

test('a lock binds every later layer, at the strictest value below it', () => {
  const [top, team] = [{ locked: ['settle_seconds'], settle_seconds: 10 }, { settle_seconds: 30 }];
  expect(problemsOf(top, team, { settle_seconds: 20 })).toMatchObject([{ path: 'child.yml' }]);
  expect(problemsOf(top, { settle_seconds: 1 }, { settle_seconds: 99 })).toMatchObject([{ path: 'parent-2.yml' }]);
  expect(problemsOf(top, { locked: [] }, { settle_seconds: 1 })).toHaveLength(1);
});

test('a lock does not bind the file that sets it', () => {
  expect(problemsOf({ locked: ['enforcement'], enforcement: 'advise' })).toEqual([]);
});

test('a misspelt lock is an error, not a lock of nothing', () => {
  expect(parseLayer('parent.yml', 'locked:\n  - modes\n  - enforcment\n')).toMatchObject({
    problems: [{ line: 3, fix: expect.stringContaining('`enforcement`') }],
  });
});

test('a child that only adds to the lists breaks no lock, whichever are set', () => {
  const child = {
    maids: ['robo'],
    banned_words: ['x'],
    checks: [{ name: 'lint' }],
    floors: [{ paths: ['a'], mode: 'light' }],
  };
  const locks = fc.subarray(Object.keys(DEFAULTS));
  const property = fc.property(locks, fc.constantFrom('lean', 'full'), (locked, preset) => {
    expect(problemsOf({ preset, locked }, child)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test('one layer may name what another defines', () => {
  const registry = { maid_registry: { robo: { kind: 'script', command: ['x'] } } };
  const routes = { intent_maid_routes: { implement: { maids: ['robo'] } } };
  expect(problemsOf({ require_signature: true, ...registry }, { signers: { ann: KEY }, ...routes })).toEqual([]);
  expect(problemsOf('\nrequire_signature: true', {})).toMatchObject([{ path: 'parent-1.yml', line: 2 }]);
  expect(problemsOf({ labels: { hold: 'x' } }, { labels: { approved: 'X' } })).toMatchObject([{ path: 'child.yml' }]);
});

test('a lock on one mode holds those above it, to which a child could raise every change', () => {
  const loosens = (mode: string) =>
    problemsOf({ locked: ['modes.high_risk.gates'] }, { modes: { [mode]: { gates: { plan: false } } } }).length > 0;
  expect(['standard', 'high_risk', 'critical'].map(loosens)).toEqual([false, true, true]);
});
