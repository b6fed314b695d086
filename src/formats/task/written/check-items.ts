import { titleOf } from '../markdown/inline.ts';
import type { Block, Item, Row } from '../markdown/parse.ts';
import { isLabel, linesOf } from '../markdown/sections.ts';
import { hasBox } from '../plan/boxes.ts';
import { splitId } from '../plan/criteria.ts';
import { withoutModeLines } from '../plan/prose.ts';
import type { Part } from './outline.ts';
import { picturesRefusal, resultOfLine } from './results.ts';
import { withoutTicks, wordsIn } from './wording.ts';

const CLAUSE = /^[*_]{0,2}(?:when|then|and|but)\b/i;
const GIVEN = /^[*_]{0,2}(?:given|scenario)\b/i;
export const CHECKING: RegExp =
  /`|\b(?:test|ran\b|run|verif|check|pass|confirm|tried|ci\b|buil[dt]|lint|cover|reproduc|manual)|確認|テスト|実行|検証/i;
const RESULT_COLUMN = /^(?:results?|status|outcome|verdict|pass(?:ed)?|after|結果|判定)\??$/;
const OTHER_RUN = /^(?:before|without|main|master|base|old|expected|修正前|期待)/;
/** The worst result of a row's cells is the row's. */
const MARKS = Object.entries({ fail: '❌', unrun: '⚠', pass: '✅' });
/** A line that is this long and ends in no stop was wrapped. */
const WRAPPED = /^.{50,}[^.!?。)`]$/;

export function itemAt(line: number, text: string): Item {
  return { kind: 'item', text, line, quoted: false, depth: 1, ordered: false, box: null };
}

/** A row as a line: its result, then its other cells. */
function textOfRow({ cells, header }: Row): string {
  const read = cells.map((cell, at) => {
    const title = titleOf(header[at] ?? '');
    if (OTHER_RUN.test(title)) return { result: null, text: resultOfLine(cell).text };
    if (at === 0) return resultOfLine(cell);
    if (picturesRefusal(cells[0] ?? '', cell)) return { result: null, text: cell };
    if (!RESULT_COLUMN.test(title)) {
      // In a table of features, "❌ Not supported" describes the code.
      const said = resultOfLine(cell);
      return said.result === 'fail' && /\p{L}/u.test(said.text) && !/fail|失敗/i.test(cell)
        ? { ...said, result: null }
        : said;
    }
    const { result, text } = resultOfLine(
      cell.replace(/^\W{0,2}(?:pass|fail)(?:ed)?\b/i, (word) => word.toUpperCase()),
    );
    // In a table of criteria, the result may be the one that is wanted: "refused with 401".
    return { result, text: result === 'unrun' || (!result && wordsIn(text).length > 1) ? text : '' };
  });
  // A bare number in the first cell counts the rows. In another it is a value.
  const words = read
    .flatMap(({ text }, at) => ((at === 0 ? /\p{L}/u : /[\p{L}\d]/u).test(text) ? text : []))
    .join(': ');
  const [, mark = ''] = MARKS.find(([result]) => read.some((each) => each.result === result)) ?? [];
  return `${mark} ${words}`.trim();
}

/** Each statement of a paragraph as an item. The steps of a scenario are one statement. */
function statementsOf(block: Block): Item[] {
  const items: Item[] = [];
  let previous = '';
  for (const { text, line } of linesOf(block)) {
    const words = resultOfLine(text).text;
    const last = items.at(-1);
    if (last && (WRAPPED.test(previous) || CLAUSE.test(words))) last.text += `\n${text}`;
    else items.push(itemAt(line, text));
    previous = words;
  }
  // "Ran the unit tests. Not tested on Windows." is a check and an admission.
  return items.flatMap((item) => {
    const sentences = item.text.split(/(?<=\.)\s(?=[A-Z])|(?<=。)/);
    const at = sentences.findIndex((each) => resultOfLine(each).result === 'unrun');
    if (at < 1) return [item];
    return [sentences.slice(0, at), sentences.slice(at)].map((some) => itemAt(item.line, some.join(' ')));
  });
}

/** The part's blocks as list items, nested where they belong to the one before. */
export function itemsOf({ heading, role, blocks }: Part): Item[] {
  const isNamed = heading.kind === 'heading' && (splitId(heading.text).id !== '' || GIVEN.test(heading.text));
  const hasList = blocks.some(({ kind }) => kind !== 'paragraph');
  const items = withoutModeLines(blocks).flatMap((block): Item[] => {
    if (block.kind === 'row') return [itemAt(block.line, textOfRow(block))];
    if (block.kind === 'item') return [hasBox(block) ? { ...block, depth: 1 } : block];
    if (block.kind === 'paragraph' && block.depth > 0)
      return [{ ...itemAt(block.line, block.text), depth: block.depth + 1 }];
    if (isLabel(block) && !splitId(block.text).id && !GIVEN.test(block.text)) return [];
    const says = ({ text }: Item): boolean =>
      CHECKING.test(text) ||
      GIVEN.test(text) ||
      CLAUSE.test(text) ||
      splitId(text).id !== '' ||
      /fail|unrun/.test(resultOfLine(text).result ?? '') ||
      (!hasList && (role === 'criteria' || wordsIn(resultOfLine(text).text).length > 3));
    return statementsOf(block).filter(says);
  });
  let inScenario = false;
  const nested = items.map((item) => {
    const words = withoutTicks(item.text);
    const isStep = inScenario && CLAUSE.test(words) && !hasBox(item);
    inScenario = isStep || (GIVEN.test(words) && !/\bthen\b/i.test(words));
    return isStep || isNamed ? { ...item, depth: item.depth + 1 } : item;
  });
  return isNamed ? [itemAt(heading.line, heading.text), ...nested] : nested;
}
