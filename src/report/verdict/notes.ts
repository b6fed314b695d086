import type { Obstruction, Verdict } from '../../core/model/verdict.ts';
import type { Line, ReportBlock } from '../document.ts';
import { counted, fact, link, own } from '../spans.ts';
import { isAboutWitness, spread } from './asks.ts';
import { isWaived, namesItsPlaces, placesOf, SHOWN_PATHS, said, snippetLines } from './findings.ts';
import { isSight } from './look.ts';
import { gateName } from './marks.ts';
import { bullets, lead, overflow, type View } from './sections.ts';

function noteLine(note: Obstruction, verdict: Verdict): Line {
  const { gate, command } = note;
  const places = namesItsPlaces(note, `${note.reason} ${note.next_needed_decision}`) ? [] : placesOf(note, SHOWN_PATHS);
  const seen = [...said(note.reason, note, verdict), ...(places.length > 0 ? [own(' ('), ...places, own(')')] : [])];
  if (isWaived(note, verdict)) return [gateName(gate, verdict), own(' is waived: '), ...seen];
  const details = link('Details', note.link);
  return [
    ...seen,
    own(' '),
    ...said(note.next_needed_decision, note, verdict),
    ...(command ? [own(command.startsWith('/') ? ' Comment: ' : ' Run: '), fact('command', command, 'code')] : []),
    ...(details.length > 0 ? [own(' '), ...details] : []),
  ];
}

function listBlocks(notes: Obstruction[], verdict: Verdict, view: View): ReportBlock[] {
  const { first, rest } = spread(notes);
  const listOf = (some: Obstruction[]): ReportBlock[] => bullets(some.map((note) => noteLine(note, verdict)));
  const snippets = first.flatMap((note): ReportBlock[] =>
    note.snippet && !isWaived(note, verdict)
      ? [{ type: 'verbatim', toPaste: true, lines: snippetLines(note.snippet) }]
      : [],
  );
  const more = rest.length > 0 ? [overflow(counted(rest.length, 'more note'), listOf(rest), view)] : [];
  return [...listOf(first), ...snippets, ...more];
}

/** The notes that no other section shows. What is waived or meant for the Brain is never folded. */
export function noteBlocks(verdict: Verdict, view: View): ReportBlock[] {
  // Several gates can lack the one record of the witness.
  const all = [...verdict.obstructions, ...verdict.notes];
  const isRepeat = (note: Obstruction): boolean =>
    isAboutWitness(note) && all.find(({ code }) => code === note.code) !== note;
  const notes = verdict.notes.filter((note) => !isSight(note) && !isRepeat(note));
  const isForBrain = (note: Obstruction): boolean => note.owner === 'brain' || isWaived(note, verdict);
  const forBrain = notes.filter(isForBrain);
  const forAuthor = notes.filter((note) => !isForBrain(note));
  const summary = [...counted(forAuthor.length, 'note'), own(' for the author'), own(' (not blocking)', 'muted')];
  return [
    ...(forBrain.length > 0 ? [lead('Notes', [own(' (not blocking)', 'muted')])] : []),
    ...listBlocks(forBrain, verdict, view),
    ...(forAuthor.length > 0 ? [{ type: 'fold', summary, blocks: listBlocks(forAuthor, verdict, view) } as const] : []),
  ];
}
