// Which pull requests each group of a merge queue holds. The queue says so, or else its temporary branches do.
import type { GitHub } from './client.ts';
import { compare } from './commits.ts';
import { onRefusal } from './errors.ts';
import { allNodes, type Connection, PAGE_INFO } from './paging.ts';
import { readTip } from './tips.ts';

export interface Group {
  sha: string;
  /** Those ahead of its own pull request, and that one last. */
  pulls: number[];
  /** Worked out from the names of branches, which may outlive their groups or be imitations. */
  inferred: boolean;
  /** It holds commits of a pull request that cannot be named. */
  incomplete?: boolean;
}

interface Entry {
  position: number;
  headCommit: { oid: string } | null;
  pullRequest: { number: number } | null;
}

interface QueueBranch {
  pull: number;
  sha: string;
  /** The commit that it was built on: the base's tip, or the group ahead. */
  onto: string;
}

const QUERY = `query($owner: String!, $name: String!, $branch: String!, $after: String) { repository(owner: $owner, name: $name) {
  mergeQueue(branch: $branch) { entries(first: 100, after: $after) { ${PAGE_INFO} nodes { position headCommit { oid } pullRequest { number } } } } } }`;

/** None if the token may not read all of the queue, as is reported of a workflow's own. */
async function listedGroups(github: GitHub, branch: string): Promise<Group[]> {
  const page = async (after?: string): Promise<Connection<Entry | null>> => {
    type Answer = { repository: { mergeQueue: { entries: Connection<Entry | null> | null } | null } };
    const { data } = await github.graphql<Answer>(QUERY, { branch, after });
    return data.repository.mergeQueue?.entries ?? { nodes: [null], pageInfo: { hasNextPage: false, endCursor: null } };
  };
  const nodes = await page()
    .then((first) => allNodes(first, page))
    .catch(onRefusal<(Entry | null)[]>([403, 404], []));
  const entries = nodes.filter((node) => node !== null).sort((a, b) => a.position - b.position);
  const pulls = entries.flatMap(({ pullRequest }) => pullRequest?.number ?? []);
  if (pulls.length < nodes.length) return [];
  return entries.flatMap(({ headCommit }, index) =>
    headCommit ? [{ sha: headCommit.oid, pulls: pulls.slice(0, index + 1), inferred: false }] : [],
  );
}

export async function queueBranches(github: GitHub, branch: string): Promise<QueueBranch[]> {
  const prefix = `heads/gh-readonly-queue/${branch}/pr-`;
  const path = `~/git/matching-refs/${prefix.split('/').map(encodeURIComponent).join('/')}`;
  const { data } = await github.get<{ ref: string; object: { sha: string } }[]>(path);
  return data.flatMap(({ ref, object }) => {
    const [, pull, onto] = /^(\d{1,9})-([0-9a-f]{40,64})$/.exec(ref.slice(`refs/${prefix}`.length)) ?? [];
    return pull && onto ? [{ pull: Number(pull), sha: object.sha, onto }] : [];
  });
}

/** Commit messages are the author's to write, and a squash or a rebase keeps no commit of the pull request. */
async function inferredGroups(github: GitHub, branch: string, only?: string): Promise<Group[]> {
  const branches = await queueBranches(github, branch);
  const heads = new Set(branches.map(({ sha }) => sha));
  const wanted = [...heads].filter((sha) => sha === (only ?? sha));
  if (wanted.length === 0) return [];
  const base = (await readTip(github, branch)).oid;
  const groups: Group[] = [];
  for (const sha of wanted) {
    const added = (await compare(github, base, sha)).commits.map(({ id }) => id);
    const members = branches
      .filter((each) => added.includes(each.sha))
      .sort((a, b) => added.indexOf(a.sha) - added.indexOf(b.sha));
    const incomplete = members.some(({ onto }) => added.includes(onto) && !heads.has(onto));
    if (members.length > 0) groups.push({ sha, pulls: members.map(({ pull }) => pull), inferred: true, incomplete });
  }
  return groups.sort((a, b) => a.pulls.length - b.pulls.length);
}

/** The groups that wait to merge into a branch, front first; with `only`, the one of that commit. */
export async function readGroups(github: GitHub, branch: string, only?: string): Promise<Group[]> {
  const listed = (await listedGroups(github, branch)).filter(({ sha }) => sha === (only ?? sha));
  return listed.length > 0 ? listed : inferredGroups(github, branch, only);
}
