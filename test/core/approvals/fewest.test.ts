import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fewest } from '../../../src/core/approvals/fewest.ts';

const PEOPLE = [...'abcdef'];

test('no smaller choice fills every quota', () => {
  const quota = fc.record({
    among: fc.shuffledSubarray(PEOPLE, { maxLength: 4 }),
    count: fc.integer({ min: 0, max: 2 }),
  });
  const choices = Array.from({ length: 2 ** PEOPLE.length }, (_, bits) => PEOPLE.filter((_, at) => (bits >> at) & 1));
  const holds = fc.property(fc.array(quota, { maxLength: 8 }), (quotas) => {
    const fills = (chosen: string[]) =>
      quotas.every(
        ({ among, count }) => among.filter((name) => chosen.includes(name)).length >= Math.min(count, among.length),
      );
    const found = fewest(quotas);
    expect(fills(found)).toBe(true);
    expect(found.length).toBe(Math.min(...choices.filter(fills).map(({ length }) => length)));
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});
