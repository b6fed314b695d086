import { ancestorsOf } from '../model/files.ts';
import type { Scope, ScopeEntry } from '../model/task.ts';
import { normalised } from '../model/unicode.ts';
import { expandGlob, hasWildcard, type Matcher, patternMatcher } from '../text/glob.ts';

export type ScopeAnswer = { kind: 'allowed' | 'unlisted' } | { kind: 'forbidden'; entry: ScopeEntry };

interface Rule {
  entry: ScopeEntry;
  /** Higher is more specific: a named file, then the longer literal text. */
  weight: number;
}

const AS_LISTED = { literalBrackets: true };

/** Gives the most specific entry that names a path, itself or as a folder that holds it. */
function bestEntry(entries: ScopeEntry[], ignoreCase: boolean): (path: string) => Rule | undefined {
  const fold = (text: string): string => normalised(ignoreCase ? text.toLowerCase() : text);
  const plain = new Map<string, ScopeEntry>();
  const globs: (Rule & { matches: Matcher })[] = [];
  for (const entry of entries) {
    for (const pattern of expandGlob(entry.pattern)) {
      const folder = pattern.replace(/\/\*\*$/, '');
      if (!hasWildcard(folder, AS_LISTED)) plain.set(fold(folder), entry);
      else
        globs.push({
          entry,
          weight: folder.replace(/\*\*\/|[*?]/g, '').length,
          matches: patternMatcher(fold(pattern), AS_LISTED),
        });
    }
  }
  globs.sort((a, b) => b.weight - a.weight);
  return (path: string): Rule | undefined => {
    const folded = fold(path);
    const exact = plain.get(folded);
    if (exact) return { entry: exact, weight: Number.MAX_SAFE_INTEGER };
    const folder = ancestorsOf(folded).findLast((each) => plain.has(each));
    const byFolder =
      folder === undefined ? undefined : { entry: plain.get(folder) as ScopeEntry, weight: folder.length };
    return globs.find(({ weight, matches }) => weight > (byFolder?.weight ?? -1) && matches(folded)) ?? byFolder;
  };
}

/** A path that the plan says not to touch is forbidden, unless a more specific entry allows it. */
export function scopeMatcher(scope: Scope): (path: string) => ScopeAnswer {
  const [allowing, denying] = [bestEntry(scope.allow, false), bestEntry(scope.deny, true)];
  return (path: string): ScopeAnswer => {
    const [allow, deny] = [allowing(path), denying(path)];
    if (deny && deny.weight >= (allow?.weight ?? -1)) return { kind: 'forbidden', entry: deny.entry };
    return { kind: allow ? 'allowed' : 'unlisted' };
  };
}
