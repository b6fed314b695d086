import type { Claim } from '../../../core/model/task.ts';
import { labelled, plain, titleOf } from '../markdown/inline.ts';
import type { Block, Document, Row } from '../markdown/parse.ts';
import { blocksUnder, isPlaceholder, linesOf, unquoted } from '../markdown/sections.ts';
import type { Mentions } from '../mentions.ts';
import { KNOWN_ISSUES_TITLE, RESULTS_TITLE } from './handoff.ts';
import { judgeResult, objectionIn, objectionInRemark, openingWord } from './judgement.ts';
import { cellsOf, hasResultColumn } from './result-cells.ts';
import type { Sense } from './result-words.ts';

type Said = Pick<Claim, 'result' | 'text'>;
export type WrittenResult = Said & { ids: string[]; path: string; line: number };

const RESULT_LAST = /^(?<subject>\S+ |.+(?: [–-] |— ?))(?<value>(?:PASS|FAIL|✅|❌)(?: ?[(,;—–-].*)?)\.?$/u;
const MARK_FIRST = /^(?<value>[✅❌]) ?(?<subject>.+)/u;
const SAYS_NOTHING = /^(?:n\/?a|none|[-—–]|なし)$/i;

function claimed(reading: Sense | null): Claim['result'] {
  return reading === 'pass' ? 'pass' : reading === 'reject' ? 'fail' : 'other';
}

export function resultOf(text: string): Claim['result'] {
  if (text === 'PASS') return 'pass';
  return isPlaceholder(text) ? 'other' : claimed(judgeResult(text));
}

/** What a remark holds against a pass. A "but" or a warning sign in it is only a remark. */
function objections(text: string, read: (text: string) => Sense | null): Said[] {
  const reading = isPlaceholder(text) || SAYS_NOTHING.test(plain(text)) ? null : read(text);
  return reading === 'reject' || reading === 'unsettled' ? [{ result: claimed(reading), text }] : [];
}

function worst(said: Said[]): Said | undefined {
  return said.find(({ result }) => result === 'fail') ?? said.find(({ result }) => result === 'other') ?? said[0];
}

function saidInRow(row: Row): Said | undefined {
  const { results, remarks } = cellsOf(row);
  const telling = results.length > 1 ? results.filter((cell) => !SAYS_NOTHING.test(plain(cell))) : results;
  const said = (telling.length ? telling : results).map((text) => ({ result: resultOf(text), text }));
  return worst([...said, ...(said.length ? remarks.flatMap((text) => objections(text, objectionInRemark)) : [])]);
}

function subjectOfRow(row: Row, mentions: Mentions): string[] {
  const [first = '', second = ''] = cellsOf(row).rest;
  const number = /^\d*$/.exec(plain(first))?.[0];
  const subject = number === undefined ? first : second;
  const ids = mentions.opening(subject) ?? mentions.byWording(subject);
  const numbersCriteria = number && /^(?:ac|criterion|受入基準)$/.test(titleOf(row.header[0] ?? ''));
  return ids.length || !numbersCriteria ? ids : (mentions.opening(`AC-${number}`) ?? []);
}

/** Outside a table, only a word in capitals or a mark sets a pass apart from a description. */
function saidInLine(text: string): (Said & { subject: string }) | undefined {
  const words = plain(text);
  const value = labelled(text)?.value ?? '';
  const isLabelled = openingWord(value) && /^(?:[A-Z]{2}|[^a-zA-Z]|[A-Za-z]+$)/.test(value);
  const found = isLabelled ? { value } : (RESULT_LAST.exec(words) ?? MARK_FIRST.exec(words))?.groups;
  const subject = isLabelled ? (words.split(':', 1)[0] ?? '') : words.replace(/^[✅❌] ?/u, '');
  const own = found?.value ? [{ result: resultOf(found.value), text: found.value }] : [];
  // A result that follows its label has been read to its end, and the label is the criterion's wording.
  const against = isLabelled ? [] : objections(text.replace(/^✅\ufe0f? ?/, ''), objectionIn);
  const said = worst([...own, ...against.map((each) => ({ ...each, text }))]);
  return said && { ...said, subject };
}

function linesIn(blocks: Block[]): { text: string; line: number }[] {
  const lines = blocks.flatMap((block) =>
    block.kind === 'row' ? [] : block.kind === 'paragraph' ? linesOf(block) : [block],
  );
  // A row without a header is no table to Markdown, but with two cells its meaning is plain.
  return lines.map(({ text, line }) => ({
    text: text.replace(/^\|([^|]*)\|([^|]*)\|$/, (_, id, result) => `${id.trim()}: ${result.trim()}`),
    line,
  }));
}

/** What is nested in a criterion's item may take its result back. */
function writtenInLines(path: string, blocks: Block[], mentions: Mentions): WrittenResult[] {
  let parent: { ids: string[]; depth: number } | null = null;
  return blocks.flatMap((block) => {
    const depth = block.kind === 'item' ? block.depth : 0;
    if (parent && depth <= parent.depth) parent = null;
    const own = depth ? mentions.opening(plain(block.text).replace(/^[✅❌] ?/u, '')) : null;
    if (own) parent = { ids: own, depth };
    else if (parent) {
      const { ids } = parent;
      return objections(block.text, objectionInRemark).map((said) => ({ ...said, ids, path, line: block.line }));
    }
    return linesIn([block]).flatMap(({ text, line }) => {
      const said = saidInLine(text);
      const ids = (said && mentions.opening(said.subject)) ?? [];
      return said ? [{ result: said.result, text: said.text, ids, path, line }] : [];
    });
  });
}

export function writtenInHandoff(document: Document, mentions: Mentions): WrittenResult[] {
  const { path } = document;
  const isRow = (block: Block): block is Row => block.kind === 'row';
  const inSection = blocksUnder(document, RESULTS_TITLE);
  const titled = unquoted(document).filter(isRow).filter(hasResultColumn);
  const elsewhere = inSection.filter(isRow).some(hasResultColumn)
    ? []
    : titled.filter(({ header }) => header === titled[0]?.header);
  const inRows = [...inSection.filter(isRow), ...elsewhere].flatMap((row) => {
    const said = saidInRow(row);
    return said ? [{ ...said, ids: subjectOfRow(row, mentions), path, line: row.line }] : [];
  });
  // A known issue may limit a pass. One that says that a criterion fails contradicts it.
  const admitted = linesIn(blocksUnder(document, KNOWN_ISSUES_TITLE)).flatMap(({ text, line }) => {
    const ids = mentions.opening(text) ?? [];
    return ids.length && objectionIn(text) === 'reject' ? [{ result: 'fail' as const, text, ids, path, line }] : [];
  });
  return [...inRows, ...writtenInLines(path, inSection, mentions), ...admitted];
}
