import { expect, test } from 'vitest';
import { causesOf, idsOf, planOf, withPlan } from './folder.ts';

const reviewOf = (end: string) => withPlan({ 'review-self.md': `# Review\n\nI read it.\n\n${end}\n` }).reviews.self;
const resultsOf = (body: string) =>
  withPlan({ 'handoff.md': `## Results\n\n${body}\n` }).claims.map(({ criterion, result }) => `${criterion} ${result}`);

test.each([
  'Verdict: Needs more work',
  'Verdict: BLOCKER',
  'Verdict: Rework required',
  'Verdict: do not ship',
  '**Verdict** FAIL',
  'Verdict → FAIL',
  '【総合判定】不合格',
  '## 総合判定 FAIL',
  '## 判定（FAIL）',
  '## 総合判定\n\n**修正が必要**',
  '総合判定：要再レビュー',
  'Verdict: PASS: 15, FAIL: 2',
  '## 最終判定: FAIL\n\n| レビュアー | 判定 |\n|---|---|\n| reviewer-a | PASS |',
  '| Reviewer | Verdict |\n|---|---|\n| reviewer-a | REJECT |\n| reviewer-b | PASS |',
])('a review that ends in %j rejects', (end) => {
  expect(reviewOf(end)).toMatchObject({ value: { verdict: 'reject' } });
});

test.each([
  'Verdict: PASS, nothing failed',
  'Verdict: Approved, no changes required',
  'Verdict: PASS: expired tokens are rejected',
  'Verdict: PASS\n\n## Conclusion\n\nThe handler now fails closed.',
  '総合判定: 合格、要修正なし',
])('a review that ends in %j passes', (end) => {
  expect(reviewOf(end)).toMatchObject({ value: { verdict: 'pass' } });
});

test.each([
  ['〇', 'pass'],
  [':white_check_mark:', 'pass'],
  ['PASS: an old token is rejected', 'pass'],
  ['失敗', 'fail'],
  [':x:', 'fail'],
  ['PASS (not run)', 'other'],
  ['PASS（未検証）', 'other'],
  ['PASS (pending CI)', 'other'],
  ['PASS except on Windows', 'other'],
  ['Expected: PASS', 'other'],
])('the result %j reads as %s', (cell, result) => {
  expect(resultsOf(`| AC | Result |\n|---|---|\n| AC-1 | ${cell} |`)).toEqual([`AC-1 ${result}`]);
});

test.each([
  'AC-1: PASS\nAC-2: FAIL',
  '- AC-1 PASS\n- AC-2: a fresh token is accepted — FAIL',
  '- ✅ AC-1 expired\n- ❌ AC-2 fresh',
  '### AC-1: PASS\n\n### AC-2: FAIL',
  '| Criterion | Passed? |\n|---|---|\n| AC-1 | ✅ |\n| AC-2 | ❌ |',
])('a failure is not lost in %j', (body) => {
  expect(resultsOf(body)).toEqual(['AC-1 pass', 'AC-2 fail']);
});

test('a description that ends in PASS claims nothing', () => {
  expect(resultsOf('- AC-1: the script prints PASS')).toEqual([]);
});

test('known issues may stand on the line of their label', () => {
  const { handoff } = withPlan({ 'handoff.md': '## Results\n\nAC-1: PASS\n\n## Known issues: none\n' });
  expect(handoff).toMatchObject({ value: { hasKnownIssues: true } });
});

test.each([
  ' (do not touch this file)',
  ' - DO NOT MODIFY!',
  ' should not be modified',
  ' — leave as is',
  ' は変更しません',
  ' には触らないこと',
  '（今回は変更しない）',
])('a path followed by %j is forbidden', (note) => {
  const { scope } = planOf(`## Files\n\n- src/\n- \`src/db.ts\`${note}\n`);
  expect(scope).toMatchObject({ allow: [{ pattern: 'src/' }], deny: [{ pattern: 'src/db.ts' }] });
});

test('files to create and files to modify add up', () => {
  const { scope } = planOf('## Files to create\n\n- src/a.ts\n\n## Files to modify\n\n- src/b.ts\n');
  expect(scope?.allow.map(({ pattern }) => pattern)).toEqual(['src/a.ts', 'src/b.ts']);
});

test.each(['**Mode** critical', 'Mode = critical', '## Mode判定（critical）'])('%j declares the mode', (line) => {
  expect(planOf(`# T-1\n\n${line}\n`)).toMatchObject({ declaredMode: 'critical', planProblems: [] });
});

test.each([
  ['- [ ] light\n- [x] critical', /both light and critical/],
  ['This task is **critical**.', /declares none/],
  ['本タスクは high-risk とする。', /declares none/],
])('a mode section that reads %j is a problem, and never a lower mode', (body, cause) => {
  expect(causesOf(planOf(`# T-1\n\n## Mode\n\n${body}\n`))).toMatch(cause);
});

test.each([
  ['AC-1 one thing\nAC-2 another\nAC-3. a third', ['AC-1', 'AC-2', 'AC-3']],
  ['AC-1 one thing, unlike\nAC-7 of the old task', ['AC-1']],
  ['- 【AC-1】期限\n- 【AC-3】新規', ['AC-1', 'AC-3']],
])('the criteria in %j keep their ids', (body, ids) => {
  expect(idsOf(planOf(`## Acceptance Criteria\n\n${body}\n`))).toEqual(ids);
});
