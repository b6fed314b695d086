import { describe, expect, test } from 'vitest';
import { storedValue } from '../../../src/core/model/task.ts';
import { withPlan } from './folder.ts';

const review = (text: string) => withPlan({ 'review-self.md': text }).reviews.self;

const TEXTS = {
  pass: [
    'Verdict: PASS',
    '**Verdict:** Approved. Nothing failed.',
    '## Verdict\n\nLGTM',
    '- Verdict: pass',
    '## 総合判定： PASS（FAIL 0）',
    'Verdict: PASS, 0 failed',
    'Verdict: FAIL\n\nFixed.\n\nVerdict: PASS',
    '## 総合判定: REJECT\n## 再レビュー\n判定: PASS',
    '判定: REJECT → APPROVE',
    '判定: Auto-approve',
    '### Naming\n- Verdict: FAIL\n## Verdict\nPASS',
    '## 判定\n- APPROVE 候補\n- CONDITIONAL の場合: 手順を足す\n- REJECT 候補: なし',
    'Verdict: PASS\n```\nVerdict: FAIL\n```',
  ],
  conditional: [
    'Verdict: CONDITIONAL APPROVE',
    '判定: WARN',
    '判定: Human review recommended',
    '判定: A=PASS / B=条件付き承認',
  ],
  none: ['Looks reasonable.', '| Item | 判定 |\n|-|-|\n| a | PASS |', '---\nstatus: done\n---\nRead it.'],
  unclear: ['Verdict: PASS if the flag stays off', '判定: Human review required', 'Verdict: pending'],
  reject: [
    'Verdict: FAIL',
    'verdict：ｒｅｊｅｃｔ',
    'Verdict: NOT APPROVED',
    'Verdict: does not pass',
    'Verdict: changes requested',
    'Verdict: REQUEST_CHANGES',
    'Verdict: ❌',
    'Verdict: ~~PASS~~ FAIL',
    'Verdict: [FAIL]',
    'Verdict: (FAIL)',
    'Verdict - FAIL',
    'Verdict:\nFAIL',
    'Too risky. Verdict: FAIL',
    '## Verdict\n\n**REJECTED**',
    '## Verdict\nI read it all.\n\nREJECT: the lock is missing.',
    '## Verdict\n- [ ] PASS\n- [x] FAIL',
    '## Verdict\n- first: PASS\n- second: FAIL',
    '## Verdict\n| Reviewer | Result |\n|-|-|\n| a | PASS |\n| b | FAIL |',
    '| Verdict | FAIL |\n|-|-|\n| By | reviewer-a |',
    '| Key | Value |\n|-|-|\n| Overall verdict | FAIL |',
    '<details><summary>Verdict: FAIL</summary>\n\nText.\n</details>',
    '総合判定: 不合格',
    '判定: 承認不可',
    '判定: A=PASS / B=REJECT(major 2) → fix-loop',
    'Verdict: PASS → FAIL',
    'Verdict: FAIL → PASS once it is fixed',
    'Verdict: FAIL (would PASS with tests)',
    'Verdict: PASS\n\nVerdict: FAIL',
    'Verdict: PASS\n### Naming\n- Verdict: FAIL',
    'Verdict: PASS\n### Looking closer\nVerdict: FAIL',
    'Verdict: FAIL\n\nVerdict: pending',
    'Verdict: FAIL\n### Naming\nVerdict: PASS',
    'Verdict: FAIL\n## Items\n- 判定: PASS\n\nResult: PASS\n\nSecurity verdict: PASS',
    'Overall verdict: FAIL\n## Security\nVerdict: PASS',
    '## Verdict: FAIL\n### After the fix we expect\nnothing new\n\nPrevious verdict: PASS',
    'Verdict: FAIL\n```\nVerdict: PASS\n```\n<!-- Verdict: PASS -->\n> Verdict: PASS',
    'Verdict: FAIL\n\nWrite `Verdict: PASS` when it is fixed.',
    'Verdict: FAIL\n\n`Verdict: PASS` goes here later.',
    'From the reviewer:\n> Verdict: FAIL',
    'Status: rejected',
    '---\nverdict: FAIL\n---\nVerdict: PASS',
  ],
};

describe.each(Object.entries(TEXTS))('the verdict is %s', (verdict, texts) => {
  test.each(texts)('in %j', (text) => expect(storedValue(review(text))?.verdict).toBe(verdict));
});

test.each([
  '',
  ' \n',
  '# Review\n## Findings',
  '<!-- later -->',
  '{findings}',
  'Checked.\n\n総合判定: PASS / WARN / FAIL',
  'Verdict: TBD',
])('%j is not a review', (text) => expect(review(text).state).toBe('invalid'));

test.each([
  ['# Review\nVerdict: PASS', undefined, 'pass'],
  ['# V-3 review\nAs C-2 asked.\n\nVerdict: PASS', undefined, 'pass'],
  ['# C-2 review\nVerdict: PASS', 'pass', undefined],
  ['# Review of AC-2\nVerdict: PASS', undefined, 'pass'],
  ['# C-2 / V-3\nVerdict: PASS', 'pass', 'pass'],
  ['## V-3\nVerdict: FAIL\n## C-2\nVerdict: PASS', 'pass', 'reject'],
  ['## C-2\nVerdict: PASS\n## V-3\nStill reading.', 'pass', 'none'],
])('the external review %j is %s for the plan and %s for the code', (text, plan, code) => {
  const { reviews } = withPlan({ 'review-external.md': text });
  expect([storedValue(reviews.plan)?.verdict, storedValue(reviews.external)?.verdict]).toEqual([plan, code]);
});

test('a verdict has its line', () => {
  expect(storedValue(review('---\na: b\n---\n# R\n\nFine.\nVerdict: FAIL'))?.line).toBe(7);
});
