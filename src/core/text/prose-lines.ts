import MarkdownIt, { type StateBlock, type Token } from 'markdown-it';

export interface ProseLine {
  /** Without markup. */
  text: string;
  /** It starts a line of the source with plain text that is not struck out, and with no list marker or `#`. */
  bare: boolean;
}

/** The HTML that is open and quotes or hides text, which can span paragraphs. */
interface Hiding {
  comment: boolean;
  tags: Map<string, number>;
}

const HIDING_TAG = /<(\/?)(blockquote|code|pre|details)(?![\w-])|<!(?=--)|-->/gi;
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

/**
 * The lines that the author says themselves: those outside quotes, code and HTML comments. null if so many quotes run
 * into other lines that this cannot be told in time.
 */
export function proseLines(markdown: string): ProseLine[] | null {
  const ration = { looks: markdown.length + SPARE_LOOKS };
  const tokens = parser.parse(markdown.replace(/^\ufeff/, ''), ration);
  if (ration.looks < 0) return null;
  const lines: ProseLine[] = [];
  const hiding: Hiding = { comment: false, tags: new Map() };
  let [quoted, struck] = [0, 0];
  const readInline = (children: Token[], opensLine: boolean): void => {
    let bare = opensLine;
    let line: ProseLine | null = null;
    for (const child of children) {
      if (child.type === 'html_inline') follow(hiding, child.content);
      if (child.tag === 's') struck += child.nesting;
      if (child.type.endsWith('break')) [line, bare] = [null, true];
      else if (!quoted && !hiding.comment && !hiding.tags.size && (child.content || child.type !== 'text')) {
        if (!line) {
          line = { text: '', bare: bare && !struck && child.type === 'text' };
          lines.push(line);
        }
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
    if (token.type === 'inline')
      readInline(token.children ?? [], token.level === 1 && /^(?:p|h\d[=-])$/.test(`${opener?.tag}${opener?.markup}`));
    opener = token;
  }
  return lines;
}
