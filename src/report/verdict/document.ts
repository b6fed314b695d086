import type { Verdict } from '../../core/model/verdict.ts';
import { listOf, unique } from '../../core/text/words.ts';
import { linesOf, type ReportBlock, type ReportDocument, textOf } from '../document.ts';
import { fact, own, sentence } from '../spans.ts';
import { actBlocks } from './acts.ts';
import { awaitsApproval, type Move, movesOf, needsFreshApproval } from './asks.ts';
import { ciBlocks } from './ci.ts';
import { resultBlocks } from './criteria.ts';
import { gatesFold } from './gates.ts';
import { goalBlocks } from './goal.ts';
import { lookBlocks } from './look.ts';
import { sign, TONES } from './marks.ts';
import { moveBlocks } from './moves.ts';
import { noteBlocks } from './notes.ts';
import { ruleBlocks } from './rules.ts';
import type { View } from './sections.ts';
import { sinceBlocks } from './since.ts';
import { contractFold, runBlocks } from './tasks.ts';
import { witnessBlocks } from './witness.ts';

/** About what a terminal shows at once. */
const LINES_OF_A_SCREEN = 24;

function awaited({ party, obstructions }: Move, verdict: Verdict): string {
  if (party === 'checks') return 'CI';
  if (!obstructions.every(awaitsApproval)) return `the ${party}`;
  return needsFreshApproval(verdict) ? 'a fresh approval' : 'approval';
}

/** What follows the conclusion in the title. */
function standing(verdict: Verdict): string {
  const waits = verdict.conclusion === 'waiting' ? unique(movesOf(verdict).map((move) => awaited(move, verdict))) : [];
  const stale = needsFreshApproval(verdict) && !waits.includes('a fresh approval') ? ', and an approval is stale' : '';
  return `${waits.length > 0 ? ` for ${listOf(waits)}` : ''}${stale}`;
}

function title(verdict: Verdict, level: 1 | 2, tail: string = ''): ReportBlock {
  const { conclusion } = verdict;
  const tone = TONES[conclusion];
  const line = [
    sign(conclusion),
    own('Warrant: '),
    fact('conclusion', conclusion, tone),
    own(standing(verdict) + tail),
  ];
  return { type: 'heading', level, tone, line, essential: true };
}

function remarks({ conclusion, enforcement, gates, stage, waivers }: Verdict): ReportBlock[] {
  const met = waivers.length > 0 ? 'is met or waived' : 'is met';
  const texts = [
    conclusion === 'clear' &&
      (gates === 'files' ? `Every gate on the files ${met}.` : `Every gate ${met}. This change may merge.`),
    enforcement === 'advise' && 'Advice only: the policy says `enforcement: advise`, so this blocks nothing.',
    gates === 'files' && 'Files only (`gates: files`): approvals on GitHub and CI are not judged here.',
    stage === 'plan' && 'There is no code in this change, so it is judged as a plan.',
  ];
  return texts.flatMap((text) => (text ? [{ type: 'paragraph', line: sentence(text), essential: true }] : []));
}

/** For somebody who meets Warrant here. The Brain's move, if there is one, has said what a Brain is. */
function about(verdict: Verdict, above: ReportBlock[], { terminal }: View): ReportBlock {
  const isExplained = movesOf(verdict).some(({ party }) => party === 'Brain');
  const isUsed = (): boolean => above.flatMap(linesOf).some((line) => textOf(line).includes('Brain'));
  const brain = !isExplained && isUsed() ? ' A Brain is a reviewer who may approve.' : '';
  const isOnGitHub = !terminal && verdict.subject.pull_request !== null && verdict.gates === 'all';
  const line = [
    own(`Warrant is a merge gate: it checks a change's plan, evidence and approval.${brain} `, 'muted'),
    own(`For help, ${isOnGitHub ? 'comment' : 'run'} `, 'muted'),
    own(isOnGitHub ? '/warrant help' : 'warrant --help', 'code'),
    own('.', 'muted'),
  ];
  return { type: 'paragraph', opens: true, small: true, line };
}

/** A terminal shows the end of a long report, so the end says again how things stand. */
function closing(verdict: Verdict, above: ReportBlock[]): ReportBlock[] {
  const height = above.reduce((sum, block) => sum + linesOf(block).length, 0);
  if (height <= LINES_OF_A_SCREEN) return [];
  return [title(verdict, 2, verdict.enforcement === 'advise' ? ' (advice only)' : '')];
}

/** The Generation phase of a verdict: it orders and words what the artifact says, and judges nothing. */
export function verdictDocument(verdict: Verdict, view: View): ReportDocument {
  const blocks = [
    title(verdict, 1),
    ...remarks(verdict),
    ...moveBlocks(verdict, view),
    ...goalBlocks(verdict, view),
    ...ruleBlocks(verdict),
    ...lookBlocks(verdict, view),
    ...resultBlocks(verdict, view),
    ...witnessBlocks(verdict, view),
    ...verdict.tasks.flatMap(runBlocks),
    ...ciBlocks(verdict, view),
    ...sinceBlocks(verdict, view),
    ...actBlocks(verdict),
    ...noteBlocks(verdict, view),
    ...verdict.tasks.flatMap((task) => contractFold(task, view)),
    gatesFold(verdict, view),
  ];
  return { blocks: [...blocks, about(verdict, blocks, view), ...(view.terminal ? closing(verdict, blocks) : [])] };
}
