import type { OwnedFiles } from '../../core/model/owners.ts';
import { hasWildcard, patternMatcher } from '../../core/text/glob.ts';
import { groupedBy } from '../../core/text/grouped.ts';
import { unique } from '../../core/text/words.ts';
import type { OwnerRule } from './read.ts';

/** Our globs have no backslash, so an escaped wildcard becomes a class of one character. */
function withoutEscapes(pattern: string): string {
  return pattern.replace(/\\(.)/gs, (escaped, plain: string) => ('*?[\\'.includes(plain) ? `[${escaped}]` : plain));
}

/** As in gitignore, a pattern with no slash before its end fits at any depth, and one that names a folder covers all below. */
function globsOf(pattern: string): string[] {
  const plain = withoutEscapes(pattern);
  const rooted = plain.slice(0, -1).includes('/') ? plain.replace(/^\//, '') : `**/${plain}`;
  if (rooted.endsWith('/')) return [`${rooted}**`];
  // Unlike gitignore, `docs/*` stops at the folder's own files.
  return /(^|\/)\*\*?$/.test(rooted) ? [rooted] : [rooted, `${rooted}/**`];
}

function byName(paths: string[]): Map<string, string[]> {
  const holders = new Map<string, string[]>();
  for (const path of paths) {
    for (const name of path.split('/')) {
      const known = holders.get(name);
      if (known) known.push(path);
      else holders.set(name, [path]);
    }
  }
  return holders;
}

/** The last rule that matches each path. A rule is tried only on the paths that hold its rarest plain name. */
function decidingRules(rules: OwnerRule[], paths: string[]): Map<string, OwnerRule> {
  const holders = byName(paths);
  const deciding = new Map<string, OwnerRule>();
  for (const rule of rules.toReversed()) {
    if (deciding.size === paths.length) break;
    const globs = globsOf(rule.pattern);
    let candidates = paths;
    for (const name of globs[0]?.split('/') ?? []) {
      const holding = hasWildcard(name) ? paths : (holders.get(name) ?? []);
      if (holding.length < candidates.length) candidates = holding;
    }
    if (candidates.length === 0) continue;
    for (const matches of globs.map((glob) => patternMatcher(glob, {}))) {
      for (const path of candidates) if (matches(path) && !deciding.has(path)) deciding.set(path, rule);
    }
  }
  return deciding;
}

/** Those of the paths that have owners, grouped by who these are. */
export function ownedAmong(rules: OwnerRule[], paths: string[]): OwnedFiles[] {
  const distinct = unique(paths);
  const deciding = decidingRules(rules, distinct);
  const ownersOf = (path: string): string[] => deciding.get(path)?.owners ?? [];
  const groups = groupedBy(distinct, (path) => ownersOf(path).join(' ').toLowerCase());
  groups.delete('');
  return [...groups.values()].map((same) => ({ owners: unique(ownersOf(same[0] as string)), paths: same }));
}
