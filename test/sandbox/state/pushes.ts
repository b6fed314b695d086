import { commitsBetween, isAncestor, readCommit } from '../git/commits.ts';
import { changesSince } from '../git/diff.ts';
import { ZERO } from '../git/objects.ts';
import { hasRole, tokenAllows } from './accounts.ts';
import { raise, raiseOnPull, record } from './events.ts';
import { type Caller, DEFAULT_BRANCH, iso, type Pull, type Repo, sameName, type World } from './model.ts';
import { bindsAdmins, refusesPushes } from './protection.ts';
import { closePull, retarget, syncHead } from './pulls.ts';
import { dequeue } from './queue.ts';
import { setRef } from './refs.ts';

export type RefUpdate = { repo: Repo; ref: string; after: string; type?: 'pr_merge' | 'merge_queue_merge' };

export function mayPushTo(world: World, by: Caller, repo: Repo): boolean {
  if (by.permissions) return repo === world.repo && tokenAllows(by, 'contents', 'write');
  // Writers may push to a fork too: its pull requests allow edits by maintainers.
  return sameName(repo.owner, by.account.login) || hasRole(by.account, 'write');
}

/** Why this ref may not be pushed to, if there is a reason. An admin may bypass a rule that lets them. */
export function pushObstacle(world: World, by: Caller, { repo, ref, after }: RefUpdate): string | undefined {
  if (!mayPushTo(world, by, repo)) return `Permission to ${repo.owner}/${repo.name}.git denied to ${by.account.login}.`;
  if (!/^refs\/(heads|tags)\//.test(ref) || ref.startsWith('refs/heads/gh-readonly-queue/'))
    return `${ref} is read-only.`;
  if (repo !== world.repo) return undefined;
  if (after === ZERO && ref === `refs/heads/${DEFAULT_BRANCH}`) return 'The default branch cannot be deleted.';
  const branch = ref.slice('refs/heads/'.length);
  if (refusesPushes(world, branch) && (!hasRole(by.account, 'admin') || bindsAdmins(world, branch))) {
    return `GH013: Repository rule violations found for ${ref}. Changes must be made through a pull request.`;
  }
  return undefined;
}

/** Moves a ref, with all that follows from it: the push record, the pull requests' heads and the events. */
export function push(world: World, by: Caller, { repo, ref, after, type }: RefUpdate): void {
  const before = repo.refs.get(ref) ?? ZERO;
  if (before === after) return;
  setRef(repo, ref, after);
  const [created, deleted] = [before === ZERO, after === ZERO];
  if (!ref.startsWith('refs/heads/')) {
    const details = { base_ref: null, commits: [], head_commit: null, pusher: { name: by.account.login } };
    if (repo === world.repo)
      raise(world, by, 'push', { ref, before, after, created, deleted, forced: !created && !deleted, ...details });
    return;
  }
  const forced = !created && !deleted && !isAncestor(world.store, before, after);
  const kind = created ? 'branch_creation' : deleted ? 'branch_deletion' : forced ? 'force_push' : 'push';
  repo.pushes.push({ id: world.nextId(), ref, before, after, at: world.now(), by: by.account, type: type ?? kind });
  if (repo === world.repo) {
    const commits = created || deleted ? [] : commitsBetween(world.store, before, after).slice(-20);
    const listed = commits.map(({ oid }) => pushedCommitJson(world, oid));
    const details = { commits: listed, head_commit: listed.at(-1) ?? null, pusher: { name: by.account.login } };
    raise(world, by, 'push', { ref, before, after, created, deleted, forced, base_ref: null, ...details });
  }
  const branch = ref.slice('refs/heads/'.length);
  for (const pull of world.pulls.filter(({ state }) => state === 'open')) {
    if (pull.headRepo === repo && pull.head === branch) {
      if (deleted) closePull(world, by, pull);
      else followPush(world, by, pull, forced);
    } else if (repo === world.repo && pull.base === branch) {
      if (deleted) followDeletedBase(world, by, pull);
      else if (forced) record(world, by, pull, { event: 'base_ref_force_pushed', from: before, to: after });
    }
  }
}

function followPush(world: World, by: Caller, pull: Pull, forced: boolean): void {
  const before = pull.headSha;
  syncHead(world, pull);
  if (forced) record(world, by, pull, { event: 'head_ref_force_pushed', from: before, to: pull.headSha });
  dequeue(world, by, pull);
  raiseOnPull(world, by, pull, 'synchronize', { before, after: pull.headSha });
}

function followDeletedBase(world: World, by: Caller, pull: Pull): void {
  const below = world.pulls.findLast(
    (other) => other.merged && other.headRepo === world.repo && other.head === pull.base,
  );
  if (below) retarget(world, by, pull, below.base);
  else closePull(world, by, pull);
}

function pushedCommitJson(world: World, oid: string): object {
  const { tree, message, author, committer, parents } = readCommit(world.store, oid);
  const changes = changesSince(world.store, parents[0], oid);
  const paths = (...statuses: string[]) => changes.filter((c) => statuses.includes(c.status)).map((c) => c.path);
  return {
    id: oid,
    tree_id: tree,
    message,
    timestamp: iso(committer.time),
    author: { name: author.name, email: author.email },
    committer: { name: committer.name, email: committer.email },
    added: paths('added', 'renamed'),
    removed: [...paths('removed'), ...changes.flatMap((change) => change.previous ?? [])],
    modified: paths('modified', 'changed'),
  };
}
