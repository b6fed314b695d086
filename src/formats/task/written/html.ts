import { titleOf } from '../markdown/inline.ts';
import { BREAK_LINE, cut, type SourceEdit } from './edits.ts';
import type { Markup } from './markup.ts';
import { roleOf } from './titles.ts';

/** Elements whose content is folded, quoted, withdrawn or never shown. */
const HIDING = /^(?:details|blockquote|pre|del|s|strike|template|noscript|svg|math|video|audio|object|rp)$/;
const HIDDEN = /\shidden(?=[\s=>])|display: ?none/i;
const EMPTY = /^(?:img|br|hr|input|source)$/;
/** Headings, and GSD's sections. */
const SECTION = /^(?:h[1-6]|objective|success_criteria|acceptance_criteria|verification)$/;
const PROMPT = /^original (?:prompt|issue|request|description)/;

/** The Markdown that means the same as a tag. */
function markdownFor(source: string, { from, to, text, tag = '' }: Markup): string {
  const opensLine = from === 0 || source[from - 1] === '\n';
  if (/^(?:br|td|p)$/.test(tag)) return opensLine ? '' : ' ';
  if (text.startsWith('</')) return opensLine && (tag === 'details' || SECTION.test(tag)) ? BREAK_LINE : '';
  if (tag === 'li') return '- ';
  if (tag === 'summary') return '###### ';
  if (!opensLine || !SECTION.test(tag)) return '';
  if (tag.length === 2) return `${'#'.repeat(Number(tag[1]))} `;
  const title = tag.replace('_', ' ');
  return source[to] === '\n' ? `## ${title}` : `**${title}:** `;
}

/** What is folded counts only under a title that the reader knows. `prompt` is an agent's folded request. */
export function withoutHtml(source: string, markup: Markup[]): { edits: SourceEdit[]; prompt: string } {
  const edits: SourceEdit[] = [];
  let hiding: { tag: string; from: number; depth: number; isPrompt: boolean } | null = null;
  let prompt = '';
  for (const [at, each] of markup.entries()) {
    const { from, to, text, tag = '' } = each;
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
    const isFolded = HIDING.test(tag) && (roleOf(title) ?? 'log') === 'log';
    const hides = tag && !closes && !EMPTY.test(tag) && (isFolded || HIDDEN.test(text));
    if (hides) hiding = { tag, from, depth: 1, isPrompt: PROMPT.test(title) };
    else edits.push(cut(from, to, markdownFor(source, each)));
  }
  return { edits: hiding ? [...edits, cut(hiding.from, source.length)] : edits, prompt };
}
