import type { Token } from 'markdown-it';
import { titleOf } from '../markdown/inline.ts';
import { frontMatterOf } from '../markdown/parse.ts';
import { tokenise } from '../markdown/tokenise.ts';
import { botMarkedBy, isBotTitle } from './bots.ts';
import { type Markup, markupIn } from './markup.ts';
import { roleOf } from './titles.ts';

/** What a reader of the rendered page sees of the author's text, as plain Markdown with every line in its place. */
export interface Page {
  text: string;
  /** The request that an agent was given, and has quoted. */
  prompt: string;
}

/** `text` stands in place of what lies between the two offsets. */
type Edit = Pick<Markup, 'from' | 'to' | 'text'>;

/** The title of the heading that stands for a rule or a closing tag, either of which ends a section. */
export const BREAK = '---';
const BREAK_LINE = `###### ${BREAK}`;
const LEAVES = /^(?:(?:paragraph|heading|tr)_open|fence|code_block|html_block|hr)$/;
const HIDING = /^(?:details|blockquote|pre|del|s|strike|template|noscript|svg|math|video|audio|object|rp)$/;
const HIDDEN = /\shidden\b|display: ?none/i;
const SECTION_TAG = /^(?:h[1-6]|objective|success_criteria|acceptance_criteria|verification)$/;
const PROMPT = /^original (?:prompt|issue|request|description)/;
const NEXT_PARAGRAPH = /\s*(?:-{3,}\s+)?(?:(?!#).+\n?)*/y;

function cut(from: number, to: number, text = ''): Edit {
  return { from, to, text };
}

/** An edit that starts inside another is lost with it. */
function edited(source: string, edits: Edit[]): string {
  let [result, at] = ['', 0];
  for (const { from, to, text } of edits.sort((a, b) => a.from - b.from || b.to - a.to)) {
    if (from >= at) result += source.slice(at, from) + text;
    if (to > at) result += source.slice(Math.max(at, from), to).replace(/[^\n]+/g, '');
    at = Math.max(at, to);
  }
  return result + source.slice(at);
}

/** A bot's section lies between two comments that name it. After a lone one, only a paragraph is the bot's. */
function botSections(source: string, markup: Markup[]): Edit[] {
  const open = new Map<string, Markup>();
  const edits: Edit[] = [];
  for (const each of markup) {
    const bot = /^(?:<!--|\[\/\/\])/.test(each.text) ? botMarkedBy(each.text) : null;
    const opener = bot ? open.get(bot) : undefined;
    if (bot && opener) {
      edits.push(cut(opener.from, each.to));
      open.delete(bot);
    } else if (bot) open.set(bot, each);
  }
  for (const { to, text } of open.values()) {
    NEXT_PARAGRAPH.lastIndex = to;
    if (/\bstart\b|auto-?generated/i.test(text))
      edits.push(cut(to, to + (NEXT_PARAGRAPH.exec(source)?.[0].length ?? 0)));
  }
  return edits;
}

/** Tags are dropped, or become the Markdown that means the same. What is folded counts only under a known title. */
function withoutHtml(source: string, markup: Markup[]): { edits: Edit[]; prompt: string } {
  const edits: Edit[] = [];
  let hiding: { tag: string; from: number; depth: number; isPrompt: boolean } | null = null;
  let prompt = '';
  for (const [at, { from, to, text, tag = '' }] of markup.entries()) {
    const closes = text.startsWith('</');
    if (hiding) {
      if (tag === hiding.tag) hiding.depth += closes ? -1 : 1;
      if (hiding.depth > 0) continue;
      if (hiding.isPrompt) prompt ||= source.slice(hiding.from, from).replace(/^[\s\S]*?<\/summary>/i, '');
      edits.push(cut(hiding.from, to));
      hiding = null;
      continue;
    }
    const next = markup[at + 1];
    const summary = tag === 'details' && next?.tag === 'summary' ? source.slice(next.to, next.to + 200) : '';
    const title = titleOf(summary.replace(/<\/summary[\s\S]*|<[^<>]*>/gi, ''));
    const hides = HIDING.test(tag)
      ? (roleOf(title) ?? 'log') === 'log'
      : tag !== 'img' && tag !== '' && HIDDEN.test(text);
    const opensLine = from === 0 || source[from - 1] === '\n';
    let replacement = /^(?:br|td|p)$/.test(tag) && !opensLine ? ' ' : '';
    if (hides && !closes && !text.endsWith('/>')) hiding = { tag, from, depth: 1, isPrompt: PROMPT.test(title) };
    else if (closes) replacement = opensLine && (tag === 'details' || SECTION_TAG.test(tag)) ? BREAK_LINE : replacement;
    else if (tag === 'li') replacement = '- ';
    else if (tag === 'summary') replacement = '###### ';
    else if (opensLine && SECTION_TAG.test(tag)) {
      const name = tag.replace('_', ' ');
      replacement =
        tag.length === 2 ? `${'#'.repeat(Number(tag[1]))} ` : source[to] === '\n' ? `## ${name}` : `**${name}:** `;
    }
    edits.push(cut(from, to, replacement));
  }
  return { edits: hiding ? [...edits, cut(hiding.from, source.length)] : edits, prompt };
}

/** Rules become breaks, and a section under a bot's heading is dropped. */
function structureEdits(tokens: Token[], offsetOf: (line: number) => number): Edit[] {
  const edits: Edit[] = [];
  let bot: { edit: Edit; tag: string } | null = null;
  for (const [at, { type, tag, markup, map, level }] of tokens.entries()) {
    if (!map || level > 0 || (type !== 'hr' && type !== 'heading_open')) continue;
    const title = type === 'hr' ? '' : titleOf(tokens[at + 1]?.content ?? '');
    // A line with a rule right below it is most often a heading by accident.
    if (type === 'hr' || (markup === '-' && !roleOf(title))) {
      edits.push(cut(offsetOf(map[1] - 1), offsetOf(map[1]), BREAK_LINE));
    } else if (!bot || tag <= bot.tag) {
      if (bot) bot.edit.to = offsetOf(map[0]);
      bot = isBotTitle(title) ? { edit: cut(offsetOf(map[0]), Number.POSITIVE_INFINITY), tag } : null;
      if (bot) edits.push(bot.edit);
    }
  }
  return edits;
}

/** Throws a `WarrantError` for a text that is too deep or has too many parts. */
export function pageOf(path: string, written: string): Page {
  const whole = written.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const front = frontMatterOf(whole);
  const source = whole.slice(front.length);
  const starts = [0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const offsetOf = (line: number): number => starts[line] ?? source.length;
  const tokens = tokenise(path, front.replace(/[^\n]/g, '') + source);
  const skipped = front.split('\n').length - 1;
  const sourceOffset = (line: number): number => offsetOf(line - skipped);

  const markup: Markup[] = [];
  const edits = structureEdits(tokens, sourceOffset);
  let end = 0;
  // What belongs to no block defines a link, and is never shown.
  const skipTo = (to: number): void => {
    for (const { 0: text, index } of source.slice(end, to).matchAll(/\[[\s\S]*?(?=\n\[|$)/g)) {
      markup.push({ from: end + index, to: end + index + text.trimEnd().length, text: text.trimEnd() });
    }
  };
  for (const token of tokens) {
    if (!token.map || !LEAVES.test(token.type)) continue;
    const [from, to] = [sourceOffset(token.map[0]), sourceOffset(token.map[1])];
    skipTo(from);
    end = to;
    if (token.type === 'html_block' && /^\s*<(?:script|style|textarea)\b/i.test(token.content))
      edits.push(cut(from, to));
    else if (token.tag !== 'code') for (const each of markupIn(token, source.slice(from, to), from)) markup.push(each);
  }
  skipTo(source.length);
  const html = withoutHtml(source, markup);
  const text = front + edited(source, [...edits, ...html.edits, ...botSections(source, markup)]);
  return { text: text.replace(/\p{Default_Ignorable_Code_Point}/gu, ''), prompt: html.prompt };
}
