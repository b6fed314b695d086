import { COMMIT_ID } from '../../core/model/files.ts';
import type { ApprovalSummary, Verdict, WaiverSummary } from '../../core/model/verdict.ts';
import type { Line, ReportBlock } from '../document.ts';
import { fact, own, sentence } from '../spans.ts';
import { bullets, lead } from './sections.ts';

const VIA: Record<ApprovalSummary['via'], string> = {
  label: 'with the label',
  command: 'with a command',
  review: 'with a review',
  file: 'in the approval file',
};

const WAIVED: Record<WaiverSummary['kind'], string> = {
  waive: ' waived ',
  emergency: ' declared an emergency',
  mode: ' set the mode to ',
};

export function commit(id: string): Line {
  return [fact('id', COMMIT_ID.test(id) ? id.slice(0, 12) : id, 'code')];
}

export function when(at: string): Line {
  return at ? [own(' on '), fact('id', at.replace(/^([\d-]{10})T(\d\d:\d\d)[\d:.]*Z$/, '$1 $2 UTC'))] : [];
}

function approvalLine({ kind, by, via, at, head, signed }: ApprovalSummary): Line {
  return [
    fact('id', by, 'code'),
    own(` approved the ${kind.replace('_', ' ')} ${VIA[via]}${signed ? ', signed,' : ''}`),
    ...when(at),
    ...(head ? [own(', at '), ...commit(head)] : []),
  ];
}

function waiverLine({ kind, target, by, at, reason }: WaiverSummary): Line {
  const what = target && kind !== 'emergency' ? [fact('id', target, 'code')] : [];
  return [fact('id', by, 'code'), own(WAIVED[kind]), ...what, ...when(at), own(': '), ...sentence(reason)];
}

/** Never folded: whoever merges should see what was set aside, and on what conditions. */
export function actBlocks({ approvals, waivers, tasks }: Verdict): ReportBlock[] {
  const conditions = tasks.flatMap(({ id, conditions: text }) =>
    text ? [[own('The plan of '), fact('id', id), own(' is approved on conditions: '), ...sentence(text, [id])]] : [],
  );
  const lines = [...waivers.map(waiverLine), ...conditions, ...approvals.map(approvalLine)];
  if (lines.length === 0) return [];
  const kinds = [...(waivers.length > 0 ? ['Waivers'] : []), ...(lines.length > waivers.length ? ['Approvals'] : [])];
  return [lead(kinds.length > 1 ? 'Waivers and approvals' : kinds.join('')), ...bullets(lines)];
}
