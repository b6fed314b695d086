import { expect, test } from 'vitest';
import type { Criterion } from '../../../src/core/model/task.ts';
import type { SourceTitle, TestResult } from '../../../src/core/model/test-result.ts';
import { proofCollector } from '../../../src/formats/test-names/tally.ts';
import { criterion } from '../../evidence/facts.ts';

const OTHER_TASKS = ['PROJ-12', 'signup', 'tokens', 'user-auth-v2', 'password-reset'];

function proofs(task: string, criteria: Criterion[], tests: Partial<TestResult>[], titles: SourceTitle[] = []) {
  const collector = proofCollector(task, criteria, { otherTasks: OTHER_TASKS, titles });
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
  ['TASK-0003 AC-1 still holds after TASK-0042', []],
  ['test_task_3_ac_1_after_task_42', []],
  ['TASK-0042 keeps TASK-0003 AC-1', []],
  ['TASK-0042 keeps AC-1 of TASK-0003', []],
  ['TASK-0042: AC-1 (TASK-0003)', []],
  ['TASK-0042 keeps PROJ-12 AC-1', []],
  ['TASK-0042 keeps parent-AC-1', []],
  ['AC-1 holds in TASK-0003 and TASK-0042', []],
  ['TASK-0042 AC-1 replaces TASK-0003 AC-10', ['AC-1']],
  ['TASK-0003 AC-1, TASK-0042 AC-10', ['AC-10']],
  ['AC-1 holds (TASK-0042)', ['AC-1']],
  ['TASK-0042 reads UTF-8 tokens AC-1', ['AC-1']],
  ['TestTask42/AC-1', ['AC-1']],
  ['test_task_42_powers_the_ac[1]', []],
  ['SubTask42 AC-1', []],
  ['SUB-TASK-42 AC-1', []],
  ['TASK-0042-2 AC-1', []],
  ['TASK-0042-b AC-1', []],
  ['test_task_42_2_ac_1', []],
  ['TASK-0042-2fa-login AC-1', ['AC-1']],
  ['TASK-0042-AC-1', ['AC-1']],
  ['TASK-0042 AC-1 [TASK-0003]', []],
  ['TASK-0042 AC-1: TASK-0003 tokens still work', ['AC-1']],
  ['test_task42_ac_1_5', []],
  ['TASK-0042 AC-1-5 holds', []],
  ['TASK-0042 AC 1,000 volts', []],
  ['test_task42_ac1_5', ['AC-1']],
  ['test_task42_ac_1_5_minutes_at_most', ['AC-1']],
  ['test_task42_ac_1_2fa', ['AC-1']],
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
  ['user-auth serves HTTP/2.3', []],
  ['user-auth reads v2.3', []],
  ['user-auth needs Python 2.3', []],
  ['user-auth waits 2.3 seconds', []],
  ['user-auth 2.3 seconds are enough', []],
  ['user-auth: 2.3% fail', []],
  ['user-auth: $2.3', []],
  ['user-auth is slow (2.3 at most)', []],
  ['test_user_auth[2.3]', []],
  ['test_user_auth_speaks_tls_2_3', []],
  ['user-auth locks (2.3)', ['2.3']],
  ['user-auth locks (2.3, 2.4)', ['2.3', '2.4']],
  ['[user-auth][2.3] locks', ['2.3']],
  ['user-auth > locking > 2.3 locks', ['2.3']],
  ['user-auth locks. Validates: Requirements 2.3 and 2.4', ['2.3', '2.4']],
  ['user-auth の要件2.3', ['2.3']],
  ['test_user_auth_2_3_locks', ['2.3']],
  ['user-auth refuses old tokens (2.3)', ['2.3']],
  ['user-auth-v2 2.3', []],
  ['signup 2.3 leads to user-auth', []],
  ['user-auth keeps password-reset 2.3', []],
  ['TestUserAuth/2.3', []],
  ['TestUserAuth/2_3', []],
  ['TestUserAuth/2.3_locks', ['2.3']],
  ['TestUserAuth/req_2.3', ['2.3']],
  ['user-auth supports version (2.3)', []],
  ['user-auth speaks HTTP (2.3)', []],
  ['user-auth speaks TLS [2.3]', []],
  ['user-auth returns a JWT (2.3)', ['2.3']],
  ['user-auth > 2.3 + 2.4 is 4.7', []],
  ['user-auth > 2.4 - 2.3 is 0.1', []],
  ['user-auth > 2.3 - 3 failures lock', ['2.3']],
  ['user-auth', []],
])('with numbered and named criteria, "%s" proves %j', (name, expected) => {
  const ids = ['2.3', '2.4', 'Token expiry', 'Token expiry warning', 'OAuth login', 'Auth'];
  expect(proven('user-auth', ids, { name })).toEqual(expected);
});

test('the ids may stand in different parts of the full name, but one id may not span two', () => {
  expect(proven('TASK-42', ['AC-1'], { suites: ['TASK-42', 'AC-1'], name: 'holds' })).toEqual(['AC-1']);
  expect(proven('TASK-42', ['AC-1'], { classname: 'shop.Task42Test', name: 'ac1' })).toEqual(['AC-1']);
  expect(proven('TASK-42', ['AC-1'], { suites: ['TASK-42 AC'], name: '1 holds' })).toEqual([]);
});

test.each([
  ['003-e2e-login', 'Test003E2ELogin_FR001', ['FR-001']],
  ['003-e2e-login', 'TEST_003_E2E_LOGIN_FR_001', ['FR-001']],
  ['004-i18n', 'Test004I18NFr001', ['FR-001']],
  ['005-oauth2-s3', 'test005OAuth2S3Fr001', ['FR-001']],
  ['003-e2e-login', '002-cart FR-001 holds after 003-e2e-login', []],
  ['003-e2e-login', '003-e2e-login shows the 404-page FR-001', ['FR-001']],
  ['001-tokens', 'FR-001 tokens expire', []],
  ['TASK-42', "TASK-42 doesn't 1", []],
  ['TASK-42', 'Task42E2ETest', []],
  ['TASK-42', 'Task42T1AndE2', ['T1', 'E2']],
])('for the task %s, "%s" proves %j', (task, name, expected) => {
  expect(proven(task, ['FR-001', 'T1', 'E2'], { name })).toEqual(expected);
});

test("a suite of another task keeps its tests, unless they put this task's id first", () => {
  expect(proven('TASK-42', ['AC-1'], { suites: ['TASK-3'], name: 'AC-1 holds after TASK-42' })).toEqual([]);
  expect(proven('TASK-42', ['AC-1'], { suites: ['TASK-3'], name: 'TASK-42 AC-1' })).toEqual(['AC-1']);
  expect(proven('TASK-42', ['AC-1'], { suites: ['TASK-42'], name: 'TASK-3 AC-1' })).toEqual([]);
});

test.each([
  ['AC-1 [TASK-3] holds', []],
  ['AC-1: TASK-3 holds', []],
  ['AC-1 TASK-3 holds', []],
  ['AC-1, AC-2 still hold (PROJ-12)', []],
  ['AC-1: password-reset holds', []],
  ['AC-1: password reset mails are sent', ['AC-1']],
  ['AC-1 replaces TASK-3 AC-2', ['AC-1']],
])('in the class TASK-42, "%s" proves %j', (name, expected) => {
  expect(proven('TASK-42', ['AC-1', 'AC-2'], { classname: 'TASK-42', name })).toEqual(expected);
});

test.each<[Partial<TestResult>[], string[] | undefined]>([
  [[{ name: 'T-1 TC-1' }], ['TC-2', 'TC-3']],
  [[{ name: 'T-1 AC-1 TC-1' }, { name: 'T-1 TC-3' }], ['TC-2']],
  [[{ name: 'T-1 AC-1' }, { name: 'T-1 TC-1 TC-3' }, { name: 'T-1 TC-2', outcome: 'skipped' }], ['TC-2']],
  [[{ name: 'T-1 TC-1, TC-2' }, { name: 'T-1 TC-3', outcome: 'flaky' }], undefined],
  [[{ name: 'T-1 AC-1' }], undefined],
])('of three mapped test cases, the tests %j leave %j missing', (tests, missing) => {
  const mapped = [criterion('AC-1', { testCases: ['TC-1', 'TC-2', 'TC-3'] })];
  expect(proofs('T-1', mapped, tests)[0].missing).toEqual(missing);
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

const jest = (name: string) => ({ suites: ['tokens'], classname: name, name });
const rspec = (name: string) => ({ classname: 'spec.token_spec', file: './spec/token_spec.rb', name });

test.each<[string, Partial<TestResult>, string[], string[]]>([
  [
    'Go',
    { classname: 'example.com/shop/token', name: 'TestExpiry/max_age_is_over#01' },
    ['max_age is over', 'TestExpiry/max_age is over', 'TestExpiry > max_age is over', 'TestExpiry/max_age_is_over'],
    ['is over', 'TestRenewal/max_age is over', 'TestExpiry'],
  ],
  ['Go', { classname: 'example.com/shop/token', name: 'TestExpiry' }, ['token.TestExpiry', 'TestExpiry()'], ['Expiry']],
  [
    'Rust',
    { classname: 'shop', name: 'token::tests::refuses_old' },
    ['refuses_old', 'tests::refuses_old', 'crate::token::tests::refuses_old', 'shop::token::tests::refuses_old'],
    ['old', 'tests', 'other::refuses_old'],
  ],
  ['rstest', { name: 'tests::refuses_old::case_2_a_day' }, ['refuses_old'], ['refuses']],
  [
    'Python',
    { classname: 'tests.test_token.TestAge', name: 'test_refuses_old[a/b.c]' },
    ['test_refuses_old', 'TestAge.test_refuses_old', 'tests/test_token.py::TestAge::test_refuses_old[a/b.c]'],
    ['refuses_old', 'TestSize.test_refuses_old', 'test_refuses_old[x]', 'c]'],
  ],
  [
    'Java',
    { classname: 'shop.TokenTest$Expiry', name: 'refusesOld{String}[1]' },
    ['refusesOld', 'refusesOld()', 'Expiry#refusesOld', 'TokenTest.Expiry.refusesOld', 'TokenTest$Expiry#refusesOld'],
    ['refuses', 'CartTest#refusesOld'],
  ],
  [
    'C#',
    { classname: 'Shop.TokenTests+Expiry', name: 'Shop.TokenTests+Expiry.RefusesOld<Int32>(hours: 1.5)' },
    ['RefusesOld', 'Expiry.RefusesOld', 'Shop.TokenTests.Expiry.RefusesOld'],
    ['Expiry', 'Old'],
  ],
  ['MSTest', { classname: 'Shop.TokenTests', name: 'RefusesOld (1,2)' }, ['TokenTests.RefusesOld'], ['Refuses']],
  [
    'Rails',
    { classname: 'Shop::TokenTest', name: 'test_refuses_an_old_token' },
    ['refuses an old token', 'TokenTest#test_refuses_an_old_token'],
    ['an old token'],
  ],
  ['Minitest', { classname: 'Token', name: 'test_0002_refuses an old one' }, ['refuses an old one'], ['an old one']],
  [
    'RSpec',
    rspec('Shop::Token#valid? refuses an old one'),
    ['refuses an old one', 'Shop::Token#valid? refuses an old one'],
    ['an old one'],
  ],
  [
    'GoogleTest',
    { classname: 'Ages/Token', name: 'RefusesOld/0' },
    ['RefusesOld', 'Token.RefusesOld', 'Ages/Token.RefusesOld/0'],
    ['Cart.RefusesOld', 'RefusesOld/1'],
  ],
  ['ExUnit', { classname: 'Elixir.TokenTest', name: 'test refuses it at once' }, ['refuses it at once'], ['at once']],
  ['Pest', { file: 'tests/TokenTest.php::it expires', name: 'it expires' }, ['expires', 'it expires'], ['it']],
  ['Jest', jest('tokens never expire'), ['never expire', 'tokens > never expire'], ['expire']],
  ['Mocha', { classname: 'never expire', name: 'all tokens never expire' }, ['never expire'], ['expire']],
  ['Dart', { classname: 'test.token_test', name: 'Token refuses old' }, ['refuses old'], ['old']],
  ['Dart', { classname: 'test.token', name: 'Never refuses old' }, ['Never refuses old'], ['refuses old']],
  ['ScalaTest', { classname: 'a.TokenSpec', name: 'A token should not age' }, ['not age', 'should not age'], ['age']],
  [
    'Ginkgo',
    { classname: 'Token Suite', name: '[It] Token never ages [slow, db]' },
    ['never ages', 'Token never ages', '[It] Token never ages [slow, db]'],
    ['ages'],
  ],
  ['Playwright', { classname: 'a.spec.ts', name: 'tokens › expire' }, ['expire', 'a.spec.ts › tokens › expire'], ['a']],
])('a test of %s, reported as %j, is found as its source spells it', (_, result, spellings, others) => {
  const criteria = [...spellings, ...others].map((name) => criterion(name, { testNames: [name] }));
  const found = proofs('T-1', criteria, [result]).filter(({ passed, missing }) => passed && !missing);
  expect(found.map(({ id }) => id)).toEqual(spellings);
});

test.each([
  ['token.test.ts', jest('tokens when old is refused')],
  ['spec/token_spec.rb', rspec('tokens when old is refused')],
  ['test/old_token_test.dart', { classname: 'test.old_token', name: 'tokens when old is refused' }],
  ['src/test/TokenSuite.scala', { classname: 'shop.TokenSuite', name: 'tokens when old is refused' }],
  ['token_test.go', { classname: 'Token Suite', name: '[It] Token when old is refused [slow]' }],
])('a title below several groups is found only if %s has it whole', (file, reported) => {
  const proofWith = (...files: string[]) => {
    const titles = files.map((each) => ({ title: 'is refused', file: each }));
    return proofs('T-1', [criterion('AC-1', { testNames: ['is refused'] })], [reported], titles)[0];
  };
  expect(proofWith(file)).toMatchObject({ passed: 1 });
  expect(proofWith()).toMatchObject({ passed: 0, missing: ['is refused'] });
  expect(proofWith('test/cart_test.dart')).toMatchObject({ passed: 0 });
});

test('a name needs each test that shares it to pass, with each set of arguments, in some step', () => {
  const missing = (...tests: Partial<TestResult>[]) =>
    proofs('T-1', [criterion('AC-1', { testNames: ['test_age'] })], tests)[0].missing;
  const skipped = { classname: 'b', name: 'test_age[1]', outcome: 'skipped' } as const;
  expect(missing({ classname: 'a', name: 'test_age' }, skipped)).toEqual(['test_age']);
  expect(missing({ classname: 'b', name: 'test_age[2]' }, skipped)).toEqual(['test_age']);
  expect(missing(skipped, { classname: 'b', name: 'test_age[1]' })).toBeUndefined();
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
