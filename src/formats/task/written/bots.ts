import { cut, type SourceEdit } from './edits.ts';
import type { Markup } from './markup.ts';

// What tools add to a description. None of it is the author's plan.

const BOT =
  'coderabbit|cursor(?![_ ]agent)|bugbot|greptile|sourcery|cubic|ellipsis|dependabot|korbit|macroscope|qodo|pr[-_ ]agent|codeant|entelligence|graphite|reviewable|readthedocs|devin[-_ ]review|copilot coding agent tips';
const BOT_MARKER = new RegExp(`(?<![a-z])(?:${BOT})|auto-?generated (?:comment|description|summary)`, 'i');
const BOT_TITLE = new RegExp(
  `^(?:(?:summary|description|overview) by (?:${BOT}|copilot|gemini|[\\w-]*(?:bot|ai)\\b)|(?:${BOT})\\S* (?:summary|overview|description)$|high-level pr summary$)`,
);
const LONGEST_MARKER = 120;
const CLOSING = /(?<![a-z])ends?(?![a-z])|^<!-- ?\//i;
const NEXT_PARAGRAPH = /\s*(?:-{3,}\s+)?(?:(?!#).+\n?)*/y;

const TRAILER =
  /^[*_]{0,2}(?:(?:[\w-]{2,30}-(?:by|id|session|url|to|with)|cc|refs?|tasks?|date|authors?|owner|branch|spec)[*_]{0,2} ?[:：]|(?:behaviou?r|status)[*_]{0,2}:[*_]{0,2} \S+$)/i;
const FOOTERS = [
  '(?:generated|created|made|written) (?:with|by|using) \\[?(?:claude|codex|cursor|copilot|gemini|jules|devin)',
  'generated (?:with|by) (?:\\[|\\S+(?: \\S+)?$)',
  '(?:pr|pull request) (?:was )?created automatically by',
  '\\[?(?:codex task|open in (?:cursor|web|devin)|view task)\\]?(?:\\(|$)',
  '(?:link to devin (?:run|session)|devin session|requested by) ?:',
  'you can make copilot smarter|let copilot coding agent|we.d love your input|share your feedback on copilot',
  'thanks for (?:assigning this issue to me|asking me to work on this)',
  'dependabot (?:will resolve any conflicts|is rebasing)',
  'cherry picked from commit|https://claude\\.ai/\\S+$|no response$',
];
const FOOTER = new RegExp(`^(?:${FOOTERS.join('|')})`, 'i');

/** A bot's section lies between two comments that name it. After a lone one, only a paragraph is the bot's. */
export function botSections(source: string, markup: Markup[]): SourceEdit[] {
  const open = new Map<string, Markup>();
  const edits: SourceEdit[] = [];
  for (const each of markup) {
    const isComment = each.text.length <= LONGEST_MARKER && /^(?:<!--|\[\/\/\])/.test(each.text);
    const bot = isComment && BOT_MARKER.exec(each.text)?.[0].toLowerCase();
    if (!bot) continue;
    const opener = open.get(bot);
    if (opener && (opener.text === each.text || CLOSING.test(each.text))) {
      edits.push(cut(opener.from, each.to));
      open.delete(bot);
    } else if (!CLOSING.test(each.text)) open.set(bot, each);
  }
  for (const { to, text } of open.values()) {
    NEXT_PARAGRAPH.lastIndex = to;
    const length = /\bstart\b|auto-?generated/i.test(text) ? NEXT_PARAGRAPH.exec(source)?.[0].length : 0;
    if (length) edits.push(cut(to, to + length));
  }
  return edits;
}

export function isBotTitle(title: string): boolean {
  return BOT_TITLE.test(title);
}

/** A git trailer, or a line like one, such as `Task: T-1`. */
export function isTrailer(line: string): boolean {
  return TRAILER.test(line);
}

/** An agent's footer, or an empty field of an issue form. */
export function isFooter(line: string): boolean {
  return FOOTER.test(line.slice(0, 200).replace(/^[^\p{L}`]+|[*_]+/gu, ''));
}
