import MarkdownIt, { type Token } from 'markdown-it';

export interface ProseLine {
  /** Without markup. */
  text: string;
  /** It starts a line of the source with plain text, outside any list or heading. */
  bare: boolean;
}

const HIDING_TAG = /<(\/?)(?:blockquote|code|pre|details)\b|(<!--)|(-->)/gi;
let parser: InstanceType<typeof MarkdownIt> | undefined;

/** Follows the HTML that quotes or hides text, which can span paragraphs. */
function hiddenDepth(depth: number, html: string): number {
  let now = depth;
  for (const [, closes, , endsComment] of html.matchAll(HIDING_TAG))
    now = Math.max(0, now + (closes || endsComment ? -1 : 1));
  return now;
}

/** The lines that the author says themselves: those outside quotes, code and HTML comments. */
export function proseLines(markdown: string): ProseLine[] {
  parser ??= new MarkdownIt({ html: true }).disable(['escape', 'entity', 'lheading']);
  const lines: ProseLine[] = [];
  let [quoted, hidden] = [0, 0];
  const readInline = (children: Token[], bare: boolean): void => {
    let line: ProseLine | null = null;
    for (const child of children) {
      if (child.type === 'html_inline') hidden = hiddenDepth(hidden, child.content);
      if (child.type.endsWith('break')) line = null;
      else if (!quoted && !hidden && (child.content || child.type !== 'text')) {
        if (!line) {
          line = { text: '', bare: bare && child.type === 'text' };
          lines.push(line);
        }
        if (child.type === 'text') line.text += child.content;
        if (child.type === 'code_inline') line.text += `\`${child.content}\``;
      }
    }
  };
  let opener = '';
  for (const token of parser.parse(markdown.replace(/^\ufeff/, ''), {})) {
    if (token.tag === 'blockquote') quoted += token.nesting;
    if (token.type === 'html_block') {
      hidden = hiddenDepth(hidden, token.content);
    }
    if (token.type === 'inline') readInline(token.children ?? [], token.level === 1 && opener === 'paragraph_open');
    opener = token.type;
  }
  return lines;
}
