import MarkdownIt, { type StateBlock, type Token } from 'markdown-it';
import { LIMITS } from '../../../core/model/limits.ts';
import { WarrantError } from '../../../core/model/problem.ts';
import { tooDeep } from '../../../core/text/data-file.ts';

// A few bytes of table can stand for thousands of empty cells, so size alone does not bound the work.
const MOST_TOKENS = 600_000;
const CONTAINERS = new Set(['ul', 'ol', 'blockquote']);

type Parser = ReturnType<typeof MarkdownIt>;
let parser: Parser | undefined;

function createParser(): Parser {
  // The parser's own nesting limit drops text without a word, so it is set beyond ours.
  const created = new MarkdownIt({ html: true, maxNesting: 4 * LIMITS.nesting });
  // A quote ends at the first line without `>`. Looking for lazy continuations takes quadratic time.
  const endsQuote = (state: StateBlock, _from: number, _to: number, silent: boolean): boolean =>
    silent && state.parentType === 'blockquote';
  created.block.ruler.before('table', 'quote_end', endsQuote, { alt: ['blockquote'] });
  return created;
}

/** Block tokens only. Throws a `WarrantError` for a document that is too deep or has too many parts. */
export function tokenise(path: string, source: string): Token[] {
  parser ??= createParser();
  const state: StateBlock = new parser.block.State(source, parser, {}, []);
  let depth = 0;
  state.push = (type, tag, nesting): Token => {
    if (CONTAINERS.has(tag)) depth += nesting;
    if (depth > LIMITS.nesting) throw new WarrantError(tooDeep(path, state.line + 1));
    if (state.tokens.length > MOST_TOKENS) {
      const cause = 'The file has too many list items, paragraphs or table cells to be read.';
      throw new WarrantError({ path, line: state.line + 1, cause, fix: 'Move the bulk to another file.' });
    }
    // Block rules only set fields of a token, and a plain object is far cheaper to make than the library's class.
    const level = nesting < 0 ? state.level - 1 : state.level;
    const token = { type, tag, nesting, level, map: null, content: '', markup: '', hidden: false } as Token;
    state.level += nesting;
    state.tokens.push(token);
    return token;
  };
  parser.block.tokenize(state, state.line, state.lineMax);
  return state.tokens;
}
