import { type Claim, type Criterion, criterionKey } from '../../../core/model/task.ts';
import { oneLine, plain, titleOf } from '../markdown/inline.ts';
import type { Block, Item, Row } from '../markdown/parse.ts';
import { isLabel, isNone, linesOf } from '../markdown/sections.ts';
import { hasBox } from '../plan/boxes.ts';
import { mergeCriteria, type StatedCriterion, splitId, statedIn } from '../plan/criteria.ts';
import { withoutModeLines } from '../plan/prose.ts';
import type { Part } from './outline.ts';
import { admitsNoCheck, resultOfLine } from './results.ts';
import { tellingWords, withoutTicks, wordingOf, wordsIn } from './wording.ts';

interface CheckReading {
  criteria: Criterion[];
  claims: Claim[];
  /** The checks that were not run, in the author's words. */
  unrun: { text: string; line: number }[];
}

const CLAUSE = /^[*_]{0,2}(?:when|then|and|but)\b/i;
const GIVEN = /^[*_]{0,2}(?:given|scenario)\b/i;
const CHECKING =
  /`|\b(?:test|ran\b|run|verif|check|pass|confirm|tried|ci\b|buil[dt]|lint|cover|reproduc|manual)|確認|テスト|実行|検証/i;
const NOT_NEEDED =
  /^(?:no (?:\w+ ){0,2}(?:tests?|testing)(?: (?:\w+ )?(?:needed|required|necessary|added)\b|\.?$| ?[(,;—–-])|not (?:needed|required|necessary|applicable)|(?:n\/a|none)[,:;.] |(?:テスト|確認)?は?不要)/i;
const RESULT_COLUMN = /^(?:results?|status|outcome|verdict|pass(?:ed)?|after|結果|判定)\??$/;
const OTHER_RUN = /^(?:before|without|main|master|base|old|expected|修正前|期待)/;
/** A line that is this long and ends in no stop was wrapped. */
const WRAPPED = /^.{50,}[^.!?。)`]$/;

function itemAt(line: number, text: string): Item {
  return { kind: 'item', text, line, quoted: false, depth: 1, ordered: false, box: null };
}

/** A row as a line: its other cells, then its result. */
function textOfRow({ cells, header }: Row): string {
  const titles = header.slice(0, 20).map(titleOf);
  const isResult = (cell: string, at: number): boolean =>
    at > 0 &&
    !OTHER_RUN.test(titles[at] ?? '') &&
    (RESULT_COLUMN.test(titles[at] ?? '') || /^(?:[✅❌⚠✓✔]|PASS|FAIL)/.test(plain(cell)));
  const words = cells.filter((cell, at) => !isResult(cell, at) && /\p{L}/u.test(cell)).join(': ');
  const result = cells.findLast(isResult) ?? '';
  const said = resultOfLine(result.replace(/^(?:pass|fail)(?:ed)?\b/i, (word) => word.toUpperCase())).result;
  if (said === 'unrun') return `⚠ ${words} (${result})`;
  return `${said ? said.toUpperCase() : ''} ${words}`.trim();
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
    const at = sentences.findIndex(admitsNoCheck);
    if (at < 1) return [item];
    return [sentences.slice(0, at), sentences.slice(at)].map((some) => itemAt(item.line, some.join(' ')));
  });
}

/** The part's blocks as list items, nested where they belong to the one before. */
function itemsOf({ heading, role, blocks }: Part): Item[] {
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
      resultOfLine(text).result === 'fail' ||
      (!hasList && (role === 'criteria' || wordsIn(text).length > 3));
    return statementsOf(block).filter((item) => says(item) || admitsNoCheck(item.text));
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

function saysWhatToCheck(text: string): boolean {
  if (isNone(text) || NOT_NEEDED.test(plain(text))) return false;
  const isSentence = wordsIn(text).length > 1 && CHECKING.test(text);
  return (
    isSentence ||
    /`[^`]/.test(text) ||
    tellingWords(text).some((word) => word.length > 2 && !/^(?:tested|verified|works|manually)$/.test(word))
  );
}

/** A repeated id becomes part of the text, so that both wordings are criteria. */
function withOwnIds(stated: StatedCriterion[]): StatedCriterion[] {
  const taken = new Set<string>();
  return stated.map((each) => {
    const isTaken = each.id !== '' && taken.has(criterionKey(each.id));
    taken.add(criterionKey(each.id));
    return isTaken ? { ...each, id: '', text: `${each.id}: ${each.text}` } : each;
  });
}

/** The criteria of these parts, and what the author says of their results. */
export function readChecks(path: string, parts: Part[]): CheckReading {
  const said: Omit<Claim, 'criterion'>[] = [];
  const unrun: CheckReading['unrun'] = [];
  const stated = parts.flatMap((part) => {
    const items = itemsOf(part).flatMap((item, at, all): Item[] => {
      const { line } = item;
      const whole = resultOfLine(oneLine(item.text.split('\n').map(withoutTicks).join(' ')));
      const lines = item.text.split('\n').map(resultOfLine);
      const isFailed =
        whole.result === 'fail' || (whole.result !== 'unrun' && lines.some(({ result }) => result === 'fail'));
      if (whole.result === 'unrun') {
        unrun.push({ text: wordingOf(whole.text), line });
        return [];
      }
      // A failure with no words of its own is about the section.
      const text = wordingOf(whole.text) || (isFailed ? plain(part.heading.text) : '');
      const namesGroup = /[:：]\**$/.test(text) && hasBox(all[at + 1]) && !hasBox(item);
      if (!isFailed && (namesGroup || !(saysWhatToCheck(text) || (all[at + 1]?.depth ?? 0) > item.depth))) return [];
      const result = isFailed ? 'fail' : (whole.result ?? lines[0]?.result);
      if (result === 'fail' || (result === 'pass' && item.depth === 1))
        said.push({ result, text: plain(item.text), path, line });
      return [{ ...item, text }];
    });
    return statedIn(path, items);
  });
  const { criteria } = mergeCriteria(withOwnIds(stated));
  // A result belongs to the last criterion that starts at or before its line.
  let at = 0;
  const claims = said.flatMap((claim): Claim[] => {
    while ((criteria[at + 1]?.line ?? Number.POSITIVE_INFINITY) <= claim.line) at += 1;
    const criterion = criteria[at]?.id;
    return criterion ? [{ criterion, ...claim }] : [];
  });
  const failed = new Set(claims.filter(({ result }) => result === 'fail').map(({ criterion }) => criterion));
  return {
    criteria,
    claims: claims.filter(({ result, criterion }) => result === 'fail' || !failed.has(criterion)),
    unrun,
  };
}
