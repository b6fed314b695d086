import { normalised } from '../../core/model/unicode.ts';
import type { Line } from '../document.ts';
import { escapeHtml } from './page.ts';
import { merged, printableRuns, type Run } from './runs.ts';

// GitHub finds mentions, references, addresses, commits and emoji after it has undone backslash escapes, and looks
// everywhere but in code. So such a word is set as code, which also keeps it exact.
const LIVE = /@|#\d|gh-\d|\/\/|www\.|\.[a-z]{2}|(?<![a-z\d])[\da-f]{7,}(?![a-z\d])|:[\w+-]{1,40}:|\/warrant/i;
const ASCII_WORD = /([!-~]+)/;
const OPENERS = '("\'';
const CLOSERS = '.,;:!?)"\'';

function defused(word: string): Run[] {
  let start = 0;
  let end = word.length;
  while (start < end && OPENERS.includes(word.charAt(start))) start += 1;
  while (end > start && CLOSERS.includes(word.charAt(end - 1))) end -= 1;
  if (start === end) return [{ text: word, style: 'code' }];
  return [{ text: word.slice(0, start) }, { text: word.slice(start, end), style: 'code' }, { text: word.slice(end) }];
}

/** Markdown has no colours. */
function safeRuns(line: Line): Run[] {
  const uncoloured = line.map(({ text, style, href }) => ({
    text,
    href,
    style: style === 'code' || style === 'strong' || style === 'reference' ? style : undefined,
  }));
  const runs: Run[] = [];
  for (const run of printableRuns(uncoloured)) {
    if (run.style === 'code' || run.style === 'reference' || run.href || !LIVE.test(run.text)) runs.push(run);
    else for (const text of run.text.split(ASCII_WORD)) runs.push(...(LIVE.test(text) ? defused(text) : [{ text }]));
  }
  return merged(runs);
}

/** A fence of backticks that nothing in the text can close. */
export function fenceFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

function codeSpan(text: string, inTable: boolean): string {
  const fence = fenceFor(text, 1);
  const pad = /^[` ]|[` ]$/.test(text) && text.trim() ? ' ' : '';
  return `${fence}${pad}${inTable ? text.replaceAll('|', '\\|') : text}${pad}${fence}`;
}

function escaped(text: string): string {
  const plain = text.replace(/[\\`*[\]<>&|~$!#]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&');
  // A hold counts in bold or after a bullet too, and in letters that `LIVE` does not know.
  const mayCommand = /\/warrant/i.test(normalised(text, 'NFKC').replace(/\p{Cf}/gu, ''));
  return mayCommand ? plain.replaceAll('/', '\\/').replaceAll('\uff0f', '&#xff0f;') : plain;
}

/** Keeps the start of a line from opening a block, or from reading as a command to the bot or to a job log. */
function harmlessStart(text: string): string {
  return text
    .trim()
    .replace(/^[-+=:/]/, '\\$&')
    .replace(/^\uff0f/, '&#xff0f;')
    .replace(/^(\d{1,9})([.)])(?= |$)/, '$1\\$2');
}

export function inlineMarkdown(line: Line, inTable: boolean = false): string {
  const parts = safeRuns(line).map(({ text, style, href }) => {
    if (href) return `[${escaped(text)}](${href.replace(/[()\\|`<> ]/g, percentEncoded).replaceAll('&', '&amp;')})`;
    if (style === 'code') return codeSpan(text, inTable);
    if (style === 'reference') return text;
    return style === 'strong' ? `**${escaped(text)}**` : escaped(text);
  });
  return harmlessStart(parts.join(''));
}

function percentEncoded(char: string): string {
  return `%${char.charCodeAt(0).toString(16).toUpperCase()}`;
}

/** For a `<summary>`, inside which Markdown is not read. */
export function inlineMarkdownHtml(line: Line): string {
  const parts = safeRuns(line).map(({ text, style }) =>
    style === 'code' ? `<code>${escapeHtml(text)}</code>` : escapeHtml(text),
  );
  return parts.join('');
}
