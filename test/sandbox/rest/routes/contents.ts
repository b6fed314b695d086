import { posix } from 'node:path';
import { readCommit } from '../../git/commits.ts';
import { dataOf } from '../../git/objects.ts';
import { applyFiles, type Entry, entryAt, readTree, typeOf } from '../../git/trees.ts';
import { commitAsGitHub } from '../../state/merging.ts';
import { DEFAULT_BRANCH, found, Refusal } from '../../state/model.ts';
import { tipOf } from '../../state/refs.ts';
import { apiUrl, gitCommitJson, webUrl } from '../json/repos.ts';
import { type Call, ok, type Reply, type Routes } from '../route.ts';
import { base64Lines, commitOf, pushByRest, rawReply } from './git.ts';

const LARGEST_INLINE = 2 ** 20;
const LINK_MODE = '120000';

function entryJson({ world, repo }: Call, entry: Entry, path: string): any {
  const kind = typeOf(entry);
  const type = entry.mode === LINK_MODE ? 'symlink' : kind === 'tree' ? 'dir' : 'file';
  const [self, html] = [`${apiUrl(world, repo)}/contents/${path}`, `${webUrl(world, repo)}/blob/HEAD/${path}`];
  const git = `${apiUrl(world, repo)}/git/${kind}s/${entry.oid}`;
  return {
    type,
    name: entry.name,
    path,
    sha: entry.oid,
    size: kind === 'blob' ? dataOf(world.store, entry.oid).length : 0,
    url: self,
    git_url: git,
    html_url: html,
    download_url: kind === 'blob' ? html.replace('/blob/', '/raw/') : null,
    _links: { self, git, html },
  };
}

function writeFile(call: Call, content: Buffer | null): Reply {
  const { world, by, repo, params, body } = call;
  const branch = body.branch ?? DEFAULT_BRANCH;
  const parent = readCommit(world.store, found(tipOf(repo, branch), `Branch ${branch} not found`));
  const existing = entryAt(world.store, parent.tree, params.path);
  if (!content) found(existing);
  if (existing && existing.oid !== body.sha)
    throw new Refusal(body.sha ? 409 : 422, `${params.path} does not match ${body.sha}`);
  const tree = applyFiles(world.store, parent.tree, { [params.path]: content });
  const oid = commitAsGitHub(world, by, { tree, parents: [parent.oid], message: body.message });
  pushByRest(call, `refs/heads/${branch}`, oid);
  const entry = entryAt(world.store, tree, params.path);
  const commit = gitCommitJson(world, readCommit(world.store, oid));
  return {
    status: existing ? 200 : 201,
    body: { content: entry ? entryJson(call, entry, params.path) : null, commit },
  };
}

export const contentRoutes: Routes = {
  'GET ~/contents/{path}': (call) => {
    const { store } = call.world;
    const path = call.params.path.replace(/\/$/, '');
    const { tree } = readCommit(store, commitOf(call, call.query.ref ?? DEFAULT_BRANCH));
    let entry = found(entryAt(store, tree, path));
    if (typeOf(entry) === 'tree') {
      const children = [...readTree(store, entry.oid).values()].slice(0, 1000);
      return ok(children.map((child) => entryJson(call, child, posix.join(path, child.name))));
    }
    if (typeOf(entry) === 'commit')
      return ok({ ...entryJson(call, entry, path), type: 'submodule', submodule_git_url: '' });
    if (entry.mode === LINK_MODE) {
      const target = dataOf(store, entry.oid).toString();
      const linked = entryAt(store, tree, posix.join(posix.dirname(path), target));
      if (!linked?.mode.startsWith('100')) return ok({ ...entryJson(call, entry, path), target });
      entry = linked;
    }
    const data = dataOf(store, entry.oid);
    if (call.accept.includes('raw')) return rawReply(data);
    const inline = data.length <= LARGEST_INLINE;
    return ok({
      ...entryJson(call, entry, path),
      content: inline ? base64Lines(data) : '',
      encoding: inline ? 'base64' : 'none',
    });
  },
  'PUT ~/contents/{path}': (call) => writeFile(call, Buffer.from(call.body.content, 'base64')),
  'DELETE ~/contents/{path}': (call) => writeFile(call, null),
};
