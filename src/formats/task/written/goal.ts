import type { Block } from '../markdown/parse.ts';
import { isNone } from '../markdown/sections.ts';
import { hasBox } from '../plan/boxes.ts';
import { withoutModeLines } from '../plan/prose.ts';
import type { Part } from './outline.ts';
import type { SectionRole } from './titles.ts';
import { saysMoreThan, wordingOf } from './wording.ts';

/** From the surest place for a goal to the least sure. */
const PLACES: (SectionRole | 'opening' | null)[] = ['goal', 'summary', 'context', 'opening', 'changes', null];

function isListed(block: Block | undefined): boolean {
  return block?.kind === 'item' || (block?.kind === 'paragraph' && block.depth > 0);
}

/** Each paragraph and each list. A paragraph that ends in a colon goes with the list after it. */
function passagesOf(blocks: Block[]): Block[][] {
  const passages: Block[][] = [];
  for (const [at, block] of blocks.entries()) {
    const previous = blocks[at - 1];
    const continues = isListed(block) && (isListed(previous) || /[:：]\**$/.test(previous?.text ?? ''));
    if (continues) passages.at(-1)?.push(block);
    else passages.push([block]);
  }
  return passages;
}

/** The whole of a section that is meant for the goal. Elsewhere, the first passage that says something. */
export function goalOf(parts: Part[], title: string): string | null {
  const says = saysMoreThan(title);
  const opening = parts.find(({ blocks }) => blocks.length > 0);
  for (const place of PLACES) {
    for (const part of parts) {
      if (place === 'opening' ? part !== opening || part.role : part.role !== place) continue;
      const all = withoutModeLines(part.blocks).filter(({ kind, text }) => kind !== 'row' && text && !isNone(text));
      // Steps come and go as the work proceeds, so they are the goal only where nothing else is.
      const choices = [all.filter((block) => !hasBox(block)), ...(place === null ? [] : [all])];
      const found = choices
        .flatMap((blocks) => (part.role ? [blocks] : passagesOf(blocks)))
        .find((blocks) =>
          blocks.some(({ text }) => says(text) && !/^.{0,40}[:：]\**$|^\*\*[^*]{1,40}\*\*$/.test(text)),
        );
      if (found) return found.map(({ text }) => wordingOf(text)).join('\n');
    }
  }
  return null;
}
