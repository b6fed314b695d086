import type { ReviewGate } from '../model/gate.ts';
import { forEachTask, type GateInput, type GateOutcome } from '../model/gate.ts';
import { judgeReview } from '../proofs/review-file.ts';

export const optimization: ReviewGate = {
  id: 'optimization',
  code: 'V-2',
  about:
    'The finished code was checked for needless code and cost, in a `review-optimization.md` that this change writes.',
  field: 'warrant_required.evidence_required',
  needsTask: true,
  stages: ['change'],
  settings: [],
  part: 'own_reviews',
  review: {
    kind: 'optimization',
    noun: 'optimization review',
    ask: 'Look for needless code and cost, and write what you found',
    ofThisChange: true,
    title: 'Optimisation review',
    guidance: 'Look for what can be simpler or faster in the finished code.',
  },
  judge: (input: GateInput): GateOutcome => forEachTask(input, ({ task }) => judgeReview(input, task, optimization)),
};
