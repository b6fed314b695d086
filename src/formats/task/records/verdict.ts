import type { Block } from '../markdown/parse.ts';
import { headingTitle } from '../markdown/sections.ts';
import { NEW_ROUND, type Statement, statementsIn } from './verdict-lines.ts';

/** A rejection stands until a later verdict clearly takes its place. */
function supersedes(later: Statement, earlier: Statement): boolean {
  const isAsWeighty = later.weight === 'overall' || earlier.weight !== 'overall';
  if (earlier.verdict !== 'reject') return later.verdict !== 'none' || isAsWeighty;
  if (later.verdict === 'none') return false;
  const isNewRound = later.heading !== null && NEW_ROUND.test(headingTitle(later.heading));
  return isAsWeighty || isNewRound || later.heading === earlier.heading;
}

/** The last overall verdict. Where there is none, verdicts on single items speak only if they leave no doubt. */
export function lastVerdict(blocks: Block[]): Pick<Statement, 'verdict' | 'line'> {
  const statements = statementsIn(blocks);
  const overall = statements.filter(({ weight }) => weight !== 'item');
  const items = statements.filter(({ verdict }) => verdict !== 'none');
  const last = overall.length ? overall.reduce((kept, next) => (supersedes(next, kept) ? next : kept)) : items.at(-1);
  if (!last) return { verdict: 'none', line: 1 };
  const isMixed = !overall.length && last.verdict === 'pass' && items.some(({ verdict }) => verdict !== 'pass');
  return { verdict: isMixed ? 'none' : last.verdict, line: last.line };
}
