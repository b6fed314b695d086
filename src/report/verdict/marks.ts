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

export interface View {
  /** For a terminal, where nothing can be folded. */
  brief: boolean;
}

const SIGNS: Record<Tone, string> = { good: '✓', bad: '✗', pending: '○', muted: '·' };

export const TONES: Record<Status, Tone> = {
  clear: 'good',
  pass: 'good',
  tested: 'good',
  held: 'good',
  obstructed: 'bad',
  fail: 'bad',
  failed: 'bad',
  breached: 'bad',
  waiting: 'pending',
  waived: 'pending',
  claimed: 'pending',
  unproven: 'pending',
  for_brain: 'pending',
  not_required: 'muted',
  open: 'muted',
  note: 'muted',
};

export function sign(status: Status): Span {
  return own(`${SIGNS[TONES[status]]} `, TONES[status]);
}

export function statusWords(status: Status): string {
  return status === 'for_brain' ? 'for the Brain to judge' : status.replace('_', ' ');
}

export function statusLine(status: Status): Line {
  return [sign(status), fact('id', statusWords(status), TONES[status])];
}

export function gateName(gate: GateId, style?: Style): Span {
  return fact('id', gateLabel(gate), style);
}

/** The first few lines, and how many more there are. */
export function someOf(lines: Line[], most: number): Line {
  const rest = lines.length - most;
  return [
    ...joined(lines.slice(0, most), ', '),
    ...(rest > 0 ? [own(' and '), fact('count', rest), own(' more')] : []),
  ];
}

/** The ids that a verdict's sentences may hold. */
export function taskIds({ tasks }: Verdict): string[] {
  return tasks.map((task) => task.id);
}
