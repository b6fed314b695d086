import { commitsBetween } from '../git/commits.ts';
import type { Change } from '../git/diff.ts';
import { mergeCommits } from '../git/merge.ts';
import { listedFiles, sizeOf } from '../rest/json/pulls.ts';
import { tokenAllows } from '../state/accounts.ts';
import { linkedIssues } from '../state/issues.ts';
import { iso, type Pull, type QueueEntry, type Stack } from '../state/model.ts';
import { queueOf } from '../state/queue.ts';
import { tipOf } from '../state/refs.ts';
import { reviewsSeenBy } from '../state/reviews.ts';
import { reviewerNode, reviewNode } from './conversation.ts';
import { commitNode, refNode } from './git.ts';
import { issueNode, threadFields } from './issues.ts';
import { actorNode, connection, identifiers, type Node, permit, type Scope } from './parts.ts';
import { ownerNode, repositoryNode } from './repository.ts';
import { rollupNode } from './results.ts';

export const stateOf = (pull: Pull) => (pull.merged ? 'MERGED' : pull.state.toUpperCase());

export function pullNode(scope: Scope, pull: Pull): Node {
  permit(scope, 'pull_requests');
  const { world } = scope;
  const { merged, headRepo, baseSha, headSha } = pull;
  const closedAt = pull.closedAt ? iso(pull.closedAt) : null;
  const queued = world.queue.find((entry) => entry.pull === pull);
  return {
    __typename: 'PullRequest',
    ...identifiers('PR', pull.id),
    ...threadFields(scope, pull),
    state: stateOf(pull),
    isDraft: pull.draft,
    merged: Boolean(merged),
    mergedAt: merged ? closedAt : null,
    baseRefName: pull.base,
    baseRefOid: baseSha,
    headRefName: pull.head,
    headRefOid: headSha,
    isCrossRepository: headRepo !== world.repo,
    isInMergeQueue: Boolean(queued),
    mergedBy: actorNode(scope, merged?.by),
    mergeCommit: () => merged && commitNode(scope, merged.sha),
    mergeable: () =>
      mergeCommits(world.store, tipOf(world.repo, pull.base) ?? baseSha, headSha).clean ? 'MERGEABLE' : 'CONFLICTING',
    mergeQueueEntry: () => queued && queueEntryNode(scope, queued),
    baseRef: () => refNode(scope, world.repo, `refs/heads/${pull.base}`),
    headRef: () => refNode(scope, headRepo, `refs/heads/${pull.head}`),
    repository: () => repositoryNode(scope, world.repo),
    baseRepository: () => repositoryNode(scope, world.repo),
    headRepository: () => repositoryNode(scope, headRepo),
    headRepositoryOwner: () => ownerNode(scope, headRepo.owner),
    changedFiles: () => sizeOf(world, pull).files,
    additions: () => sizeOf(world, pull).additions,
    deletions: () => sizeOf(world, pull).deletions,
    stack: () => pull.stack && stackNode(scope, pull.stack),
    statusCheckRollup: () => rollupNode(scope, headSha),
    files: (args: any) => connection(args, listedFiles(world, pull), fileNode),
    commits: (args: any) => {
      const commits = commitsBetween(world.store, baseSha, headSha);
      const listed = args.last ? commits.slice(-250) : commits.slice(0, 250);
      return {
        ...connection(args, listed, ({ oid }) => ({ commit: commitNode(scope, oid) })),
        totalCount: commits.length,
      };
    },
    reviews: (args: any) => {
      const reviews = reviewsSeenBy(scope.by, pull)
        .filter(({ state }) => !args.states || args.states.includes(state))
        .filter(({ author }) => !args.author || author.login === args.author);
      return connection(args, reviews, (review) => reviewNode(scope, pull, review));
    },
    reviewRequests: (args: any) =>
      connection(args, pull.requested, (reviewer) => ({
        asCodeOwner: false,
        requestedReviewer: () => reviewerNode(scope, reviewer),
      })),
    // An issue that the token cannot see is left out.
    closingIssuesReferences: (args: any) =>
      connection(args, tokenAllows(scope.by, 'issues', 'read') ? linkedIssues(world, pull) : [], (issue) =>
        issueNode(scope, issue),
      ),
  };
}

function fileNode({ path, status, additions, deletions }: Change): Node {
  return { path, additions, deletions, changeType: status === 'removed' ? 'DELETED' : status.toUpperCase() };
}

function stackNode(scope: Scope, { id, base, pulls }: Stack): Node {
  const entry = (pull: Pull) => ({ position: pulls.indexOf(pull) + 1, pullRequest: () => pullNode(scope, pull) });
  return {
    id: `PRS_${id}`,
    number: id,
    baseRefName: base,
    size: pulls.length,
    entries: (args: any) => connection(args, pulls, entry),
  };
}

export function queueEntryNode(scope: Scope, entry: QueueEntry): Node {
  return {
    id: `MQE_${entry.headSha}`,
    position: queueOf(scope.world, entry.pull.base).indexOf(entry) + 1,
    state: 'AWAITING_CHECKS',
    enqueuedAt: iso(entry.at),
    enqueuer: actorNode(scope, entry.by),
    headCommit: () => commitNode(scope, entry.headSha),
    baseCommit: () => commitNode(scope, entry.baseSha),
    pullRequest: () => pullNode(scope, entry.pull),
  };
}
