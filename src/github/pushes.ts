import { type Push, toSeconds } from '../model/pull.ts';
import type { GitHub } from './client.ts';
import { onRefusal } from './errors.ts';
import { linkedQuery, PAGE_SIZE } from './paging.ts';
import type { PullState } from './pull-state.ts';

interface Activity {
  before: string;
  after: string;
  timestamp: string;
  actor: { login: string } | null;
}

const MOST_PAGES = 10;

/** The head branch's pushes, oldest first, as far back as they form an unbroken chain that ends at the head. */
export async function readPushes(
  github: GitHub,
  { headRepository, headRefName, headRefOid }: PullState,
): Promise<Push[]> {
  if (!headRepository) return [];
  const pushes: Push[] = [];
  let expected: string | null = headRefOid;
  let query: URLSearchParams | null = new URLSearchParams({
    ref: `refs/heads/${headRefName}`,
    per_page: String(PAGE_SIZE),
  });
  for (let page = 0; query && expected && page < MOST_PAGES; page += 1) {
    const path: string = `/repos/${headRepository.nameWithOwner}/activity?${query}`;
    const reply = await github.get<Activity[]>(path).catch(onRefusal([403, 404, 422], null));
    for (const { before, after, timestamp, actor } of reply?.data ?? []) {
      if (after !== expected) return pushes;
      expected = /^0+$/.test(before) ? null : before;
      pushes.unshift({ before: expected, after, at: toSeconds(timestamp), actor: actor?.login ?? 'ghost' });
    }
    query = reply && linkedQuery(reply, 'next');
  }
  return pushes;
}
