import { setTimeout as sleep } from 'node:timers/promises';
import { sameLogin } from '../core/model/login.ts';
import type { GitHub } from '../sources/github/client.ts';
import { GitHubError, onRefusal } from '../sources/github/errors.ts';
import { isOwnMarker, reportMarker } from '../sources/github/markers.ts';
import { allPages } from '../sources/github/paging.ts';
import type { CommentNode } from '../sources/github/pull-query.ts';
import type { PullState } from '../sources/github/pull-state.ts';

const REPOST_PAUSES_MS = [300, 1500];

/** A failed post may have been carried out all the same, so the comments are read before it is sent again. */
export async function postOnce(
  github: GitHub,
  { number, viewer }: PullState,
  marker: string,
  text: string,
): Promise<void> {
  const path = `~/issues/${number}/comments`;
  for (let tries = 0; ; tries += 1) {
    try {
      await github.postOnce(path, { body: `${marker}\n${text}` });
      return;
    } catch (error) {
      const pause = REPOST_PAUSES_MS[tries];
      if (!(error instanceof GitHubError && error.transient) || error.waitSeconds !== undefined || !pause) throw error;
      await sleep(pause);
      const comments = await allPages<{ body?: string; user: { login: string } | null }>(github, path);
      if (comments.some(({ body, user }) => body?.startsWith(marker) && sameLogin(user?.login ?? '', viewer))) return;
    }
  }
}

export function ownComment({ comments }: PullState, marker: string): CommentNode | undefined {
  return comments.find((comment) => comment.viewerDidAuthor && comment.body.startsWith(marker));
}

function sameText(a: string, b: string): boolean {
  return a.replaceAll('\r\n', '\n').trim() === b.trim();
}

/** Keeps one report on the pull request, and writes only if it differs. */
export async function writeReport(
  github: GitHub,
  state: PullState,
  gates: 'all' | 'files',
  text: string,
): Promise<void> {
  const marker = reportMarker(gates);
  const existing = ownComment(state, marker);
  const body = `${marker}\n${text}`;
  if (existing && sameText(existing.body, body)) return;
  const edited =
    existing &&
    (await github
      .send('PATCH', `~/issues/comments/${existing.fullDatabaseId}`, { body })
      .catch(onRefusal([404], null)));
  if (!edited) await postOnce(github, state, marker, text);
}

/** Two runs at once can each post the same comment. Both keep the oldest, so they agree. */
export async function removeDuplicates(github: GitHub, { comments }: PullState): Promise<void> {
  const own = comments.filter((comment) => comment.viewerDidAuthor && isOwnMarker(comment.body));
  const markers = own.map(({ body }) => body.slice(0, body.indexOf('-->')));
  const extras = own.filter((_, index) => markers.indexOf(markers[index] as string) < index);
  await Promise.all(
    extras.map(({ fullDatabaseId: id }) =>
      github.send('DELETE', `~/issues/comments/${id}`).catch(onRefusal([404], null)),
    ),
  );
}
