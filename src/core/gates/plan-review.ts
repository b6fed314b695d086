import { forEachTask, type Gate, type GateInput, type Outcome } from '../model/gate.ts';
import { judgeReview, type ReviewRule } from '../proofs/review-file.ts';

const RULE: ReviewRule = {
  kind: 'plan',
  noun: 'review of its plan',
  ask: 'Have somebody else review the plan',
  ofThisChange: false,
};

export const planReview: Gate = {
  id: 'plan_review',
  about: 'Somebody other than its writer has reviewed the plan, in `review-plan.md`, and has not rejected it.',
  field: 'warrant_required.evidence_required',
  judge: (input: GateInput): Outcome => forEachTask(input, ({ task }) => judgeReview(input, task, RULE)),
};
