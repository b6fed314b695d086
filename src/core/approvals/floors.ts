import { isFromParent } from '../model/locks.ts';
import { POLICY_PATH, type Policy } from '../model/policy.ts';
import { asList } from '../model/rule.ts';
import { changedPaths, type Snapshot } from '../model/snapshot.ts';
import { pathMatcher } from '../text/paths.ts';

/** The changed paths that a floor's globs cover. A parent that lies in this repository has the policy's floors. */
export function pathsOnFloor(snapshot: Snapshot, globs: string[]): string[] {
  const isCovered = pathMatcher(globs, 'ban');
  const ofPolicy = isCovered(POLICY_PATH) ? snapshot.policyFacts.paths : [];
  return changedPaths(snapshot).filter((path) => isCovered(path) || ofPolicy.includes(path));
}

/** Whether a parent's floor or rule names one of these paths. A repository's admin cannot stand in for what it asks. */
export function isGuardedByParent(policy: Policy, paths: string[]): boolean {
  const globs = [
    ...policy.floors.flatMap((floor, index) => (isFromParent(policy, ['floors', index]) ? floor.paths : [])),
    ...policy.rules.flatMap(({ when }, index) => (isFromParent(policy, ['rules', index]) ? asList(when.paths) : [])),
  ];
  return paths.some(pathMatcher(globs, 'ban'));
}
