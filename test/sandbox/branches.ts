import { commitsBetween, mergeBase, readCommit, writeCommit } from './git/commits.ts';
import { mergeCommits, rebaseCommits } from './git/merge.ts';
import { ZERO } from './git/objects.ts';
import { applyFiles, type Files } from './git/trees.ts';
import { callerNamed, identityOf } from './state/accounts.ts';
import { type Caller, DEFAULT_BRANCH, type World } from './state/model.ts';
import { pullNumbered } from './state/pulls.ts';
import { push, pushObstacle } from './state/pushes.ts';
import { forkOf, repoNamed, resolveCommit, splitHead, tipOf } from './state/refs.ts';
import type { RunTarget } from './state/workflow-runs.ts';

/** A branch, `user:branch` on that user's fork, or the number of a pull request for its head. */
export type Branch = string | number;
export type CommitOptions = {
  message?: string;
  /** Where a new branch starts. Default `main`. */
  from?: Branch;
  /** The commit's author, where that is not the pusher. */
  author?: string;
  /** The commit's own date in seconds, which its author is free to choose. */
  time?: number;
  signedByGitHub?: boolean;
};

/** The commit that a branch, a pull request or any revision names. */
export function shaOf(world: World, target: Branch): string {
  if (typeof target === 'number') return pullNumbered(world, target).headSha;
  const { owner, branch } = splitHead(target);
  const repo = repoNamed(world, owner);
  const sha = repo && resolveCommit(world, repo, branch);
  if (!sha) throw new Error(`The sandbox has no branch or commit "${target}".`);
  return sha;
}

/** What a workflow run is filed under. */
export function runTarget(world: World, target: Branch): RunTarget {
  return { sha: shaOf(world, target), pull: typeof target === 'number' ? pullNumbered(world, target) : undefined };
}

/** What a person does with git, done without git. Each call is one push, and gives the new head. */
export function branchHelpers(world: World, by: Caller) {
  const { store } = world;
  const treeOf = (oid: string) => readCommit(store, oid).tree;
  const baseOf = (target: Branch) => (typeof target === 'number' ? pullNumbered(world, target).base : DEFAULT_BRANCH);

  function locate(target: Branch) {
    if (typeof target === 'number')
      return { repo: pullNumbered(world, target).headRepo, branch: pullNumbered(world, target).head };
    const { owner, branch } = splitHead(target);
    return { repo: forkOf(world, owner), branch };
  }

  function pushTo(target: Branch, after: string, kind = 'heads'): string {
    const { repo, branch } = locate(target);
    const update = { repo, ref: `refs/${kind}/${branch}`, after };
    const obstacle = pushObstacle(world, by, update);
    if (obstacle) throw new Error(`${by.account.login} may not push to ${target}: ${obstacle}`);
    push(world, by, update);
    return after;
  }

  function write(tree: string, parents: string[], options: CommitOptions): string {
    const time = options.time ?? world.now();
    const identity = (caller: Caller) => ({ ...identityOf(world, caller.account), time });
    const author = identity(options.author ? callerNamed(world, options.author) : by);
    const message = options.message ?? `Change ${world.nextId()}`;
    const oid = writeCommit(store, { tree, parents, author, committer: identity(by), message });
    if (options.signedByGitHub) world.signedByGitHub.add(oid);
    return oid;
  }

  return {
    commit(target: Branch, files: Files, options: CommitOptions = {}): string {
      const { repo, branch } = locate(target);
      const parent = tipOf(repo, branch) ?? shaOf(world, options.from ?? DEFAULT_BRANCH);
      return pushTo(target, write(applyFiles(store, treeOf(parent), files), [parent], options));
    },
    /** Replaces the last commit, by force. */
    amend(target: Branch, files: Files = {}, options: CommitOptions = {}): string {
      const { tree, parents } = readCommit(store, shaOf(world, target));
      return pushTo(target, write(applyFiles(store, tree, files), parents, options));
    },
    /** Points a branch, new or old, at any commit. */
    forcePush: (target: Branch, to: Branch) => pushTo(target, shaOf(world, to)),
    /** Makes a tag, or moves it. */
    tag: (name: string, to: Branch = DEFAULT_BRANCH) => pushTo(name, shaOf(world, to), 'tags'),
    deleteTag: (name: string) => void pushTo(name, ZERO, 'tags'),
    rebase(target: Branch, onto: Branch = baseOf(target)): string {
      const tip = rebaseCommits(store, shaOf(world, target), shaOf(world, onto), identityOf(world, by.account));
      if (!tip) throw new Error(`${target} conflicts with ${onto}.`);
      return pushTo(target, tip);
    },
    squash(target: Branch, base: Branch = baseOf(target)): string {
      const head = shaOf(world, target);
      const fork = mergeBase(store, shaOf(world, base), head) as string;
      const message = `Squash ${commitsBetween(store, fork, head).length} commits (${world.nextId()})`;
      return pushTo(target, write(treeOf(head), [fork], { message }));
    },
    /** Merges the base in. `files` resolve a conflict, or hide an edit in the merge commit. */
    mergeBase(target: Branch, { base = baseOf(target), files }: { base?: Branch; files?: Files } = {}): string {
      const parents = [shaOf(world, target), shaOf(world, base)] as [string, string];
      const { tree, clean } = mergeCommits(store, ...parents);
      if (!clean && !files) throw new Error(`${target} conflicts with ${base}. Give files that resolve it.`);
      const options = { message: `Merge branch '${base}'` };
      return pushTo(target, write(applyFiles(store, tree, files ?? {}), [...new Set(parents)], options));
    },
    deleteBranch: (target: Branch) => void pushTo(target, ZERO),
  };
}
