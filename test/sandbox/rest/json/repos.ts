import type { Commit, Identity } from '../../git/commits.ts';
import type { Change } from '../../git/diff.ts';
import { accountByEmail, accountNamed } from '../../state/accounts.ts';
import { type Account, type App, DEFAULT_BRANCH, iso, ORG, type Repo, type World } from '../../state/model.ts';
import { fullName } from '../../state/refs.ts';

export const FOUNDED = '2020-01-01T00:00:00Z';
export const apiUrl = (world: World, repo = world.repo) => `${world.url}/repos/${fullName(repo)}`;
export const webUrl = (world: World, repo = world.repo) => `${world.url}/${fullName(repo)}`;

const links = (base: string, names: string) =>
  Object.fromEntries(names.split(/\s+/).map((name) => [`${name}_url`, `${base}/${name}`]));

const USER_LINKS = 'avatar events followers following gists organizations received_events repos starred subscriptions';
const REPO_LINKS = `archive assignees blobs branches collaborators comments commits compare contents contributors
  deployments downloads events forks git_commits git_refs git_tags hooks issue_comment issue_events issues keys labels
  languages merges milestones notifications pulls releases stargazers statuses subscribers subscription tags teams trees`;

// They seldom change, and every payload repeats them.
const built = new WeakMap<object, any>();
function once(key: object, build: () => object): any {
  if (!built.has(key)) built.set(key, build());
  return built.get(key);
}

export const forgetJson = (repo: Repo) => built.delete(repo);

function profileJson(world: World, { id, login, type }: { id: number; login: string; type: string }): object {
  const url = `${world.url}/users/${encodeURIComponent(login)}`;
  const html_url = `${world.url}/${encodeURIComponent(login)}`;
  return {
    login,
    id,
    node_id: `U_${id}`,
    type,
    site_admin: false,
    gravatar_id: '',
    url,
    html_url,
    ...links(url, USER_LINKS),
  };
}

export const userJson = (world: World, account: Account) => once(account, () => profileJson(world, account));

export function ownerJson(world: World, login: string): any {
  const account = accountNamed(world, login);
  return account ? userJson(world, account) : profileJson(world, { id: 2, login, type: 'Organization' });
}

export function repoJson(world: World, repo: Repo): any {
  const html_url = webUrl(world, repo);
  return once(repo, () => ({
    id: repo.id,
    node_id: `R_${repo.id}`,
    name: repo.name,
    full_name: fullName(repo),
    url: apiUrl(world, repo),
    owner: ownerJson(world, repo.owner),
    fork: repo !== world.repo,
    private: Boolean(repo.private),
    visibility: repo.private ? 'private' : 'public',
    html_url,
    clone_url: `${html_url}.git`,
    git_url: `${html_url}.git`,
    ssh_url: `${html_url}.git`,
    svn_url: html_url,
    default_branch: DEFAULT_BRANCH,
    description: null,
    homepage: null,
    language: null,
    license: null,
    mirror_url: null,
    archived: Boolean(repo.archived),
    disabled: false,
    has_issues: true,
    has_projects: false,
    has_wiki: false,
    has_pages: false,
    has_downloads: false,
    has_discussions: false,
    size: 0,
    forks: 0,
    forks_count: 0,
    watchers: 0,
    watchers_count: 0,
    open_issues: 0,
    open_issues_count: 0,
    stargazers_count: 0,
    subscribers_count: 0,
    network_count: 0,
    created_at: FOUNDED,
    updated_at: FOUNDED,
    pushed_at: FOUNDED,
    ...links(apiUrl(world, repo), REPO_LINKS),
  }));
}

export function appJson(world: World, app: App | undefined): any {
  if (!app) return null;
  const { id, slug } = app;
  const url = `${world.url}/apps/${slug}`;
  const { permissions = {}, events = [] } = id === world.app.id ? world.app : {};
  const about = { description: null, external_url: url, html_url: url, created_at: FOUNDED, updated_at: FOUNDED };
  return { id, slug, node_id: `A_${id}`, name: slug, owner: ownerJson(world, ORG), permissions, events, ...about };
}

export const identityJson = ({ name, email, time }: Identity) => ({ name, email, date: iso(time) });

export function gitCommitJson(world: World, { oid, tree, parents, author, committer, message }: Commit): any {
  const link = (sha: string) => ({
    sha,
    url: `${apiUrl(world)}/commits/${sha}`,
    html_url: `${webUrl(world)}/commit/${sha}`,
  });
  const verified = world.signedByGitHub.has(oid);
  return {
    ...link(oid),
    node_id: `C_${oid}`,
    message,
    author: identityJson(author),
    committer: identityJson(committer),
    tree: { sha: tree, url: `${apiUrl(world)}/git/trees/${tree}` },
    parents: parents.map(link),
    verification: {
      verified,
      reason: verified ? 'valid' : 'unsigned',
      signature: null,
      payload: null,
      verified_at: null,
    },
  };
}

export function commitJson(world: World, commit: Commit): object {
  const { sha, node_id, html_url, parents, ...details } = gitCommitJson(world, commit);
  const user = ({ email }: Identity) => {
    const account = accountByEmail(world, email);
    return account ? userJson(world, account) : null;
  };
  const people = { author: user(commit.author), committer: user(commit.committer) };
  const urls = { url: details.url, html_url, comments_url: `${details.url}/comments` };
  return { sha, node_id, commit: { ...details, comment_count: 0 }, parents, ...people, ...urls };
}

/** A removed file's links name the commit that still had it. */
export function changeJson(world: World, change: Change, base: string, head: string): object {
  const { path, previous, status, oid, additions, deletions, patch } = change;
  const [ref, escaped] = [status === 'removed' ? base : head, encodeURIComponent(path)];
  return {
    sha: oid,
    filename: path,
    previous_filename: previous,
    status,
    additions,
    deletions,
    patch,
    changes: additions + deletions,
    blob_url: `${webUrl(world)}/blob/${ref}/${escaped}`,
    raw_url: `${webUrl(world)}/raw/${ref}/${escaped}`,
    contents_url: `${apiUrl(world)}/contents/${escaped}?ref=${ref}`,
  };
}
