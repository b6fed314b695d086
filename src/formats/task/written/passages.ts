// The reader sums up a goal and criteria. An approval binds all the words of their sections, so no summary hides an edit.
import { oneLine } from '../markdown/inline.ts';
import type { Block } from '../markdown/parse.ts';
import type { Part } from './outline.ts';
import type { OwnWords } from './own-words.ts';
import { resultOfLine } from './results.ts';
import type { SectionRole } from './titles.ts';
import { wordingOf, wordsIn } from './wording.ts';

const BOUND: (SectionRole | null)[] = ['goal', 'summary', 'criteria', 'checks'];
const IMAGE = /!\[[^[\]]*\]\([^()]*\)/g;
const PROGRESS = /^\W*(?:pass(?:ed)?|ok|done|pending|todo|tbd)?\W*$/i;

/** A bare "PASS" is a tick. One with more words beside it may say anything. */
function withoutBarePass(line: string): string {
  const { result, text } = resultOfLine(line);
  return result === 'pass' && wordsIn(line).length - wordsIn(text).length <= 1 ? text : line;
}

function wordsOf(block: Block): string {
  if (block.kind === 'row')
    return block.cells.flatMap((cell) => (PROGRESS.test(cell) ? [] : wordingOf(withoutBarePass(cell)))).join(' | ');
  return wordingOf(block.text.replace(IMAGE, '').split('\n').map(withoutBarePass).join('\n'));
}

/** Each heading, paragraph, item, row, quotation and code block of those sections, without ticks and pictures. */
export function passagesIn(parts: Part[], { code, quotes }: OwnWords): string[] {
  // A section that a label interrupted goes on under the heading that it had.
  const starts = parts.map(({ heading, role, blocks }, at) => ({
    line: heading.line < (parts[at - 1]?.heading.line ?? 0) ? (blocks[0]?.line ?? 0) : heading.line,
    role,
  }));
  const asides = [
    ...quotes.map((block) => ({ line: block.line, text: wordsOf(block) })),
    ...code.map(({ line, text }) => ({ line, text: oneLine(text) })),
  ];
  const boundAsides: string[] = [];
  let isBound = false;
  for (const each of [...starts, ...asides].sort((a, b) => a.line - b.line)) {
    if ('role' in each) isBound = BOUND.includes(each.role);
    else if (isBound) boundAsides.push(each.text);
  }
  const filled = parts.filter(({ role, blocks }) => BOUND.includes(role) && blocks.length > 0);
  const prose = filled.flatMap(({ heading, blocks }) => [heading, ...blocks]);
  return [...prose.map(wordsOf), ...boundAsides].filter(Boolean);
}
