import { labelled } from '../markdown/inline.ts';
import type { Block, Document } from '../markdown/parse.ts';
import { blocksUnder, isContent, isFilled, linesOf, textOf, unquoted } from '../markdown/sections.ts';
import { isModeLine } from './mode.ts';

export const GOAL: RegExp = /^(?:goals?|objectives?|purpose|ゴール|目的|目標)(?: ?[/&・].*)?$/;
const RISKS =
  /^(?:(?:known |key )?risks?(?: ?(?:[/&,]|and ).*| assessment| analysis)?|リスク(?:[と・/& ].*|対策|評価|分析)?)$/;

/** The mode's line may stand in any section, and is no part of it. */
export function withoutModeLines(blocks: Block[]): Block[] {
  return blocks.map((block) => {
    if (!/mode|モード/i.test(block.text)) return block;
    const lines = block.text.split('\n');
    return lines.some(isModeLine) ? { ...block, text: lines.filter((line) => !isModeLine(line)).join('\n') } : block;
  });
}

/** What a section with this title says up to its next subheading, or else a `Title: text` line. */
export function proseUnder(documents: Document[], title: RegExp): string | null {
  for (const document of documents) {
    const blocks = withoutModeLines(blocksUnder(document, title));
    const start = blocks.findIndex(isContent);
    const end = blocks.findIndex(({ kind }, at) => at > start && kind === 'heading');
    if (start !== -1) return textOf(blocks.slice(start, end === -1 ? undefined : end).filter(isContent));
  }
  const blocks = documents.flatMap(unquoted).filter(({ kind }) => kind === 'paragraph' || kind === 'heading');
  for (const { text } of blocks.filter((block) => /[:：]/.test(block.text)).flatMap(linesOf)) {
    const pair = labelled(text);
    if (pair && title.test(pair.label) && isFilled(pair.value)) return pair.value;
  }
  return null;
}

/** For layouts whose documents have no fixed place for the goal: the first paragraph of the body. */
export function firstProse(documents: Document[]): string | null {
  const isProse = (block: Block): boolean =>
    block.kind === 'paragraph' && isContent(block) && !/^\*\*/.test(block.text);
  const paragraph = withoutModeLines(documents.flatMap(unquoted)).find(isProse);
  return paragraph ? textOf([paragraph]) : null;
}

export function hasRisks(documents: Document[]): boolean {
  return proseUnder(documents, RISKS) !== null;
}
