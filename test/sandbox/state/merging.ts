import { type CommitData, isAncestor, writeCommit } from '../git/commits.ts';
import { mergeCommits, rebaseCommits } from '../git/merge.ts';
import { gitHubIdentity, identityOf } from './accounts.ts';
import { record } from './events.ts';
import { closedBy, editIssue } from './issues.ts';
import { type Caller, type Pull, Refusal, type World } from './model.ts';
import { rulesFor, unmetRequirement } from './protection.ts';
import { closePull, retarget } from './pulls.ts';
import { push } from './pushes.ts';
import { tipOf } from './refs.ts';

export type MergeRequest = { merge_method?: string; sha?: string; commit_title?: string; commit_message?: string };

export function commitAsGitHub(world: World, by: Caller, commit: Omit<CommitData, 'author' | 'committer'>): string {
  const identities = { author: identityOf(world, by.account), committer: gitHubIdentity(world) };
  const oid = writeCommit(world.store, { ...commit, ...identities });
  world.signedByGitHub.add(oid);
  return oid;
}

export function checkMergeable(world: World, pull: Pull): void {
  if (pull.state !== 'open') throw new Refusal(405, 'Pull Request is not mergeable');
  if (pull.draft) throw new Refusal(405, 'Pull Request is still a draft');
  const unmet = unmetRequirement(world, pull.stack?.base ?? pull.base, pull.headSha);
  if (unmet) throw new Refusal(405, `Repository rule violations found\n\n${unmet}\n\n`);
}

export function mergeResult(world: World, by: Caller, pull: Pull, onto: string, request: MergeRequest = {}): string {
  const { tree, clean } = mergeCommits(world.store, onto, pull.headSha);
  if (!clean) throw new Refusal(405, 'Pull Request has merge conflicts');
  if (request.merge_method === 'rebase') {
    const tip = rebaseCommits(world.store, pull.headSha, onto, gitHubIdentity(world));
    if (!tip) throw new Refusal(405, "This branch can't be rebased");
    return tip;
  }
  const squash = request.merge_method === 'squash';
  const source = `${pull.headRepo.owner}/${pull.head}`;
  const title = squash ? `${pull.title} (#${pull.number})` : `Merge pull request #${pull.number} from ${source}`;
  const message = `${request.commit_title ?? title}\n\n${request.commit_message ?? (squash ? pull.body : pull.title)}`;
  return commitAsGitHub(world, by, { tree, parents: squash ? [onto] : [onto, pull.headSha], message: message.trim() });
}

export function mergePull(world: World, by: Caller, pull: Pull, request: MergeRequest): string {
  if (request.sha && request.sha !== pull.headSha) {
    throw new Refusal(409, 'Head branch was modified. Review and try the merge again.');
  }
  checkMergeable(world, pull);
  if (rulesFor(world, pull.base).some((rule) => rule.type === 'merge_queue')) {
    throw new Refusal(405, 'Changes must be made through the merge queue');
  }
  // GitHub also asks that those below pass. Leaving that out shows what the gate holds by itself.
  const below = pull.stack?.pulls.slice(0, pull.stack.pulls.indexOf(pull)).filter(({ merged }) => !merged) ?? [];
  for (const lower of below) mergeNow(world, by, lower, { merge_method: request.merge_method });
  return mergeNow(world, by, pull, request);
}

function mergeNow(world: World, by: Caller, pull: Pull, request: MergeRequest): string {
  const sha = mergeResult(world, by, pull, tipOf(world.repo, pull.base) as string, request);
  land(world, by, pull, sha, 'pr_merge');
  return sha;
}

export function land(world: World, by: Caller, pull: Pull, sha: string, type: 'pr_merge' | 'merge_queue_merge'): void {
  pull.merged = { sha, by: by.account };
  record(world, by, pull, { event: 'merged' });
  closePull(world, by, pull);
  push(world, by, { repo: world.repo, ref: `refs/heads/${pull.base}`, after: sha, type });
  for (const issue of closedBy(world, pull)) editIssue(world, by, issue, { state: 'closed' });
  const above = pull.stack?.pulls.find((other) => other.state === 'open' && other.base === pull.head);
  if (above) retarget(world, by, above, pull.base);
}

export function updateBranch(world: World, by: Caller, pull: Pull, expectedHead?: string): void {
  const base = tipOf(world.repo, pull.base) as string;
  if (expectedHead && expectedHead !== pull.headSha)
    throw new Refusal(422, "expected head sha didn't match current head ref.");
  if (isAncestor(world.store, base, pull.headSha))
    throw new Refusal(422, 'There are no new commits on the base branch.');
  const { tree, clean } = mergeCommits(world.store, pull.headSha, base);
  if (!clean) throw new Refusal(422, 'merge conflict between base and head');
  const message = `Merge branch '${pull.base}' into ${pull.head}`;
  const after = commitAsGitHub(world, by, { tree, parents: [pull.headSha, base], message });
  push(world, by, { repo: pull.headRepo, ref: `refs/heads/${pull.head}`, after });
}
