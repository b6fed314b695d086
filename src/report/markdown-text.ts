import { cutLine } from './cut.ts';
import { inlineMarkdown } from './formats/markdown-inline.ts';
import { LONGEST_LINE, sentence } from './spans.ts';

/** A sentence with `backticks` for code, as one line of Markdown that mentions, links and commands nothing. */
export function markdownText(text: string): string {
  return inlineMarkdown(cutLine(sentence(text), LONGEST_LINE));
}
