import { isFact, type Line, textOf } from './document.ts';
import { own } from './spans.ts';

// Scripts that put no space between words have no word boundary to look for.
const SPACED_LETTER = '[[\\p{L}\\p{N}]--[\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Hangul}\\p{scx=Thai}]]';

function patternOf(words: string[]): RegExp {
  const literals = words
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  const boundary = `(?:(?<!${SPACED_LETTER})|(?!${SPACED_LETTER}))`;
  return new RegExp(`${boundary}(?:${literals.join('|')})${boundary}`, 'giv');
}

/** Replaces each banned word, in any letter case, with asterisks. Facts stay as they are. */
export function maskerOf(bannedWords: readonly string[] = []): (line: Line) => Line {
  const words = bannedWords.map((word) => word.trim()).filter(Boolean);
  if (words.length === 0) return (line) => line;
  const pattern = patternOf(words);
  return (line) => {
    // The whole line is searched, since a phrase may cross spans. Masking keeps every span's length.
    const masked = textOf(line).replace(pattern, (word) => '*'.repeat(word.length));
    let end = 0;
    return line.map((span) => {
      end += span.text.length;
      return isFact(span) ? span : { ...span, text: masked.slice(end - span.text.length, end) };
    });
  };
}

export function maskedText(text: string, bannedWords: readonly string[]): string {
  return textOf(maskerOf(bannedWords)([own(text)]));
}
