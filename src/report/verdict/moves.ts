import type { Obstruction, Verdict } from '../../core/model/verdict.ts';
import { GATE_FACTS } from '../../generated/gate-facts.ts';
import type { Line, ReportBlock } from '../document.ts';
import { counted, fact, link, own, sentence } from '../spans.ts';
import { gateName, sign, someOf, TONES, taskIds, type View } from './marks.ts';

export const OWNERS: Record<Obstruction['owner'], string> = { maid: 'Maid', brain: 'Brain' };

const SHOWN_PER_GATE = 3;
const SHOWN_PATHS = 5;

/** A check that is still running is the Maid's in the verdict, but asks nothing of anyone. */
const PARTIES = ['Maid', 'Brain', 'checks'] as const;
type Party = (typeof PARTIES)[number];

const TITLES: Record<Party, { now: string; later: string; who: string }> = {
  Maid: { now: "The Maid's move", later: "Then the Maid's move", who: 'the author or their agent' },
  Brain: { now: "The Brain's move", later: "Then the Brain's move", who: 'an authorised reviewer' },
  checks: { now: 'Waiting for the checks', later: 'Then the checks', who: 'CI on GitHub' },
};

export interface Move {
  party: Party;
  /** It waits, and something else fails. */
  later: boolean;
  obstructions: Obstruction[];
}

function partyOf({ gate, status, owner }: Obstruction): string {
  return GATE_FACTS[gate].owner === 'ci' && status === 'waiting' && owner === 'maid' ? 'checks' : OWNERS[owner];
}

/** What fails comes before what waits, and the Maid before the Brain, whose approval a new push would void. */
export function movesOf({ obstructions }: Verdict): Move[] {
  const failing = obstructions.filter(({ status }) => status === 'fail');
  const waiting = obstructions.filter(({ status }) => status !== 'fail');
  const byParty = (all: Obstruction[], later: boolean): Move[] =>
    PARTIES.map((party) => ({ party, later, obstructions: all.filter((each) => partyOf(each) === party) }));
  const moves = [...byParty(failing, false), ...byParty(waiting, failing.length > 0)];
  return moves.filter((move) => move.obstructions.length > 0);
}

/** One of the finding's sentences, with its paths and the tasks' ids as facts. */
export function said(text: string, { paths }: Obstruction, verdict: Verdict): Line {
  return sentence(text, [...paths.slice(0, SHOWN_PATHS * 2), ...taskIds(verdict)]);
}

export function placesOf({ paths, line }: Obstruction, most: number): Line {
  const places = paths.map((path, index) => [fact('path', index === 0 && line ? `${path}:${line}` : path, 'code')]);
  return someOf(places, most);
}

function findingLines(finding: Obstruction, lead: string, verdict: Verdict): Line[] {
  const { gate, status, owner, paths, command, affected_contract_field: field } = finding;
  const isOnePlace = paths.length === 1;
  const isInReason = !finding.line && paths.every((path) => finding.reason.includes(path));
  const lines: Line[] = [
    [sign(status), gateName(gate, 'strong'), ...(isOnePlace ? [own('  '), ...placesOf(finding, 1)] : [])],
    said(finding.reason, finding, verdict),
    paths.length < 2 || isInReason ? [] : [own('Files: ', 'muted'), ...placesOf(finding, SHOWN_PATHS)],
    gate === 'contract' ? [own('Clause: ', 'muted'), fact('id', field, 'code')] : [],
    [own(`${lead}, ${OWNERS[owner]}:`, 'strong'), own(' '), ...said(finding.next_needed_decision, finding, verdict)],
    command ? [own(command.startsWith('/') ? 'Comment: ' : 'Run: ', 'muted'), fact('command', command, 'code')] : [],
    link('Details', finding.link),
  ];
  return lines.filter((line) => line.length > 0);
}

/** A few findings of each gate come first, so that a flood from one gate hides no other. */
export function spread(findings: Obstruction[]): { first: Obstruction[]; rest: Obstruction[] } {
  const seen = new Map<string, number>();
  const first: Obstruction[] = [];
  const rest: Obstruction[] = [];
  for (const finding of findings) {
    const earlier = seen.get(finding.gate) ?? 0;
    seen.set(finding.gate, earlier + 1);
    (earlier < SHOWN_PER_GATE ? first : rest).push(finding);
  }
  return { first, rest };
}

function findingBlocks(findings: Obstruction[], lead: string, verdict: Verdict, { brief }: View): ReportBlock[] {
  const { first, rest } = spread(findings);
  const tone = TONES[first[0]?.status ?? 'note'];
  const listOf = (some: Obstruction[]): ReportBlock => ({
    type: 'list',
    tone,
    items: some.map((finding) => findingLines(finding, lead, verdict)),
  });
  if (rest.length === 0) return [listOf(first)];
  const gates = [...new Set(rest.map((finding) => finding.gate))].map((gate) => [gateName(gate)]);
  const summary = [fact('count', rest.length), own(' more from '), ...someOf(gates, SHOWN_PATHS)];
  const more: ReportBlock = brief
    ? { type: 'list', items: [[[...summary, own('; --format json lists them')]]] }
    : { type: 'fold', summary, blocks: [listOf(rest)] };
  return [listOf(first), more];
}

export function moveBlocks({ party, later, obstructions }: Move, verdict: Verdict, view: View): ReportBlock[] {
  const titles = TITLES[party];
  const blocks: ReportBlock[] = [
    { type: 'heading', level: 2, line: [own(later ? titles.later : titles.now), own(` (${titles.who})`, 'muted')] },
    ...findingBlocks(obstructions, later ? 'Then' : 'Next', verdict, view),
  ];
  return blocks.map((block) => ({ ...block, essential: block.type !== 'fold' }));
}

export function noteBlocks(verdict: Verdict, view: View): ReportBlock[] {
  if (verdict.notes.length === 0) return [];
  return [
    { type: 'heading', level: 2, line: [own('Notes'), own(' (they do not block)', 'muted')] },
    ...findingBlocks(verdict.notes, 'Optional', verdict, view),
  ];
}

/** Every path of the findings whose own list stops short. */
export function pathFolds({ obstructions, notes }: Verdict): ReportBlock[] {
  const long = [...obstructions, ...notes].filter(({ paths }) => paths.length > SHOWN_PATHS);
  return long.map(({ gate, paths }) => ({
    type: 'fold',
    summary: [own('All '), ...counted(paths.length, 'file'), own(' named by '), gateName(gate)],
    blocks: [{ type: 'list', items: paths.map((path) => [[fact('path', path, 'code')]]) }],
  }));
}
