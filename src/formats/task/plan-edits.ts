import type { WrittenPlan } from '../../core/model/task.ts';
import { shorten, unique } from '../../core/text/words.ts';

const LONGEST_QUOTE = 160;

/** All of a description or issue that an approval is bound to, by the name of each part. Ticks and order are not. */
export function bindingParts(plan: WrittenPlan): Record<string, string[]> {
  const { goal, criteria, scope, declaredMode, knownIssues, claims, passages } = plan;
  const failed = new Set(claims.filter(({ result }) => result === 'fail').map(({ criterion }) => criterion));
  const parts = {
    goal: goal ? [goal] : [],
    mode: declaredMode ? [declaredMode] : [],
    criterion: criteria.map(({ text }) => text),
    'listed path': [...(scope?.allow.map(({ pattern }) => pattern) ?? []), ...(scope?.partial ? ['and others'] : [])],
    'forbidden path': scope?.deny.map(({ pattern }) => pattern) ?? [],
    'known issue': knownIssues,
    'failed check': criteria.filter(({ id }) => failed.has(id)).map(({ text }) => text),
    text: passages,
  };
  return Object.fromEntries(Object.entries(parts).map(([name, values]) => [name, unique(values).sort()]));
}

/** How two versions of the bound parts differ, as clauses. None means that an approval of one covers the other. */
export function editsBetween(before: Record<string, string[]>, after: Record<string, string[]>): string[] {
  const editsOf = (name: string): string[] => {
    const lacking = (from: string[] = [], other: string[] = []): string[] => {
      const kept = new Set(other);
      return from.filter((value) => !kept.has(value)).map((value) => `"${shorten(value, LONGEST_QUOTE)}"`);
    };
    const [removed, added] = [lacking(before[name], after[name]), lacking(after[name], before[name])];
    if (removed.length === 1 && added.length === 1) return [`the ${name} ${removed[0]} became ${added[0]}`];
    return [
      ...removed.map((value) => `the ${name} ${value} was removed`),
      ...added.map((value) => `the ${name} ${value} was added`),
    ];
  };
  // The text holds the other parts' words again, so it speaks only where they show nothing.
  const named = Object.keys(after).flatMap((name) => (name === 'text' ? [] : editsOf(name)));
  return named.length > 0 ? named : editsOf('text');
}
