import { expect, test } from 'vitest';
import { described, GOAL, leanRepo } from './lean.ts';
import { failures, finding, manyFiles, plan } from './verdicts.ts';

const TASK = 'docs/working/T-1';
const [PLAN, REVIEW] = [`${TASK}/plan.md`, `${TASK}/review-external.md`];

test('a verdict that is not understood fails, and names its line and the words that work', () => {
  const verdict = leanRepo()
    .write({ ...manyFiles(7), [PLAN]: plan('standard'), [REVIEW]: 'I read it.\n\nVerdict: ESCALATE\n' })
    .check();
  expect(failures(verdict)).toEqual(['external_review:review_unclear']);
  expect(finding(verdict, 'review_unclear')).toMatchObject({
    line: 3,
    next_needed_decision: expect.stringContaining('`Verdict: PASS`, `Verdict: CONDITIONAL` or `Verdict: FAIL`'),
  });
});

test('deleting a review whose verdict is unclear does not clear it', () => {
  const repo = leanRepo({ [PLAN]: plan('standard'), [REVIEW]: 'Verdict: ESCALATE\n' });
  expect(failures(repo.write({ ...manyFiles(7), [REVIEW]: null }).check())).toEqual([
    'external_review:review_rejected',
  ]);
});

test.each(['yarn.lock', 'gen/api.js'])('%s need not be listed, but can be forbidden', (path) => {
  const failuresWith = (list: string) =>
    failures(
      leanRepo({ '.gitattributes': 'gen/** linguist-generated\n' })
        .write({ ...manyFiles(7), [PLAN]: plan('standard', list), [path]: 'new\n' })
        .check(),
    );
  expect(failuresWith('- `src/**`')).toEqual([]);
  expect(failuresWith(`- \`src/**\`\n\n### Protected files\n\n- \`${path}\``)).toEqual(['scope:forbidden_path']);
});

test.each([
  ['A negative amount: ❌ rejected with 400', []],
  ['A valid amount: ❌ rejected with 400', ['acceptance:criterion_failed']],
  ['✅ refunds are not implemented', ['acceptance:criterion_failed']],
])('a description that says %j fails %j', (line, expected) => {
  const repo = leanRepo().write(manyFiles(7));
  expect(failures(described(repo, `${GOAL}\n## Test plan\n\n- ${line}\n`))).toEqual(expected);
});
