import { WarrantError } from '../core/model/problem.ts';
import { cutBlocks, type SizeLimits } from './cut.ts';
import { linesOf, mapLines, type ReportBlock, type ReportDocument, textOf } from './document.ts';
import { printHtml } from './formats/html.ts';
import { printMarkdown } from './formats/markdown.ts';
import { printText, type TextOptions } from './formats/text.ts';
import { maskerOf } from './mask.ts';
import { LONGEST_LINE, own } from './spans.ts';

export interface PolishOptions extends TextOptions {
  format: 'text' | 'markdown' | 'html';
  /** In UTF-8. */
  maxBytes?: number;
  bannedWords?: readonly string[];
}

const PRINTERS = { text: printText, markdown: printMarkdown, html: printHtml };

/** Tried in turn until the text fits. */
const ALLOWANCES: SizeLimits[] = [
  { keep: 'all', items: Number.POSITIVE_INFINITY, characters: LONGEST_LINE },
  { keep: 'all', items: 200, characters: 1000 },
  { keep: 'all', items: 50, characters: 500 },
  { keep: 'all', items: 15, characters: 300 },
  { keep: 'all', items: 5, characters: 300 },
  { keep: 'unfolded', items: 15, characters: 300 },
  { keep: 'essential', items: 5, characters: 300 },
  { keep: 'essential', items: 1, characters: 200 },
  { keep: 'essential', items: 1, characters: 60 },
];

const NOTICE: ReportBlock = {
  type: 'paragraph',
  line: [own('This text was shortened to fit. ', 'muted'), own('--format json', 'code'), own(' has it all.', 'muted')],
};

export function fitsIn(text: string, maxBytes: number | undefined): boolean {
  return maxBytes === undefined || (text.length <= maxBytes && new TextEncoder().encode(text).length <= maxBytes);
}

/** No format prints fewer bytes, so most allowances are ruled out without printing. */
function leastBytes(blocks: ReportBlock[]): number {
  return blocks.flatMap(linesOf).reduce((sum, line) => sum + textOf(line).length, 0);
}

/** Fits the limit, masks banned words, and prints the document with its quoted text made harmless. */
export function polishDocument(
  document: ReportDocument,
  options: PolishOptions,
): { draft: ReportDocument; text: string; shortened: boolean } {
  const { format, maxBytes, bannedWords } = options;
  const mask = maskerOf(bannedWords);
  for (const allowance of ALLOWANCES) {
    const { blocks, shortened } = cutBlocks(document.blocks, allowance);
    if (maxBytes !== undefined && leastBytes(blocks) > maxBytes) continue;
    const draft = { blocks: [...blocks, ...(shortened ? [NOTICE] : [])].map((block) => mapLines(block, mask)) };
    const text = PRINTERS[format](draft, options);
    if (fitsIn(text, maxBytes)) return { draft, text, shortened };
  }
  throw new WarrantError({
    cause: `Even the shortest form of this report is over the limit of ${maxBytes} bytes.`,
    fix: 'Allow more bytes.',
  });
}
