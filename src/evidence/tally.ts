import type { Criterion } from '../core/model/task.ts';
import { unique } from '../core/text/words.ts';
import type { TestResult } from '../formats/test-reports/junit.ts';
import type { CriterionProof, TestCounts } from '../generated/run.ts';
import { displayName, idsInName, nameKey, nameKeys } from './test-names.ts';

type TestStatus = 'passed' | 'failed' | 'skipped';

/** Counts and the first few names, so its size does not depend on the number of tests. */
export interface Tally {
  counts: TestCounts;
  names: Record<TestStatus, string[]>;
}

export interface ProofCollector {
  add(test: TestResult): void;
  proofs(): CriterionProof[];
}

const MOST_NAMES = 10;
const MOST_NAMES_IN_A_PROOF = 3;

export function emptyTally(): Tally {
  return { counts: { passed: 0, failed: 0, skipped: 0 }, names: { passed: [], failed: [], skipped: [] } };
}

export function addToTally({ counts, names }: Tally, test: TestResult): void {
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

export function proofCollector(taskId: string, criteria: Criterion[]): ProofCollector {
  const idsOf = idsInName(taskId, criteria);
  const byId = indexBy(criteria, ({ id, testCases }) => [id, ...testCases]);
  const byName = indexBy(criteria, ({ testNames }) => testNames.map(nameKey));
  const tallies = new Map(criteria.map((criterion) => [criterion, emptyTally()]));
  const namesPassed = new Set<string>();
  return {
    add(test: TestResult): void {
      const named = byName.size ? [...nameKeys(test)].filter((key) => byName.has(key)) : [];
      if (test.outcome === 'passed' || test.outcome === 'flaky') for (const key of named) namesPassed.add(key);
      const proven = [...idsOf(test).map((id) => byId.get(id)), ...named.map((key) => byName.get(key))];
      for (const criterion of unique(proven.flatMap((some) => some ?? []))) {
        addToTally(tallies.get(criterion) as Tally, test);
      }
    },
    proofs(): CriterionProof[] {
      return [...tallies].map(([{ id, testNames }, { counts, names }]) => {
        const { passed, failed, skipped } = counts;
        const tests = (failed ? names.failed : passed ? names.passed : names.skipped).slice(0, MOST_NAMES_IN_A_PROOF);
        const missing = testNames.filter((name) => !namesPassed.has(nameKey(name)));
        return { id, passed, failed, skipped, tests, ...(missing.length ? { missing } : {}) };
      });
    },
  };
}
