import { type Push, toSeconds } from '../../core/model/pull.ts';
import type { GitHub } from './client.ts';
import { onRefusal } from './errors.ts';
import { forcePushesOf } from './events.ts';
import { linkedQuery, PAGE_SIZE } from './paging.ts';
import type { PullState } from './pull-state.ts';
import type { Reply } from './transport.ts';

interface Activity {
  before: string;
  after: string;
  timestamp: string;
  activity_type: string;
  actor: { login: string } | null;
}

const MOST_PAGES = 10;
const FAST_FORWARDS = ['push', 'pr_merge', 'merge_queue_merge'];

function firstPageOf(branch: string): URLSearchParams {
  return new URLSearchParams({ ref: `refs/heads/${branch}`, per_page: String(PAGE_SIZE) });
}

/** null where GitHub does not show that repository's records. */
function readActivity(github: GitHub, repository: string, query: URLSearchParams): Promise<Reply<Activity[]> | null> {
  return github.get<Activity[]>(`/repos/${repository}/activity?${query}`).catch(onRefusal([403, 404, 422], null));
}

async function readChain(github: GitHub, { headRepository, headRefName, headRefOid }: PullState): Promise<Push[]> {
  if (!headRepository) return [];
  const pushes: Push[] = [];
  let expected: string | null = headRefOid;
  let query: URLSearchParams | null = firstPageOf(headRefName);
  for (let page = 0; query && page < MOST_PAGES; page += 1) {
    const reply = await readActivity(github, headRepository.nameWithOwner, query);
    for (const { before, after, timestamp, actor, activity_type: type } of reply?.data ?? []) {
      // A branch that was deleted and restored goes on as if neither had happened.
      if (expected === null && type === 'branch_deletion' && before === pushes[0]?.after) {
        pushes.shift();
        expected = before;
        continue;
      }
      if (after !== expected) return pushes;
      expected = /^0+$/.test(before) ? null : before;
      pushes.unshift({
        before: expected,
        after,
        at: toSeconds(timestamp),
        actor: actor?.login ?? 'ghost',
        ...(FAST_FORWARDS.includes(type) && { fastForward: true }),
      });
    }
    query = reply && linkedQuery(reply, 'next');
  }
  return pushes;
}

/** Records that lag can still end at the head, if a force-push went back to it. The timeline shows that. */
function missesForcePush(pushes: Push[], { timelineItems }: PullState): boolean {
  const forced = timelineItems.findLast((item) => item.__typename === 'HeadRefForcePushedEvent');
  const replaced = forced?.beforeCommit?.oid;
  if (!forced || !replaced || toSeconds(forced.createdAt) < (pushes.at(-1)?.at ?? 0)) return false;
  return !pushes.some(({ before }) => before === replaced);
}

/** The head branch's pushes, oldest first, as far back as they form an unbroken chain that ends at the head. */
export async function readPushes(github: GitHub, state: PullState): Promise<Push[]> {
  const pushes = await readChain(github, state);
  return missesForcePush(pushes, state) ? [] : pushes;
}

/** The commits that a closed pull request may have had as its head. Its branch can have moved since, so no chain is asked for. */
export async function readPossibleHeads(github: GitHub, state: PullState): Promise<string[]> {
  const { headRepository, headRefName, commits } = state;
  const replaced = forcePushesOf(state).flatMap(({ before }) => before ?? []);
  const known = [...commits.map(({ commit }) => commit.oid), ...replaced];
  // Without a force-push, every head is still one of its commits.
  if (replaced.length === 0 || !headRepository) return known;
  const reply = await readActivity(github, headRepository.nameWithOwner, firstPageOf(headRefName));
  const pushed = (reply?.data ?? []).map(({ after }) => after).filter((after) => !/^0+$/.test(after));
  return [...known, ...pushed.toReversed()];
}
