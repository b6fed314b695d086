// Which of a parent's locks holds a value.
import { MODES, type Mode } from './mode.ts';
import { originOf, type Policy, type PolicyLock } from './policy.ts';

type Field = (string | number)[];

/** What else a key locks, since it is a short way to set that. */
export const ALSO_LOCKS: Record<string, string[]> = {
  plan_sources: MODES.map((mode) => `modes.${mode}.plan_sources`),
  checks: MODES.map((mode) => `modes.${mode}.gates.checks`),
  default_floors: ['floors'],
};

/** A lock on one mode holds those above it, or a child could empty one of them and raise every change to it. */
function heldBy(key: string): string[] {
  const [table, mode, ...cell] = key.split('.');
  if (table !== 'modes' || !mode) return [key, ...(ALSO_LOCKS[key] ?? [])];
  return MODES.slice(MODES.indexOf(mode as Mode)).map((each) => [table, each, ...cell].join('.'));
}

/** The farthest parent's, if there are several. */
export function lockOn({ locks }: Pick<Policy, 'locks'>, field: Field): PolicyLock | undefined {
  const name = `${field.join('.')}.`;
  return locks.find(({ key }) => heldBy(key).some((each) => name.startsWith(`${each}.`)));
}

function parentFiles({ parents }: Policy): string[] {
  return parents.map(({ name, triedFile = name }) => triedFile);
}

export function isFromParent(policy: Policy, field: Field): boolean {
  return parentFiles(policy).includes(originOf(policy, field)?.path ?? '');
}

/** Whether `written` stands in a layer that a lock on `locked` binds. */
export function isUnderLock(policy: Policy, locked: Field, written: Field): boolean {
  const files = parentFiles(policy);
  const unbound = files.slice(0, files.indexOf(lockOn(policy, locked)?.path ?? '') + 1);
  return unbound.length > 0 && !unbound.includes(originOf(policy, written)?.path ?? '');
}
