import { isFromParent } from '../model/locks.ts';
import type { Policy } from '../model/policy.ts';
import { asList } from '../model/rule.ts';
import { pathMatcher } from '../text/paths.ts';

/** Whether a parent's floor or rule names one of these paths. A repository's admin cannot stand in for what it asks. */
export function isGuardedByParent(policy: Policy, paths: string[]): boolean {
  const globs = [
    ...policy.floors.flatMap((floor, index) => (isFromParent(policy, ['floors', index]) ? floor.paths : [])),
    ...policy.rules.flatMap(({ when }, index) => (isFromParent(policy, ['rules', index]) ? asList(when.paths) : [])),
  ];
  return paths.some(pathMatcher(globs, 'ban'));
}
