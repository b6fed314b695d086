import type { OwnedFiles } from '../../core/model/owners.ts';
import { patternMatcher, plainRunsOf } from '../../core/text/glob.ts';
import { groupedBy } from '../../core/text/grouped.ts';
import { unique } from '../../core/text/words.ts';
import type { OwnerRule } from './read.ts';

const PIECE_LENGTH = 4;
// The end of a path is what tells it from its neighbours.
const LONGEST_RUN = 24;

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

/** Each stretch of a few characters in a text. */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (let at = 0; at + PIECE_LENGTH <= text.length; at += 1) pieces.push(text.slice(at, at + PIECE_LENGTH));
  return pieces;
}

/** For each of the pieces, the paths that have it. */
function holdersOf(pieces: string[][], paths: string[]): Map<string, string[]> {
  const holders = new Map<string, string[]>();
  for (const some of pieces) for (const piece of some) if (!holders.has(piece)) holders.set(piece, []);
  for (const path of paths) {
    for (const piece of piecesOf(path)) {
      const known = holders.get(piece);
      if (known && known.at(-1) !== path) known.push(path);
    }
  }
  return holders;
}

/** The last rule that matches each path. A rule is tried only on the paths that have the rarest piece of its plain text. */
function decidingRules(rules: OwnerRule[], paths: string[]): Map<string, OwnerRule> {
  const lastFirst = rules.toReversed().map((rule) => {
    const globs = globsOf(rule.pattern);
    const pieces = plainRunsOf(globs[0] as string).flatMap((run) => piecesOf(run.slice(-LONGEST_RUN)));
    return { rule, globs, pieces };
  });
  const holders = holdersOf(
    lastFirst.map(({ pieces }) => pieces),
    paths,
  );
  const deciding = new Map<string, OwnerRule>();
  for (const { rule, globs, pieces } of lastFirst) {
    if (deciding.size === paths.length) break;
    let candidates = paths;
    for (const piece of pieces) {
      const holding = holders.get(piece) ?? [];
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
