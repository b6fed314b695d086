import { expect } from 'vitest';
import { reportVerdict } from '../../src/report/pipeline/verdict.ts';

export const FORMATS = ['text', 'markdown', 'html'] as const;
export const report = (verdict: any, format: any = 'text', options = {}) =>
  reportVerdict(verdict, { format, ...options }).text;

export function expectInOrder(text: string, parts: string[]) {
  let from = 0;
  for (const part of parts) {
    expect(text.slice(from)).toContain(part);
    from = text.indexOf(part, from);
  }
}

/** The words that a person sees, without markup. What is folded is left out, but for its summary. */
export function inView(verdict: any, format: (typeof FORMATS)[number]): string {
  return report(verdict, format)
    .replace(/^.*<main>/s, '')
    .replace(/<\/summary>.*?<\/details>/gs, '\n')
    .replace(/<[^>]*>|\*\*|[`\\]/g, '');
}
