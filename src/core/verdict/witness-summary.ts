import type { WitnessedTest } from '../../generated/witness.ts';
import type { Snapshot } from '../model/snapshot.ts';
import type { Verdict, WitnessSummary } from '../model/verdict.ts';
import { provesChange } from '../model/witness.ts';
import { whyFailed, witnessOf } from '../proofs/witness.ts';
import { shorten } from '../text/words.ts';

const MOST_LISTED = 200;
const MOST_RANGES = 50;
const LONGEST_TEXT = 400;

/** Only the keys that have a text, each of a length that a report and a seal can hold. */
function texts(values: Record<string, string | undefined>): object {
  const entries = Object.entries(values);
  return Object.fromEntries(entries.flatMap(([key, text]) => (text ? [[key, shorten(text, LONGEST_TEXT)]] : [])));
}

function rankOf(test: WitnessedTest): number {
  if (!provesChange(test)) return 2;
  return test.without_change === 'failed' ? 0 : 1;
}

export function witnessSummary(snapshot: Snapshot): Pick<Verdict, 'witness'> {
  const facts = witnessOf(snapshot);
  if (!facts) return {};
  const { head, old_tests: old, uncovered, coverage, not_compared, old_tests_unknown } = facts.record;
  const tests = facts.record.tests.filter((test) => test.change !== 'kept' || provesChange(test));
  const witness: WitnessSummary = {
    hash: facts.hash,
    head,
    passed: whyFailed(facts.record) === null,
    ...(facts.keepsBehaviour ? { keeps_behaviour: true } : {}),
    ...texts({ link: facts.link, not_compared, old_tests_unknown }),
    tests: tests
      .sort((a, b) => rankOf(a) - rankOf(b))
      .slice(0, MOST_LISTED)
      .map(({ name, file, reason, head: now, without_change }) => ({
        name: shorten(name, LONGEST_TEXT),
        head: now,
        without_change,
        ...texts({ file, reason }),
      })),
    old_tests: old
      .slice(0, MOST_LISTED)
      .map(({ name, file, fate }) => ({ name: shorten(name, LONGEST_TEXT), fate, ...texts({ file }) })),
    uncovered: uncovered
      .slice(0, MOST_LISTED)
      .map(({ path, lines }) => ({ path: shorten(path, LONGEST_TEXT), lines: lines.slice(0, MOST_RANGES) })),
    ...(coverage ? { coverage: { lines: coverage.lines, ran: coverage.ran } } : {}),
    totals: {
      tests: tests.length,
      proving: tests.filter(provesChange).length,
      old_tests: old.length,
      uncovered: uncovered.length,
    },
  };
  return { witness };
}
