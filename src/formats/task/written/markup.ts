import type { Token } from 'markdown-it';

/** A piece of the source that the rendered page does not show as it is written. */
export interface Markup {
  from: number;
  to: number;
  text: string;
  /** An HTML tag's name, in lower case. */
  tag?: string;
}

const LEAVES = /^(?:(?:paragraph|heading|tr)_open|fence|code_block|html_block|hr)$/;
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

/** The markup in one block of the source, which starts at `offset`.  */
function markupIn(token: Token, source: string, offset: number): Markup[] {
  if (token.tag === 'code') return [];
  const isHtml = token.type === 'html_block';
  if (isHtml && /^\s*<(?:script|style|textarea)\b/i.test(token.content))
    return [{ from: offset, to: offset + source.length, text: '' }];
  return [...source.matchAll(isHtml ? IN_HTML : IN_TEXT)].flatMap(({ 0: text, index, groups }) => {
    const isOpen = text.startsWith('<') && !text.endsWith(text.startsWith('<!--') ? '-->' : '>');
    if (groups?.shown) return [];
    // HTML that is left open swallows the rest of the page.
    const to = isOpen && isHtml ? Number.POSITIVE_INFINITY : offset + index + text.length;
    return [{ from: offset + index, to, text, tag: /^<\/?([a-z][\w-]*)/i.exec(text)?.[1]?.toLowerCase() }];
  });
}

/** What belongs to no block defines a link, and is never shown. */
function definitionsIn(gap: string, offset: number): Markup[] {
  return [...gap.matchAll(/\[[\s\S]*?(?=\n\[|$)/g)].map(({ 0: found, index }) => {
    const text = found.trimEnd();
    return { from: offset + index, to: offset + index + text.length, text };
  });
}

/** In the order of the source. `offsetOf` tells where a line starts. */
export function markupOf(source: string, tokens: Token[], offsetOf: (line: number) => number): Markup[] {
  let end = 0;
  const markup = tokens.flatMap((token) => {
    if (!token.map || !LEAVES.test(token.type)) return [];
    const [gap, from] = [end, offsetOf(token.map[0])];
    end = offsetOf(token.map[1]);
    return [...definitionsIn(source.slice(gap, from), gap), ...markupIn(token, source.slice(from, end), from)];
  });
  return [...markup, ...definitionsIn(source.slice(end), end)];
}
