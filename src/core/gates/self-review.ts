import type { ReviewGate } from '../model/gate.ts';
import { reviewGate } from '../proofs/review-file.ts';

export const selfReview: ReviewGate = reviewGate({
  id: 'self_review',
  code: 'C-1',
  about: 'Whoever wrote the plan has checked it, in `review-self.md`, and no verdict in it rejects or is unclear.',
  stages: ['approval', 'change'],
  butler: ['before'],
  part: 'own_reviews',
  review: {
    kind: 'self',
    noun: 'self-review',
    ask: 'Check the plan for gaps and write what you found',
    ofThisChange: false,
    title: 'Self-review',
    guidance: 'Check your own plan: is every criterion testable, and is every file listed?',
  },
});
