import type { Use } from '../../model/contract.ts';
import { normalised } from '../../model/unicode.ts';
import { matcherOfPatterns, patternsOf } from './operations.ts';

const WILDCARDS = /\/?\*\*\/?|[*?]/;
/** `folder/**` or that followed by `/*.ext`: the commonest globs, which need only a look at a path's two ends. */
const BY_ENDS = /^([^*?{]*\/)?\*\*(?:\/\*([^*?{/]*))?$/;
/** No path holds it. */
const SEPARATOR = '\0';

/**
 * Finds the paths that `pathMatcher` would match. The paths are joined into one text and searched for each glob's
 * plain runs, so a hundred clauses on thousands of files try only the few pairs that could match.
 */
export function pathSearch(paths: readonly string[], use: Use): (globs: readonly string[]) => Set<string> {
  const fold = (text: string): string => (use === 'ban' ? normalised(text).toLowerCase() : normalised(text));
  const text = fold(`${SEPARATOR}${paths.join(SEPARATOR)}${SEPARATOR}`);
  let byEnd: Map<number, string> | undefined;

  // Worked out at the first match, which most bans never have.
  function pathEndingAt(end: number): string | undefined {
    if (!byEnd) {
      byEnd = new Map();
      let at = 0;
      for (const path of paths) {
        at = text.indexOf(SEPARATOR, at + 1);
        byEnd.set(at, path);
      }
    }
    return byEnd.get(end);
  }

  function search(pattern: string, found: Set<string>): void {
    const folded = fold(pattern);
    const runs = folded.split(WILDCARDS);
    if (folded.includes(SEPARATOR) || !runs.every((run) => text.includes(run))) return;
    const [isSimple, start = '', ending = ''] = BY_ENDS.exec(folded) ?? [];
    const longest = runs.reduce((best, run) => (run.length > best.length ? run : best));
    const needle = start ? `${SEPARATOR}${start}` : longest || SEPARATOR;
    const matches = isSimple ? null : matcherOfPatterns([pattern], use);
    for (let at = text.indexOf(needle); at !== -1 && at < text.length - 1; ) {
      const end = text.indexOf(SEPARATOR, at + 1);
      const path = !isSimple || text.endsWith(ending, end) ? pathEndingAt(end) : undefined;
      if (path !== undefined && (!matches || (!found.has(path) && matches(path)))) found.add(path);
      at = text.indexOf(needle, end);
    }
  }

  return (globs: readonly string[]): Set<string> => {
    const found = new Set<string>();
    for (const pattern of patternsOf(globs)) search(pattern, found);
    return found;
  };
}
