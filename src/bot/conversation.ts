import { judge } from '../core/verdict/judge.ts';
import type { GitHub } from '../sources/github/client.ts';
import { replyMarker } from '../sources/github/markers.ts';
import { passingNames } from '../sources/github/shown-results.ts';
import { type Writing, writingsOf } from '../sources/github/writings.ts';
import { answersTo } from './answers.ts';
import { ownComment, postOnce } from './comments.ts';
import type { Bot, JudgedPull } from './evaluation.ts';
import { changeLabel, type LabelChange, labelChanges, withLabelChange } from './labels.ts';
import { attempt } from './outcome.ts';

// GitHub limits how fast content may be created; the rest are answered on the next run.
const MOST_ANSWERS = 10;

export interface TidiedPull {
  /** As it is judged once all of `changes` are made. */
  judged: JudgedPull;
  changes: LabelChange[];
  /** Those of them that are left to be written beside the result. */
  deferred: LabelChange[];
}

function withLabelChanges(judged: JudgedPull, changes: LabelChange[]): JudgedPull {
  if (changes.length === 0) return judged;
  const snapshot = changes.reduce(withLabelChange, judged.snapshot);
  return { ...judged, snapshot, ...judge(snapshot) };
}

/**
 * Whether labels can be written beside the result. They never hold up the withdrawal of a pass. And a label that only
 * repeats a valid approval can wait once the token has shown, by a comment, that it may write.
 */
function canWait({ gates }: Bot, { state, snapshot, verdict }: JudgedPull, due: LabelChange[]): boolean {
  const { labels, enforcement } = snapshot.policy;
  const showsPass = passingNames(state.contexts, gates).length > 0;
  if (showsPass && enforcement === 'block' && verdict.conclusion !== 'clear') return true;
  const repeatsApproval = ({ kind, label }: LabelChange): boolean =>
    kind === 'labeled' && [labels.approved, labels.plan_approved].includes(label);
  return (
    due.length === 1 && due.every(repeatsApproval) && state.comments.some(({ viewerDidAuthor }) => viewerDidAuthor)
  );
}

/**
 * Makes the labels agree with the acts, and judges again with the changes that were carried out.
 * With `mayDefer`, changes that can wait are left to the caller, which saves a round trip.
 */
export async function tidyLabels(
  bot: Bot,
  judged: JudgedPull,
  errors: unknown[],
  mayDefer: boolean,
): Promise<TidiedPull> {
  const due = judged.authority ? labelChanges(judged.snapshot, judged.authority) : [];
  const tidied = withLabelChanges(judged, due);
  if (mayDefer && canWait(bot, tidied, due)) return { judged: tidied, changes: due, deferred: due };
  const changes: LabelChange[] = [];
  for (const change of due)
    if (await attempt(errors, () => changeLabel(bot.github, judged.state.number, change))) changes.push(change);
  return { judged: changes.length === due.length ? tidied : withLabelChanges(judged, changes), changes, deferred: [] };
}

const REACT = `mutation($id: ID!, $content: ReactionContent!) {
  addReaction(input: { subjectId: $id, content: $content }) { clientMutationId } }`;

/** REST has no reactions to a review. */
function react(github: GitHub, { review, fullDatabaseId: id }: Writing, accepted: boolean): Promise<unknown> {
  return review
    ? github.graphql(REACT, { id: review.id, content: accepted ? 'THUMBS_UP' : 'CONFUSED' })
    : github.send('POST', `~/issues/comments/${id}/reactions`, { content: accepted ? '+1' : 'confused' });
}

/** The bot's reaction marks a command as answered, so it comes after the reply. */
export async function answerCommands(
  { github }: Bot,
  { state, snapshot, verdict, authority }: JudgedPull,
  errors: unknown[],
): Promise<void> {
  if (!authority) return;
  const unanswered = writingsOf(state).filter(
    ({ reactionGroups }) => !reactionGroups?.some((group) => group.viewerHasReacted),
  );
  const open = new Map(unanswered.map((writing) => [writing.key, writing]));
  const answers = answersTo({ snapshot, verdict, authority }, [...open.keys()]);
  let mayReact = true;
  for (const { commentId, accepted, reply } of answers.slice(-MOST_ANSWERS)) {
    const marker = replyMarker(commentId);
    if (reply && !ownComment(state, marker)) await postOnce(github, state, marker, reply);
    if (mayReact) mayReact = await attempt(errors, () => react(github, open.get(commentId) as Writing, accepted));
  }
}
