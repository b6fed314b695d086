import { webUrl } from '../rest/json/repos.ts';
import { collaborators, seesTeams } from '../rest/routes/people.ts';
import { accountNamed, demand, hasRole } from '../state/accounts.ts';
import { isHere, issuesOf, removeIssue } from '../state/issues.ts';
import { checkMergeable } from '../state/merging.ts';
import { type Account, DEFAULT_BRANCH, found, iso, ORG, type Repo, sameName } from '../state/model.ts';
import { rulesFor } from '../state/protection.ts';
import { setDraft } from '../state/pulls.ts';
import { enqueue, queueOf } from '../state/queue.ts';
import { budgetOf } from '../state/rate-limit.ts';
import { fullName } from '../state/refs.ts';
import { locate, visitor } from '../state/repositories.ts';
import { commentNode, labelNode, REACTIONS, reviewNode } from './conversation.ts';
import { objectAt, objectNode, refNode } from './git.ts';
import { issueNode } from './issues.ts';
import { actorNode, connection, gitHubError, type Node, permit, type Scope, userNode } from './parts.ts';
import { pullNode, queueEntryNode, stateOf } from './pulls.ts';

const permissionOf = ({ role }: Account) => (role === 'none' ? 'READ' : role.toUpperCase());

function existing<T>(value: T | undefined | false, what: string): T {
  if (!value) throw gitHubError('NOT_FOUND', `Could not resolve to ${what}.`);
  return value;
}

function ordered<T extends { updatedAt: number }>(items: T[], order?: { field: string; direction: string }): T[] {
  const sorted = items.toSorted((a, b) => (order?.field === 'UPDATED_AT' ? a.updatedAt - b.updatedAt : 0));
  return order?.direction === 'DESC' ? sorted.reverse() : sorted;
}

function writingWithId(scope: Scope, id: string): Node | Error {
  permit(scope, 'pull_requests');
  for (const pull of scope.world.pulls) {
    const comment = pull.comments.find((each) => `IC_${each.id}` === id);
    const review = pull.reviews.find((each) => `PRR_${each.id}` === id);
    if (comment) return commentNode(scope, comment);
    if (review) return reviewNode(scope, pull, review);
  }
  return gitHubError('NOT_FOUND', `Could not resolve to a node with the global id of '${id}'.`);
}

/** The repository that holds the pull request, issue, comment or review with this node id. */
function scopeOf(scope: Scope, nodeId: string): Scope {
  if (scope.world.worlds.length === 1) return scope;
  const id = Number(nodeId.split('_')[1]);
  const world = scope.world.worlds.find(
    ({ comments, threads, pulls }) =>
      comments.has(id) || [...threads, ...pulls.flatMap(({ reviews }) => reviews)].some((each) => each.id === id),
  );
  const by = world && visitor(world, scope.by);
  return world && by ? { world, by } : scope;
}

export function rootNode(scope: Scope): Node {
  const { world, by } = scope;
  const root: Node = {
    viewer: userNode(scope, by.account),
    repository: ({ owner, name, followRenames }: any) => {
      const located = locate(world, by, owner, name);
      const { repo, ...within } = existing(
        located && (followRenames || !located.renamed) && located,
        `a Repository with the name '${owner}/${name}'`,
      );
      return repositoryNode(within, repo);
    },
    organization: ({ login }: any) =>
      existing(sameName(login, ORG), `an Organization with the login of '${login}'`) && ownerNode(scope, ORG),
    repositoryOwner: ({ login }: any) => {
      const owner = ownerNode(scope, sameName(login, ORG) ? ORG : login);
      const owned = world.worlds
        .flatMap(({ repo }) => locate(world, by, login, repo.name) ?? [])
        .sort((a, b) => a.repo.name.localeCompare(b.repo.name));
      const repositories = (args: any) =>
        connection(args, owned, ({ repo, ...within }) => repositoryNode(within, repo));
      return owner && { ...owner, repositories };
    },
    nodes: ({ ids }: any) => ids.map((id: string) => writingWithId(scopeOf(scope, id), id)),
    rateLimit: () => {
      const budget = budgetOf(world, by, 'graphql');
      return { ...budget, cost: 1, resetAt: iso(budget.reset) };
    },
  };
  for (const name of Object.keys(mutations(scope))) {
    root[name] = ({ input }: any) =>
      mutations(scopeOf(scope, input.pullRequestId ?? input.subjectId ?? input.issueId))[name]?.({ input });
  }
  return root;
}

function mutations(scope: Scope): Record<string, (args: any) => Node> {
  const { world, by } = scope;
  const pullWithId = (id: string) => found(world.pulls.find((pull) => `PR_${pull.id}` === id));
  const draftMutation = (draft: boolean) => (args: any) => {
    const pull = pullWithId(args.input.pullRequestId);
    demand(by, 'pull_requests:write', pull.author === by.account ? 'none' : 'write');
    setDraft(world, by, pull, draft);
    return { clientMutationId: null, pullRequest: pullNode(scope, pull) };
  };
  return {
    markPullRequestReadyForReview: draftMutation(false),
    convertPullRequestToDraft: draftMutation(true),
    addReaction: ({ input }: any) => {
      const review = world.pulls.flatMap(({ reviews }) => reviews).find(({ id }) => `PRR_${id}` === input.subjectId);
      const { reactions } = existing(review, `a node with the global id of '${input.subjectId}'`);
      demand(by, 'pull_requests:write');
      const content = REACTIONS[input.content] as string;
      if (!reactions.some((reaction) => reaction.by === by.account && reaction.content === content))
        reactions.push({ id: world.nextId(), by: by.account, content, at: world.now() });
      return { clientMutationId: null };
    },
    deleteIssue: ({ input }: any) => {
      const issue = issuesOf(world).find(({ id }) => `I_${id}` === input.issueId);
      demand(by, 'issues:write', 'admin');
      removeIssue(world, by, existing(issue, `a node with the global id of '${input.issueId}'`), 'deleted');
      return { clientMutationId: null, repository: repositoryNode(scope, world.repo) };
    },
    enqueuePullRequest: ({ input }: any) => {
      const pull = pullWithId(input.pullRequestId);
      demand(by, 'contents:write', 'write');
      checkMergeable(world, pull);
      return { clientMutationId: null, mergeQueueEntry: queueEntryNode(scope, enqueue(world, by, pull)) };
    },
  };
}

export function ownerNode(scope: Scope, login: string): Node | null {
  const { world, by } = scope;
  if (login !== ORG) return actorNode(scope, accountNamed(world, login));
  const team = ({ slug }: any) => {
    const logins = seesTeams(by) && world.teams.get(slug.toLowerCase())?.members;
    if (!logins) return null;
    const members = (args: any) =>
      connection(
        args,
        logins.filter((name) => name.includes(args.query ?? '')),
        (name) => userNode(scope, accountNamed(world, name)),
      );
    return { slug, name: slug, members };
  };
  return { __typename: 'Organization', id: 'O_2', login, team };
}

export function repositoryNode(scope: Scope, repo: Repo): Node {
  const { world, by } = scope;
  const isFork = repo !== world.repo;
  const pulls = isFork ? [] : world.pulls;
  const threadAt = (number: number) => {
    const thread = isFork ? undefined : world.threads[number - 1];
    return thread && isHere(thread) ? thread : undefined;
  };
  return {
    __typename: 'Repository',
    id: `R_${repo.id}`,
    databaseId: repo.id,
    name: repo.name,
    nameWithOwner: fullName(repo),
    url: webUrl(world, repo),
    isFork,
    isPrivate: Boolean(repo.private),
    isArchived: Boolean(repo.archived),
    visibility: repo.private ? 'PRIVATE' : 'PUBLIC',
    viewerPermission: by.permissions ? null : permissionOf(by.account),
    owner: () => ownerNode(scope, repo.owner),
    defaultBranchRef: () => refNode(scope, repo, DEFAULT_BRANCH),
    ref: ({ qualifiedName }: any) => refNode(scope, repo, qualifiedName),
    object: ({ expression, oid }: any) => {
      permit(scope, 'contents');
      if (oid && !/^[0-9a-f]{40}$/.test(oid)) throw new Error(`Could not coerce value "${oid}" to GitObjectID.`);
      return oid ? objectNode(scope, oid) : objectAt(scope, repo, expression ?? '');
    },
    issue: ({ number }: any) => {
      const thread = threadAt(number);
      return issueNode(scope, existing(thread?.kind === 'issue' && thread, `an Issue with the number of ${number}`));
    },
    issueOrPullRequest: ({ number }: any) => {
      const thread = existing(threadAt(number), `an issue or pull request with the number of ${number}`);
      return thread.kind === 'issue' ? issueNode(scope, thread) : pullNode(scope, thread);
    },
    issues: (args: any) => {
      permit(scope, 'issues');
      const matching = (isFork ? [] : issuesOf(world))
        .filter(({ state }) => !args.states || args.states.includes(state.toUpperCase()))
        .filter(({ labels }) => !args.labels || labels.some(({ name }) => args.labels.includes(name)));
      return connection(args, ordered(matching, args.orderBy), (issue) => issueNode(scope, issue));
    },
    pullRequest: ({ number }: any) => {
      const thread = threadAt(number);
      return pullNode(scope, existing(thread?.kind === 'pull' && thread, `a PullRequest with the number of ${number}`));
    },
    pullRequests: (args: any) => {
      const matching = pulls
        .filter((pull) => !args.states || args.states.includes(stateOf(pull)))
        .filter(({ head, base }) => head === (args.headRefName ?? head) && base === (args.baseRefName ?? base))
        .filter(({ labels }) => !args.labels || labels.some(({ name }) => args.labels.includes(name)));
      return connection(args, ordered(matching, args.orderBy), (pull) => pullNode(scope, pull));
    },
    labels: (args: any) =>
      connection(
        args,
        world.labels.filter(({ name }) => name.includes(args.query ?? '')),
        labelNode,
      ),
    label: ({ name }: any) => world.labels.filter((label) => sameName(label.name, name)).map(labelNode)[0],
    collaborators: (args: any) => {
      if (!by.permissions && !hasRole(by.account, 'write')) {
        throw gitHubError('FORBIDDEN', 'Must have push access to view repository collaborators.');
      }
      const accounts = collaborators(world).filter(
        ({ login }) => sameName(login, args.login ?? login) && login.includes(args.query ?? ''),
      );
      return connection(
        args,
        accounts,
        (account) => userNode(scope, account),
        (account) => ({ permission: permissionOf(account) }),
      );
    },
    mergeQueue: (args: any) => {
      const branch = args.branch ?? DEFAULT_BRANCH;
      const access = by.permissions ? world.quirks.mergeQueue : 'readable';
      if (access === 'forbidden') throw gitHubError('FORBIDDEN', 'Resource not accessible by integration');
      if (access === 'null') return null;
      const entries = access === 'empty' ? [] : queueOf(world, branch);
      if (entries.length === 0 && !rulesFor(world, branch).some(({ type }) => type === 'merge_queue')) return null;
      return {
        id: `MQ_${branch}`,
        entries: (page: any) => connection(page, entries, (entry) => queueEntryNode(scope, entry)),
      };
    },
  };
}
