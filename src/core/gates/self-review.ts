import { forEachTask, type Gate, type GateInput, layoutExcuses, notRequired, type Outcome } from '../model/gate.ts';
import { judgeReview, type ReviewRule } from '../proofs/review-file.ts';

const RULE: ReviewRule = {
  kind: 'self',
  noun: 'self-review',
  ask: 'Check the plan for gaps and write what you found',
  ofThisChange: false,
};

export const selfReview: Gate = {
  id: 'self_review',
  about: 'Whoever wrote the plan has checked it, in `review-self.md`, and its last verdict is not a rejection.',
  field: 'warrant_required.evidence_required',
  judge: (input: GateInput): Outcome =>
    forEachTask(input, ({ task }) =>
      task.reviews.self.state === 'missing' && layoutExcuses(input, task, 'self_review')
        ? notRequired(`the ${task.layout} layout has no self-review`)
        : judgeReview(input, task, RULE),
    ),
};
