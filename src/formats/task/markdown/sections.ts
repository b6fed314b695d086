import { oneLine, plain, titleOf, withoutAsides } from './inline.ts';
import type { Block, Document } from './parse.ts';

export interface Section {
  heading: Block;
  /** Everything below the heading, subsections included and quotes left out. */
  blocks: Block[];
}

export const LABEL_LEVEL = 7;
const PLACEHOLDER =
  /^(?:\{[^{}]*\}|<[^<>]*>|\[(?!(?:pass|fail|approve|reject)\w*\])[^[\]]*\]|todo|tbd|tbc|fixme|x{3,}|\.{3}|yyyy-mm-dd|未定|未記入)[.。]?$/i;
const CHOICE = /^(?:pass|approved?)(?: ?(?:[/|]|or) ?(?:warn|fail|conditional|reject(?:ed)?|n\/a))+$/i;
const NONE =
  /^(?:(?:none|nothing|n\/?a|no|nil|not applicable|(?:there are )?no (?:\w+ )?(?:issues?|problems?|limitations?|caveats?|follow-?ups?|gaps))(?: (?:known|identified|found|noted|yet|so far|for now|currently|at (?:this time|present|the moment)|that (?:i|we) know of))*|(?:現時点では?|現状)?(?:既知の?(?:課題|問題)は?)?(?:特に|該当)?(?:なし|無し|ない|ありません))(?:[.。!]?$| ?[—–-] (?!.*\b(?:but|except)\b))/i;
const BARE_LABEL = /^.{1,40}[:：]\**$/;
const ID_OR_LABEL = /^(?:[^:{<[]{1,60}:|[a-z]{1,4}-?\d+ ) ?/i;

/** A paragraph that serves as a heading: one short line, all in bold or ending in a colon. */
export function isLabel(block: Block): boolean {
  if (block.kind !== 'paragraph' || block.depth > 0 || block.text.length > 100) return false;
  return /^(?:\*\*[^*:：\n]+[:：]?\*\*[:：]?|.+[:：])$/.test(block.text);
}

function levelOf(block: Block): number | null {
  if (block.kind === 'heading') return block.level;
  return isLabel(block) ? LABEL_LEVEL : null;
}

export function unquoted(document: Document): Block[] {
  return document.blocks.filter((block) => !block.quoted);
}

const titles = new WeakMap<Block, string>();

/** Each heading is compared with many titles, so its own is worked out once. */
export function headingTitle(heading: Block): string {
  const title = titles.get(heading) ?? titleOf(heading.text);
  titles.set(heading, title);
  return title;
}

/** The outermost sections whose title matches. */
export function sectionsOf(document: Document, title: RegExp): Section[] {
  const sections: Section[] = [];
  let openLevel = 0;
  for (const block of unquoted(document)) {
    const level = levelOf(block);
    if (level !== null && level <= openLevel) openLevel = 0;
    if (openLevel) sections.at(-1)?.blocks.push(block);
    else if (level !== null && title.test(headingTitle(block))) {
      sections.push({ heading: block, blocks: [] });
      // A first-level heading is most often the document's title, which does not own the sections below it.
      openLevel = Math.max(level, 2);
    }
  }
  return sections;
}

export function blocksUnder(document: Document, title: RegExp): Block[] {
  return sectionsOf(document, title).flatMap((section) => section.blocks);
}

export function linesOf(block: Block): { text: string; line: number }[] {
  return block.text.split('\n').map((text, index) => ({ text, line: block.line + index }));
}

/** A template's blank, such as `{goal}`, `TBD` or `PASS / FAIL`. Code is never one. */
export function isBlank(text: string): boolean {
  const words = plain(text);
  return CHOICE.test(words) || (PLACEHOLDER.test(words) && !text.includes('`') && !/\]\(/.test(text));
}

/** A blank, alone or after a label. */
export function isPlaceholder(text: string): boolean {
  return isBlank(text) || (!/`|\]\(/.test(text) && isBlank(plain(text).replace(ID_OR_LABEL, '')));
}

/** "None", "N/A" and the like, with or without a reason. */
export function isNone(text: string): boolean {
  return NONE.test(withoutAsides(plain(text)) || plain(text).slice(1, -1));
}

export function isFilled(text: string): boolean {
  return /[\p{L}\p{N}✅❌✓✔]/u.test(text) && !isPlaceholder(text);
}

/** Whether somebody wrote something here, as opposed to a heading, a quote or a template's blank. */
export function isContent(block: Block): boolean {
  if (block.quoted || block.kind === 'heading') return false;
  if (block.kind !== 'row') return !BARE_LABEL.test(block.text) && block.text.split('\n').some(isFilled);
  return !block.cells.some(isPlaceholder) && block.cells.filter(isFilled).length >= Math.min(2, block.cells.length);
}

export function textOf(blocks: Block[]): string {
  return blocks.map((block) => oneLine(block.text)).join('\n');
}
