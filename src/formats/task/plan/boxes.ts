import type { Box } from '../../../core/model/task.ts';
import { TICK } from '../markdown/check-box.ts';
import { oneLine } from '../markdown/inline.ts';
import type { Block } from '../markdown/parse.ts';
import { isFilled } from '../markdown/sections.ts';

export function hasBox(block: Block | undefined): boolean {
  return block?.kind === 'item' && block.box !== null;
}

export function isTicked(block: Block): boolean {
  return block.kind === 'item' && TICK.test(block.box ?? '');
}

/** The steps that must be done. What is nested in an optional step is optional too. */
export function boxesIn(blocks: Block[]): Box[] {
  let optionalFrom = Number.POSITIVE_INFINITY;
  return blocks.flatMap((block) => {
    if (block.kind !== 'item' || block.depth > optionalFrom) return [];
    optionalFrom = block.optional ? block.depth : Number.POSITIVE_INFINITY;
    const isStep = hasBox(block) && !block.optional && isFilled(block.text);
    return isStep ? [{ text: oneLine(block.text), ticked: isTicked(block) }] : [];
  });
}
