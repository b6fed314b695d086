import type { NamedCheck, PolicyRule } from '../../generated/policy.ts';
import type { Policy } from './policy.ts';

export type { PolicyRule };

/** A file whose added lines hold one of a rule's texts. */
export interface AddedText {
  path: string;
  /** null where the file could not be read, and so may hold any. */
  text: string | null;
}

/** A rule may give one item in place of a list. */
export function asList<Item>(value: Item | Item[] | undefined): Item[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

export function checksOfRule({ then }: PolicyRule): NamedCheck[] {
  return asList(then.checks).map((check) => (typeof check === 'string' ? { name: check } : check));
}

/** Every check that some change may need. */
export function allNamedChecks({ checks, rules }: Policy): NamedCheck[] {
  return [...checks, ...rules.flatMap(checksOfRule)];
}
