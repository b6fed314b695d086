import { globFault } from '../../../core/text/glob.ts';
import { type Listed, listedInSection, type ScopeReading, scopeOf } from '../plan/scope.ts';
import type { Part } from './outline.ts';

const SURELY_A_PATH = /\*|\/$|\.[a-z]\w{0,9}(?::|$)|^[A-Z][a-z]+file$/;

const LINES = /:[~L]?\d[\d ,~+–-]*$/;

function listedInPart(part: Part): Listed[] {
  if (part.role !== 'files' && part.role !== 'files_so_far' && part.role !== 'scope') return [];
  const listed = listedInSection(part);
  if (part.role === 'files') return listed;
  // A list that was written after the work promises nothing, and so forbids nothing.
  if (part.role === 'files_so_far')
    return listed.map((each) => (each.denied ? { ...each, paths: [] } : { ...each, vague: true }));
  // Under "Scope", code may as well name a function, and prose such as "read/write" only looks like a path.
  const items = new Set(part.blocks.filter(({ kind }) => kind !== 'paragraph').map(({ line }) => line));
  const isPath = (path: string, line: number): boolean =>
    SURELY_A_PATH.test(path) || (items.has(line) && /.\//.test(path));
  const checked = listed.map((each) => {
    const paths = each.paths.filter((path) => isPath(path, each.line));
    return { ...each, paths, vague: each.vague || paths.length < each.paths.length };
  });
  return checked.some(({ paths, denied }) => paths.length > 0 && !denied) ? checked : [];
}

/** A plan may list files for each of its steps, and one step may leave alone what another edits. */
function withoutBansOfOneStep(lists: Listed[][]): Listed[] {
  const allowedIn = (list: Listed[]): string[] => list.flatMap(({ paths, denied }) => (denied ? [] : paths));
  const allowed = new Set(allowedIn(lists.flat()));
  return lists.flatMap((list) => {
    const own = new Set(allowedIn(list));
    const isEditedElsewhere = (path: string): boolean => own.size > 0 && !own.has(path) && allowed.has(path);
    return list.map((each) =>
      each.denied ? { ...each, paths: each.paths.filter((path) => !isEditedElsewhere(path)) } : each,
    );
  });
}

/** An allowed entry that is no usable path makes the list partial. A forbidden one is a problem, since it would forbid nothing. */
export function readFiles(path: string, parts: Part[]): ScopeReading {
  return scopeOf(
    withoutBansOfOneStep(parts.map(listedInPart)).map((each) => {
      const paths = each.paths
        .map((pattern) => pattern.replace(LINES, ''))
        .filter((pattern) => each.denied || !globFault(pattern));
      return { ...each, path, paths, vague: each.vague || paths.length < each.paths.length };
    }),
  );
}
