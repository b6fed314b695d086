import { printable } from '../core/text/printable.ts';
import { shorten } from '../core/text/words.ts';
import { cutLine } from './cut.ts';
import { type Line, textOf } from './document.ts';
import { maskerOf } from './mask.ts';

/** One line of at most `most` characters, for the places where GitHub shows no Markdown. */
export function plainSentence(line: Line, most: number, bannedWords?: readonly string[]): string {
  return shorten(printable(textOf(maskerOf(bannedWords)(cutLine(line, most * 2)))), most);
}

/** GitHub refuses a commit status whose description is longer, or has a character of four bytes. */
export function statusSentence(line: Line, bannedWords?: readonly string[]): string {
  return plainSentence(line, 140, bannedWords).replace(/[\u{10000}-\u{10ffff}\p{Cs}]/gu, '\ufffd');
}
