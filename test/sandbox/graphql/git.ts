import { commitsBetween, type Identity, readCommit } from '../git/commits.ts';
import { dataOf, readObject } from '../git/objects.ts';
import { type Entry, entryAt, readTree, typeOf } from '../git/trees.ts';
import { webUrl } from '../rest/json/repos.ts';
import { pullsWithCommit } from '../rest/routes/pulls.ts';
import { accountByEmail } from '../state/accounts.ts';
import { iso, type Repo } from '../state/model.ts';
import { fullRef, resolveCommit, resolveObject, resolveTree } from '../state/refs.ts';
import { connection, gitHubError, type Node, permit, type Scope, userNode } from './parts.ts';
import { pullNode } from './pulls.ts';
import { rollupNode, statusNode, suitesNode } from './results.ts';

const LARGEST_TEXT = 512_000;

export function objectAt(scope: Scope, repo: Repo, expression: string): Node | null {
  const { world } = scope;
  const colon = expression.indexOf(':');
  if (colon < 0) return objectNode(scope, resolveObject(world, repo, expression));
  const path = expression.slice(colon + 1);
  const tree = resolveTree(world, repo, expression.slice(0, colon));
  const entry = tree ? entryAt(world.store, tree, path) : undefined;
  return entry && typeOf(entry) !== 'commit' ? objectNode(scope, entry.oid, path) : null;
}

export function objectNode(scope: Scope, oid: string | undefined, path = ''): Node | null {
  permit(scope, 'contents');
  const object = oid && readObject(scope.world.store, oid);
  if (!object) return null;
  if (object.type === 'commit') return commitNode(scope, oid);
  return object.type === 'tree' ? treeNode(scope, oid, path) : blobNode(oid, object.data);
}

export function refNode(scope: Scope, repo: Repo, name: string): Node | null {
  const { world } = scope;
  const ref = fullRef(repo, name);
  if (!ref) return null;
  const prefix = `${ref.split('/', 2).join('/')}/`;
  const oid = resolveObject(world, repo, ref) as string;
  const compare = (args: any) => {
    const head = resolveCommit(world, repo, args.headRef);
    if (!head) throw gitHubError('NOT_FOUND', `Could not resolve head ref '${args.headRef}'.`);
    const [ahead, behindBy] = [commitsBetween(world.store, oid, head), commitsBetween(world.store, head, oid).length];
    const status = ahead.length > 0 ? (behindBy > 0 ? 'DIVERGED' : 'AHEAD') : behindBy > 0 ? 'BEHIND' : 'IDENTICAL';
    const commits = (page: any) => connection(page, ahead, (commit) => commitNode(scope, commit.oid));
    return { aheadBy: ahead.length, behindBy, status, commits };
  };
  return {
    __typename: 'Ref',
    id: `REF_${ref}`,
    name: ref.slice(prefix.length),
    prefix,
    target: () => objectNode(scope, oid),
    compare,
  };
}

const gitObject = (__typename: string, oid: string) => ({
  __typename,
  id: `O_${oid}`,
  oid,
  abbreviatedOid: oid.slice(0, 7),
});

function blobNode(oid: string, data: Buffer): Node {
  const isBinary = data.subarray(0, 8000).includes(0);
  return {
    ...gitObject('Blob', oid),
    byteSize: data.length,
    isBinary,
    isTruncated: !isBinary && data.length > LARGEST_TEXT,
    text: () => (isBinary ? null : data.toString('utf8', 0, LARGEST_TEXT)),
  };
}

function treeNode(scope: Scope, oid: string, path: string): Node {
  const prefix = path && !path.endsWith('/') ? `${path}/` : path;
  const entries = () => [...readTree(scope.world.store, oid).values()].map((e) => entryNode(scope, e, prefix + e.name));
  return { ...gitObject('Tree', oid), entries };
}

function entryNode(scope: Scope, entry: Entry, path: string): Node {
  const type = typeOf(entry);
  return {
    name: entry.name,
    path,
    oid: entry.oid,
    type,
    mode: Number.parseInt(entry.mode, 8),
    size: () => (type === 'blob' ? dataOf(scope.world.store, entry.oid).length : 0),
    object: () => (type === 'commit' ? null : objectNode(scope, entry.oid, path)),
  };
}

function coAuthors(message: string, time: number): Identity[] {
  const trailers = message.split('\n').filter((line) => /^co-authored-by:/i.test(line) && line.includes('<'));
  return trailers.map((line) => {
    const [name = '', email = ''] = line.slice('co-authored-by:'.length).split(/[<>]/);
    return { name: name.trim(), email, time };
  });
}

export function commitNode(scope: Scope, oid: string): Node {
  const { world } = scope;
  const { tree, parents, author, committer, message } = readCommit(world.store, oid);
  const person = ({ name, email, time }: Identity) => ({
    name,
    email,
    date: iso(time),
    user: () => userNode(scope, accountByEmail(world, email)),
  });
  const [headline = '', ...rest] = message.split('\n');
  return {
    ...gitObject('Commit', oid),
    message,
    messageHeadline: headline,
    messageBody: rest.join('\n').trim(),
    url: `${webUrl(world)}/commit/${oid}`,
    authoredDate: () => iso(author.time),
    committedDate: () => iso(committer.time),
    author: () => person(author),
    committer: () => person(committer),
    authors: (args: any) => connection(args, [author, ...coAuthors(message, author.time)], person),
    parents: (args: any) => connection(args, parents, (parent) => commitNode(scope, parent)),
    history: (args: any) => {
      const emails: string[] | undefined = args.author?.emails;
      const commits = commitsBetween(world.store, undefined, oid).filter(
        (each) => emails?.includes(each.author.email) ?? true,
      );
      return connection(args, commits.reverse(), (commit) => commitNode(scope, commit.oid));
    },
    tree: () => objectNode(scope, tree),
    file: ({ path }: any) => {
      permit(scope, 'contents');
      const entry = entryAt(world.store, tree, path);
      if (!entry) throw gitHubError('NOT_FOUND', `Could not resolve file for path '${path}'.`);
      return entryNode(scope, entry, path);
    },
    signature: world.signedByGitHub.has(oid)
      ? { __typename: 'GpgSignature', isValid: true, wasSignedByGitHub: true, state: 'VALID', email: committer.email }
      : null,
    associatedPullRequests: (args: any) => {
      const upstream = world.upstreamPulls.filter(({ headSha }) => headSha === oid);
      const repository = { url: `${world.url}/upstream/${world.repo.name}` };
      const foreign = upstream.map(({ number }) => ({ number, state: 'OPEN', headRefOid: oid, repository }));
      const own = pullsWithCommit(world, oid).map((pull) => pullNode(scope, pull));
      return connection(args, [...foreign, ...own], (node) => node);
    },
    statusCheckRollup: () => rollupNode(scope, oid),
    checkSuites: (args: any) => suitesNode(scope, oid, args),
    status: () => statusNode(scope, oid),
  };
}
