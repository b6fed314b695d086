import { describeProblem, problemsOf, WarrantError } from '../../core/model/problem.ts';
import type { Origin } from '../../core/model/snapshot.ts';
import type { GitHub } from '../../sources/github/client.ts';

export type PullText = Pick<Origin, 'title' | 'body' | 'branch'>;

export interface PullTexts {
  /** By the commit that merged the pull request. */
  byCommit: Map<string, PullText>;
  /** Why some could not be read. */
  failure: string | null;
}

interface MergedPull {
  title: string;
  body: string;
  headRefName: string;
  mergeCommit: { oid: string } | null;
}

const PULLS_A_REQUEST = 50;
/** GraphQL's `Int`. */
const HIGHEST_NUMBER = 2 ** 31 - 1;

async function readPulls(github: GitHub, numbers: number[]): Promise<MergedPull[]> {
  const fields = numbers.map(
    (number) => `pull${number}: pullRequest(number: ${number}) { title body headRefName mergeCommit { oid } }`,
  );
  const { data } = await github.graphql<{ repository: Record<string, MergedPull | null> }>(
    `query Descriptions($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { ${fields.join(' ')} } }`,
    {},
    // A number in a commit's title may be an issue's.
    ({ type, path = [] }) => type === 'NOT_FOUND' && path.length > 1,
  );
  return Object.values(data.repository).filter((pull) => pull !== null);
}

/** A number may also be that of another repository's pull request, so each is known by its merge commit. */
export async function readPullTexts(github: GitHub, numbers: number[]): Promise<PullTexts> {
  const byCommit = new Map<string, PullText>();
  const wanted = [...new Set(numbers)].filter((number) => number > 0 && number <= HIGHEST_NUMBER);
  try {
    for (let at = 0; at < wanted.length; at += PULLS_A_REQUEST) {
      const pulls = await readPulls(github, wanted.slice(at, at + PULLS_A_REQUEST));
      for (const { title, body, headRefName: branch, mergeCommit } of pulls) {
        if (mergeCommit) byCommit.set(mergeCommit.oid, { title, body, branch });
      }
    }
    return { byCommit, failure: null };
  } catch (error) {
    if (!(error instanceof WarrantError)) throw error;
    return { byCommit, failure: problemsOf(error).map(describeProblem).join(' ') };
  }
}
