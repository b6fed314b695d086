import { LIMITS } from '../model/limits.ts';
import type { Problem } from '../model/problem.ts';
import { alternativesOf, hasWildcard } from './glob.ts';
import { type PathPattern, READINGS } from './paths.ts';

/**
 * Each pattern is tried on each changed path, so their number is bounded. Gives the first item with which the globs
 * are too many, and expands none after it. `folder/**` is as cheap as a plain path. At worst a wildcard
 * compares each of its glob's characters with each of `pathCharacters`, where the paths are known.
 */
export function overGlobBudget<Item extends PathPattern>(
  items: Iterable<Item>,
  pathCharacters: number = 0,
): (Pick<Problem, 'cause' | 'fix'> & { item: Item }) | null {
  let [patterns, wildcards, characters, comparisons] = [0, 0, 0, 0];
  for (const item of items) {
    for (const pattern of alternativesOf(item.glob)) {
      patterns += 1;
      characters += pattern.length;
      if (!hasWildcard(pattern.replace(/\/\*\*$/, ''), READINGS[item.use])) continue;
      wildcards += 1;
      comparisons += pattern.length * pathCharacters;
    }
    const excess =
      (patterns > LIMITS.patterns && `${LIMITS.patterns} paths and globs`) ||
      (wildcards > LIMITS.wildcardPatterns && `${LIMITS.wildcardPatterns} globs with wildcards`) ||
      (characters > LIMITS.documentBytes && `${LIMITS.documentBytes} characters of paths and globs`) ||
      (comparisons > LIMITS.globComparisons && 'can be compared with paths as many and as long as these');
    if (excess)
      return { item, cause: `With braces written out, there are more than ${excess}.`, fix: 'List folders instead.' };
  }
  return null;
}
