import { type Branch, shaOf } from './branches.ts';
import { readCommit } from './git/commits.ts';
import { dataOf } from './git/objects.ts';
import { entryAt } from './git/trees.ts';
import { issueJson, pullJson } from './rest/json/pulls.ts';
import { threadNumbered } from './state/issues.ts';
import { ORG, type Published, type Reviewer, type World } from './state/model.ts';
import { pullNumbered } from './state/pulls.ts';
import { checkView, latestResults, statusView, worstState } from './state/results.ts';

export type Result = Published & { history: Published[] };

const nameOf = (reviewer: Reviewer) => ('slug' in reviewer ? `@${ORG}/${reviewer.slug}` : reviewer.login);

/** What a test reads back. None of it counts as a request. */
export function views(world: World) {
  return {
    sha: (target: Branch) => shaOf(world, target),
    /** The REST form of a pull request. */
    pull: (number: number) => pullJson(world, pullNumbered(world, number)),
    issue: (number: number) => issueJson(world, threadNumbered(world, number)),
    labels: (number: number) => threadNumbered(world, number).labels.map(({ name }) => name),
    comments: (number: number) =>
      threadNumbered(world, number).comments.map(({ id, author, body, edits, reactions }) => ({
        id,
        author: author.login,
        body,
        edits: Math.max(0, edits.length - 1),
        reactions: reactions.map(({ content }) => content),
      })),
    reviews: (number: number) =>
      pullNumbered(world, number).reviews.map(({ id, author, state, body, reactions }) => ({
        id,
        author: author.login,
        state,
        body,
        reactions: reactions.map(({ content }) => content),
      })),
    /** Those whose review is awaited now, and everybody who was ever asked, once for each time. */
    reviewRequests(number: number) {
      const { requested, timeline } = pullNumbered(world, number);
      const asked = timeline.flatMap((item) => (item.event === 'review_requested' ? item.reviewer : []));
      return { pending: requested.map(nameOf).sort(), asked: asked.map(nameOf).sort() };
    },
    file(target: Branch, path: string): string | undefined {
      const entry = entryAt(world.store, readCommit(world.store, shaOf(world, target)).tree, path);
      return entry && dataOf(world.store, entry.oid).toString();
    },
    /** The status or check run of this name on a commit; the worse one where both exist. */
    result(target: Branch, name = 'warrant'): Result | undefined {
      const sha = shaOf(world, target);
      const { statuses, checkRuns } = latestResults(world, sha);
      const current = [
        ...statuses.map((status) => statusView(sha, status)),
        ...checkRuns.map((run) => checkView(world, run)),
      ].filter((result) => result.name === name);
      const state = worstState(current.map((result) => result.state));
      const shown = current.findLast((result) => result.state === state);
      const history = world.published.filter((result) => result.sha === sha && result.name === name);
      return shown && { ...shown, at: history.at(-1)?.at ?? shown.at, history };
    },
  };
}
