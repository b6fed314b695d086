import { isFact, type Line, mapLines, type ReportBlock } from './document.ts';
import { own } from './spans.ts';

export interface SizeLimits {
  /** Entries of a list, a table or a verbatim block. */
  items: number;
  /** Quoted characters of a line. */
  characters: number;
  keep: 'all' | 'unfolded' | 'essential';
}

/** Cuts between words where there are any, so that no half of a number, a name or a banned word is left. */
function startOf(text: string, room: number): string {
  const start = text.slice(0, room).replace(/[\ud800-\udbff]$/, '');
  const space = start.lastIndexOf(' ');
  return space >= 0 && start.length - space < 40 ? start.slice(0, space + 1) : start;
}

export function cutLine(line: Line, characters: number): Line {
  const kept: Line = [];
  let room = characters;
  for (const span of line) {
    const isFree = span.kind === 'own' || span.kind === 'conclusion';
    if (!isFree && span.text.length > room) {
      const start = isFact(span) ? '' : startOf(span.text, room);
      return [...kept, ...(start ? [{ ...span, text: start }] : []), own('…')];
    }
    if (!isFree) room -= span.text.length;
    kept.push(span);
  }
  return line;
}

/** The blocks within an allowance, and whether anything had to go. */
export function cutBlocks(all: ReportBlock[], allowance: SizeLimits): { blocks: ReportBlock[]; shortened: boolean } {
  let shortened = false;

  function first<Entry>(entries: Entry[], asEntry: (line: Line) => Entry): Entry[] {
    if (entries.length <= allowance.items) return entries;
    shortened = true;
    const rest = [own(`… and ${entries.length - allowance.items} more`, 'muted')];
    return [...entries.slice(0, allowance.items), asEntry(rest)];
  }

  function withFewerItems(block: ReportBlock): ReportBlock {
    if (block.type === 'list') return { ...block, items: first(block.items, (line) => [line]) };
    if (block.type === 'table' && !block.whole) return { ...block, rows: first(block.rows, (line) => [line]) };
    if ('lines' in block) return { ...block, lines: first(block.lines, (line) => line) };
    return block.type === 'fold' ? { ...block, blocks: block.blocks.map(withFewerItems) } : block;
  }

  function shorter(line: Line): Line {
    const cut = cutLine(line, allowance.characters);
    shortened ||= cut !== line;
    return cut;
  }

  const { keep } = allowance;
  const kept = all.filter(
    (block) => block.essential || keep === 'all' || (keep === 'unfolded' && block.type !== 'fold'),
  );
  const blocks = kept.map((block) => mapLines(withFewerItems(block), shorter));
  return { blocks, shortened: shortened || kept.length < all.length };
}
