import { describe, expect, test } from 'vitest';
import { storedValue } from '../../../src/core/model/task.ts';
import { withPlan } from './folder.ts';

const [YES, NO] = ['Verdict: PASS', 'Verdict: FAIL'];
const LEGEND = '- APPROVE: all is well\n- CONDITIONAL: small fixes\n- REJECT: start again';
const fold = (title: string, body: string) => `<details>\n<summary>${title}</summary>\n\n${body}\n\n</details>`;

/** Each case is a review, as its paragraphs. */
const REVIEWS = {
  pass: [
    ['## Round 1', NO, '## Round 2', YES],
    ['## Round 2', YES, '## Round 1', NO],
    ['## Round 10', YES, '## Round 9', NO],
    ['## Second review', YES, '## First review', NO],
    ['## Re-review', YES, '## Initial review', NO],
    ['## Round 1: the clock drifts', NO, '## Round 2 (after the fixes)', YES],
    ['## Round 1 (Alice)', NO, '## Round 2 (Alice)', YES],
    ['## Alice', NO, '## Bob', YES, '## Round 2: Alice', YES],
    ['## Alice', NO, '## Re-review', YES],
    ['## Alice', '### Round 1', NO, '### Round 2', YES, '## Bob', YES],
    ['## Round 1', '### Alice', NO, '### Bob', YES, '## Round 2', '### Alice', YES],
    ['## Round 1', 'Reviewer: alice', NO, '## Round 2', 'Reviewer: @Alice', YES],
    ['## 2026-05-02', YES, '## 2026-05-01', NO],
    ['## Review of 2 June 2026', YES, '## Review of May 30, 2026', NO],
    ['## 2回目', '判定: 合格', '## 1回目', '判定: 不合格'],
    ['## Round 2: PASS', 'Fine.', '## Round 1: FAIL', 'No lock.'],
    ['Verdict (round 2): PASS', 'Verdict (round 1): FAIL'],
    ['## Verdict', '- Round 1: FAIL\n- Round 2: PASS'],
    ['| Round | Verdict |\n|-|-|\n| 2 | PASS |\n| 1 | FAIL |'],
    [YES, '## Previous round', NO],
    [YES, 'Previous verdict: FAIL'],
    ['## Findings', NO, '## Verdict', YES],
    ['## Security', NO, '## Round 2', YES],
    ['Verdict: DO_NOT_MERGE', '## Round 2', YES],
    ['Verdict: pending', 'All read.', YES],
    ['Do not merge yet.', NO, 'Fixed.', YES],
    [YES, 'Do not merge the two configs.'],
    [YES, 'If CI is red, do not merge.'],
    [YES, 'Recommended verdict:', LEGEND],
    [YES, '## Verdict', LEGEND],
    ['## Verdict', 'PASS', LEGEND],
    [YES, '## Decision', '- **APPROVE** — merge it\n- **REJECT** — start again'],
    [YES, '| Verdict | Meaning |\n|-|-|\n| PASS | merge |\n| FAIL | start again |'],
    ['## Verdict', 'PASS', 'Blocked users get a 403.\nFails for a wrong password, as it should.'],
    [YES, '## Conclusion', 'Old tokens are rejected with 401.'],
    [YES, 'Decision: keep the cache'],
    ['Verdict: FAIL (race)', 'Verdict: PASS (fixed)'],
    ['## Round 2', YES, '## Round 1', 'Security: FAIL', NO],
    ['## Round one', NO, '## Round two', YES],
    [YES, fold('Previous round', NO)],
    [fold('Round 1', NO), YES],
    ['**Ready to merge?** No', 'Fixed.', '**Ready to merge?** Yes'],
    [YES, 'If the cache grows, consider a limit.'],
    [YES, 'The choices:', '- PASS\n- FAIL'],
  ],
  reject: [
    ['## First model', NO, '## Second model', YES],
    ['## Reviewer 1', NO, '## Reviewer 2', YES],
    ['## Reviewer A', NO, '## Reviewer B', YES],
    [NO, '## Second opinion', YES],
    ['## Alice', NO, '## Bob', YES, '## Overall verdict', 'PASS'],
    ['## Alice', NO, '## Bob', YES, '## Final verdict', 'PASS'],
    ['## Alice', '### Verdict', 'FAIL', '## Bob', '### Verdict', 'PASS'],
    ['## Reviews', '### Alice', `- ${NO}`, '### Bob', `- ${YES}`],
    ['# Review by Alice', NO, '# Review by Bob', YES],
    ['**Alice**', NO, '**Bob**', YES],
    ['Reviewer: alice', NO, 'Reviewer: bob', YES],
    [`${NO}\nReviewer: alice`, `${YES}\nReviewer: bob`],
    ['Verdict (alice): FAIL', 'Verdict (bob): PASS'],
    ['Verdict: FAIL (alice)', 'Verdict: PASS (bob)'],
    ["Alice's verdict: FAIL", YES],
    ['Alice: FAIL', 'Bob: PASS'],
    ['## Round 1 (Alice)', NO, '## Round 2 (Bob)', YES],
    ['## Round 1', 'Reviewer: alice', NO, '## Round 2', 'Reviewer: bob', YES],
    ['## Alice, 2026-05-01', NO, '## Bob, 2026-05-02', YES],
    ['## Round 2', NO, '## Round 1', YES],
    ['## Round 1', YES, '## Round 2', NO],
    ['## 2026-05-02', NO, '## 2026-05-01', YES],
    ['## Round 1, 2026-05-02', NO, '## Round 2, 2026-05-01', YES],
    ['## Latest review', NO, '## Round 2', YES],
    ['## Re-review', NO, '## Initial review', YES],
    [NO, '## Round 1', YES],
    [NO, '## Earlier review', YES],
    ['## Round 2', YES, '## Verdict', 'FAIL'],
    ['| Reviewer | Date | Verdict |\n|-|-|-|\n| alice | 2026-05-01 | FAIL |\n| bob | 2026-05-02 | PASS |'],
    [YES, 'Do not merge until the migration has run.'],
    ['This is not ready to merge.', YES],
    ['## Verdict', '- FAIL: error handling\n- PASS: naming'],
    [NO, 'Recommended verdict:', LEGEND],
    [YES, '## Verdict', '- [ ] APPROVE: fine\n- [ ] CONDITIONAL: small fixes\n- [x] REJECT: start again'],
    [NO, 'Verdict: TBD'],
    [YES, 'Security: FAIL'],
    ['## Re-review', NO, '## Review', YES],
    [NO, fold('Previous round', YES)],
    [YES, fold('Previous round', NO), NO],
    [YES, 'I withdraw my approval.'],
    [YES, 'Edit: changes requested.'],
    [YES, 'Please hold off on merging.'],
    [YES, '> [!WARNING]\n> Do not merge until the key is rotated.'],
    ['**Ready to merge?** No'],
    ['Approved: no'],
    ['| Verdict | DO_NOT_MERGE |\n|-|-|\n| Findings | 3 |'],
    ['Reviewer A: FAIL', 'Reviewer B: PASS', YES],
  ],
  unclear: [
    ['## Alice', 'Verdict: ESCALATE', '## Bob', YES],
    [YES, 'Verdict: on second thoughts, hmm'],
    [`${YES}\nonce the tests are added`],
    ['## Verdict', 'I have my doubts about this one.'],
    ['## Verdict', LEGEND],
    ['Decision: ESCALATE'],
    ['**Ready to merge?** With fixes'],
    ["Alice's verdict: ESCALATE", YES],
    ['## Verdict', 'PASS', 'Provided that the tests are added.'],
    ['Recommendation: hold'],
    ['Verdict: alice=PASS / bob=unsure'],
  ],
  none: [
    ['判定: critical 0 / major 1 / minor 2'],
    ['| Part | Score |\n|-|-|\n| Overall | 94 |'],
    ['## Conclusion', 'The code is tidy.'],
  ],
};

describe.each(Object.entries(REVIEWS))('the verdict that stands is %s', (verdict, reviews) => {
  test.each(reviews.map((paragraphs) => paragraphs.join('\n\n')))('in %j', (text) => {
    const { reviews } = withPlan({ 'review-self.md': `I read it.\n\n${text}\n` });
    expect(storedValue(reviews.self)?.verdict).toBe(verdict);
  });
});

test('the line is that of the rejection that stands', () => {
  const { reviews } = withPlan({ 'review-self.md': `## Alice\n${NO}\n## Bob\n${YES}` });
  expect(storedValue(reviews.self)?.line).toBe(2);
});
