import { printable } from '../../core/text/printable.ts';
import type { Line, Span } from '../document.ts';

export type Run = Omit<Span, 'kind'>;

/** Joins neighbours that look alike, so that nothing harmful is put together from two harmless halves. */
export function merged(runs: Run[]): Run[] {
  const result: Run[] = [];
  for (const { text, style, href } of runs) {
    const last = result.at(-1);
    if (last && last.style === style && last.href === href) last.text += text;
    else if (text) result.push({ text, style, href });
  }
  return result;
}

export function printableRuns(runs: Run[]): Run[] {
  return merged(runs).map((run) => ({ ...run, text: printable(run.text) }));
}

/** A line without styles, its code between backticks. */
export function plainText(line: Line): string {
  const parts = merged(line).map(({ text, style }) => (style === 'code' ? `\`${text}\`` : text));
  return printable(parts.join(''));
}
