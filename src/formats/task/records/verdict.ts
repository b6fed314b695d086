import type { Block } from '../markdown/parse.ts';
import { compareRounds, namesRound } from './rounds.ts';
import { type Statement, statementsIn } from './verdict-lines.ts';

export type FoundVerdict = { verdict: Statement['verdict'] | 'none'; line: number };

const SEVERITY: FoundVerdict['verdict'][] = ['none', 'pass', 'conditional', 'unfilled', 'unclear', 'reject'];
/** Each verdict is compared with every pass, so only this many passes can replace one. */
const MOST_PASSES = 200;

export function worstVerdict(found: FoundVerdict[]): FoundVerdict {
  const isWorse = (one: FoundVerdict, other: FoundVerdict): boolean =>
    SEVERITY.indexOf(one.verdict) >= SEVERITY.indexOf(other.verdict);
  const { verdict, line } = found.reduce((kept, next) => (isWorse(next, kept) ? next : kept), {
    verdict: 'none',
    line: 1,
  });
  return { verdict, line };
}

/** A verdict stands until its reviewer gives another: in a later round, or else further down. */
function replaces(later: Statement, earlier: Statement, reviewers: number): boolean {
  if (later.weight !== 'whole' && (earlier.weight === 'whole' || earlier.weight === 'remark')) return false;
  const [from, to] = [earlier.origin, later.origin];
  const isBelow = (later.place ?? later.line) > (earlier.place ?? earlier.line);
  if (earlier.verdict === 'unfilled' && isBelow) return true;
  const order = compareRounds(to, from);
  if (order < 0 || Number.isNaN(order)) return false;
  // A verdict on the whole work has weighed the items above it.
  if (later.weight === 'whole' && earlier.weight === 'item') return order > 0 || isBelow;
  // With the newest round on top, what stands below it under a plain heading is older.
  const followsAnother = from.again || (from.number ?? 0) > 1;
  if (followsAnother && !namesRound(to) && later.heading !== earlier.heading) return false;
  const isOtherRound =
    namesRound(to) && (to.number !== from.number || to.date !== from.date || to.again !== from.again);
  const isNewRound = order > 0 || (isBelow && isOtherRound && to.number !== 1);
  if (from.name === to.name) {
    const isFirstAfterUnnumbered = to.number === 1 && from.number === undefined;
    const mayBeAnother = later.aside && earlier.aside && later.aside !== earlier.aside;
    return isNewRound || (isBelow && earlier.weight !== 'remark' && !isFirstAfterUnnumbered && !mayBeAnother);
  }
  if (!isNewRound) return earlier.verdict === 'conditional' && !from.name && isBelow;
  if (from.name && to.name) return from.name.split(' / ').includes(to.name);
  // A round without a name speaks for several reviewers only if it is numbered or dated.
  return reviewers < 2 || (!to.name && (to.number !== undefined || to.date !== undefined));
}

/** "Do not merge" beside a rejection explains it, and goes when that does. */
function withoutExplanations(statements: Statement[]): Statement[] {
  const verdicts = statements.filter(({ weight }) => weight === 'whole');
  let next = 0;
  return statements.filter(({ weight, line }) => {
    while ((verdicts[next]?.line ?? Number.POSITIVE_INFINITY) < line) next += 1;
    const beside = [verdicts[next - 1], verdicts[next]];
    return weight !== 'remark' || !beside.some((each) => each?.verdict === 'reject');
  });
}

/** The worst verdict that stands. Beside a verdict on the whole work, one on an item counts only if it rejects. */
export function standingVerdict(blocks: Block[]): FoundVerdict {
  const all = withoutExplanations(statementsIn(blocks));
  const hasWhole = all.some(({ weight }) => weight === 'whole');
  const statements = hasWhole
    ? all.filter(({ weight, verdict }) => (weight === 'item' ? verdict === 'reject' : weight !== 'cited'))
    : all;
  const passes = statements
    .filter(({ verdict }) => verdict === 'pass' || verdict === 'conditional')
    .slice(-MOST_PASSES);
  const reviewers = new Set(statements.flatMap(({ origin, weight }) => (weight === 'whole' && origin.name) || [])).size;
  return worstVerdict(statements.filter((each) => !passes.some((pass) => replaces(pass, each, reviewers))));
}
