import type { Scope, ScopeEntry } from '../model/task.ts';
import { pathFinder } from '../text/paths.ts';

export type ScopeAnswer = { kind: 'allowed' | 'unlisted' } | { kind: 'forbidden'; entry: ScopeEntry };

/** A path that the plan says not to touch is forbidden, unless a more specific entry allows it. */
export function scopeMatcher(scope: Scope): (path: string) => ScopeAnswer {
  const patternOf = ({ pattern }: ScopeEntry): string => pattern;
  const [allowing, denying] = [pathFinder(scope.allow, patternOf, 'allow'), pathFinder(scope.deny, patternOf, 'ban')];
  return (path: string): ScopeAnswer => {
    const [allow, deny] = [allowing(path), denying(path)];
    if (deny && deny.weight >= (allow?.weight ?? -1)) return { kind: 'forbidden', entry: deny.entry };
    return { kind: allow ? 'allowed' : 'unlisted' };
  };
}
