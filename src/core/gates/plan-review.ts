import type { ReviewGate } from '../model/gate.ts';
import { reviewGate } from '../proofs/review-file.ts';

export const planReview: ReviewGate = reviewGate({
  id: 'plan_review',
  code: 'C-2',
  about: 'Somebody other than its writer has reviewed the plan, in `review-plan.md`, and has not rejected it.',
  stages: ['approval', 'change'],
  butler: ['before'],
  review: {
    kind: 'plan',
    noun: 'review of its plan',
    ask: 'Have somebody else review the plan',
    ofThisChange: false,
    title: 'Plan review',
    guidance: 'Somebody other than the author reviews the plan, before the code is written.',
  },
});
