import { judge } from '../core/verdict/judge.ts';
import { replyMarker } from '../sources/github/markers.ts';
import { answersTo } from './answers.ts';
import { ownComment, postOnce } from './comments.ts';
import type { Bot, JudgedPull } from './evaluation.ts';
import { changeLabel, labelChanges, withLabelChange } from './labels.ts';
import { attempt } from './outcome.ts';

// GitHub limits how fast content may be created; the rest are answered on the next run.
const MOST_ANSWERS = 10;

/** Makes the labels agree with the acts, and judges again with the changes that were carried out. */
export async function tidyLabels({ github }: Bot, judged: JudgedPull, errors: unknown[]): Promise<JudgedPull> {
  let { snapshot } = judged;
  for (const change of judged.authority ? labelChanges(snapshot, judged.authority) : []) {
    const done = await attempt(errors, () => changeLabel(github, judged.state.number, change));
    if (done) snapshot = withLabelChange(snapshot, change);
  }
  return snapshot === judged.snapshot ? judged : { ...judged, snapshot, ...judge(snapshot) };
}

/** The bot's reaction marks a command as answered, so it comes after the reply. */
export async function answerCommands(
  { github }: Bot,
  { state, snapshot, verdict, authority }: JudgedPull,
  errors: unknown[],
): Promise<void> {
  if (!authority) return;
  const open = state.comments.filter(({ reactionGroups }) => !reactionGroups?.some((group) => group.viewerHasReacted));
  const answers = answersTo(
    { snapshot, verdict, authority },
    open.map((comment) => comment.fullDatabaseId),
  );
  let mayReact = true;
  for (const { commentId, accepted, reply } of answers.slice(-MOST_ANSWERS)) {
    const marker = replyMarker(commentId);
    if (reply && !ownComment(state, marker)) await postOnce(github, state, marker, reply);
    if (!mayReact) continue;
    const content = accepted ? '+1' : 'confused';
    mayReact = await attempt(errors, () =>
      github.send('POST', `~/issues/comments/${commentId}/reactions`, { content }),
    );
  }
}
