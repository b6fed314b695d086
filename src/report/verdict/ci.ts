import type { Verdict } from '../../core/model/verdict.ts';
import type { CheckSummary } from '../../generated/verdict.ts';
import type { Line, ReportBlock } from '../document.ts';
import { fact, joined, link, own } from '../spans.ts';
import { type Status, sign, someOf } from './marks.ts';
import { lead, type View } from './sections.ts';

const SHOWN_NAMES = 4;

/** The most urgent first. */
const STATES: Record<CheckSummary['state'], { words: string; as?: Status }> = {
  failure: { words: 'failed', as: 'fail' },
  needs_approval: { words: 'waiting for approval to run', as: 'waiting' },
  running: { words: 'running', as: 'waiting' },
  success: { words: 'passed', as: 'pass' },
  skipped: { words: 'skipped' },
};

function nameOf({ name, state, link: address }: CheckSummary, { terminal }: View): Line {
  const log = state === 'failure' && !terminal ? link('log', address) : [];
  return [fact('id', name, 'code'), ...(log.length > 0 ? [own(' '), ...log] : [])];
}

/** One line. Offline, nothing is known of CI. */
export function ciBlocks({ checks = [] }: Verdict, view: View): ReportBlock[] {
  const parts = Object.entries(STATES).flatMap(([state, { words, as }]) => {
    const names = checks.filter((check) => check.state === state).map((check) => nameOf(check, view));
    if (names.length === 0) return [];
    return [
      [
        ...(as ? [sign(as)] : []),
        fact('count', names.length),
        own(` ${words} (`),
        ...someOf(names, SHOWN_NAMES),
        own(')'),
      ],
    ];
  });
  return parts.length > 0 ? [lead('CI:', [own(' '), ...joined(parts, ', ')])] : [];
}
