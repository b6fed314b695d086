import { expect, test } from 'vitest';
import { storedValue } from '../../../src/core/model/task.ts';
import { approvalFileFor } from '../../../src/formats/task/approval-file.ts';
import { sha256 } from '../../../src/system/hash.ts';
import { type Contents, PLAN, withPlan } from './folder.ts';

const claimsIn = (contents: Contents) =>
  withPlan(contents).claims.map(({ criterion, result }) => `${criterion} ${result}`);
const table = (rows: string) => ({ 'handoff.md': `## Results\n| AC | Note | 判定 |\n|-|-|-|\n${rows}` });

test.each([
  ['PASS', 'pass'],
  ['✅', 'pass'],
  ['**✅ PASS**（T1）', 'pass'],
  ['FAIL', 'fail'],
  ['not met', 'fail'],
  ['WARN / 保留', 'other'],
  ['PENDING', 'other'],
  ['✅ N/A', 'other'],
  ['PASS (partial)', 'other'],
  ['PASS / FAIL', 'other'],
  ['should pass', 'other'],
])('the cell %j claims %s, whatever the description says', (cell, result) => {
  expect(claimsIn(table(`| AC-1 | PASS is printed | ${cell} |`))).toEqual([`AC-1 ${result}`]);
});

test.each([
  ['AC01: see AC-2', ['AC-1']],
  ['AC-1 3 retries', ['AC-1']],
  ['AC1-3', ['AC-1', 'AC-2', 'AC-3']],
  ['2', ['AC-2']],
  ['An expired token is refused.', ['AC-1']],
  ['fresh token accepted at once', ['AC-2']],
  ['a revoked token is refused', []],
  ['parent-AC-1', []],
  ['AC-9', []],
])('the row %j is about %j', (cell, ids) => {
  expect(claimsIn(table(`| ${cell} | | PASS |`))).toEqual(ids.map((id) => `${id} pass`));
});

test('a failure is kept beside a pass, even after a blank line', () => {
  expect(claimsIn(table('| AC-1 | | PASS |\n\n| AC-1 | | FAIL |'))).toEqual(['AC-1 pass', 'AC-1 fail']);
});

test('a list under Results claims too', () => {
  expect(claimsIn({ 'handoff.md': '## Results\n- AC-1: PASS\n- AC-2: passes are logged' })).toEqual(['AC-1 pass']);
});

test.each([
  ['## Results\nAll good.\n## Known issues\nNone', true, true],
  ['## 1. 要件適合確認結果\n済\n## 3. 既知課題 / V2\nなし', true, true],
  ['## Results\n| AC | Result |\n|-|-|\n| AC-1 | |\n## Known issues\n- slow', false, true],
  ['## Results\nAll good.\n## Known issues\n<!-- none? -->', true, false],
])('the handoff %j has results: %s, known issues: %s', (text, hasResults, hasKnownIssues) => {
  expect(storedValue(withPlan({ 'handoff.md': text }).handoff)).toMatchObject({ hasResults, hasKnownIssues });
});

const passing = [{ acId: 'AC1', decision: 'PASS' }];
const results = (more: object) => ({
  'acceptance-result.json': JSON.stringify({ taskId: 'T-1', decision: 'PASS', acceptanceCriteria: passing, ...more }),
});

test('acceptance-result.json claims by id', () => {
  expect(claimsIn(results({}))).toEqual(['AC-1 pass']);
});

test.each([
  [{ taskId: 'T-2' }, 'are for T-2'],
  [{ decision: 'FAIL' }, 'overall decision is a failure'],
  [{ acceptanceCriteria: [{ acId: 'AC-9', decision: 'PASS' }] }, 'no criterion AC-9'],
  [{ acceptanceCriteria: 'all' }, 'must be a list'],
])('acceptance-result.json with %j is a problem', (more, cause) => {
  expect(withPlan(results(more)).claimProblems[0]?.cause).toContain(cause);
});

const APPROVED = {
  task_id: 'T-1',
  phase: 'C-3',
  c3_status: 'APPROVED',
  approved_by: 'reviewer-a',
  approved_at: 'today',
  plan_hash: sha256(PLAN),
};
const approvalIn = (file: unknown, more: Contents = {}) =>
  withPlan({ 'approvals/c3.json': JSON.stringify(file), ...more }).approval;

test.each([
  [PLAN, true],
  [PLAN.replaceAll('\n', '\r\n'), true],
  [`${PLAN}- src/more.ts\n`, false],
])('plan_hash follows the plan, with either line ending (%#)', (plan, current) => {
  expect(storedValue(approvalIn(APPROVED, { 'plan.md': plan }))?.current).toBe(current);
});

test('the plan digest decides where it is present', () => {
  const file = approvalFileFor(withPlan({}), { by: 'reviewer-a', at: new Date(0), baseCommit: null });
  expect(storedValue(approvalIn(file))?.current).toBe(true);
  expect(storedValue(approvalIn(file, { 'pbi-input.md': 'new' }))).toMatchObject({
    current: false,
    planHashMatches: true,
  });
});

test.each([
  [{ decision: 'APPROVED', approver: 'x' }, 'old form'],
  [{ ...APPROVED, task_id: 'T-2' }, 'is for T-2'],
  [{ ...APPROVED, c3_status: 'CONDITIONAL', conditions: ' ' }, 'no `conditions`'],
  [{ ...APPROVED, c3_status: 'REJECTED' }, 'no `rejection_reason`'],
  [{ ...APPROVED, plan_hash: 'x' }, 'plan_hash'],
  [{ ...APPROVED, extra: 1 }, 'Unknown key'],
  [null, 'must be a set of keys'],
])('the approval %j is invalid, with the fix', (file, cause) => {
  const problem = { cause: expect.stringContaining(cause), fix: expect.stringContaining('warrant approve T-1') };
  expect(approvalIn(file)).toMatchObject({ state: 'invalid', problems: [problem] });
});

test.each(['', '{', '{}'])('the evidence %j is invalid', (text) => {
  expect(withPlan({ 'evidence/run.json': text }).evidence.state).toBe('invalid');
});
