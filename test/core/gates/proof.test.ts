import { describe, expect, test } from 'vitest';
import { DESCRIPTION, newTest, oldTest, STEP, WORKFLOW, witnessed } from './witnessed.ts';

const proving = { tests: [newTest('failed')] };
const REFACTOR = 'refactor(auth): split the check';

describe('a change that alters behaviour', () => {
  test.each<[string, object, string]>([
    ['a test that fails without it', proving, ''],
    ['a new test that does not load without it', { tests: [newTest('did_not_load')] }, ''],
    ['an old test that it mends', { tests: [newTest('failed', { change: 'kept' })] }, ''],
    ['one real test among hollow ones', { tests: [newTest('passed'), newTest('failed')] }, ''],
    ['an old test turned round', { ...proving, old_tests: [oldTest('expectation_changed')] }, ''],
    ['no test', {}, 'proof_missing'],
    ['a hollow test', { tests: [newTest('passed')] }, 'test_proves_nothing'],
    ['old tests behind a new import', { tests: [newTest('did_not_load', { change: 'kept' })] }, 'proof_missing'],
    ['a skipped test', { tests: [newTest('failed', { head: 'skipped' })] }, 'proof_not_shown'],
    ['a flaky test', { tests: [newTest('failed', { head: 'flaky' })] }, 'proof_not_shown'],
    ['a test that was not compared', { tests: [newTest('not_run', { reason: 'It hung.' })] }, 'proof_not_shown'],
    ['a base that does not build', { not_compared: 'The base does not build.' }, 'proof_not_shown'],
  ])('with %s', async (_, record, code) => {
    const { blocks, verdict } = await witnessed({ record });
    expect(blocks()).toBe(code);
    expect(verdict.conclusion).toBe(code ? 'obstructed' : 'clear');
  });

  test('is told why its test was not compared', async () => {
    const { verdict } = await witnessed({ record: { tests: [newTest('not_run', { reason: 'The run hung.' })] } });
    expect(verdict.obstructions[0]?.reason).toContain('“refuses an old token” proves nothing. The run hung.');
  });

  test('gets only a note for a hollow test below high_risk', async () => {
    const body = DESCRIPTION.replace('high_risk', 'standard');
    const { verdict, notes } = await witnessed({ body, record: { tests: [newTest('passed')] } });
    expect([verdict.conclusion, notes('proof')]).toEqual(['clear', 'test_proves_nothing']);
  });
});

describe('a change that says that it keeps behaviour', () => {
  test.each<[string, object, string]>([
    ['holds every old test', {}, ''],
    ['renames what old tests import', { old_tests: [oldTest('did_not_load')] }, ''],
    ['removes a test', { old_tests: [oldTest('removed')] }, 'behaviour_changed'],
    ['skips a test', { old_tests: [oldTest('skipped')] }, 'behaviour_changed'],
    ['turns a test round', { ...proving, old_tests: [oldTest('expectation_changed')] }, 'behaviour_changed'],
    ['leaves the old tests unknown', { ...proving, old_tests_unknown: 'The run hung.' }, 'old_tests_unknown'],
  ])('and %s', async (_, record, code) => {
    expect((await witnessed({ title: REFACTOR, record })).blocks()).toBe(code);
  });

  test.each<[string, boolean]>([
    ['perf: cache keys', true],
    ['Chore(deps)： tidy', true],
    ['refactor!: drop the old API', false],
    ['Refactor the check', false],
    ['fix: refactor: nothing', false],
    ['testing: more', false],
  ])('by the title %j: %s', async (title, keeps) => {
    expect((await witnessed({ title })).blocks()).toBe(keeps ? '' : 'proof_missing');
  });

  test.each<[string, boolean]>([
    ['Behaviour: unchanged', true],
    ['**Behavior**： Unchanged.\r\n', true],
    ['- [x] Behaviour: unchanged (only moves code)', true],
    ['- [ ] Behaviour: unchanged', false],
    ['<!-- Behaviour: unchanged -->', false],
    ['> Behaviour: unchanged', false],
    ['```\nBehaviour: unchanged\n```', false],
    ['Behaviour: unchanged / changed', false],
    ['Behaviour: unchanged (except for old tokens)', false],
    ['Behaviour: changed', false],
  ])('by the line %j: %s', async (line, keeps) => {
    const { blocks } = await witnessed({ body: `${line}\n\n${DESCRIPTION}` });
    expect(blocks()).toBe(keeps ? '' : 'proof_missing');
  });

  test("by a line in its folder's plan, or in the description beside it", async () => {
    const plan = (line: string) => ({
      'docs/working/TASK-2/plan.md': `${line}\n\n${DESCRIPTION}`,
      'src/token.ts': 'new',
    });
    const said = 'Behaviour: unchanged';
    expect((await witnessed({ body: '', change: plan('') })).blocks('proof')).toBe('proof_missing');
    expect((await witnessed({ body: '', change: plan(said) })).status('proof')).toBe('pass');
    expect((await witnessed({ body: said, change: plan('') })).status('proof')).toBe('pass');
  });
});

describe('a record never passes', () => {
  const step = { name: 'test', command: 'npm test', passed: true, duration_ms: 1 };
  const editing = (path: string) => ({ change: { 'src/token.ts': 'new', [path]: 'x' } });

  test.each<[string, any, string]>([
    ['of other content', { record: { change_digest: `sha256:${'0'.repeat(64)}` } }, 'witness_other_change'],
    ['of uncommitted files', { record: { uncommitted: true } }, 'witness_other_change'],
    ['of another profile', { record: { profile: { name: 'default', hash: 'sha256:0' } } }, 'witness_other_profile'],
    ['that lacks a step', { record: { steps: [] } }, 'witness_other_profile'],
    ['that failed', { record: { passed: false } }, 'witness_failed'],
    ['whose step failed', { record: { steps: [{ ...step, passed: false }] } }, 'witness_failed'],
    ['that counts a failure', { record: { steps: [{ ...step, tests: { failed: 1 } }] } }, 'witness_failed'],
    ['with a failed test', { record: { tests: [newTest('failed', { head: 'failed' })] } }, 'witness_failed'],
    ['whose workflow the change edits', editing(WORKFLOW), 'witness_edited'],
    ['whose copy of Warrant the change edits', editing('.github/warrant/action/dist/action.js'), 'witness_edited'],
    ['with a link in place of that copy', editing('.github/warrant'), 'witness_edited'],
    ['where the policy has no profile', { policy: { verification_profiles: {} } }, 'witness_no_profile'],
  ])('%s', async (_, scene, code) => {
    const { blocks, verdict } = await witnessed({ ...scene, record: { ...proving, ...scene.record } });
    expect(blocks('proof')).toBe(code);
    expect(verdict.witness?.passed).not.toBe(true);
  });

  test('but an edit to another workflow, or to a prompt beside the copy, leaves it standing', async () => {
    for (const path of ['.github/workflows/ci.yml', '.github/warrant/actions.md'])
      expect((await witnessed({ ...editing(path), record: proving })).status('proof')).toBe('pass');
  });
});

describe('without a record', () => {
  const expired = { state: 'refused', code: 'witness_expired', reason: 'It has expired.', next: 'Run it again.' };

  test('the gate waits where GitHub was not asked', async () => {
    const { status, blocks } = await witnessed({ record: null, facts: { pull: null } });
    expect([status('proof'), blocks('proof')]).toEqual(['waiting', 'witness_unknown']);
  });

  test('the cause blocks, and is a note where the gate is off', async () => {
    expect((await witnessed({ reading: expired })).blocks()).toBe('witness_expired');
    const { verdict, notes } = await witnessed({ reading: expired, gates: { proof: false } });
    expect([verdict.conclusion, notes('proof')]).toEqual(['clear', 'witness_expired']);
  });

  test('nothing is asked under `gates: files`, or of a policy with no witness', async () => {
    expect((await witnessed({ record: null, facts: { gates: 'files' } })).status('proof')).toBe('not_required');
    const { verdict, notes } = await witnessed({ record: null, policy: { witness: null } });
    expect([verdict.conclusion, notes()]).toEqual(['clear', '']);
  });

  test('a policy that asks for proof by itself and names no witness is told so', async () => {
    const { notes } = await witnessed({ record: null, policy: { witness: null }, gates: { proof: true } });
    expect(notes()).toBe('witness_not_set');
  });
});

test('old tests that no longer hold are shown where the gate is off', async () => {
  const { verdict, notes } = await witnessed({ gates: { proof: false }, record: { old_tests: [oldTest('skipped')] } });
  expect([verdict.conclusion, notes()]).toEqual(['clear', 'old_tests_changed']);
  expect(verdict.witness?.old_tests).toEqual([oldTest('skipped')]);
});

describe('coverage', () => {
  const measuring = { verification_profiles: { default: [{ ...STEP, coverage: 'lcov.info' }] } };
  const ran = (amount: number) => ({
    coverage: { lines: 10, ran: amount },
    uncovered: amount < 10 ? [{ path: 'src/token.ts', lines: [[1, 10 - amount]] }] : [],
  });
  const judged = (least: number | null, record: object, coverage: unknown = true, policy: object = measuring) =>
    witnessed({
      policy: { ...policy, min_diff_coverage: least },
      gates: { coverage },
      record: { ...proving, ...record },
    });

  test.each<[number | null, object, string, string]>([
    [80, ran(8), '', 'lines_not_run'],
    [80, ran(7), 'coverage_low', ''],
    [100, ran(10), '', ''],
    [100, { coverage: { lines: 0, ran: 0 } }, '', ''],
    [80, {}, 'coverage_unknown', ''],
    [80, { ...ran(10), coverage_unknown: 'One report is cut short.' }, 'coverage_unknown', ''],
    [null, ran(0), '', 'lines_not_run'],
    [null, {}, '', 'coverage_unknown'],
  ])('a minimum of %s with %j', async (least, record, blocking, noted) => {
    const { blocks, notes } = await judged(least, record);
    expect([blocks(), notes()]).toEqual([blocking, noted]);
  });

  test('is only reported at `note`', async () => {
    const { verdict, notes } = await judged(80, ran(1), 'note');
    expect([verdict.conclusion, notes()]).toEqual(['clear', 'coverage_low']);
  });

  test("a minimum with no step that measures is the Brain's to mend", async () => {
    const { verdict } = await judged(80, {}, true, {});
    expect(verdict.obstructions).toMatchObject([{ code: 'coverage_not_set', owner: 'brain' }]);
  });
});
