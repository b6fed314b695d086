import type { Problem } from '../../../core/model/problem.ts';
import { type Criterion, criterionKey } from '../../../core/model/task.ts';
import { unique } from '../../../core/text/words.ts';
import { CODE_SPAN, halfWidth, oneLine, plain, titleOf, withoutCode } from '../markdown/inline.ts';
import type { Block, Document, Row } from '../markdown/parse.ts';
import { isBlank, linesOf, sectionsOf } from '../markdown/sections.ts';
import { isTicked } from './boxes.ts';
import { withoutModeLines } from './prose.ts';

/** A criterion as one document states it. `id` is empty when it has none. */
export type StatedCriterion = Pick<Criterion, 'id' | 'text' | 'path' | 'line' | 'ticked'>;

export interface CriteriaReading {
  criteria: Criterion[];
  problems: Problem[];
}

export const CRITERIA_TITLE: RegExp =
  /^(?:acceptance (?:criteri(?:a|on)|conditions)|acs?|受け?入れ?(?:基準|条件)(?:一覧)?)(?: ?[/—–:-] ?(?!.*(?:mapping|マッピング|test|テスト)).*)?$/;

const PLAIN_LIST_TITLE = new RegExp(
  `${CRITERIA_TITLE.source}|^(?:acceptance(?: scenarios| tests)?|success criteria|definition of done|done when|完了条件)$`,
);

const OPENING_ID =
  /^[*_`[(【]{0,3}((?:AC|FR|NFR|SC|REQ)[-_ ]?(?:[A-Z]{1,2}-?)?\d{1,6}(?:[.-]\d{1,3})?[a-z]?)(?![a-z\d])[*_`\])】]{0,3} ?(?:[:.—–]|- )?(?:\*\*(?= ))?/i;
const TEST_MARK = /[(（](?:tests?|テスト)[:：]((?:[\s,、]*`[^`]+`)+)\s*[)）]/gi;
/** What PlanGate's template has in place of criteria. */
const TEMPLATE_WORDING = /^検証可能な条件 ?\d*$/;

export function splitId(text: string): { id: string; text: string } {
  const found = OPENING_ID.exec(halfWidth(text.slice(0, 40)));
  if (!found) return { id: '', text };
  const rest = text.slice(found[0].length).trim();
  // Bold that opened before the id may close after a short title: `**FR-001 (Parser)**: …`.
  const isBoldOpen = found[0].split('**').length === 2;
  return { id: (found[1] ?? '').replace(' ', '-'), text: isBoldOpen ? rest.replace('**', '') : rest };
}

function statedInRow({ cells, header }: Row): { id: string; text: string } {
  const [first = '', ...others] = cells;
  const isNumber = /^\d+\.?$/.test(plain(first));
  const isOwnId = /^[A-Z]{1,4}-?\d+$/.test(plain(first));
  if (isNumber && splitId(others[0] ?? '').id) return statedInRow({ cells: others, header: header.slice(1) } as Row);
  const { id, text } = isOwnId ? { id: plain(first), text: '' } : splitId(isNumber ? '' : first);
  const wording = header.findIndex((title, at) => at > 0 && /criteri|description|基準|内容|条件/.test(titleOf(title)));
  const main = text || cells[wording] || others.find(Boolean) || '';
  const marks = others.filter((cell) => cell !== main && /[(（](?:manual|手動|keeps[)）]|tests?[:：])/i.test(cell));
  return { id, text: [main, ...marks].join(' ') };
}

function follows(id: string, earlier: string): boolean {
  const next = earlier.replace(/(?<!\d)\d+$/, (number) => String(Number(number) + 1));
  return id !== '' && next !== earlier && criterionKey(id) === criterionKey(next);
}

/** List items, table rows, and headings or lines that open with an id. What is nested in one is part of it. */
export function statedIn(path: string, blocks: Block[]): StatedCriterion[] {
  const stated: StatedCriterion[] = [];
  let open: { entry: StatedCriterion; depth: number; level: number } | null = null;
  for (const block of withoutModeLines(blocks)) {
    if (block.kind === 'row') {
      if (!open || open.depth > 0) stated.push({ ...statedInRow(block), path, line: block.line });
      continue;
    }
    const depth = block.kind === 'heading' ? 0 : block.depth;
    if (block.kind === 'heading' && open && (!open.level || block.level <= open.level)) open = null;
    for (const [index, { text, line }] of linesOf(block).entries()) {
      const split = splitId(text.trim());
      const entry = { ...split, path, line, ...(index === 0 && isTicked(block) && { ticked: true }) };
      // A wrapped line may happen to start with an id that it only refers to.
      const isNext: boolean = block.kind === 'paragraph' && depth === 0 && follows(entry.id, open?.entry.id ?? '');
      const hasId: boolean = entry.id !== '' && (index === 0 || isNext || /^[^\s:：]+ ?[:：]/.test(text.trim()));
      const isInside: boolean =
        open !== null &&
        (index > 0 || open.level > 0 || depth > open.depth || (block.kind === 'paragraph' && depth > 0));
      if (hasId || (block.kind === 'item' && index === 0 && !isInside)) {
        // An item without an id that holds items with ids only names their group.
        if (hasId && open && !open.entry.id && depth > open.depth) stated.pop();
        stated.push(entry);
        open = { entry, depth, level: block.kind === 'heading' ? block.level : 0 };
      } else if (open && isInside) open.entry.text += ` ${text}`;
      else open = null;
    }
  }
  return stated;
}

export function statedUnderHeading(document: Document): StatedCriterion[] {
  return sectionsOf(document, CRITERIA_TITLE).flatMap(({ blocks }) => statedIn(document.path, blocks));
}

/** Where a tool's own form states no criteria, a plain list under an acceptance heading does. */
export function orUnderHeading(own: StatedCriterion[], documents: Document[]): StatedCriterion[] {
  if (own.length > 0) return own;
  const listed = documents.map((document) =>
    sectionsOf(document, PLAIN_LIST_TITLE).flatMap(({ blocks }) => statedIn(document.path, blocks)),
  );
  // A template's blanks stand in square brackets: `**Given** [initial state]`.
  return (
    listed.find((stated) => stated.length > 0)?.filter(({ text }) => !/\[initial state\]|^\[[^[\]]*\]$/.test(text)) ??
    []
  );
}

function toCriterion(stated: StatedCriterion): Criterion {
  const { text } = stated;
  const names = [...text.matchAll(TEST_MARK)].flatMap((mark) => mark[1]?.match(CODE_SPAN) ?? []);
  const testNames = unique(names.map((name) => oneLine(name.slice(1, -1)))).filter(Boolean);
  const manual = /[(（](?:manual|手動(?:確認)?)[)）]/i.test(withoutCode(text));
  const keeps = /[(（]keeps[)）]/i.test(withoutCode(text)) ? { keeps: true as const } : {};
  return { ...stated, text: oneLine(text), manual, ...keeps, testNames, testCases: [] };
}

/** Numbers those without an id by position. One that repeats an earlier document's wording is that criterion. */
function numbered(criteria: Criterion[]): Criterion[] {
  const taken = new Set(criteria.map(({ id }) => criterionKey(id)));
  const earlier = new Map<string, Criterion>();
  let [position, path, next] = [0, '', 1];
  return criteria.map((criterion) => {
    [position, path] = [criterion.path === path ? position + 1 : 1, criterion.path];
    const same = earlier.get(criterion.text);
    let id = criterion.id || (same && same.path !== path ? same.id : '');
    if (!id) {
      next = Math.max(next, position);
      while (taken.has(`AC-${next}`)) next += 1;
      id = `AC-${next}`;
      taken.add(id);
    }
    earlier.set(criterion.text, { ...criterion, id });
    return { ...criterion, id };
  });
}

/** One criterion for each id, across documents. An id with two wordings in one document is a problem. */
export function mergeCriteria(stated: StatedCriterion[]): CriteriaReading {
  const filled = stated.filter(
    ({ text }) => /[\p{L}\d]/u.test(text) && !isBlank(text) && !TEMPLATE_WORDING.test(plain(text)),
  );
  const byKey = new Map<string, { first: Criterion; last: Criterion }>();
  const problems: Problem[] = [];
  for (const criterion of numbered(filled.map(toCriterion))) {
    const { id, path, line, text } = criterion;
    const { first = criterion, last } = byKey.get(criterionKey(id)) ?? {};
    byKey.set(criterionKey(id), { first, last: criterion });
    if (!last) continue;
    if (last.path === path && last.text !== text) {
      const cause = `${id} is also the id of the criterion on line ${last.line}.`;
      problems.push({ path, line, cause, fix: 'Give each criterion an id of its own.' });
    }
    first.manual ||= criterion.manual;
    if (criterion.keeps) first.keeps = true;
    if (criterion.ticked) first.ticked = true;
    for (const name of criterion.testNames) first.testNames.push(name);
  }
  const criteria = [...byKey.values()].map(({ first }) => ({ ...first, testNames: unique(first.testNames) }));
  return { criteria, problems };
}
