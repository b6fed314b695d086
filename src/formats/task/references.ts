import { type Criterion, criterionKey } from '../../core/model/task.ts';
import { normalised } from '../../core/model/unicode.ts';
import { unique } from '../../core/text/words.ts';

export interface References {
  /** The `id` of each criterion that is named. */
  ids: string[];
  /** What names none, as written. */
  unknown: string[];
}

export const LONGEST_RANGE = 200;
const LONGEST_REFERENCE = 40;
const MOST_COMMAS_IN_A_NAME = 8;
const END = '(?:[a-z]+[-_]?)?\\d+(?:\\.\\d+)*[a-z]?';
const RANGE = new RegExp(`^(${END})(?:\\.{2,3}|[-~〜–—])(${END})$`, 'i');

function nameKey(name: string): string {
  return criterionKey(
    normalised(name, 'NFKC')
      .replace(/[`"'“”*]/g, '')
      .replace(/[\s,;、]+/g, ' '),
  );
}

function prefixOf(id: string): string {
  return /^[a-z]*/i.exec(id)?.[0].toUpperCase() ?? '';
}

/** Sorts `AC-2` before `AC-10`. */
function sortKey(key: string): string {
  return key.replace(/\d+/g, (digits) => digits.padStart(9, '0'));
}

function piecesOf(list: string): string[] {
  const tight = list
    .replace(/\s+/g, ' ')
    .replace(/ (?:to|through) /gi, '..')
    .replace(/ ?(\.{2,3}|[~〜–—-]) ?/g, '$1')
    .replace(/\b([A-Z]{2,4}) (?=\d)/g, '$1-');
  return tight.split(/[ /&+・]/).filter((piece) => piece && piece.toLowerCase() !== 'and');
}

/** Reads lists such as `FR-001, FR-004..FR-006`, `AC1-8`, `AC5/6` or `2.3`, or names of requirements. */
export function referenceReader(criteria: readonly Pick<Criterion, 'id'>[]): (text: string) => References {
  const sorted = criteria.map(({ id }) => ({ id, order: sortKey(nameKey(id)) }));
  const ids = sorted.sort((a, b) => (a.order < b.order ? -1 : 1)).map(({ id }) => id);
  const positions = new Map(ids.map((id, position) => [nameKey(id), position]));
  const find = (id: string, prefix: string): number | undefined =>
    positions.get(nameKey(prefixOf(id) ? id : prefix + id));

  const resolvePiece = (piece: string, prefix: string): string[] => {
    if (piece.length > LONGEST_REFERENCE) return [];
    const [, from = piece, to = piece] = (find(piece, prefix) === undefined && RANGE.exec(piece)) || [];
    const [first, last] = [find(from, prefix), find(to, prefix)];
    if (first === undefined || last === undefined || last - first >= LONGEST_RANGE) return [];
    return (prefixOf(to) || prefix) === prefix ? ids.slice(first, last + 1) : [];
  };

  return (text: string): References => {
    const single = positions.get(text);
    if (single !== undefined) return { ids: ids.slice(single, single + 1), unknown: [] };
    const parts = normalised(text, 'NFKC').split(/[,;、\n]/);
    const found: string[][] = [];
    const unknown: string[] = [];
    let prefix = '';
    for (let at = 0; at < parts.length; ) {
      // A requirement's name may itself hold commas, so the longest run of parts that is a name wins.
      const named = (length: number): number | undefined => find(parts.slice(at, at + length).join(' '), '');
      let length = Math.min(MOST_COMMAS_IN_A_NAME, parts.length - at);
      while (length > 0 && named(length) === undefined) length -= 1;
      const part = (parts[at] ?? '')
        .replace(/[`*]/g, '')
        .trim()
        .replace(/[.。]$/, '');
      const position = length ? named(length) : find(part, '');
      at += length || 1;
      if (position !== undefined) {
        found.push(ids.slice(position, position + 1));
        prefix = prefixOf(part);
        continue;
      }
      const pieces = piecesOf(part);
      if (!pieces.every((piece) => /\d/.test(piece))) unknown.push(part);
      else {
        for (const piece of pieces) {
          prefix = prefixOf(piece) || prefix;
          const resolved = resolvePiece(piece, prefix);
          if (resolved.length) found.push(resolved);
          else unknown.push(piece);
        }
      }
    }
    return { ids: unique(found.flat()), unknown: unique(unknown) };
  };
}
