// Merging a stacked pull request merges those below it too, so it gets the worst of their verdicts and its own.
import { isAncestor } from '../sources/github/commits.ts';
import { InconsistentReply } from '../sources/github/errors.ts';
import type { OpenPullNode } from '../sources/github/pull-query.ts';
import type { PullState } from '../sources/github/pull-state.ts';
import { type Bot, type Evaluation, isWorse, type OpenEvaluation, resultOf } from './evaluation.ts';
import type { Result } from './publishers.ts';

/** Evaluates a pull request, at most once in a round. */
export type Look = (number: number) => Promise<Evaluation>;

/** The stack's unmerged pull requests, bottom first, on each side of this one. */
export function stackAround({ stack, number }: PullState): Record<'below' | 'above', OpenPullNode[]> {
  const entries = (stack?.entries.nodes ?? []).flatMap((entry) => entry ?? []).sort((a, b) => a.position - b.position);
  const pulls = entries.flatMap(({ pullRequest }) => pullRequest ?? []);
  const at = pulls.findIndex((pull) => pull.number === number);
  const unmerged = ({ state }: OpenPullNode): boolean => state !== 'MERGED';
  return { below: pulls.slice(0, Math.max(at, 0)).filter(unmerged), above: pulls.slice(at + 1).filter(unmerged) };
}

function isWhole({ stack, number }: PullState): boolean {
  const numbers = stack?.entries.nodes.flatMap((entry) => entry?.pullRequest?.number ?? []) ?? [];
  return numbers.length === stack?.size && numbers.includes(number);
}

function heldBack(own: Result, state: Result['state'], headline: string): Result {
  return { ...own, state, headline, markdown: `**${headline}**\n\n${own.markdown}`, seal: undefined };
}

/** Otherwise its head could hold commits that the one below has since taken back, which no verdict covers. */
async function restsOn({ github }: Bot, upper: PullState, lower: PullState | undefined): Promise<boolean> {
  if (!lower) return upper.baseRefName === upper.stack?.baseRefName;
  return upper.baseRefName === lower.headRefName && isAncestor(github, lower.headRefOid, upper.headRefOid);
}

/** The result to show for a pull request. The headline names the lowest of the worst. */
export async function resultWithStack(bot: Bot, evaluation: OpenEvaluation, look: Look): Promise<Result> {
  const own = resultOf(evaluation, bot.sealer);
  if (evaluation.kind === 'failed' || !evaluation.state.stack || evaluation.verdict.enforcement === 'advise')
    return own;
  const { state } = evaluation;
  if (!isWhole(state)) throw new InconsistentReply('the stack is not listed in full');
  const chain: PullState[] = [];
  let result = own;
  for (const { number } of stackAround(state).below) {
    const lower = await look(number);
    if (lower.kind === 'skipped') throw new InconsistentReply('the policy came or went while the stack was judged');
    const its = lower.kind === 'closed' ? 'closed' : resultOf(lower).state;
    const name = `Pull request ${number}, below this one in the stack,`;
    const held = {
      success: own,
      pending: heldBack(own, 'pending', `${name} is still waiting.`),
      failure: heldBack(own, 'failure', `${name} is blocked.`),
      closed: heldBack(own, 'failure', `${name} is closed. Reopen it, or take this one out of the stack.`),
    }[its];
    if (isWorse(held, result)) result = held;
    if (lower.state) chain.push(lower.state);
  }
  if (result.state !== 'success') return result;
  const rests = await Promise.all([...chain, state].map((upper, index) => restsOn(bot, upper, chain[index - 1])));
  const behind = [...chain, state][rests.indexOf(false)];
  return behind
    ? heldBack(own, 'pending', `Rebase the stack: pull request ${behind.number} is not on top of the one below it.`)
    : own;
}
