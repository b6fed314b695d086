import { expand } from 'brace-expansion';
import picomatch from 'picomatch';
import { normalised } from '../model/unicode.ts';

export type Matcher = (path: string) => boolean;

export interface GlobOptions {
  ignoreCase?: boolean;
  /** Whether `[id]` is a character class, as by default, the name `[id]`, or either. */
  brackets?: 'class' | 'literal' | 'either';
}

// Globs can come from a pull request, so whatever makes matching explode is bounded.
const MOST_CHARACTERS = 1024;
const MOST_ALTERNATIVES = 256;
const MOST_STARS_IN_A_NAME = 3;

export function alternativesOf(glob: string): string[] {
  return glob.includes('{') && glob.length <= MOST_CHARACTERS ? expand(glob, { max: MOST_ALTERNATIVES + 1 }) : [glob];
}

/** Why a glob cannot be used, as the end of a sentence; null if it can. */
export function globFault(glob: string): string | null {
  if (!glob.trim()) return 'is empty';
  if (glob.length > MOST_CHARACTERS) return `is longer than ${MOST_CHARACTERS} characters`;
  if (glob.startsWith('!')) return 'starts with "!", and negation is not supported';
  if (glob.includes('\\')) return 'has a backslash, where paths use "/"';
  if (glob.split('{').length !== glob.split('}').length) return 'has unbalanced braces';
  if (glob.split('[').length !== glob.split(']').length) return 'has unbalanced brackets';
  const alternatives = alternativesOf(glob);
  if (alternatives.length > MOST_ALTERNATIVES) return `expands to more than ${MOST_ALTERNATIVES} patterns`;
  const names = alternatives.flatMap((alternative) => alternative.split('/'));
  if (names.includes('..')) return 'leaves the repository through ".."';
  const starry = names.some((name) => name.split(/\*+/).length - 1 > MOST_STARS_IN_A_NAME);
  return starry ? `has more than ${MOST_STARS_IN_A_NAME} stars in one name` : null;
}

const HYPHENATED_NAME = /\[(?:\.\.\.)?[a-z]\w+(?:-[a-z]\w+)+\]/g;

/** `globFault`, and a character class with a range that matches nothing. `[user-id]` is a name, and no class. */
export function classGlobFault(glob: string): string | null {
  const fault = globFault(glob);
  if (fault) return fault;
  const sets = glob.replace(HYPHENATED_NAME, '').match(/\[[^\]]*/g) ?? [];
  const ranges = sets.flatMap((set) => [...set.matchAll(/([^[!])-(.)/g)]);
  return ranges.some(([, from = '', to = '']) => from > to) ? 'has a range that runs backwards' : null;
}

/** The brace-free patterns that a glob stands for, from the root. A final slash means all below. */
export function expandGlob(glob: string): string[] {
  if (globFault(glob)) return [];
  return alternativesOf(glob).map((alternative) =>
    alternative
      .trim()
      .replace(/^\.?\//, '')
      .replace(/\/$/, '/**'),
  );
}

/** A pattern or a path as the two are compared. */
export function foldPath(text: string, { ignoreCase }: GlobOptions): string {
  return ignoreCase ? normalised(text).toLowerCase() : normalised(text);
}

export function hasWildcard(pattern: string, options: GlobOptions = {}): boolean {
  return (options.brackets === 'literal' ? /[*?]/ : /[*?[]/).test(pattern);
}

const PIECE = /\[[!^]?\]?(?:\[:[a-z]+:\]|[^\]])*\]|./gs;

/** The regular expression for a character class, a `?` or a plain character. */
function pieceSource(piece: string): string {
  if (piece === '?') return '.';
  if (piece.length === 1) return piece.replace(/[$()+.[\]^{|}]/, '\\$&');
  return picomatch
    .makeRe(piece, { dot: true, fastpaths: false, posix: true, literalBrackets: false })
    .source.replace(/^\^|\$$/g, '');
}

/** What stands between two stars is taken where it first fits and never tried again, so stars do not multiply time. */
function nameMatcher(name: string, options: GlobOptions): Matcher {
  if (name === '*') return (): boolean => true;
  if (!hasWildcard(name, options)) return (other: string): boolean => other === name;
  if (options.brackets === 'either' && name.includes('[')) {
    const readings = [nameMatcher(name, { brackets: 'literal' }), nameMatcher(name, { brackets: 'class' })];
    return (other: string): boolean => readings.some((matches) => matches(other));
  }
  const runs = [''];
  for (const piece of name.replace(/\*+/g, '*').match(options.brackets === 'literal' ? /./gs : PIECE) ?? []) {
    runs.push(piece === '*' ? '' : runs.pop() + pieceSource(piece));
  }
  const [first, ...others] = runs;
  const rest = others.map((run, at) => (at === others.length - 1 ? `.*${run}` : `(?=(.*?${run}))(?:\\${at + 1})`));
  const regex = new RegExp(`^${first}${rest.join('')}$`, 's');
  return (other: string): boolean => regex.test(other);
}

/** Matches name by name and returns only to the last `**`, so time stays proportional to the two lengths. */
function matchesNames(parts: (Matcher | null)[], names: string[]): boolean {
  let [part, name, lastGlobstar, resumeAt] = [0, 0, -1, 0];
  while (name < names.length) {
    const matcher = parts[part];
    if (matcher === null) [lastGlobstar, resumeAt, part] = [part, name, part + 1];
    else if (matcher?.(names[name] as string)) [part, name] = [part + 1, name + 1];
    else if (lastGlobstar === -1) return false;
    else [part, name, resumeAt] = [lastGlobstar + 1, resumeAt + 1, resumeAt + 1];
  }
  return part === parts.length;
}

/** Texts that every path has which the pattern matches. */
export function plainRunsOf(pattern: string, options: GlobOptions = {}): string[] {
  return pattern.split(options.brackets === 'literal' ? /\/?\*\*\/?|[*?]/ : /\/?\*\*\/?|[*?]|\[.*\]/);
}

/** For a pattern from `expandGlob`. The caller passes the pattern and the path through `foldPath`. */
export function patternMatcher(pattern: string, options: GlobOptions): Matcher {
  let parts: (Matcher | null)[] | undefined;
  // Most paths are ruled out by the pattern's longest plain run, before they are split.
  const needle = plainRunsOf(pattern, options).reduce((longest, run) => (run.length > longest.length ? run : longest));
  return (path: string): boolean => {
    if (!path.includes(needle)) return false;
    parts ??= pattern.split('/').map((name) => (name === '**' ? null : nameMatcher(name, options)));
    return matchesNames(parts, path.split('/'));
  };
}

/** For patterns from `expandGlob`. Expanding them again would change some: `./!a` gives `!a`, which it refuses. */
export function expandedMatcher(expanded: readonly string[], options: GlobOptions = {}): Matcher {
  const patterns = expanded.map((pattern) => foldPath(pattern, options));
  const exact = new Set(patterns);
  const matchers = patterns.filter((each) => hasWildcard(each, options)).map((each) => patternMatcher(each, options));
  return (path: string): boolean => {
    const folded = foldPath(path, options);
    return exact.has(folded) || matchers.some((matches) => matches(folded));
  };
}

/** For globs outside the path language, as in `.gitattributes`. One that `globFault` refuses matches nothing. */
export function globMatcher(globs: readonly string[], options: GlobOptions = {}): Matcher {
  return expandedMatcher(globs.flatMap(expandGlob), options);
}
