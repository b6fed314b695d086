import { repoJson } from '../rest/json/repos.ts';
import { raiseOnThread, record } from './events.ts';
import {
  type Caller,
  DEFAULT_BRANCH,
  found,
  type Issue,
  invalid,
  type Pull,
  Refusal,
  sameName,
  type Thread,
  type World,
} from './model.ts';
import { fullName } from './refs.ts';
import { checkBodyLength, editText, newThread } from './threads.ts';

export type NewIssue = { title: string; body?: string | null };
export type IssueEdit = Partial<NewIssue> & { state?: 'open' | 'closed'; state_reason?: string | null };

/** An issue or a pull request, as the REST routes under `issues` find it. */
export function threadNumbered(world: World, number: number | string): Thread {
  const thread = found(world.threads[Number(number) - 1]);
  if (thread.kind === 'issue' && thread.gone === 'deleted') throw new Refusal(410, 'This issue was deleted');
  return found(isHere(thread) ? thread : undefined);
}

export const isHere = (thread: Thread) => thread.kind === 'pull' || !thread.gone;

export function issueNumbered(world: World, number: number): Issue {
  const thread = threadNumbered(world, number);
  return found(thread.kind === 'issue' ? thread : undefined, `#${number} is a pull request`);
}

export const issuesOf = (world: World) => world.threads.filter(isHere).filter((thread) => thread.kind === 'issue');

export function openIssue(world: World, by: Caller, { title, body }: NewIssue): Issue {
  if (!String(title).trim()) throw invalid("title can't be blank", 'missing_field');
  checkBodyLength(body ?? '');
  const issue: Issue = { ...newThread(world, by, String(title), body ?? ''), kind: 'issue', stateReason: null };
  world.threads.push(issue);
  raiseOnThread(world, by, issue, 'opened');
  return issue;
}

export function editIssue(world: World, by: Caller, issue: Issue, edit: IssueEdit): void {
  const { state = issue.state } = edit;
  const changes = editText(world, by, issue, edit);
  if (Object.keys(changes).length > 0) raiseOnThread(world, by, issue, 'edited', { changes });
  if (state === issue.state) return;
  const event = state === 'closed' ? 'closed' : 'reopened';
  issue.state = state;
  issue.closedAt = state === 'closed' ? world.now() : undefined;
  issue.stateReason = state === 'closed' ? (edit.state_reason ?? 'completed') : 'reopened';
  record(world, by, issue, { event });
  raiseOnThread(world, by, issue, event);
}

/** Its number is never used again. A transferred issue goes to a repository that no token here can see. */
export function removeIssue(world: World, by: Caller, issue: Issue, how: 'deleted' | 'transferred'): void {
  const new_repository = { ...repoJson(world, world.repo), name: 'other', full_name: `${world.repo.owner}/other` };
  issue.gone = how;
  for (const { id } of issue.comments) world.comments.delete(id);
  raiseOnThread(world, by, issue, how, how === 'transferred' ? { changes: { new_repository } } : {});
}

const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+(?:([\w.-]+\/[\w.-]+)?#|https?:\/\/[^/\s]+\/([\w.-]+\/[\w.-]+)\/issues\/)(\d+)\b/gi;

/** The issues that a description closes. Keywords count only in a pull request into the default branch. */
export function closedBy(world: World, pull: Pull, body = pull.body): Issue[] {
  if (pull.base !== DEFAULT_BRANCH) return [];
  const here = fullName(world.repo);
  const numbers = [...body.matchAll(CLOSING)]
    .filter(([, short, long]) => sameName(short ?? long ?? here, here))
    .map((match) => Number(match[3]));
  return issuesOf(world).filter(({ number }) => numbers.includes(number));
}

/** As GitHub reports them, which may be behind the description. */
export function linkedIssues(world: World, pull: Pull): Issue[] {
  const bodies = { live: pull.body, lagging: pull.edits.at(-2)?.body ?? '', empty: '' };
  return closedBy(world, pull, bodies[world.quirks.closingReferences]);
}
