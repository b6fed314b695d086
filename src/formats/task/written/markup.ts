import type { Token } from 'markdown-it';

/** A piece of the source that the rendered page does not show as it is written. */
export interface Markup {
  from: number;
  to: number;
  text: string;
  /** An HTML tag's name, in lower case. */
  tag?: string;
}

const QUOTED = `"[^"]*"|'[^']*'`;
const IN_HTML = new RegExp(
  `<!--[^]*?(?:-->|$)|<[?!][^>]*>?|</?[a-z][\\w-]*(?=[\\s/>]|$)(?:${QUOTED}|[^>"'])*(?:>|["'][^]*|$)`,
  'gi',
);
const IN_TEXT = new RegExp(
  [
    '(?<shown>\\\\[^]|(?<!`)(`{1,8})(?!`)[^]*?(?<!`)\\2(?!`))',
    '<!--[^]*?(?:-->|$)|<\\?[^]*?(?:\\?>|$)|<![a-z[][^>]*>?',
    `</?[a-z][\\w-]*(?:\\s(?:${QUOTED}|[^<>"'])*)?/?>`,
    // An image, the title of a link, struck-out words, Codex's citations and a comment in the form of a link's definition.
    `!\\[(?:[^[\\]]|\\[[^[\\]]*\\])*\\](?:\\((?:${QUOTED}|\\([^()]*\\)|[^()"'])*\\)|\\[[^[\\]]*\\])`,
    `(?=\\s)(?<=\\]\\([^\\s(]{0,300})\\s+(?:${QUOTED}|\\([^()]*\\))(?= ?\\))`,
    '~~[^~]+~~|【[^【】†]*†[^【】]*】|(?<![^\\n])\\[(?://|comment|_|\\^[^\\][]{1,40})\\]:.*',
  ].join('|'),
  'gi',
);

/** The markup in one block of the source, which starts at `offset`. In text, what is never closed is shown. */
export function markupIn(token: Token, source: string, offset: number): Markup[] {
  const isHtml = token.type === 'html_block';
  return [...source.matchAll(isHtml ? IN_HTML : IN_TEXT)].flatMap(({ 0: text, index, groups }) => {
    const isOpen = text.startsWith('<') && !text.endsWith(text.startsWith('<!--') ? '-->' : '>');
    if (groups?.shown || (isOpen && !isHtml)) return [];
    // HTML that is left open swallows the rest of the page.
    const to = isOpen ? Number.POSITIVE_INFINITY : offset + index + text.length;
    return [{ from: offset + index, to, text, tag: /^<\/?([a-z][\w-]*)/i.exec(text)?.[1]?.toLowerCase() }];
  });
}
