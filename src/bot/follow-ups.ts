// What must be looked at next, because of what one pull request's evaluation found.
import { toSeconds } from '../core/model/pull.ts';
import type { PullState } from '../sources/github/pull-state.ts';
import { shownResults } from '../sources/github/shown-results.ts';
import { trunkOf } from '../sources/github/tips.ts';
import type { Bot, Evaluation } from './evaluation.ts';
import type { Publication } from './head-results.ts';
import type { Result } from './publishers.ts';
import { stackAround } from './stack.ts';
import type { Target } from './targets.ts';

const RECORDS_CATCH_UP_SECONDS = 30;
const RECORDS_GIVEN_UP_SECONDS = 600;

/** When the same pull request is due again, with no event to say so. */
export function recheckSeconds(evaluation: Evaluation): number | undefined {
  if (evaluation.kind !== 'judged') return undefined;
  const now = toSeconds(evaluation.snapshot.now);
  const unplaced = evaluation.authority?.acts.some(
    ({ refusal, event }) => refusal?.code === 'head_unknown' && now - event.at < RECORDS_GIVEN_UP_SECONDS,
  );
  const { recheck_at: due } = evaluation.verdict;
  return unplaced ? RECORDS_CATCH_UP_SECONDS : due ? Math.max(1, toSeconds(due) - now) : undefined;
}

function targetFor({ number }: { number: number }): Target {
  return { kind: 'pull', number };
}

/** Those that shared its head, those whose head has just lost its result, and those above it in a stack. */
export function followUpsOfClosed(state: PullState, withdrawn: string[]): Target[] {
  const bereft = state.neighbours.filter(
    ({ headRefOid: head }) => head !== state.headRefOid && withdrawn.includes(head),
  );
  return [...state.siblings.map((number) => ({ number })), ...bereft, ...stackAround(state).above].map(targetFor);
}

/** Its merge groups; those above it, if they rest on a result that has changed; those below that lack the stack's name. */
export function followUpsOfOpen(bot: Bot, state: PullState, seen: Evaluation[], publication?: Publication): Target[] {
  const groups: Target[] = state.isInMergeQueue ? [{ kind: 'queue', branch: trunkOf(state) }] : [];
  if (!publication) return groups;
  const shownOn = ({ contexts }: PullState): Result['state'] | undefined =>
    shownResults(contexts, bot.gates).find(({ name }) => name === publication.destination.name)?.state;
  const lacksResult = ({ number }: { number: number }): boolean =>
    seen.some((other) => other.kind === 'judged' && other.state.number === number && !shownOn(other.state));
  const { below, above } = stackAround(state);
  const hasChanged = shownOn(state) !== publication.result.state;
  return [...groups, ...[...below.filter(lacksResult), ...(hasChanged ? above : [])].map(targetFor)];
}
