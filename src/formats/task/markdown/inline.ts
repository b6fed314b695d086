// Markdown's own inline rules would read the stars of a glob as emphasis, so inline text is handled here.

export const CODE_SPAN: RegExp = /``(?:[^`]|`(?!`))+``|`[^`]+`/g;
const CODE_OR_COMMENT = new RegExp(`${CODE_SPAN.source}|<!--[^]*?(?:-->|$)`, 'g');

/** Labels, ids and verdicts open their line, so only this much of it is searched for them. */
const OPENING_LENGTH = 400;
const MAY_BE_MARKUP = /[^ -}]|[*`_<[\\]/;

/** Line breaks stay, so that line numbers do. */
export function withoutComments(text: string): string {
  if (!text.includes('<!--')) return text;
  return text.replace(CODE_OR_COMMENT, (found) => (found.endsWith('-->') ? found.replace(/[^\n]/g, '') : found));
}

export function withoutCode(text: string): string {
  return text.replace(CODE_SPAN, ' ');
}

export function withoutLinks(text: string): string {
  return text.replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1');
}

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

/** Full-width punctuation and letters as ASCII, with every other character left alone. */
export function halfWidth(text: string): string {
  return text.replace(/[\uff01-\uff5e\u3000\u00a0]/g, (char) => char.normalize('NFKC'));
}

/** The opening of a text as a reader sees it: on one line, in half width, without markup or struck-out words. */
export function plain(text: string): string {
  const start = text.slice(0, OPENING_LENGTH);
  if (!MAY_BE_MARKUP.test(start)) return oneLine(start);
  const opening = withoutLinks(start.normalize('NFKC'));
  return oneLine(
    opening
      .replace(/~~[^~]*~~|<\/?(?:b|i|em|strong|code|br ?\/?)>|[*`\u200b]|\ufe0f/g, '')
      .replace(/(?<![\p{L}\d_])_+|(?<!_)_+(?![\p{L}\d_])|\\(?=[_[\]])/gu, ''),
  );
}

/** Drops what stands in parentheses, nested or left open. */
export function withoutAsides(text: string): string {
  if (!text.includes('(')) return oneLine(text);
  let depth = 0;
  const kept = text.split(/([()])/).filter((part) => {
    if (part === '(') depth += 1;
    const outside = depth === 0;
    if (part === ')' && depth > 0) depth -= 1;
    return outside;
  });
  return oneLine(kept.join(' '));
}

/** A heading or label as it is compared: lower case, without its number, emoji, aside or final colon. */
export function titleOf(text: string): string {
  const words = withoutAsides(plain(text)).toLowerCase();
  return words.replace(/^[^\p{L}\d]*(?:\d[\d.]*(?:-\w+)?[.):]? ?)?/u, '').replace(/ ?:$/, '');
}

/** `label: value`, with the label as a title. A colon inside an aside does not divide. */
export function labelled(text: string): { label: string; value: string } | null {
  if (!/[:：]/.test(text)) return null;
  const found = /^((?:[^:()]|\([^()]*\))+):(.*)$/.exec(plain(text));
  return found && { label: titleOf(found[1] ?? ''), value: (found[2] ?? '').trim() };
}
