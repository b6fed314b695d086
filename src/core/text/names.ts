import { alternativesOf, expandedMatcher, foldPath, type Matcher } from './glob.ts';

/** A name is no path, so its slashes are hidden from the matcher. */
function flattened(name: string): string {
  return name.replaceAll('/', '\0');
}

/** For plain text that is looked for in any letter case. */
export function folded(text: string): string {
  return foldPath(text, { ignoreCase: true });
}

/** For globs on names, in any letter case. `*` also crosses `/`, and brackets stand for themselves. */
export function namesMatcher(globs: readonly string[]): Matcher {
  const patterns = globs.flatMap((glob) => [glob, ...alternativesOf(glob)]).map(flattened);
  const matches = expandedMatcher(patterns, { ignoreCase: true, brackets: 'literal' });
  return (name: string): boolean => matches(flattened(name));
}
