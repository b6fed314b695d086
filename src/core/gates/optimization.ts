import type { ReviewGate } from '../model/gate.ts';
import { reviewGate } from '../proofs/review-file.ts';

export const optimization: ReviewGate = reviewGate({
  id: 'optimization',
  code: 'V-2',
  about:
    'The finished code was checked for needless code and cost, in a `review-optimization.md` that this change writes.',
  stages: ['change'],
  part: 'own_reviews',
  review: {
    kind: 'optimization',
    noun: 'optimization review',
    ask: 'Look for needless code and cost, and write what you found',
    ofThisChange: true,
    title: 'Optimisation review',
    guidance: 'Look for what can be simpler or faster in the finished code.',
  },
});
