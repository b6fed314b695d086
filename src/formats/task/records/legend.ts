import { openingWord } from './judgement.ts';
import type { ReviewLine } from './review-lines.ts';

/** A label that announces the verdict itself. Under it, `PASS: …` and `FAIL: …` may be results for two parts. */
const ANNOUNCES = /^\W*(?:overall |final )?(?:verdict|result|decision|総合判定|判定)\W*$/i;

const EXPLAINS = /^(?: approve)? ?(?:[:=—–(]|- )/;

/** The verdict's word that an entry such as `APPROVE: all is well` explains. */
function explained({ text, block }: ReviewLine): { reading: string; word: string } | null {
  const opening =
    block.kind === 'item' && block.box ? null : openingWord(text.replace(/^[✅⚠❌]\ufe0f? ?(?=\*{0,2}\p{L})/u, ''));
  return opening?.before === '' && EXPLAINS.test(opening.after || (block.kind === 'item' ? ':' : '')) ? opening : null;
}

/** The lines that list the verdicts to choose from: each kind at most once, a pass and a rejection among them. */
export function legendIn(lines: ReviewLine[]): Set<ReviewLine> {
  const legend = new Set<ReviewLine>();
  let run: { at: ReviewLine; reading: string; word: string }[] = [];
  let label = '';
  const close = (): void => {
    const readings = new Set(run.map(({ reading }) => reading));
    const isChoice = readings.size === run.length && readings.has('pass') && readings.has('reject');
    const isDecision = run.some(({ word }) => /^(?:conditional|approve$|条件付)/.test(word));
    if (isChoice && (isDecision || !ANNOUNCES.test(label))) for (const { at } of run) legend.add(at);
    run = [];
  };
  for (const at of lines) {
    const entry = explained(at);
    if (!entry || (run[0] && run[0].at.block.kind !== at.block.kind)) close();
    if (entry) run.push({ ...entry, at });
    else label = at.text;
  }
  close();
  return legend;
}
