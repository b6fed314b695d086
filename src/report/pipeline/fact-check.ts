import type { Problem } from '../../core/model/problem.ts';
import { shorten } from '../../core/text/words.ts';
import type { Fact } from '../document.ts';

interface FactComparison {
  /** The artifact's own. */
  conclusion: string;
  before: Fact[];
  after: Fact[];
  shortened: boolean;
}

function named({ role, value }: Fact): string {
  return `the ${role} \`${shorten(value, 120)}\``;
}

function breachOf({ conclusion, before, after, shortened }: FactComparison): string | null {
  const other = before.find((fact) => fact.role === 'conclusion' && fact.value !== conclusion);
  if (other) return `Generation wrote ${named(other)}, which is not the artifact's.`;
  let kept = 0;
  for (const fact of before) {
    if (fact.role === after[kept]?.role && fact.value === after[kept]?.value) kept += 1;
    else if (!shortened || fact.role === 'conclusion') return `Polish changed or dropped ${named(fact)}.`;
  }
  const added = after[kept];
  return added ? `Polish wrote ${named(added)}, which the draft does not have there.` : null;
}

/** Polish keeps every fact, in order. To fit a limit it may leave some out, but never the conclusion. */
export function factProblems(comparison: FactComparison): Problem[] {
  const cause = breachOf(comparison);
  return cause ? [{ cause, fix: 'This is a fault in Warrant: report it with this message.' }] : [];
}
