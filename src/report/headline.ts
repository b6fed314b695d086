import type { Verdict } from '../core/model/verdict.ts';
import { count } from '../core/text/words.ts';
import type { Line } from './document.ts';
import { statusSentence } from './plain-sentence.ts';
import { fact, own } from './spans.ts';
import { asksOf, movesOf, needsFreshApproval } from './verdict/asks.ts';
import { said } from './verdict/findings.ts';

function whatNext(verdict: Verdict): Line {
  const [move] = movesOf(verdict);
  const acts = asksOf(move?.obstructions ?? [], verdict).map(({ act }) => act);
  const [first] = acts;
  if (!move || !first) {
    const waivers = verdict.waivers.length > 0 ? `, with ${count(verdict.waivers.length, 'waiver')}` : '';
    return [own(` in ${verdict.mode.effective} mode${waivers}.`)];
  }
  // Nobody should write a plan for an upgrade.
  const byAdmin = verdict.notes.find(({ code }) => code === 'own_files');
  if (byAdmin && first.gate === 'plan' && verdict.obstructions.every(({ gate }) => gate !== 'policy'))
    return [own(". Brain's move (policy): "), ...said(byAdmin.next_needed_decision, byAdmin, verdict)];
  if (move.party === 'checks') return [own(' for the checks. '), ...said(first.reason, first, verdict)];
  const others = new Set(acts.filter(({ status }) => status === first.status).map(({ gate }) => gate)).size - 1;
  const gates = [fact('id', first.gate), ...(others > 0 ? [own(' and '), fact('count', others), own(' more')] : [])];
  const whose = move.party === 'author' ? 'Author' : move.party;
  return [own(`. ${whose}'s move (`), ...gates, own('): '), ...said(first.next_needed_decision, first, verdict)];
}

/** Whose move it is and what to do, for a commit status or a check's title. */
export function headline(verdict: Verdict, bannedWords?: readonly string[]): string {
  const { conclusion, enforcement, gates } = verdict;
  const limits = [
    ...(needsFreshApproval(verdict) ? ['stale approval'] : []),
    ...(enforcement === 'advise' ? ['advice only'] : []),
    ...(gates === 'files' ? ['files only'] : []),
  ];
  const line = [
    fact('conclusion', conclusion.charAt(0).toUpperCase() + conclusion.slice(1)),
    own(limits.length > 0 ? ` (${limits.join(', ')})` : ''),
    ...whatNext(verdict),
  ];
  return statusSentence(line, bannedWords);
}
