import type { Criterion } from '../../core/model/task.ts';
import type { NameContext, TestResult } from '../../core/model/test-result.ts';
import { unique } from '../../core/text/words.ts';
import type { CriterionProof, TestCounts } from '../../generated/run.ts';
import { idsInName } from './ids-in-name.ts';
import { namedTests } from './named-tests.ts';
import { displayName } from './spellings.ts';

type TestStatus = 'passed' | 'failed' | 'skipped';

/** Counts and the first few names, so its size does not depend on the number of tests. */
export interface Tally {
  counts: TestCounts;
  names: Record<TestStatus, string[]>;
  /** The first status that is not understood. */
  unknownStatus?: string;
}

export interface ProofCollector {
  /** Gives the criteria that the test is for. `isNew` says that this change adds it. */
  add(test: TestResult, isNew?: boolean): Criterion[];
  proofs(): CriterionProof[];
}

const MOST_NAMES = 10;
const MOST_NAMES_IN_A_PROOF = 3;

export function emptyTally(): Tally {
  return { counts: { passed: 0, failed: 0, skipped: 0 }, names: { passed: [], failed: [], skipped: [] } };
}

export function addToTally(tally: Tally, test: TestResult): void {
  const { counts, names } = tally;
  if (test.outcome === 'skipped') tally.unknownStatus ??= test.unknownStatus;
  const outcome = test.outcome === 'flaky' ? 'passed' : test.outcome;
  counts[outcome] += 1;
  if (test.outcome === 'flaky') counts.flaky = (counts.flaky ?? 0) + 1;
  if (names[outcome].length < MOST_NAMES) names[outcome].push(displayName(test));
}

function indexBy(criteria: Criterion[], keysOf: (criterion: Criterion) => string[]): Map<string, Criterion[]> {
  const index = new Map<string, Criterion[]>();
  for (const criterion of criteria) {
    for (const key of keysOf(criterion)) if (!index.get(key)?.push(criterion)) index.set(key, [criterion]);
  }
  return index;
}

export function proofCollector(
  taskId: string,
  criteria: Criterion[],
  { otherTasks, titles }: NameContext = { otherTasks: [], titles: [] },
): ProofCollector {
  const byId = indexBy(criteria, ({ id, testCases }) => [id, ...testCases]);
  const byName = indexBy(criteria, ({ testNames }) => testNames);
  const idsOf = idsInName(taskId, [...byId.keys()], otherTasks);
  const named = namedTests([...byName.keys()], titles);
  const tallies = new Map(criteria.map((criterion) => [criterion, emptyTally()]));
  const [passedIds, seenIds] = [new Set<string>(), new Set<string>()];
  return {
    add(test: TestResult, isNew?: boolean): Criterion[] {
      const ids = idsOf(test, isNew);
      for (const id of ids) seenIds.add(id);
      if (test.outcome === 'passed' || test.outcome === 'flaky') for (const id of ids) passedIds.add(id);
      const proven = [...ids.map((id) => byId.get(id)), ...named.add(test).map((name) => byName.get(name))];
      const own = unique(proven.flatMap((some) => some ?? []));
      for (const criterion of own) addToTally(tallies.get(criterion) as Tally, test);
      return own;
    },
    proofs(): CriterionProof[] {
      return [...tallies].map(([criterion, { counts, names }]) => {
        const { id, testNames, testCases } = criterion;
        const { passed, failed, skipped } = counts;
        const tests = (failed ? names.failed : passed ? names.passed : names.skipped).slice(0, MOST_NAMES_IN_A_PROOF);
        // Where no test goes by the id of a test case, a test of the criterion itself stands for them all.
        const usesCases = testCases.some((each) => seenIds.has(each));
        const missing = [
          ...testNames.filter((name) => !named.passed(name)),
          ...(usesCases ? testCases.filter((each) => !passedIds.has(each)).slice(0, MOST_NAMES) : []),
        ];
        return { id, passed, failed, skipped, tests, ...(missing.length ? { missing } : {}) };
      });
    },
  };
}
