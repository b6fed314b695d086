import type { Criterion } from '../../../core/model/task.ts';
import { labelled, plain } from '../markdown/inline.ts';
import type { Document, Row } from '../markdown/parse.ts';
import { linesOf, unquoted } from '../markdown/sections.ts';
import { type Mentions, mentionsOf } from '../mentions.ts';
import { LONGEST_RANGE } from '../references.ts';
import type { CriteriaReading } from './criteria.ts';

interface CaseMapping {
  criteria: string[];
  cases: string[];
}

const CASE_RUN =
  /(?<![\w-])((?:TC[-_]?[A-Z]?|[TE]-?))(\d{1,6})((?:\.\d{1,6}){0,4}[a-z]?)(?: ?(?:\.{2,3}|[~〜–]|-(?=[T\d])) ?(?:\1)?(\d{1,6}))?((?:\/\d{1,6}|[,、] ?\d{1,6}(?= ?(?:[,、]|$)))*)(?![A-Za-z\d])/g;
const OPENS_WITH_CASE = /^(?:TC[-_]?[A-Z]?|[TE]-?)\d/;
const COVERS = /^(?:acs?|covers|criteri(?:a|on)|acceptance criteri(?:a|on)|(?:対応|対象)? ?(?:ac|受け?入れ?基準))$/;
const MOST_PAIRS = 500_000;

/** `TC-1, TC-03〜05`, `TC-1, 2` and `T1/2` as single ids. */
function casesIn(text: string): string[] {
  return [...plain(text).matchAll(CASE_RUN)].flatMap(([, prefix, from = '', suffix, to = from, more = '']) => {
    const length = Math.min(Number(to) - Number(from), LONGEST_RANGE);
    const rest = Array.from({ length }, (_, step) => String(Number(from) + step + 1).padStart(from.length, '0'));
    return [from + suffix, ...rest, ...more.split(/[/,、] ?/).slice(1)].map((number) => prefix + number);
  });
}

function mappingInRow({ cells }: Row, mentions: Mentions): CaseMapping {
  const caseCell = cells.find((cell) => OPENS_WITH_CASE.test(plain(cell)));
  if (!caseCell) return { criteria: [], cases: [] };
  const others = cells.filter((cell) => cell !== caseCell).slice(0, 4);
  const criteria = others.map(mentions.opening).find(Boolean) ?? mentions.byWording(others[0] ?? '');
  if (caseCell === cells[0]) return { criteria, cases: casesIn(caseCell) };
  // A criterion's row may have a column for each kind of test. `T-3` beside `TC-1` is a step of the work.
  const isKind = (cell: string): boolean => plain(cell).startsWith('TC') === plain(caseCell).startsWith('TC');
  return {
    criteria,
    cases: cells.filter((cell) => OPENS_WITH_CASE.test(plain(cell)) && isKind(cell)).flatMap(casesIn),
  };
}

function* mappingsIn(document: Document, mentions: Mentions): Generator<CaseMapping & { line: number }> {
  let sectionCases: string[] = [];
  for (const block of unquoted(document)) {
    if (block.kind === 'row') {
      yield { ...mappingInRow(block, mentions), line: block.line };
      continue;
    }
    for (const { text, line } of linesOf(block)) {
      const opensWithCase = OPENS_WITH_CASE.test(plain(text));
      const ownCases = opensWithCase ? casesIn(plain(text).split(/[:(]/, 1)[0] ?? '') : [];
      if (block.kind === 'heading') sectionCases = ownCases;
      if (opensWithCase) yield { criteria: mentions.anywhere(text), cases: ownCases, line };
      else if (COVERS.test(labelled(text)?.label ?? '')) {
        yield { criteria: mentions.anywhere(text), cases: sectionCases, line };
      } else if (/T[-_C\d]/.test(text)) yield { criteria: mentions.opening(text) ?? [], cases: casesIn(text), line };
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
