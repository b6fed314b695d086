import { textOf } from '../../report/document.ts';
import { maskerOf } from '../../report/mask.ts';
import { sentence } from '../../report/spans.ts';
import { isJudged, type Replay, type ReplayedChange } from './summary.ts';

/** The replay as people read it: what it quotes from the changes is masked as in a report. */
export function withoutBannedWords(replay: Replay, bannedWords: readonly string[]): Replay {
  if (bannedWords.length === 0) return replay;
  const mask = maskerOf(bannedWords);
  // A sentence loses its backticks, so they are put back.
  const masked = (text: string, names: string[] = []): string =>
    text
      .split(/(`[^`]+`)/)
      .map((part, at) => {
        const words = textOf(mask(sentence(part, names)));
        return at % 2 === 0 ? words : `\`${words}\``;
      })
      .join('');
  const changes = replay.changes.map((change): ReplayedChange => {
    if (!isJudged(change)) return { ...change, title: masked(change.title), error: masked(change.error) };
    const { title, mode_reason: why, blocked_by: obstructions, tasks } = change;
    return {
      ...change,
      title: masked(title, tasks),
      mode_reason: masked(why, tasks),
      blocked_by: obstructions.map((each) => ({ ...each, reason: masked(each.reason, tasks) })),
    };
  });
  return { ...replay, changes };
}
