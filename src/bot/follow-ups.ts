// What must be looked at next, because of what one pull request's evaluation found.
import { toSeconds } from '../core/model/pull.ts';
import { readChecksOn } from '../sources/github/check-query.ts';
import { stackedOn } from '../sources/github/open-pulls.ts';
import type { OpenPullNode } from '../sources/github/pull-query.ts';
import type { PullState } from '../sources/github/pull-state.ts';
import { passingNames, shownResults } from '../sources/github/shown-results.ts';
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

/** Those above it in a stack, and those based on its branch, which may have left the stack with its pass. */
function pullsOnTopOf(state: PullState): OpenPullNode[] {
  const based = state.isCrossRepository ? [] : stackedOn(state.headRefName, state.neighbours);
  const { above } = stackAround(state);
  return [
    ...above,
    ...based.filter(({ number }) => number !== state.number && !above.some((each) => each.number === number)),
  ];
}

/** All of them, if their results cannot be read. */
async function thosePassing({ github, gates }: Bot, pulls: OpenPullNode[], name: string): Promise<OpenPullNode[]> {
  const heads = pulls.map(({ headRefOid }) => headRefOid);
  const checks = heads.length > 0 ? await readChecksOn(github, heads).catch(() => null) : null;
  return pulls.filter((_, index) => !checks || passingNames(checks[index]?.contexts ?? [], gates).includes(name));
}

/** Those that shared its head, those whose head has just lost its result, and those on top of it. */
export function followUpsOfClosed(state: PullState, withdrawn: string[]): Target[] {
  const bereft = state.neighbours.filter(
    ({ headRefOid: head }) => head !== state.headRefOid && withdrawn.includes(head),
  );
  const onTop = state.state === 'MERGED' ? stackAround(state).above : pullsOnTopOf(state);
  return [...state.siblings.map((number) => ({ number })), ...bereft, ...onTop].map(targetFor);
}

/** Its merge groups; those on top that rest on another result than this; those below that lack the stack's name. */
export async function followUpsOfOpen(
  bot: Bot,
  state: PullState,
  seen: Evaluation[],
  publication?: Publication,
): Promise<Target[]> {
  const groups: Target[] = state.isInMergeQueue ? [{ kind: 'queue', branch: trunkOf(state) }] : [];
  if (!publication) return groups;
  const { destination, result } = publication;
  const shownOn = ({ contexts }: PullState): Result['state'] | undefined =>
    shownResults(contexts, bot.gates).find(({ name }) => name === destination.name)?.state;
  const lacksResult = ({ number }: { number: number }): boolean =>
    seen.some((other) => other.kind === 'judged' && other.state.number === number && !shownOn(other.state));
  const { below, above } = stackAround(state);
  const resting = [
    ...(shownOn(state) === result.state ? [] : above),
    ...(result.state === 'success' ? [] : await thosePassing(bot, pullsOnTopOf(state), destination.name)),
  ];
  return [...groups, ...[...below.filter(lacksResult), ...resting].map(targetFor)];
}
