import type { Use } from '../../model/contract.ts';
import { normalised } from '../../model/unicode.ts';
import { pathMatcher, patternsOf } from './operations.ts';

const WILDCARDS = /\/?\*\*\/?|[*?]/;
/** `folder/**` or that followed by `/*.ext`: the commonest globs, which need only a look at a path's two ends. */
const BY_ENDS = /^([^*?{]*\/)?\*\*(?:\/\*([^*?{/]*))?$/;

/**
 * Finds the paths that `pathMatcher` would match. The paths are joined into one text and searched for each glob's
 * plain runs, so a hundred clauses on thousands of files try only the few pairs that could match.
 */
export function pathSearch(paths: readonly string[], use: Use): (globs: readonly string[]) => Set<string> {
  const fold = (text: string): string => (use === 'ban' ? normalised(text).toLowerCase() : normalised(text));
  const text = fold(`${paths.join('\0')}\0`);
  const endOf = (from: number): number => text.indexOf('\0', from);
  const byEnd = new Map<number, string>();
  let end = -1;
  for (const path of paths) {
    end = endOf(end + 1);
    byEnd.set(end, path);
  }
  return (globs: readonly string[]): Set<string> => {
    const found = new Set<string>();
    for (const pattern of patternsOf(globs)) {
      const runs = fold(pattern).split(WILDCARDS);
      if (!runs.every((run) => text.includes(run))) continue;
      const needle = runs.reduce((longest, run) => (run.length > longest.length ? run : longest));
      const [isSimple, start = '', ending = ''] = BY_ENDS.exec(fold(pattern)) ?? [];
      const byEnds = (path: string): boolean => fold(path).startsWith(start) && fold(path).endsWith(ending);
      const matches = isSimple ? byEnds : pathMatcher([pattern], use);
      for (let at = text.indexOf(needle); at !== -1 && at < text.length; at = text.indexOf(needle, endOf(at) + 1)) {
        const path = byEnd.get(endOf(at));
        if (path !== undefined && !found.has(path) && matches(path)) found.add(path);
      }
    }
    return found;
  };
}
