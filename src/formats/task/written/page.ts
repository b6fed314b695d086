import type { Token } from 'markdown-it';
import { titleOf, withoutComments } from '../markdown/inline.ts';
import { frontMatterOf } from '../markdown/parse.ts';
import { tokenise } from '../markdown/tokenise.ts';
import { botSections, isBotTitle } from './bots.ts';
import { BREAK_LINE, cut, edited, type SourceEdit } from './edits.ts';
import { withoutHtml } from './html.ts';
import { markupOf } from './markup.ts';
import { roleOf } from './titles.ts';

/** What a reader of the rendered page sees of the author's text, as plain Markdown with every line in its place. */
export interface ShownText {
  text: string;
  /** The request that an agent was given, and has quoted. */
  prompt: string;
}

const QUOTED_PROMPT = /^[#* ]{0,9}original (?:issue )?(?:prompt|description|issue)[:*]{0,3}\n\n?((?:>.*\n?)+)/im;

/** Joiners and selectors stay, since emoji and some scripts need them, except on a mark that states a result. */
const INVISIBLE =
  /(?!\u200c|\u200d|\ufe0f)\p{Default_Ignorable_Code_Point}|(?<=[✅✔☑❌✖])\ufe0f|(?![\n\t])\p{Cc}(?:\[[\d;]*m)?/gu;

/** Rules become breaks, and a section under a bot's heading is dropped. */
function structureEdits(tokens: Token[], offsetOf: (line: number) => number): SourceEdit[] {
  const edits: SourceEdit[] = [];
  let bot: (SourceEdit & { tag: string }) | null = null;
  for (const [at, { type, tag, markup, map, level }] of tokens.entries()) {
    if (!map || level > 0 || (type !== 'hr' && type !== 'heading_open')) continue;
    const title = type === 'hr' ? '' : titleOf(tokens[at + 1]?.content ?? '');
    // A line with a rule right below it is most often a heading by accident.
    if (type === 'hr' || (markup === '-' && !roleOf(title))) {
      edits.push(cut(offsetOf(map[1] - 1), offsetOf(map[1]), BREAK_LINE));
    } else if (!bot || tag <= bot.tag || isBotTitle(title)) {
      if (bot) bot.to = offsetOf(map[0]);
      // Where the bot's comments mark its section too, they tell better where it ends.
      bot = isBotTitle(title) ? { ...cut(offsetOf(map[0]), Number.POSITIVE_INFINITY), tag, yields: true } : null;
      if (bot) edits.push(bot);
    }
  }
  return edits;
}

/** Throws a `WarrantError` for a text that is too deep or has too many parts. */
export function shownText(path: string, written: string): ShownText {
  const whole = written.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const ruled = frontMatterOf(whole);
  // Between two rules, a comment shows that the text is Markdown, and the second rule perhaps a bot's.
  const front = withoutComments(ruled) === ruled ? ruled : '';
  const blanks = front.replace(/[^\n]/g, '');
  const source = blanks + whole.slice(front.length);
  const starts = [0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const offsetOf = (line: number): number => starts[line] ?? source.length;
  const tokens = tokenise(path, source);
  const markup = markupOf(source, tokens, offsetOf);
  const html = withoutHtml(source, markup);
  const body = edited(source, [...structureEdits(tokens, offsetOf), ...html.edits, ...botSections(source, markup)]);
  const text = (front + body.slice(blanks.length)).replace(INVISIBLE, '');
  return { text, prompt: html.prompt || (QUOTED_PROMPT.exec(text)?.[1] ?? '') };
}
