import { forEachTask, type Gate, type GateInput, type Outcome } from '../model/gate.ts';
import { judgeReview, type ReviewRule } from '../proofs/review-file.ts';

const RULE: ReviewRule = {
  kind: 'release',
  noun: 'release check',
  ask: 'Check rollout, rollback and monitoring, and write the result',
  ofThisChange: true,
};

export const releaseCheck: Gate = {
  id: 'release_check',
  about: 'Rollout, rollback and monitoring were checked, in a `release-check.md` that this change writes.',
  field: 'warrant_required.evidence_required',
  judge: (input: GateInput): Outcome => forEachTask(input, ({ task }) => judgeReview(input, task, RULE)),
};
