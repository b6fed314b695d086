import type { Verdict } from '../core/model/verdict.ts';
import { count } from '../core/text/words.ts';
import type { Line } from './document.ts';
import { statusSentence } from './plain-sentence.ts';
import { fact, own } from './spans.ts';
import { movesOf, said } from './verdict/moves.ts';

function whatNext(verdict: Verdict): Line {
  const [move] = movesOf(verdict);
  // Approving the merge backs the plan too, so it is the one thing to ask for while nothing fails.
  const approval = move?.obstructions.find(({ code, status }) => code === 'approval_needed' && status === 'waiting');
  const first = approval ?? move?.obstructions[0];
  if (!move || !first) {
    const waivers = verdict.waivers.length > 0 ? `, with ${count(verdict.waivers.length, 'waiver')}` : '';
    return [own(` in ${verdict.mode.effective} mode${waivers}.`)];
  }
  if (move.party === 'checks') return [own(' for the checks. '), ...said(first.reason, first, verdict)];
  const others = new Set(move.obstructions.map(({ gate }) => gate)).size - 1;
  const gates = [fact('id', first.gate), ...(others > 0 ? [own(' and '), fact('count', others), own(' more')] : [])];
  return [own(`. ${move.party}'s move (`), ...gates, own('): '), ...said(first.next_needed_decision, first, verdict)];
}

/** Whose move it is and what to do, for a commit status or a check's title. */
export function headline(verdict: Verdict, bannedWords?: readonly string[]): string {
  const { conclusion, enforcement, gates } = verdict;
  const limits = [...(enforcement === 'advise' ? ['advice only'] : []), ...(gates === 'files' ? ['files only'] : [])];
  const line = [
    fact('conclusion', conclusion.charAt(0).toUpperCase() + conclusion.slice(1)),
    own(limits.length > 0 ? ` (${limits.join(', ')})` : ''),
    ...whatNext(verdict),
  ];
  return statusSentence(line, bannedWords);
}
