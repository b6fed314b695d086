import { CHECK_BOX } from '../markdown/check-box.ts';
import { CODE_SPAN, oneLine } from '../markdown/inline.ts';
import type { Block } from '../markdown/parse.ts';

const TICK = '(?:[✅✔✓☑]|:(?:white|heavy)_check_mark:)';
const SET_APART = `(?<=^|[:|—–→-] ?)${TICK}|${TICK}(?=[*.]{0,3}$| ?[(:|—–-])`;
/** Boxes and marks at the edge of a line or a clause. Within a sentence, a mark is a word. */
const TICKS = new RegExp(`^(?:${CHECK_BOX}|\\[${TICK}\\]) |(?<=^\\*\\*)${TICK} ?|${SET_APART}`, 'g');
const PLAIN_BOX = new RegExp(`^(?!\\[${TICK})${CHECK_BOX} `);
const CODE_OR_LINK = new RegExp(`${CODE_SPAN.source}|\\[([^[\\]]*)\\]\\([^()]*\\)`, 'g');

const TITLE_AFFIXES = /^(?:\[[^\]]{1,30}\] ?)*(?:[a-z]{2,10}(?:\([^()]*\))?!?: ?)?|\(#\d+\)/gi;
const NOT_WORDS = /\[[^[\]]*\]\([^()]*\)|https?:\/\/\S+|&#?\w+;|[#@][\w-]+/g;
const WITHOUT_SPACES = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/;
const EMPTY_JAPANESE =
  /^(?:(?:タイトル|表題|件名|掲題|上記|issue)(?:の|に記載の)?(?:通り|とおり|参照|を参照|と同じ)|同上|特になし|該当なし|作業中|軽微な修正|バグ修正|修正|対応|更新|変更|テスト|確認|よろしくお願い(?:いた)?)(?:です|済み?|します|しました)?$/;
/** Words that say nothing about a change, however many of them there are. */
const FILLER = new Set(
  `a an the this that it its is are was as at in of on to for and or by with per i we my pr n na no none nothing yes
  ok okay x xx xxx pass passed fail done lgtm wip todo tbd draft work progress ready review please thanks thank you hi
  see title subject above below same says said all what tin self explanatory ditto here details description summary
  issue ticket link commit commits message fix fixes fixed bug bugs bugfix update updates updated change changes
  changed add adds added minor small quick some misc various just stuff things test tests testing foo bar asdf`.split(
    /\s+/,
  ),
);

export function withoutTicks(line: string): string {
  return line.trim().replace(TICKS, '').trim();
}

export function unticked(block: Block): Block {
  const text = block.text.split('\n').map(withoutTicks).join('\n');
  if (block.kind === 'row') return { ...block, text, cells: block.cells.map(withoutTicks) };
  return text === block.text ? block : { ...block, text };
}

/** A mark claims a pass, while a box only records that it was ticked. */
export function hasPassMark(line: string): boolean {
  const words = line.trim().replace(PLAIN_BOX, '');
  return withoutTicks(words) !== words;
}

/** The author's words on one line, the same whatever is ticked. */
export function wordingOf(text: string): string {
  const words = text.split('\n').map(withoutTicks).join(' ');
  return oneLine(words.replace(CODE_OR_LINK, (found, label?: string) => label ?? found));
}

export function wordsIn(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(NOT_WORDS, ' ')
      .match(/[\p{L}\d][\p{L}\p{M}\d]*/gu) ?? []
  );
}

/** The words that tell something. */
export function tellingWords(text: string): string[] {
  return wordsIn(text).filter((word) => !FILLER.has(word) && !EMPTY_JAPANESE.test(word) && /\p{L}./u.test(word));
}

/** Gives a test of whether a text says something, and more than the title does. */
export function saysMoreThan(title: string): (text: string) => boolean {
  const stem = (word: string): string => word.replace(/(?:e?s|e?d|e|ing|しました|します|する|した|です)$/, '');
  const known = new Set(wordsIn(title).map(stem));
  return (text: string): boolean => {
    const bare = text.replace(TITLE_AFFIXES, '');
    const isNews = (word: string): boolean => !known.has(stem(word));
    const isSentence =
      new Set(wordsIn(text)).size > 1 ||
      tellingWords(bare).some((word) => word.length > 3 && WITHOUT_SPACES.test(word));

    return isSentence && tellingWords(bare).some(isNews);
  };
}
