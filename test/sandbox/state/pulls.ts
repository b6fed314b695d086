import { isAncestor, mergeBase } from '../git/commits.ts';
import { raiseOnPull, record } from './events.ts';
import { type Caller, found, invalid, type Pull, type World } from './model.ts';
import { dequeue } from './queue.ts';
import { repoNamed, setRef, splitHead, tipOf } from './refs.ts';
import { checkBodyLength, editText, newThread } from './threads.ts';

export type NewPull = { head: string; base: string; title?: string; body?: string; draft?: boolean };
export type PullEdit = { title?: string; body?: string; base?: string; state?: 'open' | 'closed' };

export function pullNumbered(world: World, number: number | string): Pull {
  const thread = world.threads[Number(number) - 1];
  return found(thread?.kind === 'pull' ? thread : undefined);
}

export function syncHead(world: World, pull: Pull): void {
  pull.headSha = tipOf(pull.headRepo, pull.head) ?? pull.headSha;
  pull.baseSha = tipOf(world.repo, pull.base) ?? pull.baseSha;
  setRef(world.repo, `refs/pull/${pull.number}/head`, pull.headSha);
}

export function openPull(world: World, by: Caller, { head, base, title, body = '', draft = false }: NewPull): Pull {
  const { owner, branch } = splitHead(head);
  const headRepo = repoNamed(world, owner);
  const [headSha, baseSha] = [headRepo && tipOf(headRepo, branch), tipOf(world.repo, base)];
  if (!title) throw invalid('title is missing', 'missing_field');
  if (!headRepo || !headSha) throw invalid(`head ${head} does not exist`, 'invalid');
  if (!baseSha) throw invalid(`base ${base} does not exist`, 'invalid');
  if (!mergeBase(world.store, baseSha, headSha)) throw invalid(`${head} has no history in common with ${base}`);
  if (isAncestor(world.store, headSha, baseSha)) throw invalid(`No commits between ${base} and ${head}`);
  if (world.pulls.some((p) => p.state === 'open' && p.headRepo === headRepo && p.head === branch && p.base === base)) {
    throw invalid(`A pull request already exists for ${owner}:${branch}.`);
  }
  checkBodyLength(body);
  const pull: Pull = {
    ...newThread(world, by, title, body),
    kind: 'pull',
    draft,
    base,
    baseSha,
    headRepo,
    head: branch,
    headSha,
    reviews: [],
    requested: [],
  };
  world.threads.push(pull);
  world.pulls.push(pull);
  syncHead(world, pull);
  raiseOnPull(world, by, pull, 'opened');
  return pull;
}

export function editPull(world: World, by: Caller, pull: Pull, { title, body, base, state }: PullEdit): void {
  if (base !== undefined && !tipOf(world.repo, base)) throw invalid(`Proposed base branch '${base}' was not found`);
  if (state === 'open' && pull.merged) throw invalid('A merged pull request cannot be reopened.');
  const changes = editText(world, by, pull, { title, body });
  if (base !== undefined && base !== pull.base) {
    record(world, by, pull, { event: 'base_ref_changed', from: pull.base, to: base });
    leaveStack(pull);
    changes.base = moveBase(world, by, pull, base);
  }
  if (Object.keys(changes).length > 0) raiseOnPull(world, by, pull, 'edited', { changes });
  if (state === 'closed' && pull.state === 'open') closePull(world, by, pull);
  if (state === 'open' && pull.state === 'closed') {
    Object.assign(pull, { state, closedAt: undefined });
    syncHead(world, pull);
    record(world, by, pull, { event: 'reopened' });
    raiseOnPull(world, by, pull, 'reopened');
  }
}

function moveBase(world: World, by: Caller, pull: Pull, base: string): object {
  const change = { ref: { from: pull.base }, sha: { from: pull.baseSha } };
  dequeue(world, by, pull);
  pull.base = base;
  syncHead(world, pull);
  return change;
}

/** What GitHub does by itself when the pull request below this one has merged. */
export function retarget(world: World, by: Caller, pull: Pull, base: string): void {
  record(world, by, pull, { event: 'automatic_base_change_succeeded', from: pull.base, to: base });
  raiseOnPull(world, by, pull, 'edited', { changes: { base: moveBase(world, by, pull, base) } });
}

export function closePull(world: World, by: Caller, pull: Pull): void {
  Object.assign(pull, { state: 'closed', closedAt: world.now() });
  dequeue(world, by, pull);
  record(world, by, pull, { event: 'closed' });
  raiseOnPull(world, by, pull, 'closed');
}

export function setDraft(world: World, by: Caller, pull: Pull, draft: boolean): void {
  if (pull.draft === draft) return;
  pull.draft = draft;
  record(world, by, pull, { event: draft ? 'convert_to_draft' : 'ready_for_review' });
  raiseOnPull(world, by, pull, draft ? 'converted_to_draft' : 'ready_for_review');
}

/** Bottom first; each one's base must be the head of the one below. */
export function stackPulls(world: World, by: Caller, pulls: Pull[]): void {
  if (pulls.length < 2 || pulls.some((pull, index) => index > 0 && pull.base !== pulls[index - 1]?.head)) {
    throw invalid('Each pull request of a stack must target the head of the one below it.');
  }
  const stack = { id: world.nextId(), base: pulls[0]?.base as string, pulls };
  for (const pull of pulls) pull.stack = stack;
  for (const pull of pulls) raiseOnPull(world, by, pull, 'stacked');
}

/** GitHub documents no event for it. */
export function dissolveStack({ stack }: Pull): void {
  for (const each of stack?.pulls.splice(0) ?? []) each.stack = undefined;
}

/** Those above it leave too, with no event of their own. */
function leaveStack(pull: Pull): void {
  for (const each of pull.stack?.pulls.splice(pull.stack.pulls.indexOf(pull)) ?? []) each.stack = undefined;
}

export function reviewedSha(world: World, pull: Pull, sha: string): string | null {
  return { reviewed: sha, head: pull.headSha, null: null }[world.quirks.reviewCommit];
}
