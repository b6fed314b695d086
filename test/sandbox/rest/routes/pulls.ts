import { commitsBetween, mergeBase } from '../../git/commits.ts';
import { mergeCommits } from '../../git/merge.ts';
import { demand } from '../../state/accounts.ts';
import { mergePull, updateBranch } from '../../state/merging.ts';
import { found, type Pull, Refusal, type Review, sameName, type World } from '../../state/model.ts';
import { unmetRequirement } from '../../state/protection.ts';
import { editPull, openPull, pullNumbered } from '../../state/pulls.ts';
import { resolveCommit, tipOf } from '../../state/refs.ts';
import { removeRequests, requestReviews } from '../../state/review-requests.ts';
import { dismissReview, editReview, reviewsSeenBy, submitReview, writeReview } from '../../state/reviews.ts';
import { listedFiles, pullJson, pullSummaryJson, requestedJson, reviewJson, threadUrl } from '../json/pulls.ts';
import { changeJson, commitJson } from '../json/repos.ts';
import { type Call, created, noContent, ok, paged, type Routes } from '../route.ts';

function readPull({ world, by, params }: Call): Pull {
  demand(by, 'pull_requests:read');
  return pullNumbered(world, params.pull_number);
}

export const pullsWithCommit = (world: World, sha: string) =>
  world.pulls.filter(
    (pull) =>
      pull.merged?.sha === sha ||
      ((pull.state === 'open' || pull.merged) &&
        commitsBetween(world.store, pull.baseSha, pull.headSha).some(({ oid }) => oid === sha)),
  );

function changeReview(call: Call, change: (pull: Pull, review: Review) => void) {
  const pull = readPull(call);
  const review = found(reviewsSeenBy(call.by, pull).find(({ id }) => id === Number(call.params.review_id)));
  change(pull, review);
  return ok(reviewJson(call.world, pull, review));
}

function changeRequests(call: Call, change: typeof requestReviews) {
  const pull = readPull(call);
  demand(call.by, 'pull_requests:write', 'triage');
  change(call.world, call.by, pull, call.body);
  return pullSummaryJson(call.world, pull);
}

export const pullRoutes: Routes = {
  'GET ~/pulls': (call) => {
    demand(call.by, 'pull_requests:read');
    const {
      state = 'open',
      head,
      base,
      sort = 'created',
      direction = sort === 'created' ? 'desc' : 'asc',
    } = call.query;
    const pulls = call.world.pulls
      .filter((pull) => (state === 'all' || pull.state === state) && (!base || pull.base === base))
      // GitHub ignores a head that has no owner.
      .filter((pull) => !head?.includes(':') || sameName(head, `${pull.headRepo.owner}:${pull.head}`))
      .sort((a, b) => (sort === 'updated' ? a.updatedAt - b.updatedAt : 0));
    return paged(call, direction === 'desc' ? pulls.reverse() : pulls, (pull) => pullSummaryJson(call.world, pull));
  },
  'POST ~/pulls': ({ world, by, body }) => {
    demand(by, 'pull_requests:write');
    return created(pullJson(world, openPull(world, by, body)));
  },
  'GET ~/pulls/{pull_number}': (call) => {
    const { world } = call;
    const pull = readPull(call);
    if (pull.state !== 'open') return ok(pullJson(world, pull));
    const mergeable = mergeCommits(world.store, tipOf(world.repo, pull.base) as string, pull.headSha).clean;
    const blocked = unmetRequirement(world, pull.stack?.base ?? pull.base, pull.headSha);
    return ok({
      ...pullJson(world, pull),
      mergeable,
      mergeable_state: mergeable ? (blocked ? 'blocked' : 'clean') : 'dirty',
    });
  },
  'PATCH ~/pulls/{pull_number}': (call) => {
    const pull = readPull(call);
    demand(call.by, 'pull_requests:write', pull.author === call.by.account ? 'none' : 'write');
    editPull(call.world, call.by, pull, call.body);
    return ok(pullJson(call.world, pull));
  },
  'GET ~/pulls/{pull_number}/files': (call) => {
    const pull = readPull(call);
    const { baseSha, headSha } = pull;
    const { store } = call.world;
    const fork = mergeBase(store, baseSha, headSha) ?? baseSha;
    return paged(call, listedFiles(call.world, pull), (c) => changeJson(call.world, c, fork, headSha));
  },
  // The sandbox has no line comments, but Danger reads them in the benchmark.
  'GET ~/pulls/{pull_number}/comments': (call) => readPull(call) && ok([]),
  'GET ~/pulls/{pull_number}/requested_reviewers': (call) => ok(requestedJson(call.world, readPull(call))),
  'POST ~/pulls/{pull_number}/requested_reviewers': (call) => created(changeRequests(call, requestReviews)),
  'DELETE ~/pulls/{pull_number}/requested_reviewers': (call) => ok(changeRequests(call, removeRequests)),
  'GET ~/pulls/{pull_number}/commits': (call) => {
    const { baseSha, headSha } = readPull(call);
    return paged(call, commitsBetween(call.world.store, baseSha, headSha).slice(0, 250), (c) =>
      commitJson(call.world, c),
    );
  },
  'GET ~/commits/{commit_sha}/pulls': (call) => {
    const { world, by, params } = call;
    demand(by, 'pull_requests:read');
    const sha = resolveCommit(world, world.repo, params.commit_sha);
    if (!sha) throw new Refusal(422, `No commit found for SHA: ${params.commit_sha}`);
    return paged(call, pullsWithCommit(world, sha), (pull) => pullSummaryJson(world, pull));
  },
  'GET ~/pulls/{pull_number}/reviews': (call) => {
    const pull = readPull(call);
    return paged(call, reviewsSeenBy(call.by, pull), (review) => reviewJson(call.world, pull, review));
  },
  'POST ~/pulls/{pull_number}/reviews': (call) => {
    const { world, by, body } = call;
    const pull = readPull(call);
    demand(by, 'pull_requests:write');
    return ok(reviewJson(world, pull, writeReview(world, by, pull, body)));
  },
  'POST ~/pulls/{pull_number}/reviews/{review_id}/events': (call) =>
    changeReview(call, (pull, review) => submitReview(call.world, call.by, pull, review, call.body)),
  // Its author may change a review's text, and so may any writer.
  'PUT ~/pulls/{pull_number}/reviews/{review_id}': (call) =>
    changeReview(call, (pull, review) => {
      demand(call.by, 'pull_requests:write', review.author === call.by.account ? 'none' : 'write');
      editReview(call.world, call.by, pull, review, call.body.body);
    }),
  'PUT ~/pulls/{pull_number}/reviews/{review_id}/dismissals': (call) =>
    changeReview(call, (pull, review) => {
      demand(call.by, 'pull_requests:write', 'write');
      dismissReview(call.world, call.by, pull, review, call.body.message);
    }),
  'PUT ~/pulls/{pull_number}/update-branch': (call) => {
    const pull = readPull(call);
    demand(call.by, 'contents:write', pull.headRepo.owner === call.by.account.login ? 'none' : 'write');
    updateBranch(call.world, call.by, pull, call.body.expected_head_sha);
    return { status: 202, body: { message: 'Updating pull request branch.', url: threadUrl(call.world, pull) } };
  },
  'GET ~/pulls/{pull_number}/merge': (call) => found(readPull(call).merged && noContent),
  'PUT ~/pulls/{pull_number}/merge': (call) => {
    demand(call.by, 'contents:write', 'write');
    const sha = mergePull(call.world, call.by, readPull(call), call.body);
    return ok({ sha, merged: true, message: 'Pull Request successfully merged' });
  },
};
