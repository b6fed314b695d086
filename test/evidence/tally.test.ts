import { expect, test } from 'vitest';
import type { Criterion } from '../../src/core/model/task.ts';
import { proofCollector } from '../../src/evidence/tally.ts';
import type { TestResult } from '../../src/formats/test-reports/junit.ts';
import { criterion } from './facts.ts';

function proofs(task: string, criteria: Criterion[], tests: Partial<TestResult>[]) {
  const collector = proofCollector(task, criteria);
  for (const each of tests) collector.add({ suites: [], classname: '', name: '', outcome: 'passed', ...each });
  return collector.proofs();
}

function proven(task: string, ids: string[], result: Partial<TestResult>) {
  const criteria = ids.map((id) => criterion(id));
  return proofs(task, criteria, [result]).flatMap(({ id, passed }) => (passed ? [id] : []));
}

test.each([
  ['TASK-0042 AC-1: refuses', ['AC-1']],
  ['[task-42][ac-10]', ['AC-10']],
  ['test_task_0042_ac_1', ['AC-1']],
  ['test_task_0042_ac_1_404_page', ['AC-1']],
  ['testTask0042Ac1RefusesIt', ['AC-1']],
  ['TASK0042AC01', ['AC-1']],
  ['ＴＡＳＫ－００４２のＡＣ－１を満たす', ['AC-1']],
  ['TASK-0042 AC-1 and AC-10', ['AC-1', 'AC-10']],
  ['TASK-0042 FR-001a', ['FR-001a']],
  ['testTask42Fr001aHolds', ['FR-001a']],
  ['TASK-0042 FR-001 a user signs in', ['FR-001']],
  ['TASK-0042 FR-001b', []],
  ['TASK-0042 AC-11', []],
  ['TASK-0042 AC-1.2', []],
  ['TASK-0042 HMAC-1', []],
  ['TASK-00421 AC-1', []],
  ['SUBTASK-0042 AC-1', []],
  ['AC-1', []],
  ['TASK-0042', []],
])('the test "%s" proves %j', (name, expected) => {
  expect(proven('TASK-0042', ['AC-1', 'AC-10', 'FR-001', 'FR-001a'], { name })).toEqual(expected);
});

test.each([
  ['user-auth 2.3 locks', ['2.3']],
  ['test_user_auth_req_2_3', ['2.3']],
  ['user-auth 12.3, 2.30, 2.3.1 and 1.2.3', []],
  ['test_user_auth_1_2_3', []],
  ['user-auth takes 2, 3 or 23', []],
  ['userAuth: Token expiry', ['Token expiry']],
  ['test_user_auth_token_expiry_warning', ['Token expiry warning']],
  ['test_user_auth_oauth_login', ['OAuth login']],
  ['user-auth', []],
])('with numbered and named criteria, "%s" proves %j', (name, expected) => {
  const ids = ['2.3', 'Token expiry', 'Token expiry warning', 'OAuth login', 'Auth'];
  expect(proven('user-auth', ids, { name })).toEqual(expected);
});

test('the ids may stand in different parts of the full name, but one id may not span two', () => {
  expect(proven('TASK-42', ['AC-1'], { suites: ['TASK-42', 'AC-1'], name: 'holds' })).toEqual(['AC-1']);
  expect(proven('TASK-42', ['AC-1'], { classname: 'shop.Task42Test', name: 'ac1' })).toEqual(['AC-1']);
  expect(proven('TASK-42', ['AC-1'], { suites: ['TASK-42 AC'], name: '1 holds' })).toEqual([]);
});

test('a test case proves each criterion that it is mapped to, and a test counts once', () => {
  const criteria = ['AC-1', 'AC-2'].map((id) => criterion(id, { testCases: ['TC-03'] }));
  expect(proofs('T-1', criteria, [{ name: 'T-1 TC-3 AC-1' }]).map(({ passed }) => passed)).toEqual([1, 1]);
});

test.each([
  ['rejects a token', { name: 'Rejects a  token' }, 1],
  ['rejects a token', { name: 'tokens > rejects a token' }, 1],
  ['tokens > rejects a token', { suites: ['tokens'], classname: 'test', name: 'rejects a token' }, 1],
  ['tests/test_a.py::test_age', { classname: 'tests.test_a', name: 'test_age[1]' }, 1],
  ['TokenTest#expires', { classname: 'shop.TokenTest', name: 'expires()' }, 1],
  ['rejects a token', { name: 'never rejects a token' }, 0],
  ['rejects a token', { name: 'rejects a token (twice)' }, 0],
  ['returns 1', { name: 'returns -1' }, 0],
])('a criterion that names `%s` and the test %j make %i proof', (wanted, result, passed) => {
  expect(proofs('T-1', [criterion('AC-1', { testNames: [wanted] })], [result])[0].passed).toBe(passed);
});

test('a named test that was skipped or never ran is missing, though another passed', () => {
  const named = [criterion('AC-1', { testNames: ['a', 'b', 'c'] })];
  expect(proofs('T-1', named, [{ name: 'a' }, { name: 'b', outcome: 'skipped' }])[0].missing).toEqual(['b', 'c']);
});

test('a proof keeps counts and a few names, those of failures first', () => {
  const many = Array.from({ length: 5000 }, (_, at) => ({ name: `T-1 AC-1 case ${at}` }));
  expect(proofs('T-1', [criterion('AC-1')], many)[0].tests).toHaveLength(3);
  expect(proofs('T-1', [criterion('AC-1')], [...many, { name: 'T-1 AC-1 last', outcome: 'failed' }])).toEqual([
    { id: 'AC-1', passed: 5000, failed: 1, skipped: 0, tests: ['T-1 AC-1 last'] },
  ]);
});
