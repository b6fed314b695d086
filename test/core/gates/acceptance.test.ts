import { describe, expect, test } from 'vitest';
import { acceptance } from '../../../src/core/gates/acceptance.ts';
import { criteriaSummaries } from '../../../src/core/proofs/criteria.ts';
import { profileHash } from '../../../src/formats/policy/profile-hash.ts';
import { criterion } from '../../evidence/facts.ts';
import { policyWith } from '../../support/facts.ts';

const [HANDOFF, RUN] = ['task/handoff.md', 'task/evidence/run.json'];
const TEST = { name: 'test', run: 'npm test' };
const WEB = { name: 'web', run: 'npm test -w web', paths: ['web/**'] };
const STEP = { name: 'test', command: 'npm test', passed: true, exit_status: 0, duration_ms: 5 };

const claim = (result = 'pass') => ({ criterion: 'AC-1', result, text: result, path: HANDOFF, line: 4 });
const proof = (counts = {}) => ({ id: 'AC-01', passed: 0, failed: 0, skipped: 0, tests: ['T-1 AC-1'], ...counts });
const ranProfile = (name: string, steps: any[]) => ({ profile: { name, hash: profileHash(steps) } });
const claims = [claim()];
const tested = { criteria: [proof({ passed: 1 })] };

function facts({
  run,
  policy,
  written = run ? [HANDOFF, RUN] : [HANDOFF],
  code = ['src/a.ts'],
  covers = null,
  ...task
}: any) {
  const record = { task_id: 'T-1', change_digest: 'code', plan_digest: 'plan', passed: true, steps: [STEP] };
  const value = { ...record, profile: { name: null, hash: 'own' }, criteria: [], ...run };
  const evidence = run ? { state: 'valid', path: RUN, value } : { state: 'missing', path: RUN };
  const plan = { id: 'T-1', path: 'task', planPath: 'task/plan.md', planDigest: 'plan', criteria: [criterion('AC-1')] };
  const entry: any = {
    covers,
    task: { ...plan, sources: ['folder'], boxes: [], claims: [], claimProblems: [], evidence, ...task },
  };
  const added = (role: string) => (path: string) => ({ path, role, status: 'added', added: 1, deleted: 0 });
  const files = [...written.map(added('record')), ...code.map(added('code'))];
  return { entry, snapshot: { policy: policyWith(policy), changeDigest: 'code', files, tasks: [entry] } as any };
}

function findings(level: unknown, given: object) {
  const rules: any = { gates: { acceptance: level } };
  return acceptance.judge({ snapshot: facts(given).snapshot, mode: 'standard', rules, stage: 'change' }).findings ?? [];
}

const blocking = (level: unknown, given: object) =>
  findings(level, given)
    .flatMap(({ status, code }) => (status === 'fail' ? [code] : []))
    .join(' ');
const everyLevel = (codes: string) => [codes, codes, codes];
const manual = [criterion('AC-1', { manual: true })];
const unreadable = { path: HANDOFF, cause: 'Broken.', fix: 'Mend it.' };
const noProof = ['criterion_unproven', 'criterion_unproven', 'criterion_untested'];

test.each<[string, object, string[]]>([
  ['nothing', {}, ['criterion_unproven', 'evidence_missing', 'evidence_missing']],
  ['a claim alone', { claims }, ['', 'evidence_missing', 'evidence_missing']],
  ['a claim and a run', { claims, run: {} }, ['', '', 'criterion_untested']],
  ['a passing test', { run: tested }, everyLevel('')],
  ['a run that proves nothing', { run: {} }, noProof],
  ['a skipped test', { run: { criteria: [proof({ skipped: 1 })] } }, noProof],
  ['one of two named tests', { run: { criteria: [proof({ passed: 1, missing: ['b'] })] } }, noProof],
  ['a pending result', { claims: [claim('other')], run: {} }, noProof],
  ["an earlier change's claim", { claims, run: {}, written: [RUN] }, noProof],
  ["an earlier change's claimed failure", { claims: [claim('fail')], run: tested, written: [RUN] }, everyLevel('')],
  ['a claimed manual criterion', { criteria: manual, claims, run: {} }, everyLevel('')],
  ['an unclaimed manual criterion', { criteria: manual, run: {} }, everyLevel('criterion_unproven')],
  [
    'a claim that calls itself manual',
    { claims: [{ ...claim(), text: 'PASS (manual)' }], run: {} },
    ['', '', 'criterion_untested'],
  ],
  [
    'a claimed failure beside passes',
    { claims: [claim(), claim('fail')], run: tested },
    everyLevel('criterion_failed'),
  ],
  [
    'a claimed pass against a failing test',
    { claims, run: { criteria: [proof({ passed: 9, failed: 1 })] } },
    everyLevel('criterion_failed run_failed'),
  ],
  ['a failed run', { claims, run: { passed: false } }, everyLevel('run_failed')],
  ['a pass over a failed step', { claims, run: { steps: [{ ...STEP, passed: false }] } }, everyLevel('run_failed')],
  ['a pass over an exit status', { claims, run: { steps: [{ ...STEP, exit_status: 1 }] } }, everyLevel('run_failed')],
  [
    'a pass over failed tests',
    { claims, run: { steps: [{ ...STEP, tests: { failed: 1 } }] } },
    everyLevel('run_failed'),
  ],
  ['a stale run and a claim', { claims, run: { change_digest: 'old' } }, ['', 'evidence_stale', 'evidence_stale']],
  ['a stale run alone', { run: { ...tested, change_digest: 'old' } }, everyLevel('evidence_stale')],
  [
    'an unreadable run',
    { claims, written: [HANDOFF, RUN], evidence: { state: 'invalid', path: RUN, problems: [unreadable] } },
    everyLevel('evidence_invalid'),
  ],
  ['unreadable results', { run: tested, claimProblems: [unreadable] }, everyLevel('results_unreadable')],
  ['no criteria', { criteria: [], run: {} }, everyLevel('no_criteria')],
  [
    'optional criteria and no run',
    { criteria: [], criteriaOptional: true },
    ['', 'evidence_missing', 'evidence_missing'],
  ],
  ['optional criteria and a run', { criteria: [], criteriaOptional: true, run: {} }, everyLevel('')],
  ['a slice of no known criterion', { covers: ['AC-9'], run: tested }, everyLevel('unknown_criterion')],
])('%s, at claimed, recorded and tested', (_, given, expected) => {
  expect(['claimed', 'recorded', 'tested'].map((level) => blocking(level, given))).toEqual(expected);
});

test.each([true, 'note'])('the setting %s asks for claims', (level) => {
  expect([blocking(level, {}), blocking(level, { claims })]).toEqual(['criterion_unproven', '']);
});

test('a slice needs only the criteria that it covers, and the rest are open', () => {
  const given = { criteria: [criterion('AC-1'), criterion('AC-2')], covers: ['ac1'], run: tested };
  const { snapshot, entry } = facts(given);
  expect(blocking('tested', given)).toBe('');
  expect(criteriaSummaries(snapshot, entry).map(({ status, proof }) => [status, proof])).toEqual([
    ['tested', '1 test passed: T-1 AC-1'],
    ['open', 'left for a later slice'],
  ]);
});

describe('which run counts', () => {
  const quick = [{ name: 'test', run: 'true' }];
  const policy = { verification_profiles: { default: [TEST, WEB], quick } };
  const full = ranProfile('default', [TEST, WEB]);

  test.each<[object, string]>([
    [{ run: { ...full, change_digest: 'old' } }, 'the code changed'],
    [{ run: { ...full, plan_digest: 'old' } }, 'the plan changed'],
    [{ run: { ...full, task_id: 'T-2' } }, 'recorded for T-2'],
    [{ run: ranProfile('default', [TEST]) }, 'the profile `default` changed'],
    [{ run: ranProfile('quick', quick) }, 'it ran the profile `quick`'],
    [{ run: {} }, 'it ran a command of its own'],
    [{ run: full, code: ['web/a.ts'] }, 'it lacks `web`'],
    [{ run: { ...full, steps: [{ ...STEP, command: 'true' }] } }, 'it lacks `test`'],
  ])('a run that does not says why and gives the command: %#', (given, reason) => {
    expect(findings('recorded', { policy, claims, ...given })).toMatchObject([
      { code: 'evidence_stale', reason: expect.stringContaining(reason), command: 'warrant verify T-1' },
    ]);
  });

  const route = { implement: { maids: ['m'], verification_profile: 'ci' } };
  test.each<[string, object, string]>([
    ['default', policy, ''],
    ['the only profile', { verification_profiles: { ci: [TEST, WEB] } }, ''],
    ["the implement route's", { verification_profiles: { quick, ci: [TEST, WEB] }, intent_maid_routes: route }, ''],
    ['none of several equals', { verification_profiles: { quick, ci: [TEST, WEB] } }, 'profile_ambiguous'],
  ])('it is %s', (_, given, codes) => {
    expect(blocking('recorded', { policy: given, claims, run: full })).toBe(codes);
  });

  test.each([
    [{ junit: 'out/*.xml' }, "warrant verify T-1 --junit 'out/*.xml' -- npm test"],
    [{ command: 'make && make test' }, "warrant verify T-1 -- 'make && make test'"],
  ])('with no profile, the last command is offered again: %j', (step, command) => {
    const run = { change_digest: 'old', steps: [{ ...STEP, ...step }] };
    expect(findings('recorded', { run })).toMatchObject([{ command }]);
  });
});
