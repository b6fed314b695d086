// The parts of a witness's record, and its text.
import { LIMITS } from '../../core/model/limits.ts';
import { groupedBy } from '../../core/text/grouped.ts';
import type { TestGroup, WitnessedTest, WitnessRecord } from '../../generated/witness.ts';
import type { PlacedTest } from './placing.ts';

type TestPlace = Pick<WitnessedTest, 'file' | 'suites' | 'classname'>;

function placeOf({ source, file, suites, classname }: PlacedTest): TestPlace {
  return {
    file: source ?? (file || undefined),
    suites: suites.length > 0 ? suites : undefined,
    classname: classname || undefined,
  };
}

export function nameAndPlace(test: PlacedTest): TestPlace & { name: string } {
  return { name: test.name, ...placeOf(test) };
}

export function otherTests(tests: PlacedTest[]): TestGroup[] {
  const named = tests.filter(({ name }) => name !== '');
  return [...groupedBy(named, (test) => JSON.stringify(placeOf(test))).values()].map((group) => {
    const byOutcome = [...groupedBy(group, ({ outcome }) => outcome)];
    const names = byOutcome.map(([outcome, some]) => [outcome, some.map(({ name }) => name)]);
    return { ...placeOf(group[0] as PlacedTest), ...Object.fromEntries(names) };
  });
}

/** The gate reads no record over its limit, so first the layout gives way, and then the tests of unchanged files. */
export function serialiseRecord(record: WitnessRecord): string {
  const fits = (text: string): boolean => Buffer.byteLength(text) <= LIMITS.witnessBytes;
  const laidOut = `${JSON.stringify(record, null, 2)}\n`;
  if (fits(laidOut)) return laidOut;
  const packed = `${JSON.stringify(record)}\n`;
  return fits(packed) ? packed : `${JSON.stringify({ ...record, other_tests: undefined })}\n`;
}
