import {
  type ClauseSummary,
  type Conclusion,
  type CriterionSummary,
  type GateId,
  type GateStatus,
  gateLabel,
  type Verdict,
} from '../../core/model/verdict.ts';
import type { Line, Span, Style, Tone } from '../document.ts';
import { fact, joined, own } from '../spans.ts';

export type Status = Conclusion | GateStatus | CriterionSummary['status'] | ClauseSummary['status'] | 'note';

const SIGNS: Record<Tone, string> = { good: '✓', bad: '✗', pending: '○', muted: '·' };

/** The most urgent first, which is the order of every tally. */
export const TONES: Record<Status, Tone> = {
  obstructed: 'bad',
  fail: 'bad',
  failed: 'bad',
  breached: 'bad',
  waiting: 'pending',
  waived: 'pending',
  unproven: 'pending',
  open: 'pending',
  claimed: 'pending',
  for_brain: 'pending',
  clear: 'good',
  pass: 'good',
  proven: 'good',
  tested: 'good',
  held: 'good',
  not_required: 'muted',
  note: 'muted',
};

const URGENCY = Object.keys(TONES) as Status[];

export function sign(status: Status): Span {
  return own(`${SIGNS[TONES[status]]} `, TONES[status]);
}

export function statusWords(status: Status): string {
  if (status === 'unproven') return 'open';
  return status === 'for_brain' ? 'for the Brain to judge' : status.replace('_', ' ');
}

export function statusLine(status: Status): Line {
  return [sign(status), fact('id', statusWords(status), TONES[status])];
}

export function byUrgency<Entry extends { status: Status }>(entries: Entry[]): Entry[] {
  return entries.toSorted((a, b) => URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status));
}

/** As in "1 claimed, 2 tested". */
export function tally(entries: { status: Status }[]): Line {
  const amounts = new Map<string, number>();
  for (const word of byUrgency(entries).map(({ status }) => statusWords(status)))
    amounts.set(word, (amounts.get(word) ?? 0) + 1);
  const parts = [...amounts].map(([word, amount]) => [fact('count', amount), own(' '), fact('id', word)]);
  return joined(parts, ', ');
}

export function gateName(gate: GateId, verdict: Verdict, style?: Style): Span {
  return fact('id', gateLabel(gate, verdict), style);
}

/** The first few lines, and how many more there are. */
export function someOf(lines: Line[], most: number, separator: string = ', '): Line {
  const rest = lines.length - most;
  return [
    ...joined(lines.slice(0, most), separator),
    ...(rest > 0 ? [own(' and '), fact('count', rest), own(' more')] : []),
  ];
}

export function pathLines(paths: string[]): Line[] {
  return paths.map((path) => [fact('path', path, 'code')]);
}

/** The ids that a verdict's sentences may hold. */
export function taskIds({ tasks }: Verdict): string[] {
  return tasks.map((task) => task.id);
}
