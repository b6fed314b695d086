import { commitsBetween, mergeBase } from '../../git/commits.ts';
import { changesSince } from '../../git/diff.ts';
import { mergeCommits } from '../../git/merge.ts';
import { demand } from '../../state/accounts.ts';
import { raise, record } from '../../state/events.ts';
import { mergePull, updateBranch } from '../../state/merging.ts';
import { found, invalid, type Pull, Refusal, type Review, sameName, type World } from '../../state/model.ts';
import { unmetRequirement } from '../../state/protection.ts';
import { editPull, openPull, pullNumbered } from '../../state/pulls.ts';
import { resolveCommit, tipOf } from '../../state/refs.ts';
import { checkBodyLength } from '../../state/threads.ts';
import { pullJson, pullSummaryJson, reviewJson, threadUrl } from '../json/pulls.ts';
import { changeJson, commitJson } from '../json/repos.ts';
import { type Call, created, noContent, ok, paged, type Routes } from '../route.ts';

const REVIEW_STATES: Record<string, string> = {
  APPROVE: 'APPROVED',
  REQUEST_CHANGES: 'CHANGES_REQUESTED',
  COMMENT: 'COMMENTED',
};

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

function raiseOnReview({ world, by }: Call, pull: Pull, review: Review, action: string): void {
  const payload = { ...reviewJson(world, pull, review), state: review.state.toLowerCase() };
  raise(world, by, 'pull_request_review', { action, review: payload, pull_request: pullSummaryJson(world, pull) });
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
    const { baseSha, headSha } = readPull(call);
    const { store } = call.world;
    const fork = mergeBase(store, baseSha, headSha) ?? baseSha;
    return paged(call, changesSince(store, baseSha, headSha).slice(0, 3000), (c) =>
      changeJson(call.world, c, fork, headSha),
    );
  },
  // The sandbox has no line comments or review requests, but Danger reads both in the benchmark.
  'GET ~/pulls/{pull_number}/comments': (call) => readPull(call) && ok([]),
  'GET ~/pulls/{pull_number}/requested_reviewers': (call) => readPull(call) && ok({ users: [], teams: [] }),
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
    return paged(call, pull.reviews, (review) => reviewJson(call.world, pull, review));
  },
  'POST ~/pulls/{pull_number}/reviews': (call) => {
    const { world, by, body } = call;
    const pull = readPull(call);
    demand(by, 'pull_requests:write');
    const state = REVIEW_STATES[body.event] ?? 'PENDING';
    const sha = resolveCommit(world, world.repo, body.commit_id ?? pull.headSha);
    if (!sha) throw invalid('The commit is not part of the pull request');
    if (state === 'PENDING') throw invalid('The sandbox keeps no pending reviews; give an event.');
    if (state !== 'COMMENTED' && by.account === pull.author) throw invalid('Can not review your own pull request');
    if (state !== 'APPROVED' && !body.body) throw invalid('Body is required for this kind of review');
    checkBodyLength(body.body);
    const review = { id: world.nextId(), author: by.account, state, body: body.body ?? '', sha, at: world.now() };
    pull.reviews.push(review);
    record(world, by, pull, { event: 'reviewed', review });
    raiseOnReview(call, pull, review, 'submitted');
    return ok(reviewJson(world, pull, review));
  },
  'PUT ~/pulls/{pull_number}/reviews/{review_id}/dismissals': (call) => {
    const { world, by, body, params } = call;
    const pull = readPull(call);
    demand(by, 'pull_requests:write', 'write');
    const review = found(pull.reviews.find(({ id }) => id === Number(params.review_id)));
    const previous = review.state;
    if (previous === 'COMMENTED' || previous === 'DISMISSED')
      throw invalid(`Can not dismiss a ${previous.toLowerCase()} review`);
    review.state = 'DISMISSED';
    record(world, by, pull, { event: 'review_dismissed', review, previous, message: body.message });
    raiseOnReview(call, pull, review, 'dismissed');
    return ok(reviewJson(world, pull, review));
  },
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
