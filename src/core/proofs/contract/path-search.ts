import type { Use } from '../../model/contract.ts';
import { normalised } from '../../model/unicode.ts';
import { matcherOfPatterns, patternsOf } from './operations.ts';

const WILDCARDS = /\/?\*\*\/?|[*?]/;
/** `folder/**` or that followed by `/*.ext`: the commonest globs, which need only a look at a path's two ends. */
const BY_ENDS = /^([^*?{]*\/)?\*\*(?:\/\*([^*?{/]*))?$/;
/** No path holds it. */
const SEPARATOR = '\0';

/** Each path, by the place in `text` where it ends. Folding can change a length, so the text itself is measured. */
function pathsByEnd(paths: readonly string[], text: string): Map<number, string> {
  const byEnd = new Map<number, string>();
  let end = 0;
  for (const path of paths) {
    end = text.indexOf(SEPARATOR, end + 1);
    byEnd.set(end, path);
  }
  return byEnd;
}

/**
 * Finds the paths that `pathMatcher` would match. The paths are joined into one text and searched for each glob's
 * plain runs, so a hundred clauses on thousands of files try only the few pairs that could match.
 */
export function pathSearch(paths: readonly string[], use: Use): (globs: readonly string[]) => Set<string> {
  const fold = (text: string): string => (use === 'ban' ? normalised(text).toLowerCase() : normalised(text));
  const text = fold(`${SEPARATOR}${paths.join(SEPARATOR)}${SEPARATOR}`);
  // Worked out at the first candidate, which most bans never have.
  let byEnd: Map<number, string> | undefined;

  function search(pattern: string, found: Set<string>): void {
    const folded = fold(pattern);
    const runs = folded.split(WILDCARDS);
    if (folded.includes(SEPARATOR) || !runs.every((run) => text.includes(run))) return;
    const [isSimple, start = '', ending = ''] = BY_ENDS.exec(folded) ?? [];
    const longest = runs.reduce((best, run) => (run.length > best.length ? run : best));
    const needle = start ? `${SEPARATOR}${start}` : longest || SEPARATOR;
    // For a simple glob, the needle has already checked the start.
    const matches: (path: string, end: number) => boolean = isSimple
      ? (_path, end): boolean => text.endsWith(ending, end)
      : matcherOfPatterns([pattern], use);
    for (let at = text.indexOf(needle); at !== -1 && at < text.length - 1; ) {
      const end = text.indexOf(SEPARATOR, at + 1);
      byEnd ??= pathsByEnd(paths, text);
      const path = byEnd.get(end);
      if (path !== undefined && !found.has(path) && matches(path, end)) found.add(path);
      at = text.indexOf(needle, end);
    }
  }

  return (globs: readonly string[]): Set<string> => {
    const found = new Set<string>();
    for (const pattern of patternsOf(globs)) search(pattern, found);
    return found;
  };
}
