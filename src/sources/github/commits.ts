import type { CommitFacts } from '../../core/model/snapshot.ts';
import type { GitHub } from './client.ts';
import { InconsistentReply, onRefusal } from './errors.ts';
import { getPage, PAGE_SIZE } from './paging.ts';
import type { PullState } from './pull-state.ts';

export type Commit = CommitFacts & { id: string /** The first. Only a comparison gives it. */; parent?: string };

interface ComparePage {
  merge_base_commit: { sha: string; parents: { sha: string }[] };
  total_commits: number;
  commits: {
    sha: string;
    parents: { sha: string }[];
    author: { login?: string } | null;
    commit: { message: string; author: { name?: string; email?: string } | null };
  }[];
}

const MOST_LISTED = 250;

/** Where a head forked from the base, and all its commits since. */
export async function compare(
  github: GitHub,
  base: string,
  head: string,
): Promise<{ fork: string; commits: Commit[] }> {
  const page = async (number: number): Promise<ComparePage> =>
    (await getPage<ComparePage>(github, `~/compare/${base}...${head}`, number)).data;
  const pages = [await page(1)];
  const { total_commits: total, merge_base_commit: fork } = pages[0] as ComparePage;
  while (pages.length * PAGE_SIZE < total) pages.push(await page(pages.length + 1));
  const commits = pages
    .flatMap((each) => each.commits)
    .map(({ sha, parents, author, commit }) => ({
      id: sha,
      parent: parents[0]?.sha,
      message: commit.message,
      authors: [author?.login, commit.author?.name, commit.author?.email].filter((name) => name !== undefined),
    }));
  if (commits.length !== total) throw new InconsistentReply(`${commits.length} commits are listed of ${total}`);
  return { fork: fork.sha, commits };
}

export async function forkOf(github: GitHub, base: string, head: string): Promise<string> {
  return (await getPage<ComparePage>(github, `~/compare/${base}...${head}`, 1)).data.merge_base_commit.sha;
}

/** The first parent of a commit that `base` holds; null for any other commit. */
export async function parentOnBase(github: GitHub, base: string, commit: string): Promise<string | null> {
  const reply = await getPage<ComparePage>(github, `~/compare/${base}...${commit}`, 1).catch(
    onRefusal([404, 422], null),
  );
  const shared = reply?.data.merge_base_commit;
  return shared?.sha === commit ? (shared.parents[0]?.sha ?? null) : null;
}

export async function mergeOf(github: GitHub, number: number): Promise<string | null> {
  type Answer = { repository: { pullRequest: { mergeCommit: { oid: string } | null } | null } };
  const { data } = await github.graphql<Answer>(
    `query($owner: String!, $name: String!, $number: Int!) { repository(owner: $owner, name: $name) {
      pullRequest(number: $number) { mergeCommit { oid } } } }`,
    { number },
    ({ type, path = [] }) => type === 'NOT_FOUND' && path.length > 1,
  );
  return data.repository.pullRequest?.mergeCommit?.oid ?? null;
}

export async function commitsOf(github: GitHub, state: PullState, base: string): Promise<Commit[]> {
  if (state.commits.length >= MOST_LISTED || state.commits.length < state.commitCount) {
    return (await compare(github, base, state.headRefOid)).commits;
  }
  return state.commits.map(({ commit }) => ({
    id: commit.oid,
    message: commit.message,
    authors: commit.authors.nodes.flatMap(({ user, name, email }) =>
      [user?.login, name, email].filter((each) => typeof each === 'string'),
    ),
  }));
}

export async function isAncestor(github: GitHub, commit: string, tip: string): Promise<boolean> {
  const { data } = await github.get<ComparePage>(`~/compare/${tip}...${commit}?per_page=1`);
  return data.merge_base_commit.sha === commit;
}
