import type { ReviewGate } from '../model/gate.ts';
import { reviewGate } from '../proofs/review-file.ts';

export const releaseCheck: ReviewGate = reviewGate({
  id: 'release_check',
  code: 'V-4',
  about: 'Rollout, rollback and monitoring were checked, in a `release-check.md` that this change writes.',
  stages: ['change'],
  review: {
    kind: 'release',
    noun: 'release check',
    ask: 'Check rollout, rollback and monitoring, and write the result',
    ofThisChange: true,
    title: 'Release check',
    guidance: 'Check the roll-out, the monitoring and the way back.',
  },
});
