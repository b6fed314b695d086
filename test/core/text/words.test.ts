import { expect, test } from 'vitest';
import { nearest } from '../../../src/core/text/words.ts';

test.each(['laen', 'LEAN', 'ｌｅａｎ'])('the nearest word to %s is lean', (typed) => {
  expect(nearest(typed, ['full', 'lean'])).toBe('lean');
});
