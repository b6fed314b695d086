// What GitHub's push records leave open about who brought a pull request's content.
import { peopleWhoActed } from '../../core/approvals/contributors.ts';
import { sameLogin } from '../../core/model/login.ts';
import { type PullFacts, type Push, toSeconds } from '../../core/model/pull.ts';
import type { PullSnapshot } from '../../core/model/snapshot.ts';
import type { GitHub } from './client.ts';
import { type Commit, compare } from './commits.ts';
import { actorOf, type PullState } from './pull-state.ts';

interface ContributionQuestion {
  github: GitHub;
  state: PullState;
  snapshot: PullSnapshot;
  commits: Commit[];
}

/** Stands for a commit that GitHub has dropped, and compares with nothing. */
const GONE = '0'.repeat(40);

/** The head descends from a commit that only fast-forwards followed. If the pull request lacks it, the base has it. */
function mergedPushes(pushes: Push[], commits: Commit[]): number {
  const own = new Set(commits.map(({ id }) => id));
  const lastForced = pushes.findLastIndex(({ fastForward }) => !fastForward);
  return pushes.findLastIndex(({ after }, index) => index >= lastForced && !own.has(after)) + 1;
}

function unrecordedForcePushes({ timelineItems }: PullState, pushes: Push[]): Push[] {
  return timelineItems.flatMap((item) => {
    if (item.__typename !== 'HeadRefForcePushedEvent') return [];
    const [before, after] = [item.beforeCommit?.oid ?? GONE, item.afterCommit?.oid ?? GONE];
    if (pushes.some((push) => push.before === before && push.after === after)) return [];
    return { before, after, at: toSeconds(item.createdAt), actor: actorOf(item.actor).login };
  });
}

/** Each commit stands for a push by its author. The list with parents costs a request, so it is read only on a suspicion. */
async function writtenCommits({ github, snapshot, commits }: ContributionQuestion): Promise<Push[]> {
  const people = peopleWhoActed(snapshot);
  const writerOf = ({ authors: [first = ''] }: Commit): string | undefined =>
    people.find((login) => sameLogin(login, first));
  const { pushes, head } = snapshot.pull;
  // The records know who pushed what came after the oldest head that they name.
  const oldest = commits.findIndex(({ id }) => id === pushes[0]?.before);
  const suspects = commits.filter((commit, index) => (oldest === -1 || index <= oldest) && writerOf(commit));
  if (suspects.length === 0) return [];
  const parents = new Map((await compare(github, snapshot.base, head)).commits.map(({ id, parent }) => [id, parent]));
  return suspects.map((commit) => ({
    before: parents.get(commit.id) ?? null,
    after: commit.id,
    at: 0,
    actor: writerOf(commit) as string,
    byAuthorship: true,
  }));
}

export async function readContributions(
  question: ContributionQuestion,
): Promise<Pick<PullFacts, 'mergedPushes' | 'unrecordedPushes'>> {
  const { state, snapshot, commits } = question;
  const { pushes } = snapshot.pull;
  const merged = mergedPushes(pushes, commits);
  if (merged > 0 || pushes[0]?.before === null) return { mergedPushes: merged };
  return { unrecordedPushes: [...(await writtenCommits(question)), ...unrecordedForcePushes(state, pushes)] };
}
