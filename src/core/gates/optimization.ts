import { forEachTask, type Gate, type GateInput, layoutExcuses, notRequired, type Outcome } from '../model/gate.ts';
import { judgeReview, type ReviewRule } from '../proofs/review-file.ts';

const RULE: ReviewRule = {
  kind: 'optimization',
  noun: 'optimization review',
  ask: 'Look for needless code and cost, and write what you found',
  ofThisChange: true,
};

export const optimization: Gate = {
  id: 'optimization',
  about:
    'The finished code was checked for needless code and cost, in a `review-optimization.md` that this change writes.',
  field: 'warrant_required.evidence_required',
  judge: (input: GateInput): Outcome =>
    forEachTask(input, ({ task }) =>
      task.reviews.optimization.state === 'missing' && layoutExcuses(input, task, 'optimization')
        ? notRequired(`the ${task.layout} layout has no optimization review`)
        : judgeReview(input, task, RULE),
    ),
};
