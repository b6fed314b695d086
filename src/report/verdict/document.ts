import type { Verdict } from '../../core/model/verdict.ts';
import { count, listOf } from '../../core/text/words.ts';
import type { ReportBlock, ReportDocument } from '../document.ts';
import { fact, joined, own, sentence } from '../spans.ts';
import { actBlocks, commit } from './acts.ts';
import { agentBlocks } from './agent.ts';
import { gateName, sign, statusLine, TONES, taskIds, type View } from './marks.ts';
import { type Move, moveBlocks, movesOf, noteBlocks, pathFolds } from './moves.ts';
import { tally, taskFold } from './tasks.ts';

function workOf({ party, obstructions: { length } }: Move): string {
  return `the ${party} has ${party === 'Brain' ? `${count(length, 'decision')} to make` : `${count(length, 'thing')} to fix`}`;
}

function standing(verdict: Verdict): string {
  const moves = movesOf(verdict).filter((move) => !move.later);
  if (verdict.conclusion === 'obstructed') return `Next, ${listOf(moves.map(workOf)) || 'see the gates'}.`;
  if (verdict.conclusion === 'waiting') {
    return `Nothing fails. The merge waits for ${listOf(moves.map((move) => `the ${move.party}`)) || 'a gate'}.`;
  }
  const met = verdict.waivers.length > 0 ? 'is met or waived' : 'is met';
  return verdict.gates === 'files' ? `Every gate on the files ${met}.` : `Every gate ${met}. This change may merge.`;
}

function opening(verdict: Verdict): ReportBlock[] {
  const { conclusion, enforcement, gates, stage } = verdict;
  const tone = TONES[conclusion];
  const remarks = [
    standing(verdict),
    enforcement === 'advise' && 'Advice only: the policy says `enforcement: advise`, so this blocks nothing.',
    gates === 'files' && "Files only (`gates: files`): Brains' acts and checks are not judged here.",
    stage === 'plan' && 'Only task records change, so this is judged as a plan.',
  ];
  const title = [sign(conclusion), own('Warrant: '), fact('conclusion', conclusion, tone)];
  return [
    { type: 'heading', level: 1, tone, line: title, essential: true },
    ...remarks.flatMap((text): ReportBlock[] =>
      text ? [{ type: 'paragraph', line: sentence(text), essential: true }] : [],
    ),
  ];
}

/** A terminal shows the end of a long report, so the end says again how things stand. */
function closing(verdict: Verdict): ReportBlock {
  const { conclusion, enforcement } = verdict;
  const rest = sentence(`${enforcement === 'advise' ? ' (advice only)' : ''}. ${standing(verdict)}`);
  return {
    essential: true,
    type: 'heading',
    level: 2,
    line: [sign(conclusion), fact('conclusion', conclusion, TONES[conclusion]), ...rest],
  };
}

function modeBlocks(verdict: Verdict): ReportBlock[] {
  const { mode } = verdict;
  const line = [own('Mode: '), fact('id', mode.effective)];
  if (mode.declared && mode.declared !== mode.effective) {
    line.push(own(' (declared ', 'muted'), fact('id', mode.declared, 'muted'), own(')', 'muted'));
  }
  const items = mode.reasons.map((reason) => [sentence(reason, taskIds(verdict))]);
  return [{ type: 'heading', level: 2, line }, ...(items.length > 0 ? [{ type: 'list', items } as const] : [])];
}

function gateBlocks(verdict: Verdict, { brief }: View): ReportBlock[] {
  const steps = verdict.reasoning_path;
  const required = steps.filter((step) => step.status !== 'not_required');
  const skipped = steps.filter((step) => step.status === 'not_required');
  const rows = (brief ? required : [...required, ...skipped]).map(({ gate, status, because }) => [
    statusLine(status),
    [gateName(gate)],
    sentence(because, taskIds(verdict)),
  ]);
  const names = joined(
    skipped.map(({ gate }) => [fact('id', gate, 'muted')]),
    ', ',
  );
  const unneeded: ReportBlock = {
    type: 'list',
    tone: 'muted',
    items: [[[sign('not_required'), own('not required: ', 'muted'), ...names]]],
  };
  const table: ReportBlock = { type: 'table', head: ['Status', 'Gate', 'Because'], rows, whole: true };
  const summary = [own('Gates: '), ...tally(required.length > 0 ? required : steps)];
  return [{ type: 'fold', summary, blocks: brief && skipped.length > 0 ? [table, unneeded] : [table] }];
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

/** The Generation phase of a verdict: it orders and words what the artifact says, and judges nothing. */
export function verdictDocument(verdict: Verdict, view: View): ReportDocument {
  return {
    blocks: [
      ...opening(verdict),
      ...movesOf(verdict).flatMap((move, index) => [
        ...moveBlocks(move, verdict, view),
        // The Maid's failures, if there are any, are the first move.
        ...(index === 0 && !view.brief ? agentBlocks(verdict) : []),
      ]),
      ...(view.brief ? [] : pathFolds(verdict)),
      ...modeBlocks(verdict),
      ...gateBlocks(verdict, view),
      ...verdict.tasks.map((task) => taskFold(task, view)),
      ...actBlocks(verdict),
      ...noteBlocks(verdict, view),
      view.brief ? closing(verdict) : subjectBlock(verdict),
    ],
  };
}
