import type { ReviewGate } from '../model/gate.ts';
import { forEachTask, type GateInput, type GateOutcome } from '../model/gate.ts';
import { judgeReview } from '../proofs/review-file.ts';

export const selfReview: ReviewGate = {
  id: 'self_review',
  code: 'C-1',
  about: 'Whoever wrote the plan has checked it, in `review-self.md`, and its last verdict is not a rejection.',
  field: 'warrant_required.evidence_required',
  needsTask: true,
  stages: ['approval', 'change'],
  settings: [],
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
  judge: (input: GateInput): GateOutcome => forEachTask(input, ({ task }) => judgeReview(input, task, selfReview)),
};
