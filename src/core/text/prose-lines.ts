import MarkdownIt, { type StateBlock, type Token } from 'markdown-it';

export interface ProseLine {
  /** Without markup. */
  text: string;
  /** It starts a line of the source with plain text that is not struck out, and with no list marker or `#`. */
  bare: boolean;
  /** Its text starts with a word that is not struck out, after nothing but a list marker, a `#` or emphasis. */
  leading: boolean;
}

/** The HTML that is open and quotes or hides text, which can span paragraphs. */
interface Hiding {
  comment: boolean;
  tags: Map<string, number>;
}

const HIDING_TAG = /<(\/?)(blockquote|code|pre|details)(?![\w-])|<!(?=--)|-->/gi;
const EMPHASIS_TAG = /^<(?:b|strong|i|em)>$/i;
const SPARE_LOOKS = 1000;

/** Each quote looks ahead for lines that continue it without `>`, which takes quadratic time unless it is rationed. */
function endsQuote(state: StateBlock, _from: number, _to: number, silent: boolean): boolean {
  const ration = state.env as { looks: number };
  if (silent) ration.looks -= 1;
  return silent && ration.looks < 0;
}

const parser = new MarkdownIt({ html: true }).disable(['entity', 'text_join']);
parser.block.ruler.before('table', 'quote_end', endsQuote, { alt: ['blockquote'] });

function follow(hiding: Hiding, html: string): void {
  for (const [found, closes, name] of html.matchAll(HIDING_TAG)) {
    if (!name) hiding.comment = found !== '-->';
    else if (!hiding.comment) {
      const tag = name.toLowerCase();
      const open = (hiding.tags.get(tag) ?? 0) + (closes ? -1 : 1);
      if (open > 0) hiding.tags.set(tag, open);
      else hiding.tags.delete(tag);
    }
  }
}

function linesIn(tokens: Token[]): ProseLine[] {
  const lines: ProseLine[] = [];
  const hiding: Hiding = { comment: false, tags: new Map() };
  let [quoted, struck] = [0, 0];
  const readInline = (children: Token[], opensLine: boolean, isCell: boolean): void => {
    let [bare, leading] = [opensLine, !isCell];
    let line: ProseLine | null = null;
    for (const child of children) {
      if (child.type === 'html_inline') follow(hiding, child.content);
      if (child.type === 'html_inline' && !EMPHASIS_TAG.test(child.content)) leading = false;
      if (child.tag === 's') struck += child.nesting;
      if (child.type.endsWith('break')) [line, bare, leading] = [null, true, true];
      else if (!quoted && !hiding.comment && !hiding.tags.size && (child.content || child.type !== 'text')) {
        if (!line) {
          line = { text: '', bare: bare && !struck && child.type === 'text', leading: false };
          lines.push(line);
        }
        if (!line.text) line.leading = leading && !struck;
        if (child.type === 'text') line.text += child.content;
        if (child.type === 'text_special') line.text += child.markup;
        if (child.type === 'code_inline') line.text += `\`${child.content}\``;
      }
    }
  };
  let opener: Token | undefined;
  for (const token of tokens) {
    if (token.tag === 'blockquote') quoted += token.nesting;
    if (token.type === 'html_block') follow(hiding, token.content);
    // A line with a rule below it is a heading only by accident.
    const opensLine = token.level === 1 && /^(?:p|h\d[=-])$/.test(`${opener?.tag}${opener?.markup}`);
    if (token.type === 'inline') readInline(token.children ?? [], opensLine, /^t[hd]$/.test(opener?.tag ?? ''));
    opener = token;
  }
  return lines;
}

function parse(markdown: string, ration: { looks: number }): Token[] {
  return parser.parse(markdown.replace(/^\ufeff/, ''), ration);
}

/**
 * The lines that the author says themselves: those outside quotes, code and HTML comments. null if so many quotes run
 * into other lines that this cannot be told in time.
 */
export function proseLines(markdown: string): ProseLine[] | null {
  const ration = { looks: markdown.length + SPARE_LOOKS };
  const tokens = parse(markdown, ration);
  return ration.looks < 0 ? null : linesIn(tokens);
}

/** As `proseLines`, but a quote ends at the first line without `>` and a table takes in no line below its head. */
export function typedLines(markdown: string): ProseLine[] {
  return linesIn(parse(markdown, { looks: -1 }));
}
