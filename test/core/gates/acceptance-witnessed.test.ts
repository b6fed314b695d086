import { describe, expect, test } from 'vitest';
import { CONTRACT, contractText, FOLDER, PLAN } from '../../support/facts.ts';
import { DESCRIPTION, newTest, witnessed } from './witnessed.ts';

const named = (without: string, more: object = {}) => ({
  tests: [newTest(without, { name: 'AC-1 refuses', ...more })],
});
const at = (acceptance: string, scene: object) => witnessed({ gates: { acceptance, proof: false }, ...scene });
const withMark = (mark: string) => DESCRIPTION.replace('is refused', `is refused ${mark}`);
const LEVELS = ['recorded', 'tested', 'witnessed', 'proven'];
const [OPEN, UNTESTED] = ['criterion_unproven', 'criterion_untested'];
const lacking = [OPEN, UNTESTED, UNTESTED, UNTESTED];
const hollow = ['', '', '', 'criterion_not_proven'];
const met = ['', '', '', ''];

test.each<[string, object, string[]]>([
  ['no test', {}, lacking],
  ['a new test with its id that fails without the change', { record: named('failed') }, met],
  ['one that does not load without it', { record: named('did_not_load') }, met],
  ['one that passes without it', { record: named('passed') }, hollow],
  ['one that is flaky', { record: named('failed', { head: 'flaky' }) }, hollow],
  ['one that passes without it, and the mark (keeps)', { record: named('passed'), body: withMark('(keeps)') }, met],
  ['the mark (keeps) and no test', { body: withMark('(keeps)') }, lacking],
  ['a skipped test', { record: named('not_run', { head: 'skipped' }) }, lacking],
  ["an earlier change's test with the same id", { record: named('failed', { change: 'edited' }) }, lacking],
  ['an old test with its id', { record: { other_tests: [{ passed: ['the description AC-1'] }] } }, lacking],
  [
    'an old test that it names',
    { body: withMark('(test: `is old`)'), record: { other_tests: [{ suites: ['token'], passed: ['is old'] }] } },
    hollow,
  ],
  ['a tick', { body: DESCRIPTION.replace('- AC', '- [x] AC') }, ['', UNTESTED, UNTESTED, UNTESTED]],
  ['a tick and the mark (manual)', { body: withMark('(manual)').replace('- AC', '- [x] AC') }, met],
  ['the mark (manual) alone', { body: withMark('(manual)') }, [OPEN, OPEN, OPEN, OPEN]],
  ['a run that failed', { record: { ...named('failed'), passed: false } }, LEVELS.map(() => 'witness_failed')],
  ['no record yet', { record: null }, LEVELS.map(() => 'witness_unknown')],
])('a described criterion with %s', async (_, scene, codes) => {
  const results = await Promise.all(LEVELS.map((level) => at(level, scene)));
  expect(results.map(({ blocks }) => blocks())).toEqual(codes);
});

test('a criterion is shown as proven, with its test', async () => {
  const { verdict } = await witnessed({ record: named('failed') });
  expect(verdict.tasks[0]?.criteria).toMatchObject([
    { status: 'proven', proof: '“AC-1 refuses” fails without this change' },
  ]);
});

test("at `checked`, the witness's run is the check, and a criterion's failed test blocks", async () => {
  const { snapshot } = await witnessed();
  const facts = { pull: { ...snapshot.pull, checks: [] } };
  expect((await at('checked', { facts })).blocks()).toBe('');
  expect((await at('checked', { record: named('failed', { head: 'failed' }) })).blocks()).toContain('criterion_failed');
});

describe('with a task folder', () => {
  const folder = { body: 'Task: TASK-1', base: { [`${FOLDER}/plan.md`]: `Mode: high_risk\n\n${PLAN}` } };
  const inOld = (name: string) => ({ ...folder, record: { other_tests: [{ passed: [name] }] } });

  async function withOwnRun(level: string, scene: object) {
    const { snapshot } = await at(level, folder);
    const run = {
      schema_version: 1,
      task_id: 'TASK-1',
      change_digest: snapshot.changeDigest,
      plan_digest: snapshot.tasks[0].task.planDigest,
      passed: true,
      profile: { name: 'default', hash: snapshot.policy.profileHashes.default },
      steps: [{ name: 'test', command: 'npm test', passed: true, exit_status: 0, duration_ms: 5 }],
      criteria: [{ id: 'AC-1', passed: 1, failed: 0, skipped: 0, tests: [] }],
    };
    const records = { 'evidence/run.json': JSON.stringify(run) };
    return (await at(level, { ...folder, records, ...scene })).blocks('acceptance');
  }

  test("an old test needs the task's id too, and nothing is committed", async () => {
    expect((await at('witnessed', inOld('TASK-1 AC-1 holds'))).blocks('acceptance')).toBe('');
    expect((await at('witnessed', inOld('AC-1 holds'))).blocks('acceptance')).toBe(UNTESTED);
  });

  test("a new test that names another task is that task's", async () => {
    const record = { ...named('failed', { name: 'signup AC-1 holds' }), other_tasks: ['signup'] };
    expect((await at('witnessed', { ...folder, record })).blocks('acceptance')).toBe(UNTESTED);
  });

  test('an id alone is for neither of two tasks', async () => {
    const change = { 'src/token.ts': 'new', 'docs/working/TASK-2/plan.md': PLAN };
    const scene = { ...folder, body: 'Task: TASK-1\nTask: TASK-2', change, record: named('failed') };
    expect((await at('witnessed', scene)).criteria).toEqual(['unproven', 'unproven']);
  });

  test("the author's own run meets `tested` and not `witnessed`", async () => {
    expect(await withOwnRun('tested', { record: null })).toBe('');
    expect(await withOwnRun('witnessed', { record: null })).toBe('witness_unknown');
    expect(await withOwnRun('witnessed', {})).toBe(UNTESTED);
  });

  test("the author's own run does not outweigh a witness that saw a failure", async () => {
    expect(await withOwnRun('recorded', { record: { passed: false } })).toBe('witness_failed');
  });

  test.each(['witnessed', 'proven'])('without a witness, `%s` means `tested`', async (level) => {
    const scene = { record: null, policy: { witness: null } };
    expect(await withOwnRun(level, scene)).toBe('');
    expect((await at(level, { ...folder, ...scene })).blocks('acceptance')).toBe('evidence_missing');
  });

  test("a contract's step is met by the witness", async () => {
    const base = { ...folder.base, [CONTRACT]: contractText({ warrant_required: { evidence_required: ['test'] } }) };
    expect((await at('checked', { ...folder, base })).status('contract')).toBe('pass');
    expect((await at('checked', { ...folder, base, record: null })).blocks('contract')).toBe('witness_unknown');
  });
});
