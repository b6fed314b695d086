import { commandsIn } from '../core/approvals/commands.ts';
import { loginKey } from '../core/model/login.ts';
import type { Policy } from '../core/model/policy.ts';
import { allNamedChecks } from '../core/model/rule.ts';
import { checksOf } from '../sources/github/checks.ts';
import { InconsistentReply } from '../sources/github/errors.ts';
import { LAST_LABEL_EVENTS } from '../sources/github/pull-query.ts';
import { actorOf, type PullState, readPullState } from '../sources/github/pull-state.ts';
import { removeDuplicates } from './comments.ts';
import { type Bot, failureResult } from './evaluation.ts';
import type { LabelChange } from './labels.ts';
import { attempt, type ReconcileResult } from './outcome.ts';
import type { Destination } from './publishers.ts';
import type { Target } from './targets.ts';

export interface Reading {
  state: PullState;
  /** What this run then did to the labels, and has already judged. */
  labelled: LabelChange[];
}

/** One reading, and the writes that followed from it. */
export interface Round extends ReconcileResult {
  /** What the writes rest on; empty if no other run can have been overwritten. */
  read: Reading[];
  /** Where a pass was published. */
  passed: Destination[];
}

const MOST_ROUNDS = 5;

/** The labels and their latest events, as they are if nothing but `labelled` follows. The last `untimed` have no time. */
function labelRecord({ state, labelled }: Reading, untimed: number): string {
  const names = new Set(state.labels.map(({ name }) => name.toLowerCase()));
  const events = state.lastLabelEvents.nodes.map(({ __typename: type, actor, createdAt }) => [
    type === 'LabeledEvent' ? 'labeled' : 'unlabeled',
    loginKey(actorOf(actor).login),
    createdAt,
  ]);
  for (const { kind, label } of labelled) {
    names[kind === 'labeled' ? 'add' : 'delete'](label.toLowerCase());
    events.push([kind, loginKey(state.viewer)]);
  }
  const timed = events.map((event, index) => (index < events.length - untimed ? event : event.slice(0, 2)));
  return JSON.stringify([[...names].sort(), timed.slice(-LAST_LABEL_EVENTS)]);
}

/** Equal for two readings that give the same verdict. Labels and the bot's own comments and results are left out. */
function fingerprint(state: PullState, bot: Bot, policy?: Policy): string {
  const commands = state.comments
    .filter(({ body }) => commandsIn(body).length > 0)
    .map(({ reactionGroups: _, ...comment }) => comment);
  const reviews = state.reviews
    .filter((review) => review.state !== 'COMMENTED' || commandsIn(review.body).length > 0)
    .map(({ reactionGroups: _, ...review }) => review);
  return JSON.stringify({
    ...state,
    neighbours: [],
    labels: [],
    lastLabelEvents: [],
    comments: commands,
    reviews,
    contexts: checksOf(state, policy ? allNamedChecks(policy) : [], bot.ownJob),
    suites: [],
  });
}

async function hasMoved(bot: Bot, reading: Reading, policy?: Policy): Promise<boolean> {
  const { state: before, labelled } = reading;
  const now = await readPullState(
    bot.github,
    before.number,
    before.otherIssues.map(({ number }) => number),
  );
  const reports = ({ comments }: PullState): number => comments.filter((comment) => comment.viewerDidAuthor).length;
  // A run beside this one may have posted the same comment; reading again finds and removes the double.
  if (reports(now) > reports(before) + 1) await removeDuplicates(bot.github, now).catch(() => {});
  return (
    labelRecord({ state: now, labelled: [] }, labelled.length) !== labelRecord(reading, labelled.length) ||
    fingerprint(now, bot, policy) !== fingerprint(before, bot, policy)
  );
}

/** Where runs can overlap, reads again after writing, so that the run which writes last always wrote what is true. */
export async function untilSettled(bot: Bot, play: () => Promise<Round>): Promise<ReconcileResult> {
  const followUps: Target[] = [];
  for (let round = 1; ; round += 1) {
    const { read, passed, ...played } = await play();
    followUps.push(...played.followUps);
    const outcome = { ...played, followUps };
    const policy = outcome.evaluation?.kind === 'judged' ? outcome.evaluation.snapshot.policy : undefined;
    try {
      if (!(await Promise.all(read.map((each) => hasMoved(bot, each, policy)))).includes(true)) return outcome;
      if (round === MOST_ROUNDS) throw new InconsistentReply('the pull request kept changing while it was judged');
    } catch (error) {
      const errors = [...outcome.errors, error];
      if (passed.length === 0) return { ...outcome, errors };
      // A pass that cannot be confirmed may have overwritten a newer block.
      const result = failureResult(error, policy);
      const withdraw = ({ name, sha, link }: Destination): Promise<void> =>
        bot.publish(bot.github.urgently(), { name, sha, link }, result);
      const published = await attempt(errors, () => Promise.all(passed.map(withdraw)));
      const passMayStand = outcome.passMayStand || !published;
      return { ...outcome, evaluation: { kind: 'failed', error, policy }, result, published, errors, passMayStand };
    }
  }
}
