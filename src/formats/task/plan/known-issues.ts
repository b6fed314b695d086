import { labelled, oneLine } from '../markdown/inline.ts';
import type { Block } from '../markdown/parse.ts';
import { isContent, isFilled, isLabel, isNone } from '../markdown/sections.ts';

/** "Critical issues: none" lists nothing, while "Windows support: none" is an issue. */
function listsNothing(text: string): boolean {
  const pair = labelled(text);
  return isNone(pair && /issue|blocker|課題|問題/.test(pair.label) && pair.value ? pair.value : text);
}

/** A row that reads `| None | - | - |` lists nothing. */
function wordsOf(block: Block): string {
  if (block.kind !== 'row') return block.text;
  const cells = block.cells.filter((cell) => isFilled(cell) && !/^\d+$/.test(cell));
  return !cells[0] || isNone(cells[0]) || block.cells.some((cell) => /^\{.*\}$/.test(cell)) ? '' : cells.join(' — ');
}

/** One line for each item, paragraph or table row. What is nested in an item is part of it. */
export function issuesIn(blocks: Block[]): string[] {
  const issues: string[][] = [];
  let openDepth = Number.POSITIVE_INFINITY;
  for (const block of blocks) {
    const words = wordsOf(block);
    const depth = block.kind === 'item' ? block.depth : block.kind === 'paragraph' ? block.depth + 0.5 : 0;
    if (depth <= openDepth) openDepth = Number.POSITIVE_INFINITY;
    const says = block.kind === 'paragraph' ? isContent(block) && !isLabel(block) : block.kind !== 'heading';
    if (!says || !isFilled(words) || listsNothing(words)) continue;
    if (depth > openDepth) issues.at(-1)?.push(words);
    else {
      issues.push([words]);
      if (block.kind === 'item') openDepth = depth;
    }
  }
  return issues.map((parts) => oneLine(parts.join(' ')));
}
