import type { TaskSummary } from '../../core/model/verdict.ts';
import type { Line, ReportBlock } from '../document.ts';
import { counted, fact, joined, own, sentence } from '../spans.ts';
import { type Status, statusLine, statusWords, TONES, type View } from './marks.ts';

const BRIEF_ROWS = 12;
const CRITERIA = { title: 'Criteria', head: ['Result', 'Id', 'Criterion', 'Proof'] };
const STEPS = { title: 'Recorded run', head: ['Result', 'Step', 'Command'] };
const CLAUSES = { title: 'Contract', head: ['Result', 'Field', 'Clause', 'Because'] };

/** As in "2 tested, 1 claimed". */
export function tally(entries: { status: Status }[]): Line {
  const amounts = new Map<Status, number>();
  for (const { status } of entries) amounts.set(status, (amounts.get(status) ?? 0) + 1);
  const parts = [...amounts].map(([status, amount]) => [
    fact('count', amount),
    own(' '),
    fact('id', statusWords(status)),
  ]);
  return joined(parts, ', ');
}

function table<Entry extends { status: Status }>(
  { title, head }: { title: string; head: string[] },
  entries: Entry[],
  cellsOf: (entry: Entry) => Line[],
  { brief }: View,
): ReportBlock[] {
  const isCut = brief && entries.length > BRIEF_ROWS;
  const urgency = ({ status }: Entry): number => ['bad', 'pending', 'muted', 'good'].indexOf(TONES[status]);
  const ordered = isCut ? entries.toSorted((a, b) => urgency(a) - urgency(b)) : entries;
  const shown = isCut ? ordered.slice(0, BRIEF_ROWS) : ordered;
  const rows = shown.map((entry) => [statusLine(entry.status), ...cellsOf(entry)]);
  const rest: ReportBlock[] = isCut
    ? [
        {
          type: 'list',
          items: [[[own('Not shown: '), ...tally(ordered.slice(BRIEF_ROWS)), own('. The other formats list them.')]]],
        },
      ]
    : [];
  const heading: ReportBlock = { type: 'heading', level: 3, line: [own(title)] };
  return rows.length > 0 ? [heading, { type: 'table', head, rows }, ...rest] : [];
}

function summaryOf({ id, criteria, clauses }: TaskSummary): Line {
  const parts = [
    criteria.length > 0
      ? [...counted(criteria.length, 'criterion', 'criteria'), own(' ('), ...tally(criteria), own(')')]
      : [],
    clauses.length > 0 ? [...counted(clauses.length, 'clause'), own(' ('), ...tally(clauses), own(')')] : [],
  ].filter((part) => part.length > 0);
  return [own('Task '), fact('id', id), ...(parts.length > 0 ? [own(': '), ...joined(parts, ', ')] : [])];
}

export function taskFold(task: TaskSummary, view: View): ReportBlock {
  const { id, path, goal, criteria, steps, clauses } = task;
  const said = (text: string, ...names: string[]): Line => sentence(text, [id, path, ...names]);
  const about: Line[] = [
    ...(goal ? [[own('Goal: ', 'muted'), ...said(goal)]] : []),
    [own('Folder: ', 'muted'), fact('path', path, 'code')],
  ];
  const runs = steps.map((step) => ({ ...step, status: step.passed ? ('pass' as const) : ('fail' as const) }));
  const blocks: ReportBlock[] = [
    ...about.map((line): ReportBlock => ({ type: 'paragraph', line })),
    ...table(
      CRITERIA,
      criteria,
      (each) => [[fact('id', each.id)], said(each.text, each.id), said(each.proof, each.id)],
      view,
    ),
    ...table(STEPS, runs, (each) => [[fact('id', each.name)], [fact('command', each.command, 'code')]], view),
    ...table(CLAUSES, clauses, (each) => [[fact('id', each.field, 'code')], said(each.text), said(each.because)], view),
  ];
  return { type: 'fold', summary: summaryOf(task), blocks };
}
