import type { Obstruction, Verdict } from '../../core/model/verdict.ts';
import { unique } from '../../core/text/words.ts';
import type { Line, ReportBlock } from '../document.ts';
import { fact, joined, link, own } from '../spans.ts';
import { agentBlocks } from './agent.ts';
import {
  ASKS_FOR_MERGE_APPROVAL,
  asksOf,
  awaitsApproval,
  type Move,
  movesOf,
  type Party,
  spread,
  type WantedAct,
} from './asks.ts';
import { isFile, namesItsPlaces, placesOf, SHOWN_PATHS, said, snippetLines } from './findings.ts';
import { gateName, sign, someOf, TONES } from './marks.ts';
import { lead, overflow, type View } from './sections.ts';
import { isToldBySince, sincePointer } from './since.ts';

const TITLES: Record<Party, { now: string; later: string; who?: string }> = {
  author: { now: "The author's move", later: "Then the author's move" },
  Brain: { now: "The Brain's move", later: "Then the Brain's move", who: 'a reviewer who may approve' },
  checks: { now: 'Waiting for the checks', later: 'Then the checks' },
};

function reasonLines(finding: Obstruction, isPlaced: boolean, verdict: Verdict): Line[] {
  const { gate, paths, affected_contract_field: field } = finding;
  const needsPlaces = paths.length > 0 && !isPlaced && !namesItsPlaces(finding);
  return [
    said(finding.reason, finding, verdict),
    needsPlaces ? [own('Where: ', 'muted'), ...placesOf(finding, SHOWN_PATHS)] : [],
    gate === 'contract' && !finding.reason.includes(field) ? [own('Clause: ', 'muted'), fact('id', field, 'code')] : [],
  ];
}

function commandLine({ command, snippet, next_needed_decision: next }: Obstruction): Line {
  if (!command || next.includes(`\`${command}\``)) return [];
  const verb = command.startsWith('/') ? 'Comment' : 'Run';
  return [own(`${snippet ? `Or ${verb.toLowerCase()}` : verb}: `, 'muted'), fact('command', command, 'code')];
}

/** As a compiler would: gate, place, what was seen and what to do. */
function faultLines({ act, findings }: WantedAct, verdict: Verdict): Line[] {
  const gates = unique(findings.map(({ gate }) => gate)).map((gate) => [gateName(gate, verdict, 'strong')]);
  const isPlaced = findings.every(
    ({ paths, line }) => paths.length === 1 && paths[0] === act.paths[0] && line === act.line,
  );
  const isSaidAbove = ({ reason, paths }: Obstruction, index: number): boolean =>
    (isPlaced || paths.length === 0) && findings.slice(0, index).some((earlier) => earlier.reason.includes(reason));
  return [
    [
      sign(act.status),
      ...joined(gates, ', '),
      ...(isPlaced ? [own(act.paths.every(isFile) ? '  ' : ' in '), ...placesOf(act, 1)] : []),
    ],
    ...findings.flatMap((finding, index) =>
      isSaidAbove(finding, index) ? [] : reasonLines(finding, isPlaced, verdict),
    ),
    [own('Next:', 'strong'), own(' '), ...said(act.next_needed_decision, act, verdict)],
    act.snippet ? [] : commandLine(act),
    ...unique(findings.map((finding) => finding.link)).map((address) => link('Details', address)),
  ];
}

/** Nothing is wrong here, so the act leads and no gate is named. */
function approvalLines({ act, findings }: WantedAct, verdict: Verdict): Line[] {
  const isForPlan = (each: Obstruction): boolean => each !== act && each.code === 'approval_unbacked';
  const reasons = findings.filter((each) => !isForPlan(each) && !isToldBySince(each, verdict));
  const isForMerge = ASKS_FOR_MERGE_APPROVAL.includes(act.code);
  const planToo = findings.some(isForPlan) ? [own(' That approves the plan too.')] : [];
  return [
    [sign(act.status), ...said(act.next_needed_decision, act, verdict), ...planToo],
    commandLine(act),
    isForMerge ? sincePointer(verdict) : [],
    ...reasons.flatMap((each) => [...reasonLines(each, false, verdict), link('Details', each.link)]),
  ];
}

/** A snippet follows its item as a block of its own, ahead of a command that would do as well. */
function askBlocks(asks: WantedAct[], verdict: Verdict): ReportBlock[] {
  const blocks: ReportBlock[] = [];
  for (const ask of asks) {
    const { snippet, status } = ask.act;
    const lines = (awaitsApproval(ask.act) ? approvalLines : faultLines)(ask, verdict).filter(({ length }) => length);
    const last = blocks.at(-1);
    if (last?.type === 'list' && last.tone === TONES[status]) last.items.push(lines);
    else blocks.push({ type: 'list', tone: TONES[status], marked: true, items: [lines], essential: true });
    if (!snippet) continue;
    const command = commandLine(ask.act);
    blocks.push(
      { type: 'paragraph', line: [own('To paste and fill in:')] },
      { type: 'verbatim', toPaste: true, lines: snippetLines(snippet) },
      ...(command.length > 0 ? [{ type: 'paragraph', line: command } as const] : []),
    );
  }
  return blocks;
}

function partyBlocks({ party, later, obstructions }: Move, verdict: Verdict, view: View): ReportBlock[] {
  const { first, rest } = spread(obstructions);
  const { who, ...titles } = TITLES[party];
  const gates = unique(rest.map(({ gate }) => gate)).map((gate) => [gateName(gate, verdict)]);
  const summary = [fact('count', rest.length), own(' more from '), ...someOf(gates, SHOWN_PATHS)];
  const others = rest.map((act) => ({ act, findings: [act] }));
  return [
    { ...lead(later ? titles.later : titles.now, who ? [own(` (${who})`, 'muted')] : []), essential: true },
    ...askBlocks(asksOf(first, verdict), verdict),
    ...(rest.length > 0 ? [overflow(summary, askBlocks(others, verdict), view)] : []),
    ...(party === 'author' && !view.terminal ? agentBlocks(verdict) : []),
  ];
}

export function moveBlocks(verdict: Verdict, view: View): ReportBlock[] {
  // The line on CI names the checks that are running.
  const isOnCiLine = ({ code }: Obstruction): boolean =>
    code === 'check_running' && Boolean(verdict.checks?.some(({ state }) => state === 'running'));
  return movesOf(verdict)
    .filter(({ obstructions }) => !obstructions.every(isOnCiLine))
    .flatMap((move) => partyBlocks(move, verdict, view));
}
