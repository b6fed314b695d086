import type { Verdict } from '../../core/model/verdict.ts';
import { unique } from '../../core/text/words.ts';
import type { SizelessFiles } from '../../generated/verdict.ts';
import type { Line, ReportBlock } from '../document.ts';
import { fact, joined, own, sentence } from '../spans.ts';
import { commit } from './acts.ts';
import { SHOWN_PATHS } from './findings.ts';
import { byUrgency, gateName, pathLines, someOf, statusLine, tally, taskIds } from './marks.ts';
import { bullets, type View } from './sections.ts';

const SIZELESS: Record<SizelessFiles['why'], string> = {
  listed: 'by `size_ignore`',
  generated: 'as generated',
  moved: 'as only moved',
  vendored: 'as vendored',
};

function modeLines(verdict: Verdict, { terminal }: View): Line[] {
  const sizeless = (verdict.size_details?.ignored ?? []).map(({ why, paths }) => [
    ...sentence(`no size, ${SIZELESS[why]}: `),
    ...someOf(pathLines(paths), terminal ? SHOWN_PATHS : SHOWN_PATHS * 4),
  ]);
  return [...verdict.mode.reasons.map((reason) => sentence(reason, taskIds(verdict))), ...sizeless];
}

function gateTable(verdict: Verdict): ReportBlock {
  const rows = byUrgency(verdict.reasoning_path).map(({ gate, status, because }) => [
    statusLine(status),
    [gateName(gate, verdict)],
    sentence(because, taskIds(verdict)),
  ]);
  return { type: 'table', head: ['Status', 'Gate', 'Because'], rows, whole: true };
}

/** A line for each status, since a terminal cannot fold the table away. */
function gateLines(verdict: Verdict): ReportBlock {
  const steps = byUrgency(verdict.reasoning_path).filter(({ status }) => status !== 'not_required');
  const items = unique(steps.map(({ status }) => status)).map((status) => {
    const names = steps.filter((step) => step.status === status).map(({ gate }) => [gateName(gate, verdict)]);
    return [[...statusLine(status), own(': '), ...joined(names, ', ')]];
  });
  return { type: 'list', tone: 'muted', items };
}

function subjectBlock({ subject, change_digest: digest }: Verdict): ReportBlock {
  const head = subject.head ? commit(subject.head) : [own('the working tree')];
  const line = [
    own('Judged '),
    ...head,
    own(' against '),
    ...commit(subject.base),
    own('. Change digest '),
    fact('id', digest.slice(0, 19), 'code'),
    own('.'),
  ];
  return { type: 'paragraph', line: line.map((span) => ({ style: 'muted', ...span })) };
}

/** How the verdict came about: the mode with its reasons, and each gate. */
export function gatesFold(verdict: Verdict, view: View): ReportBlock {
  const { mode, reasoning_path: steps } = verdict;
  const required = steps.filter(({ status }) => status !== 'not_required');
  const isRaised = mode.declared && mode.declared !== mode.effective;
  const summary = [
    own('Mode: '),
    fact('id', mode.effective),
    ...(isRaised ? [own(' (declared '), fact('id', mode.declared as string), own(')')] : []),
    own('. Gates: '),
    ...tally(required.length > 0 ? required : steps),
  ];
  const gates = view.terminal ? [gateLines(verdict)] : [gateTable(verdict), subjectBlock(verdict)];
  return { type: 'fold', summary, blocks: [...bullets(modeLines(verdict, view)), ...gates] };
}
