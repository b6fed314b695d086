import { globFault } from '../../../core/text/glob.ts';
import { type Listed, listedInSection, type ScopeReading, scopeOf } from '../plan/scope.ts';
import type { Part } from './outline.ts';

const SURELY_A_PATH = /[/*]|\.[a-z]\w*$/i;

const LINES = /:[~L]?\d[\d ,~+–-]*$/;

function listedInPart(part: Part): Listed[] {
  const listed = listedInSection(part);
  if (part.role === 'files') return listed;
  // A list that was written after the work promises nothing, and so forbids nothing.
  if (part.role === 'files_so_far')
    return listed.map((each) => (each.denied ? { ...each, paths: [] } : { ...each, vague: true }));
  // Under "Scope", code may as well name a function, and most entries are about behaviour.
  const strict = listed.map((each) => {
    const paths = each.paths.filter((path) => SURELY_A_PATH.test(path) && !path.startsWith('/'));
    return { ...each, paths, vague: each.vague || paths.length < each.paths.length };
  });
  return strict.some(({ paths }) => paths.length > 0)
    ? listed.map((each, at) => (each.denied ? (strict[at] ?? each) : { ...each, vague: strict[at]?.vague }))
    : [];
}

/** An allowed entry that is no usable path makes the list partial. A forbidden one is a problem, since it would forbid nothing. */
export function readFiles(path: string, parts: Part[]): ScopeReading {
  return scopeOf(
    parts.flatMap(listedInPart).map((each) => {
      const paths = each.paths
        .map((pattern) => pattern.replace(LINES, ''))
        .filter((pattern) => each.denied || !globFault(pattern));
      return { ...each, path, paths, vague: each.vague || paths.length < each.paths.length };
    }),
  );
}
