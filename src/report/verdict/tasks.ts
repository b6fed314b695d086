import type { TaskSummary } from '../../core/model/verdict.ts';
import type { Line, ReportBlock } from '../document.ts';
import { counted, fact, own, sentence } from '../spans.ts';
import { byUrgency, statusLine, tally } from './marks.ts';
import { lead, overflow, type View } from './sections.ts';

const TERMINAL_ROWS = 12;

/** The author chose these commands, so a reviewer sees them. */
export function runBlocks({ id, steps }: TaskSummary): ReportBlock[] {
  const rows = steps.map(({ name, command, passed }) => [
    statusLine(passed ? 'pass' : 'fail'),
    [fact('id', name)],
    [fact('command', command, 'code')],
  ]);
  if (rows.length === 0) return [];
  return [
    lead('Recorded run', [own(' of '), fact('id', id)]),
    { type: 'table', head: ['Result', 'Step', 'Command'], rows },
  ];
}

export function contractFold({ id, path, clauses }: TaskSummary, view: View): ReportBlock[] {
  if (clauses.length === 0) return [];
  const said = (text: string): Line => sentence(text, [id, path]);
  const rows = byUrgency(clauses).map(({ status, field, text, because }) => [
    statusLine(status),
    [fact('id', field, 'code')],
    said(text),
    said(because),
  ]);
  const unsettled = clauses.filter(({ status }) => status !== 'held').length;
  const shown = view.terminal ? rows.slice(0, Math.min(TERMINAL_ROWS, unsettled)) : rows;
  const blocks: ReportBlock[] = [
    { type: 'table', head: ['Result', 'Field', 'Clause', 'Because'], rows: shown },
    ...(shown.length < rows.length ? [overflow(counted(rows.length - shown.length, 'more clause'), [], view)] : []),
  ];
  return [{ type: 'fold', summary: [own('Contract of '), fact('id', id), own(': '), ...tally(clauses)], blocks }];
}
