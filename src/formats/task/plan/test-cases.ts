import type { Criterion } from '../../../core/model/task.ts';
import { labelled, plain } from '../markdown/inline.ts';
import type { Block, Document, Row } from '../markdown/parse.ts';
import { linesOf, unquoted } from '../markdown/sections.ts';
import { type Mentions, mentionsOf } from '../mentions.ts';
import { LONGEST_RANGE } from '../references.ts';
import type { CriteriaReading } from './criteria.ts';

interface CaseMapping {
  criteria: string[];
  cases: string[];
}

const PREFIX = '(?:[Tt][Cc][-_]?[A-Z]?|[TE]-?)';
const THROUGH =
  '(?: ?(?:\\.{2,3}|[~〜–—]|から) ?| (?:to|through) (?=[TtE]|\\d+(?:[,、]|\\.?$))|(?:-(?=[T\\d])| - (?=T)))';
const BARE_NUMBER = '(?:/\\d{1,6}|(?:[,、] ?|,? (?:and|&) )\\d{1,6}(?= ?(?:[,、&]|and |\\.?$)))';
const CASE_RUN = new RegExp(
  `(?<![\\w-])(${PREFIX})(\\d{1,6})((?:\\.\\d{1,6}){0,4}[a-z]?)(?:${THROUGH}\\1?(\\d{1,6}))?(${BARE_NUMBER}*)(?![A-Za-z\\d])`,
  'g',
);
const OPENS_WITH_CASE = new RegExp(`^${PREFIX}\\d`);
const KIND_OF_TEST = /^[\p{L}\d ]{1,20}: ?/u;
const COVERS = /^(?:acs?|covers|criteri(?:a|on)|acceptance criteri(?:a|on)|(?:対応|対象)? ?(?:ac|受け?入れ?基準))$/;
const BELOW_HEADINGS = 7;
const MOST_PAIRS = 500_000;

/** `TC-1, TC-03〜05`, `TC-1 to TC-3`, `TC-1, 2` and `T1/2` as single ids. */
function casesIn(text: string): string[] {
  return [...plain(text).matchAll(CASE_RUN)].flatMap(([, prefix, from = '', suffix, to = from, more = '']) => {
    const length = Math.min(Number(to) - Number(from), LONGEST_RANGE);
    const rest = Array.from({ length }, (_, step) => String(Number(from) + step + 1).padStart(from.length, '0'));
    return [from + suffix, ...rest, ...(more.match(/\d+/g) ?? [])].map((number) => prefix + number);
  });
}

/** `above` are the criteria of the row before, which a row with an empty first cell goes on with. */
function mappingInRow({ cells }: Row, mentions: Mentions, above: string[]): CaseMapping {
  const caseCell = cells.find((cell) => OPENS_WITH_CASE.test(plain(cell)));
  if (!caseCell) return { criteria: [], cases: [] };
  const others = cells.filter((cell) => cell !== caseCell).slice(0, 4);
  const criteria =
    others.map(mentions.opening).find(Boolean) ?? (cells[0]?.trim() ? mentions.byWording(others[0] ?? '') : above);
  if (caseCell === cells[0]) return { criteria, cases: casesIn(caseCell) };
  // A criterion's row may have a column for each kind of test. `T-3` beside `TC-1` is a step of the work.
  const listsCases = (text: string): boolean =>
    OPENS_WITH_CASE.test(text) && /^tc/i.test(text) === /^tc/i.test(plain(caseCell));
  const lists = cells.filter((cell) => [plain(cell), plain(cell).replace(KIND_OF_TEST, '')].some(listsCases));
  return { criteria, cases: lists.flatMap(casesIn) };
}

/** A block is within the last one that has a lower rank: its heading, or the list item that it is nested in. */
function rankOf(block: Block): number {
  if (block.kind === 'heading') return block.level;
  return BELOW_HEADINGS + (block.kind === 'row' ? 0 : block.depth * 2 + Number(block.kind === 'paragraph'));
}

function* mappingsIn(document: Document, mentions: Mentions): Generator<CaseMapping & { line: number }> {
  let sectionCases: string[] = [];
  let rowCriteria: string[] = [];
  // A case that names no criterion belongs to the one that it stands below.
  let around: { criteria: string[]; rank: number }[] = [];
  for (const block of unquoted(document)) {
    const rank = rankOf(block);
    around = around.filter((each) => each.rank < rank);
    if (block.kind === 'row') {
      const mapping = mappingInRow(block, mentions, rowCriteria);
      rowCriteria = mapping.criteria;
      yield { ...mapping, line: block.line };
      continue;
    }
    rowCriteria = [];
    for (const { text, line } of linesOf(block)) {
      const opensWithCase = OPENS_WITH_CASE.test(plain(text));
      const ownCases = opensWithCase ? casesIn(plain(text).split(/[:(]/, 1)[0] ?? '') : [];
      if (block.kind === 'heading') sectionCases = ownCases;
      if (opensWithCase) {
        const named = mentions.anywhere(text);
        yield { criteria: named.length > 0 ? named : (around.at(-1)?.criteria ?? []), cases: ownCases, line };
      } else if (COVERS.test(labelled(text)?.label ?? '')) {
        yield { criteria: mentions.anywhere(text), cases: sectionCases, line };
      } else {
        const criteria = mentions.opening(text);
        if (!criteria) continue;
        around.push({ criteria, rank });
        yield { criteria, cases: casesIn(text), line };
      }
    }
  }
}

/** The criteria, each with the test cases that the document maps to it. */
export function withTestCases(criteria: Criterion[], document: Document): CriteriaReading {
  const casesOf = new Map(criteria.map(({ id }) => [id, new Set<string>()]));
  let pairs = 0;
  for (const mapping of mappingsIn(document, mentionsOf(criteria))) {
    pairs += (mapping.criteria.length + 1) * (mapping.cases.length + 1);
    if (pairs > MOST_PAIRS) {
      const cause = 'The file maps too many test cases to be read.';
      return { criteria, problems: [{ path: document.path, line: mapping.line, cause, fix: 'Split the task.' }] };
    }
    for (const id of mapping.criteria) for (const each of mapping.cases) casesOf.get(id)?.add(each);
  }
  return {
    criteria: criteria.map((each) => ({ ...each, testCases: [...(casesOf.get(each.id) ?? [])] })),
    problems: [],
  };
}
