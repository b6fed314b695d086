import { commitsBetween, isAncestor, mergeBase, readCommit } from '../../git/commits.ts';
import { changesSince } from '../../git/diff.ts';
import { dataOf, readObject, ZERO } from '../../git/objects.ts';
import { entryAt, readTree, typeOf, walkTree } from '../../git/trees.ts';
import { demand, hasRole } from '../../state/accounts.ts';
import { DEFAULT_BRANCH, found, iso, type Push, Refusal } from '../../state/model.ts';
import { push, pushObstacle } from '../../state/pushes.ts';
import { forkOf, repoNamed, resolveCommit, resolveTree, splitHead } from '../../state/refs.ts';
import { apiUrl, changeJson, commitJson, gitCommitJson, repoJson, userJson, webUrl } from '../json/repos.ts';
import { type Call, created, cursorPaged, noContent, ok, paged, type Reply, type Routes } from '../route.ts';
import { roleFlags } from './people.ts';

/** GitHub breaks the text into lines of 60 characters. */
export const base64Lines = (data: Buffer) => data.toString('base64').replace(/.{1,60}/g, '$&\n');
export const rawReply = (body: Buffer): Reply => ({
  status: 200,
  body,
  headers: { 'content-type': 'application/vnd.github.raw' },
});

export function commitOf({ world, by, repo }: Call, revision: string): string {
  demand(by, 'contents:read');
  const { owner, branch } = splitHead(revision);
  const source = revision.includes(':') ? found(repoNamed(world, owner)) : repo;
  return found(resolveCommit(world, source, branch), `No commit found for the ref ${revision}`);
}

export function pushByRest({ world, by, repo }: Call, ref: string, after: string): void {
  demand(by, 'contents:write', repo.owner === by.account.login ? 'none' : 'write');
  const obstacle = pushObstacle(world, by, { repo, ref, after });
  if (obstacle) throw new Refusal(422, obstacle);
  push(world, by, { repo, ref, after });
}

function refJson({ world, repo }: Call, ref: string): object {
  const [sha, url] = [found(repo.refs.get(ref)), `${apiUrl(world, repo)}/git`];
  return {
    ref,
    node_id: `REF_${ref}`,
    url: `${url}/${ref}`,
    object: { type: 'commit', sha, url: `${url}/commits/${sha}` },
  };
}

function visiblePushes({ world, repo }: Call): Push[] {
  const mode = repo === world.repo ? world.quirks.activity : world.quirks.forkActivity;
  if (mode === 'hidden') throw new Refusal(404, 'Not Found');
  if (mode !== 'lagging') return mode === 'live' ? repo.pushes : [];
  const newest = new Map(repo.pushes.map((entry) => [entry.ref, entry]));
  return repo.pushes.filter((entry) => newest.get(entry.ref) !== entry);
}

export const gitRoutes: Routes = {
  'GET ~': ({ world, by, repo }) => ok({ ...repoJson(world, repo), permissions: roleFlags(by.account) }),
  'POST ~/forks': ({ world, by }) => {
    if (by.account.type === 'Bot' && !hasRole(by.account, 'write'))
      throw new Refusal(403, 'Resource not accessible by integration');
    return { status: 202, body: repoJson(world, forkOf(world, by.account.login)) };
  },
  'GET ~/activity': (call) => {
    const { ref, actor, activity_type: type, direction } = call.query;
    demand(call.by, 'contents:read');
    const pushes = visiblePushes(call)
      .filter((entry) => !ref || entry.ref === ref || entry.ref === `refs/heads/${ref}`)
      .filter((entry) => (!actor || entry.by.login === actor) && (!type || entry.type === type));
    return cursorPaged(call, 'after', direction === 'asc' ? pushes : pushes.reverse(), (entry) => ({
      id: entry.id,
      node_id: `PSH_${entry.id}`,
      ref: entry.ref,
      before: entry.before,
      after: entry.after,
      timestamp: iso(entry.at),
      activity_type: entry.type,
      actor: userJson(call.world, entry.by),
    }));
  },
  'GET ~/compare/{basehead}': (call) => {
    const { world, url, params, query } = call;
    const [from, to] = params.basehead.split('...');
    const [base, head] = [commitOf(call, from), commitOf(call, found(to))];
    const fork = found(mergeBase(world.store, base, head), `No common ancestor between ${from} and ${to}.`);
    const [ahead, behind] = [commitsBetween(world.store, base, head), commitsBetween(world.store, head, base).length];
    const html_url = `${webUrl(world)}/compare/${params.basehead}`;
    const files = Number(query.page) > 1 ? [] : changesSince(world.store, base, head).slice(0, 300);
    const wrap = (commits: unknown[]) => ({
      url: url.href,
      html_url,
      permalink_url: html_url,
      diff_url: `${html_url}.diff`,
      patch_url: `${html_url}.patch`,
      base_commit: commitJson(world, readCommit(world.store, base)),
      merge_base_commit: commitJson(world, readCommit(world.store, fork)),
      status: ahead.length > 0 ? (behind > 0 ? 'diverged' : 'ahead') : behind > 0 ? 'behind' : 'identical',
      ahead_by: ahead.length,
      behind_by: behind,
      total_commits: ahead.length,
      commits,
      files: files.map((change) => changeJson(world, change, fork, head)),
    });
    if (query.page || query.per_page) return paged(call, ahead, (commit) => commitJson(world, commit), wrap);
    return ok(wrap(ahead.slice(-250).map((commit) => commitJson(world, commit))));
  },
  'GET ~/commits': (call) => {
    const { store } = call.world;
    const at = (oid?: string) => oid && entryAt(store, readCommit(store, oid).tree, call.query.path)?.oid;
    const commits = commitsBetween(store, undefined, commitOf(call, call.query.sha ?? DEFAULT_BRANCH)).filter(
      ({ oid, parents }) => !call.query.path || [parents[0], ...parents].every((parent) => at(parent) !== at(oid)),
    );
    return paged(call, commits.reverse(), (commit) => commitJson(call.world, commit));
  },
  'GET ~/commits/{ref}': (call) => {
    const { world } = call;
    const commit = readCommit(world.store, commitOf(call, call.params.ref));
    const [parent] = commit.parents;
    const changes = changesSince(world.store, parent, commit.oid).slice(0, 300);
    return ok({
      ...commitJson(world, commit),
      files: changes.map((c) => changeJson(world, c, parent ?? ZERO, commit.oid)),
    });
  },
  'GET ~/git/commits/{commit_sha}': (call) =>
    ok(gitCommitJson(call.world, readCommit(call.world.store, commitOf(call, call.params.commit_sha)))),
  'GET ~/git/blobs/{file_sha}': ({ world, by, url, params, accept }) => {
    demand(by, 'contents:read');
    const sha = params.file_sha;
    const object = readObject(world.store, sha);
    const data = found(object?.type === 'blob' ? object.data : undefined);
    if (accept.includes('raw')) return rawReply(data);
    return ok({
      sha,
      node_id: `B_${sha}`,
      size: data.length,
      url: url.href,
      content: base64Lines(data),
      encoding: 'base64',
    });
  },
  'GET ~/git/trees/{tree_sha}': ({ world, by, repo, url, params, query }) => {
    demand(by, 'contents:read');
    const { store } = world;
    const [revision, ...folder] = params.tree_sha.split(':');
    const root = found(entryAt(store, found(resolveTree(world, repo, revision)), folder.join(':')));
    if (typeOf(root) !== 'tree')
      throw new Refusal(422, 'Invalid object requested. SHA must identify a commit or a tree.');
    const entries =
      'recursive' in query
        ? walkTree(store, root.oid)
        : [...readTree(store, root.oid).values()].map((e) => ({ ...e, path: e.name }));
    const tree = entries.slice(0, world.quirks.treeEntries).map((entry) => ({
      path: entry.path,
      mode: entry.mode.padStart(6, '0'),
      type: typeOf(entry),
      sha: entry.oid,
      size: typeOf(entry) === 'blob' ? dataOf(store, entry.oid).length : undefined,
    }));
    return ok({ sha: root.oid, url: url.href, tree, truncated: tree.length < entries.length });
  },
  'GET ~/git/ref/{ref}': (call) => {
    demand(call.by, 'contents:read');
    return ok(refJson(call, `refs/${call.params.ref}`));
  },
  'GET ~/git/matching-refs/{ref}': (call) => {
    demand(call.by, 'contents:read');
    const matching = [...call.repo.refs.keys()].filter((ref) => ref.startsWith(`refs/${call.params.ref}`));
    return ok(matching.sort().map((ref) => refJson(call, ref)));
  },
  'POST ~/git/refs': (call) => {
    if (call.repo.refs.has(call.body.ref)) throw new Refusal(422, 'Reference already exists');
    pushByRest(call, call.body.ref, commitOf(call, call.body.sha));
    return created(refJson(call, call.body.ref));
  },
  'PATCH ~/git/refs/{ref}': (call) => {
    const [ref, after] = [`refs/${call.params.ref}`, commitOf(call, call.body.sha)];
    if (!isAncestor(call.world.store, found(call.repo.refs.get(ref)), after) && !call.body.force) {
      throw new Refusal(422, 'Update is not a fast forward');
    }
    pushByRest(call, ref, after);
    return ok(refJson(call, ref));
  },
  'DELETE ~/git/refs/{ref}': (call) => {
    if (!call.repo.refs.has(`refs/${call.params.ref}`)) throw new Refusal(422, 'Reference does not exist');
    pushByRest(call, `refs/${call.params.ref}`, ZERO);
    return noContent;
  },
};
