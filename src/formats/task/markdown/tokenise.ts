import MarkdownIt, { type StateBlock, type Token } from 'markdown-it';
import { LIMITS } from '../../../core/model/limits.ts';
import { WarrantError } from '../../../core/model/problem.ts';
import { tooDeep } from '../../../core/text/data-file.ts';

// A few bytes of table can stand for thousands of empty cells, so size alone does not bound the work.
const MOST_TOKENS = 600_000;
const CONTAINERS = new Set(['ul', 'ol', 'blockquote']);

/** A rule that matches nothing. It is tried before each block, list item and table row. */
function refuseTooMany({ tokens }: StateBlock, line: number): boolean {
  if (tokens.length <= MOST_TOKENS) return false;
  const cause = 'The file has too many list items, paragraphs or table cells to be read.';
  throw new WarrantError({ line: line + 1, cause, fix: 'Move the bulk to another file.' });
}

/** A quote ends at the first line without `>`. Looking for lazy continuations takes quadratic time. */
function endsQuote(state: StateBlock, _from: number, _to: number, silent: boolean): boolean {
  return silent && state.parentType === 'blockquote';
}

// The parser's own nesting limit drops text without a word, so it is set beyond ours.
const parser = new MarkdownIt({ html: true, maxNesting: 4 * LIMITS.nesting });
parser.core.ruler.enableOnly('block');
parser.block.ruler.before('table', 'too_many', refuseTooMany, { alt: ['blockquote', 'list'] });
parser.block.ruler.before('table', 'quote_end', endsQuote, { alt: ['blockquote'] });

/** Block tokens only. Throws a `WarrantError` for a document that is too deep or has too many parts. */
export function tokenise(path: string, source: string): Token[] {
  const tokens = parser.parse(source, {});
  let depth = 0;
  for (const { tag, nesting, map } of tokens) {
    if (CONTAINERS.has(tag)) depth += nesting;
    if (depth > LIMITS.nesting) throw new WarrantError(tooDeep(path, (map?.[0] ?? 0) + 1));
  }
  return tokens;
}
