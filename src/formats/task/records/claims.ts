import type { Problem } from '../../../core/model/problem.ts';
import type { Claim, Criterion } from '../../../core/model/task.ts';
import { sameName, shorten } from '../../../core/text/words.ts';
import { validate } from '../../../generated/acceptance-result.validate.js';
import { ACCEPTANCE_RESULT, HANDOFF } from '../file-names.ts';
import { documentsOf, problemsIn, readJson, type TaskFiles } from '../files.ts';
import { labelled, plain, titleOf } from '../markdown/inline.ts';
import type { Block, Document, Row } from '../markdown/parse.ts';
import { blocksUnder, isPlaceholder, linesOf, unquoted } from '../markdown/sections.ts';
import { type Mentions, mentionsOf } from '../mentions.ts';
import { referenceReader } from '../references.ts';
import { RESULTS_TITLE } from './handoff.ts';
import { judge, opensWithJudgement } from './judgement.ts';

interface WrittenResult {
  ids: string[];
  text: string;
  path: string;
  line: number;
}

/** From the surest title to the least sure. */
const RESULT_COLUMNS = [
  /^(?:(?:最終|総合)?判定(?:結果)?|verdict|decision|合否|pass ?\/ ?fail)$/,
  /^(?:results?|outcome|結果)$/,
  /^(?:status|状態|ステータス)$/,
  /^(?:test results?|(?:pass(?:ed)?|met|ok)\??|(?:テスト|確認|検証)結果)$/,
];
const RESULT_LAST = /^(?<subject>\S+ |.+(?: [–-] |— ?))(?<value>(?:PASS|FAIL|✅|❌)(?: ?\(.*\))?)\.?$/u;
const MARK_FIRST = /^(?<value>[✅❌]) ?(?<subject>.+)/u;
const columns = new WeakMap<string[], number>();

function resultColumn({ header }: Row): number {
  if (!columns.has(header)) {
    const titles = header.map(titleOf);
    const found = RESULT_COLUMNS.map((pattern) => titles.findIndex((title) => pattern.test(title)));
    columns.set(header, found.find((column) => column !== -1) ?? -1);
  }
  return columns.get(header) ?? -1;
}

function resultOf(text: string): Claim['result'] {
  if (text === 'PASS') return 'pass';
  const judgement = isPlaceholder(text) ? null : judge(text);
  if (judgement === 'reject') return 'fail';
  return judgement === 'pass' ? 'pass' : 'other';
}

function subjectOfRow(row: Row, mentions: Mentions): string[] {
  const [first = '', second = ''] = row.cells.filter((_, column) => column !== resultColumn(row));
  const number = /^\d*$/.exec(plain(first))?.[0];
  const subject = number === undefined ? first : second;
  const ids = mentions.opening(subject) ?? mentions.byWording(subject);
  const numbersCriteria = number && /^(?:ac|criterion|受入基準)$/.test(titleOf(row.header[0] ?? ''));
  return ids.length || !numbersCriteria ? ids : (mentions.opening(`AC-${number}`) ?? []);
}

/** Outside a table, only a word in capitals or a mark sets a result apart from a description. */
function resultInLine(text: string): { subject: string; value: string } | null {
  const words = plain(text);
  const value = labelled(text)?.value ?? '';
  if (opensWithJudgement(value) && /^(?:[A-Z]{2}|[^a-zA-Z]|[A-Za-z]+$)/.test(value)) {
    return { subject: words.split(':', 1)[0] ?? '', value };
  }
  const found = (RESULT_LAST.exec(words) ?? MARK_FIRST.exec(words))?.groups;
  return found ? { subject: found.subject ?? '', value: found.value ?? '' } : null;
}

function writtenInHandoff(document: Document, mentions: Mentions): WrittenResult[] {
  const { path } = document;
  const isResultRow = (block: Block): block is Row => block.kind === 'row' && resultColumn(block) !== -1;
  const inSection = blocksUnder(document, RESULTS_TITLE);
  const allRows = unquoted(document).filter(isResultRow);
  const rows = inSection.some(isResultRow)
    ? inSection.filter(isResultRow)
    : allRows.filter(({ header }) => header === allRows[0]?.header);
  const inRows = rows
    .filter((row) => row.cells[resultColumn(row)])
    .map((row) => {
      return { ids: subjectOfRow(row, mentions), text: row.cells[resultColumn(row)] ?? '', path, line: row.line };
    });
  const inLines = inSection.flatMap((block): WrittenResult[] => {
    if (block.kind === 'row') return [];
    return (block.kind === 'paragraph' ? linesOf(block) : [block]).flatMap(({ text, line }) => {
      // A row without a header is no table to Markdown, but with two cells its meaning is plain.
      const found = resultInLine(
        text.replace(/^\|([^|]*)\|([^|]*)\|$/, (_, id, result) => `${id.trim()}: ${result.trim()}`),
      );
      return found ? [{ ids: mentions.opening(found.subject) ?? [], text: found.value, path, line }] : [];
    });
  });
  return [...inRows, ...inLines];
}

function writtenInJson(
  files: TaskFiles,
  id: string,
  criteria: Criterion[],
): { written: WrittenResult[]; problems: Problem[] } {
  const stored = readJson(files, ACCEPTANCE_RESULT, validate);
  if (stored.state !== 'valid') return { written: [], problems: problemsIn(stored) };
  const { path } = stored;
  const { data, lineOf } = stored.value;
  if (!sameName(data.taskId, id)) {
    const cause = `These results are for ${shorten(data.taskId, 60)}, not for ${id}.`;
    return { written: [], problems: [{ path, line: lineOf(['taskId']), cause, fix: "Write this task's results." }] };
  }
  const resolve = referenceReader(criteria);
  const read = data.acceptanceCriteria.map(({ acId, decision }, index) => ({
    ...resolve(acId),
    text: decision,
    index,
  }));
  const stray = read.find(({ unknown }) => unknown.length > 0);
  const problems: Problem[] = [];
  if (stray) {
    const cause = `The plan has no criterion ${shorten(stray.unknown.join(', '), 60)}.`;
    problems.push({ path, line: lineOf(['acceptanceCriteria', stray.index]), cause, fix: "Use the plan's ids." });
  }
  if (resultOf(data.decision ?? '') === 'fail' && !read.some(({ text }) => resultOf(text) === 'fail')) {
    const cause = 'The overall decision is a failure, though no criterion fails.';
    problems.push({ path, line: lineOf(['decision']), cause, fix: 'Make the two agree.' });
  }
  const written = read.map(({ ids, text, index }) => ({
    ids,
    text,
    path,
    line: lineOf(['acceptanceCriteria', index]),
  }));
  return { written, problems };
}

export function readClaims(
  files: TaskFiles,
  id: string,
  criteria: Criterion[],
): { claims: Claim[]; problems: Problem[] } {
  const json = writtenInJson(files, id, criteria);
  const inHandoff = documentsOf(files, [HANDOFF]).flatMap((each) => writtenInHandoff(each, mentionsOf(criteria)));
  const claims: Claim[] = [];
  const seen = new Map<string, Set<string>>();
  for (const { ids, text, path, line } of [...inHandoff, ...json.written]) {
    const result = resultOf(text);
    const claimed = seen.get(result + path) ?? new Set();
    seen.set(result + path, claimed);
    for (const criterion of ids) {
      if (!claimed.has(criterion)) claims.push({ criterion, result, text: plain(text), path, line });
      claimed.add(criterion);
    }
  }
  return { claims, problems: [...problemsIn(files.markdown(HANDOFF)), ...json.problems] };
}
