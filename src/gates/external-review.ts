import { independentReviewers } from '../acts/reviews.ts';
import { listOf } from '../text/words.ts';
import { forEachTask, type Gate, type GateInput, type Outcome } from './gate.ts';
import { judgeReview, type ReviewRule } from './review-file.ts';

const RULE: ReviewRule = {
  kind: 'external',
  noun: 'external review of the code',
  ask: 'Get an approving GitHub review from another writer. Or have another person or agent review the code',
  ofThisChange: true,
};

function judge(input: GateInput): Outcome {
  const reviewers = input.authority ? independentReviewers(input.snapshot) : [];
  return forEachTask(input, ({ task }) => {
    const outcome = judgeReview(input, task, RULE);
    const rejected = outcome.findings?.some((finding) => finding.code === 'review_rejected');
    return reviewers.length > 0 && !rejected
      ? { because: `${listOf(reviewers)} approved in a GitHub review` }
      : outcome;
  });
}

export const externalReview: Gate = {
  id: 'external_review',
  about:
    'Somebody else has reviewed the code: in a `review-external.md` that this change writes, or in an approving ' +
    'GitHub review of the current change by a writer other than the author.',
  field: 'warrant_required.evidence_required',
  judge,
};
