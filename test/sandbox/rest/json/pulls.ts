import { commitsBetween } from '../../git/commits.ts';
import { type Change, changesSince } from '../../git/diff.ts';
import {
  type Account,
  type Comment,
  iso,
  type Label,
  ORG,
  type Pull,
  type Repo,
  type Review,
  type Reviewer,
  type Team,
  type Thread,
  type TimelineItem,
  type World,
} from '../../state/model.ts';
import { reviewedSha } from '../../state/pulls.ts';
import { tipOf } from '../../state/refs.ts';
import { apiUrl, appJson, ownerJson, repoJson, userJson, webUrl } from './repos.ts';

export const association = ({ role, type }: Account) => (role === 'none' || type === 'Bot' ? 'NONE' : 'COLLABORATOR');
export const threadUrl = (world: World, { kind, number }: Thread) =>
  `${webUrl(world)}/${kind === 'pull' ? 'pull' : 'issues'}/${number}`;
const issueUrl = (world: World, { number }: Thread) => `${apiUrl(world)}/issues/${number}`;

export function labelJson(world: World, label: Label): object {
  const url = `${apiUrl(world)}/labels/${encodeURIComponent(label.name)}`;
  return { ...label, node_id: `LA_${label.id}`, url, default: false, archived_at: null, archived_by: null };
}

export function teamJson(world: World, { id, slug }: Team): object {
  const url = `${world.url}/orgs/${ORG}/teams/${slug}`;
  return {
    id,
    node_id: `T_${id}`,
    slug,
    name: slug,
    description: null,
    permission: 'pull',
    type: 'organization',
    parent: null,
    url,
    html_url: url,
    members_url: `${url}/members{/member}`,
    repositories_url: `${url}/repos`,
  };
}

export const reviewerJson = (world: World, reviewer: Reviewer) =>
  'slug' in reviewer
    ? { requested_team: teamJson(world, reviewer) }
    : { requested_reviewer: userJson(world, reviewer) };

export const requestedJson = (world: World, { requested }: Pull) => ({
  users: requested.flatMap((each) => ('slug' in each ? [] : userJson(world, each))),
  teams: requested.flatMap((each) => ('slug' in each ? teamJson(world, each) : [])),
});

export function sizeOf(world: World, pull: Pull): { additions: number; deletions: number; files: number } {
  const changes = changesSince(world.store, pull.baseSha, pull.headSha);
  const total = (key: 'additions' | 'deletions') => changes.reduce((sum, change) => sum + change[key], 0);
  return {
    additions: total('additions'),
    deletions: total('deletions'),
    files: changes.length + world.quirks.miscountedFiles,
  };
}

export function listedFiles({ store, quirks }: World, pull: Pull): Change[] {
  const shown = (change: Change): Change =>
    change.additions + change.deletions > quirks.countedLines
      ? { ...change, additions: 0, deletions: 0, patch: undefined }
      : change;
  return changesSince(store, pull.baseSha, pull.headSha)
    .filter(({ path }) => !quirks.unlistedFiles.includes(path))
    .slice(0, 3000)
    .map(shown);
}

function sharedJson(world: World, thread: Thread): object {
  const { id, number, state, title } = thread;
  return {
    id,
    node_id: `${thread.kind === 'pull' ? 'PR' : 'I'}_${id}`,
    number,
    state,
    title,
    draft: thread.kind === 'pull' ? thread.draft : undefined,
    body: thread.body || null,
    html_url: threadUrl(world, thread),
    user: userJson(world, thread.author),
    author_association: association(thread.author),
    locked: false,
    labels: thread.labels.map((label) => labelJson(world, label)),
    milestone: null,
    assignee: null,
    assignees: [],
    created_at: iso(thread.createdAt),
    updated_at: iso(thread.updatedAt),
    closed_at: thread.closedAt ? iso(thread.closedAt) : null,
    comments_url: `${issueUrl(world, thread)}/comments`,
  };
}

export function pullSummaryJson(world: World, pull: Pull): any {
  const url = `${apiUrl(world)}/pulls/${pull.number}`;
  const side = (repo: Repo, ref: string, sha: string) => ({
    label: `${repo.owner}:${ref}`,
    ref,
    sha,
    user: ownerJson(world, repo.owner),
    repo: repoJson(world, repo),
  });
  const hrefs = {
    issue: issueUrl(world, pull),
    commits: `${url}/commits`,
    review_comments: `${url}/comments`,
    review_comment: `${apiUrl(world)}/pulls/comments{/number}`,
    statuses: `${apiUrl(world)}/statuses/${pull.headSha}`,
  };
  const all = { ...hrefs, self: url, html: threadUrl(world, pull), comments: `${hrefs.issue}/comments` };
  const { stack } = pull;
  const { users, teams } = requestedJson(world, pull);
  return {
    ...sharedJson(world, pull),
    ...Object.fromEntries(Object.entries(hrefs).map(([name, href]) => [`${name}_url`, href])),
    _links: Object.fromEntries(Object.entries(all).map(([name, href]) => [name, { href }])),
    url,
    diff_url: `${all.html}.diff`,
    patch_url: `${all.html}.patch`,
    auto_merge: null,
    requested_reviewers: users,
    requested_teams: teams,
    merged_at: pull.merged && pull.closedAt ? iso(pull.closedAt) : null,
    merge_commit_sha: pull.merged?.sha ?? null,
    head: side(pull.headRepo, pull.head, pull.headSha),
    base: side(world.repo, pull.base, pull.baseSha),
    stack: stack && {
      id: stack.id,
      number: stack.id,
      size: stack.pulls.length,
      position: stack.pulls.indexOf(pull) + 1,
      base: { ref: stack.base, sha: tipOf(world.repo, stack.base) },
    },
  };
}

export function pullJson(world: World, pull: Pull): any {
  const { additions, deletions, files } = sizeOf(world, pull);
  return {
    ...pullSummaryJson(world, pull),
    merged: Boolean(pull.merged),
    merged_by: pull.merged ? userJson(world, pull.merged.by) : null,
    mergeable: null,
    mergeable_state: 'unknown',
    maintainer_can_modify: pull.headRepo !== world.repo,
    comments: pull.comments.length,
    review_comments: 0,
    additions,
    deletions,
    changed_files: files,
    commits: commitsBetween(world.store, pull.baseSha, pull.headSha).length,
  };
}

export function issueJson(world: World, thread: Thread): any {
  const [url, html_url] = [issueUrl(world, thread), threadUrl(world, thread)];
  const diffs = { diff_url: `${html_url}.diff`, patch_url: `${html_url}.patch` };
  return {
    ...sharedJson(world, thread),
    url,
    repository_url: apiUrl(world),
    events_url: `${url}/events`,
    labels_url: `${url}/labels{/name}`,
    comments: thread.comments.length,
    ...(thread.kind === 'pull'
      ? { pull_request: { url: `${apiUrl(world)}/pulls/${thread.number}`, html_url, ...diffs } }
      : { state_reason: thread.stateReason }),
  };
}

export function commentJson(world: World, { id, thread, author, body, createdAt, edits, app }: Comment): any {
  return {
    id,
    node_id: `IC_${id}`,
    body,
    user: userJson(world, author),
    author_association: association(author),
    created_at: iso(createdAt),
    updated_at: iso(edits.at(-1)?.at ?? createdAt),
    issue_url: issueUrl(world, thread),
    url: `${apiUrl(world)}/issues/comments/${id}`,
    html_url: `${threadUrl(world, thread)}#issuecomment-${id}`,
    performed_via_github_app: appJson(world, app),
  };
}

export function reviewJson(world: World, pull: Pull, { id, author, state, body, sha, at }: Review): object {
  const html_url = `${threadUrl(world, pull)}#pullrequestreview-${id}`;
  const pull_request_url = `${apiUrl(world)}/pulls/${pull.number}`;
  return {
    id,
    node_id: `PRR_${id}`,
    state,
    body,
    user: userJson(world, author),
    author_association: association(author),
    commit_id: reviewedSha(world, pull, sha),
    ...(state !== 'PENDING' && { submitted_at: iso(at) }),
    html_url,
    pull_request_url,
    _links: { html: { href: html_url }, pull_request: { href: pull_request_url } },
  };
}

export function timelineJson(world: World, thread: Thread, item: TimelineItem): object {
  const { id, event } = item;
  const actor = userJson(world, item.by);
  if (item.event === 'commented') return { ...commentJson(world, item.comment), event, actor };
  if (item.event === 'reviewed' && thread.kind === 'pull') {
    return { ...reviewJson(world, thread, item.review), event, state: item.review.state.toLowerCase() };
  }
  return {
    id,
    node_id: `E_${id}`,
    url: `${apiUrl(world)}/issues/events/${id}`,
    event,
    actor,
    created_at: iso(item.at),
    commit_id:
      item.event === 'head_ref_force_pushed' ? item.to : event === 'merged' ? (thread as Pull).merged?.sha : null,
    commit_url: null,
    performed_via_github_app: appJson(world, item.app),
    ...('label' in item && { label: { name: item.label.name, color: item.label.color } }),
    ...('reviewer' in item && { review_requester: actor, ...reviewerJson(world, item.reviewer) }),
    ...(item.event === 'renamed' && { rename: { from: item.from, to: item.to } }),
    ...(item.event === 'review_dismissed' && {
      dismissed_review: {
        state: item.previous.toLowerCase(),
        review_id: item.review.id,
        dismissal_message: item.message,
      },
    }),
  };
}
