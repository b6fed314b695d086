import type { Obstruction, Verdict } from '../../model/verdict.ts';
import type { Block, Line } from '../document.ts';
import { counted, fact, link, own, sentence } from '../spans.ts';
import { gateName, sign, someOf, TONES, taskIds, type View } from './marks.ts';

export const OWNERS: Record<Obstruction['owner'], string> = { maid: 'Maid', brain: 'Brain' };

const WHO: Record<Obstruction['owner'], string> = {
  maid: 'the author or their agent',
  brain: 'an authorised reviewer',
};
const SHOWN_PER_GATE = 3;
const SHOWN_PATHS = 5;

export interface Move {
  owner: Obstruction['owner'];
  status: Obstruction['status'];
  /** It waits, and something else fails. */
  later: boolean;
  obstructions: Obstruction[];
}

/** What fails comes before what waits, and the Maid before the Brain, whose approval a new push would void. */
export function movesOf({ obstructions: all }: Verdict): Move[] {
  const fails = all.some((each) => each.status === 'fail');
  const moves = (['fail', 'waiting'] as const).flatMap((status) =>
    (['maid', 'brain'] as const).map((owner) => ({
      owner,
      status,
      later: fails && status === 'waiting',
      obstructions: all.filter((each) => each.owner === owner && (each.status === 'fail') === (status === 'fail')),
    })),
  );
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
  const lines: Line[] = [
    [sign(status), gateName(gate, 'strong'), ...(isOnePlace ? [own('  '), ...placesOf(finding, 1)] : [])],
    said(finding.reason, finding, verdict),
    paths.length > 1 ? [own('Files: ', 'muted'), ...placesOf(finding, SHOWN_PATHS)] : [],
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

function findingBlocks(findings: Obstruction[], lead: string, verdict: Verdict, { brief }: View): Block[] {
  const { first, rest } = spread(findings);
  const tone = TONES[first[0]?.status ?? 'note'];
  const listOf = (some: Obstruction[]): Block => ({
    type: 'list',
    tone,
    items: some.map((finding) => findingLines(finding, lead, verdict)),
  });
  if (rest.length === 0) return [listOf(first)];
  const gates = [...new Set(rest.map((finding) => finding.gate))].map((gate) => [gateName(gate)]);
  const summary = [fact('count', rest.length), own(' more from '), ...someOf(gates, SHOWN_PATHS)];
  const more: Block = brief
    ? { type: 'list', items: [[[...summary, own('; --format json lists them')]]] }
    : { type: 'fold', summary, blocks: [listOf(rest)] };
  return [listOf(first), more];
}

export function moveBlocks(verdict: Verdict, view: View): Block[] {
  return movesOf(verdict).flatMap(({ owner, later, obstructions }) => {
    const title = `${later ? 'Then the ' : 'The '}${OWNERS[owner]}'s move`;
    const heading: Block = { type: 'heading', level: 2, line: [own(title), own(` (${WHO[owner]})`, 'muted')] };
    const blocks = [heading, ...findingBlocks(obstructions, later ? 'Then' : 'Next', verdict, view)];
    return blocks.map((block) => ({ ...block, essential: block.type !== 'fold' }));
  });
}

export function noteBlocks(verdict: Verdict, view: View): Block[] {
  if (verdict.notes.length === 0) return [];
  return [
    { type: 'heading', level: 2, line: [own('Notes'), own(' (they do not block)', 'muted')] },
    ...findingBlocks(verdict.notes, 'Optional', verdict, view),
  ];
}

/** Every path of the findings whose own list stops short. */
export function pathFolds({ obstructions, notes }: Verdict): Block[] {
  const long = [...obstructions, ...notes].filter(({ paths }) => paths.length > SHOWN_PATHS);
  return long.map(({ gate, paths }) => ({
    type: 'fold',
    summary: [own('All '), ...counted(paths.length, 'file'), own(' named by '), gateName(gate)],
    blocks: [{ type: 'list', items: paths.map((path) => [[fact('path', path, 'code')]]) }],
  }));
}
