import { describe, expect, test } from 'vitest';
import { storedValue } from '../../../src/core/model/task.ts';
import { withPlan } from './folder.ts';

const casesOf = (text: string) => text.trim().split(/\n */);
const verdictOf = (words: string) =>
  storedValue(withPlan({ 'review-self.md': `I read it.\n\nVerdict: ${words}\n` }).reviews.self)?.verdict;
const claimsIn = (body: string) =>
  withPlan({ 'handoff.md': `## Results\n\n${body}\n` }).claims.map(({ criterion, result }) => `${criterion} ${result}`);

const PASSES = casesOf(`
  PASS
  ✅
  ✅ old token rejected with 401
  ✅ rejected with 401
  ✅ the request is blocked when the token is missing
  ✅ login fails for a wrong password
  ✅ 3 failed logins lock the account
  ✅ locks after 3 failures
  ✅ pending orders are listed
  ✅ skipped rows are logged
  ✅ returns 501 Not Implemented
  ✅ shows "not ready to merge" on a draft
  ✅ expired token is not accepted
  ✅ old password does not work
  ✅ unverified users are refused
  ✅ old token refused but a fresh one accepted
  ✅ access denied for guests
  ✅ prints FAIL for bad input
  ✅ todo list renders
  ✅ clock: simulated
  ✅ bad input → exit 1
  ✅ secret: not logged
  ✅ unit-tested
  ✅ migrated
  ✅ after logout, the session is gone
  ✅ without a token the request fails
  PASS (mocked clock)
  PASS (nits, not required)
  PASS on Linux and Windows
  ✅ rejected (401)
  ✅ drafts cannot be merged
  ✅ no longer crashes on Windows
  ✅ does not fail in CI
  PASS — checked before merging
  PASS (fails closed)
  PASS (12 passed, 0 failed, 2 skipped)
  PASS (12/12)
  PASS (failed: 0, errors: 0)
  PASS (no failures)
  PASS (failed before the fix)
  PASS (the test fails without the fix)
  PASS (was FAIL)
  PASS (FAIL → PASS)
  PASS after a re-run
  PASS — no blockers, no changes needed
  PASS (maps pass/fail/skipped)
  PASS (\`test_fails_on_windows\`)
  PASS (2 errors fixed)
  Passed all 12 tests
  All tests pass
  12 passed
  FAIL → PASS
  合格（期限切れトークンは拒否される）
  合格（不正な入力では失敗する）
  PASS（失敗 0 件）
  PASS（未確認ユーザーは 403）
`);

const FAILURES = casesOf(`
  PASS (3 failed)
  PASS (10 passed, 2 failed)
  PASS (10 passed 2 failed)
  PASS (1 test failing)
  PASS with 2 failures
  PASS with errors
  PASS (failures: 2)
  PASS, but the tests fail
  PASS, but two tests still fail
  PASS (fails on Windows)
  PASS locally, FAIL in CI
  PASS locally, fails in CI
  PASS (CI is red)
  PASS — logout is still broken
  PASS — do not merge yet
  PASS. Don’t merge until the migration has run.
  PASS (not ready to merge)
  PASS - changes requested
  PASS; 2 blockers remain
  PASS — hold the merge
  PASS — merge blocked
  PASS (revoked)
  PASS (errors: 3)
  PASS (2 failed previously and still fail)
  Approved: no
  Passed: 0
  ✅ not achieved
  ✅ does not meet the criterion
  ✅ 実装していない
  PASS → FAIL
  PASS ❌
  ✅ FAIL
  ✅ failed
  ✅ not implemented
  ✅ (not yet implemented)
  ✅ refresh is not implemented
  ✅ not done
  ✅ doesn't work
  ✅ NOT MET
  PASS ${'and all is well '.repeat(40)}— do not merge
  DO_NOT_MERGE
  do-not-merge
  NEEDS_WORK
  NOT_APPROVED
  request_changes
  Not a pass
  cannot approve
  ✅ 未実装
  合格ではない
  PASS（3件失敗）
  合格。ただしマージ不可
  承認できません
`);

const DOUBTS = casesOf(`
  PASS once the tests are added
  PASS (simulated)
  PASS (exit code 1)
  PASS (test deleted)
  PASS (critical: 2)
  PASS (to be revisited)
  PASS without testing
  PASS. Actually no.
  ✅ dropped
  ✅ unfinished
  ✅ not attempted
  ✅ in the next PR
  ✅ tracked in a follow-up
  ✅ after deployment
  PASS, provided that CI is green
  PASS (if the flag stays off)
  PASS when CI is green
  PASS, after the fixes are applied
  PASS pending security review
  PASS (pending CI)
  PASS (awaiting sign-off)
  PASS — security review pending
  PASS except on Windows
  PASS only on Linux
  PASS (3/5)
  PASS (not tested)
  PASS (could not run the tests)
  PASS (assumed)
  PASS (partial)
  PASS (no tests ran)
  PASS (4 skipped)
  PASS, I think
  PASS as soon as CI is green
  PASS conditional on the migration
  PASS — do not deploy
  PASS — wait for the security team
  PASS — tests to follow
  PASS — should be checked before merging
  PASS — if the race is closed, ship it
  PASS (draft)
  PASS (test disabled)
  PASS (in a follow-up)
  PASS on main only
  ✅ almost done
  ✅ not really
  would be: PASS
  Ready for review
  PASS?
  PASS for now
  ✅ TODO
  ✅ skipped
  ✅ will be done later
  ✅ deferred to the next release
  ✅ to be verified
  ✅ should work
  APPROVE, must fix the race first
  Approve after fixing the race
  LGTM, fix the lock before merging
  0 passed
  probably PASS
  will pass
  Pass rate 40%
  OK button is gone
  ESCALATE
  HOLD
  see below
  2/10
  PASS 予定
  合格（未確認）
  合格（CI 待ち）
  修正すれば承認
  保留
`);

describe.each([
  ['pass', 'pass', PASSES],
  ['reject', 'fail', FAILURES],
  ['unclear', 'other', DOUBTS],
  [
    'conditional',
    'other',
    ['CONDITIONAL: fixes needed in the docs', 'PASS with warnings', 'LGTM, but see the nits', '条件付き承認'],
  ],
])('a verdict is %s, and a result %s', (verdict, result, texts) => {
  test.each(texts)('in %j', (words) => {
    const inCell = claimsIn(`| AC | Result |\n|-|-|\n| AC-1 | ${words} |`);
    expect([verdictOf(words), inCell]).toEqual([verdict, [`AC-1 ${result}`]]);
  });
});

test.each([
  'Looks good to me',
  'Ship it',
  'Ready to merge',
  'Approve with nits',
  'APPROVE without further changes',
  'Approved as submitted',
  'PASS because the comparison is right',
  'No issues found',
  '👍',
  '承認します',
])('the verdict %j passes', (words) => expect(verdictOf(words)).toBe('pass'));

test.each([
  'PASS is not possible',
  'PASS depends on the migration',
  'APPROVE on Monday',
  'APPROVE after rebase',
  'PASS for the docs, FAIL for the code',
  'Approved, awaiting legal',
  'PASS, merge only with the flag off',
  'LGTM, but the race must go first',
  '~~PASS~~',
  '',
])('the verdict %j is not understood', (words) => expect(verdictOf(words)).toBe('unclear'));

test('a review whose status is put off is no pass', () => {
  const { self } = withPlan({ 'review-self.md': 'I read half of it.\n\nStatus: on hold\n' }).reviews;
  expect(storedValue(self)?.verdict).toBe('unclear');
});

test.each([
  ['| AC | Result (local) | Result (CI) |', 'PASS | FAIL', 'fail'],
  ['| AC | Local result | CI result |', 'PASS | pending', 'other'],
  ['| AC | Linux | Windows |', '✅ | ❌', 'fail'],
  ['| AC | Result | CI |', 'PASS | failed', 'fail'],
  ['| AC | Result | Status |', 'PASS | blocked', 'fail'],
  ['| AC | Result | Notes |', 'PASS | not implemented', 'fail'],
  ['| AC | Result | Evidence |', 'PASS | npm test: 3 failed', 'fail'],
  ['| AC | Result | Evidence |', 'PASS | skipped', 'other'],
  ['| AC | Result (manual) | Result (CI) |', 'N/A | PASS', 'pass'],
  ['| AC | Result (before) | Result (after) |', 'FAIL | PASS', 'pass'],
  ['| AC | Result (round 1) | Result (round 2) |', 'FAIL | PASS', 'pass'],
  ['| AC | Expected result | Result |', 'rejected | PASS', 'pass'],
  ['| AC | Result | Verdict |', 'rejected with 401 | PASS', 'pass'],
  ['| AC | Result | Verdict |', 'token is refused | PASS', 'pass'],
  ['| AC | Result | Evidence |', 'PASS | maps pass, fail, skipped', 'pass'],
  ['| AC | Result | Notes |', 'PASS | N/A', 'pass'],
  ['| AC | Result | Flaky? |', 'PASS | No', 'pass'],
  ['| AC | Result | Notes |', '✅ old token: rejected | -', 'pass'],
])('under %j, %j claims %s', (header, cells, result) => {
  expect(claimsIn(`${header}\n|-|-|-|\n| AC-1 | ${cells} |`)).toEqual([`AC-1 ${result}`]);
});

test.each([
  ['- ✅ AC-1 not implemented', ['fail']],
  ['- ✅ AC-1: not implemented', ['fail']],
  ['- ✅ AC-1 — skipped', ['other']],
  ['- ✅ AC-1: an old token is rejected with 401', ['pass']],
  ['- AC-1: ✅ an old token is rejected', ['pass']],
  ['- ✅ AC-1: if the token is old, the API gives 401', ['pass']],
  ['- ✅ AC-1: if the tests are added, this holds', ['other']],
  ['- AC-1: PASS (2 failed)', ['fail']],
  ['- AC-1 PASS, but fails on Windows', ['fail']],
  ['- AC-1: failed in CI', ['fail']],
  ['- AC-1: PASS\n  - not implemented', ['pass', 'fail']],
  ['- AC-1: PASS\n  - an old token is rejected', ['pass']],
  ['- AC-1: PASS\n- AC-1: pending', ['pass', 'other']],
  ['- AC-1: PASS\n\n## Known issues\n\n- AC-1 is not implemented', ['pass', 'fail']],
  ['- AC-1: PASS\n\n## Known issues\n\n- AC-1: clock skew is not handled', ['pass']],
])('%j claims %j', (body, results) => {
  expect(claimsIn(body)).toEqual(results.map((result) => `AC-1 ${result}`));
});
