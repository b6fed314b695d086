import type { ReviewGate } from '../model/gate.ts';
import { forEachTask, type GateInput, type GateOutcome } from '../model/gate.ts';
import { judgeReview } from '../proofs/review-file.ts';

export const releaseCheck: ReviewGate = {
  id: 'release_check',
  code: 'V-4',
  about: 'Rollout, rollback and monitoring were checked, in a `release-check.md` that this change writes.',
  field: 'warrant_required.evidence_required',
  needsTask: true,
  stages: ['change'],
  settings: [],
  review: {
    kind: 'release',
    noun: 'release check',
    ask: 'Check rollout, rollback and monitoring, and write the result',
    ofThisChange: true,
    title: 'Release check',
    guidance: 'Check the roll-out, the monitoring and the way back.',
  },
  judge: (input: GateInput): GateOutcome => forEachTask(input, ({ task }) => judgeReview(input, task, releaseCheck)),
};
