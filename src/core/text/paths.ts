// The one path language of policies, plans and contracts.
import { ancestorsOf, baseName } from '../model/files.ts';
import { expandGlob, foldPath, type GlobOptions, hasWildcard, type Matcher, patternMatcher } from './glob.ts';

/**
 * What a list of paths is for. A doubt widens a `ban` or a floor, and never what a plan or contract `allow`s.
 * The policy's other lists `select` files.
 */
export type PathUse = 'allow' | 'ban' | 'select';

export type PathPattern = { glob: string; use: PathUse };

export interface PathMatch<Entry> {
  entry: Entry;
  /** Higher is more specific: a named file, then the longer literal text. */
  weight: number;
}

export const READINGS: Record<PathUse, GlobOptions> = {
  allow: { brackets: 'literal' },
  ban: { brackets: 'either', ignoreCase: true },
  select: { brackets: 'either' },
};

/** Without braces, empty names and `.`, so that `./` is the whole repository rather than nothing. */
function patternsOf(glob: string): string[] {
  const isName = (name: string): boolean => name !== '' && name !== '.';
  return expandGlob(glob).map((pattern) => pattern.split('/').filter(isName).join('/') || '**');
}

/** Gives the most specific entry that names a path, itself or as a folder that holds it. */
export function pathFinder<Entry>(
  entries: readonly Entry[],
  globOf: (entry: Entry) => string,
  use: PathUse,
): (path: string) => PathMatch<Entry> | undefined {
  const reading = READINGS[use];
  const [files, folders] = [new Map<string, Entry>(), new Map<string, Entry>()];
  const globs: (PathMatch<Entry> & { matches: Matcher })[] = [];
  for (const entry of entries) {
    for (const pattern of patternsOf(globOf(entry)).map((each) => foldPath(each, reading))) {
      const folder = pattern.replace(/\/\*\*$/, '');
      if (!hasWildcard(folder, READINGS.allow)) folders.set(folder, entry);
      // A plan's `lib/` may be a submodule, which git lists as a file. `test/**` must not hide a script named `test`.
      if (folders.has(folder) && (folder === pattern || use !== 'select')) files.set(folder, entry);
      if (!hasWildcard(folder, reading)) continue;
      const weight = folder.replace(/\*\*\/|[*?]/g, '').length;
      const forms = hasWildcard(baseName(pattern), READINGS.allow) ? [pattern] : [pattern, `${pattern}/**`];
      for (const form of forms) globs.push({ entry, weight, matches: patternMatcher(form, reading) });
    }
  }
  globs.sort((a, b) => b.weight - a.weight);
  return (path: string): PathMatch<Entry> | undefined => {
    const folded = foldPath(path, reading);
    if (files.has(folded)) return { entry: files.get(folded) as Entry, weight: Number.MAX_SAFE_INTEGER };
    const folder = folders.size > 0 ? ancestorsOf(folded).findLast((each) => folders.has(each)) : undefined;
    const byFolder = folder === undefined ? undefined : { entry: folders.get(folder) as Entry, weight: folder.length };
    return globs.find(({ weight, matches }) => weight > (byFolder?.weight ?? -1) && matches(folded)) ?? byFolder;
  };
}

export function pathMatcher(globs: readonly string[], use: PathUse = 'select'): Matcher {
  const find = pathFinder(globs, (glob) => glob, use);
  return (path: string): boolean => find(path) !== undefined;
}
