import { toSeconds } from '../../../core/model/pull.ts';
import type { GitHub } from '../../../sources/github/client.ts';
import { onRefusal } from '../../../sources/github/errors.ts';
import { linkedQuery, PAGE_SIZE } from '../../../sources/github/paging.ts';
import type { Reply } from '../../../sources/github/transport.ts';
import { type AppPayload, workFor } from '../intake.ts';
import { secondsUntilSpare } from '../rate-limits.ts';
import type { Services } from '../services.ts';

interface WebhookDelivery {
  id: number | bigint;
  event: string;
  delivered_at: string;
  status_code: number;
}

interface DeliveryCursor {
  since: number;
  handled: string[];
}

const PATH = '/app/hook/deliveries';
const BOOKMARK = 'deliveries';
// A delivery may be listed some time after it was tried.
const LISTING_DELAY_SECONDS = 300;
// Each costs a request. After a longer outage a sweep finds the rest for less.
const MOST_PAGES = 20;

/** `listedAt` is the time of the first page, since what fails later is on none of them. */
async function failedSince(github: GitHub, since: number): Promise<{ failed: WebhookDelivery[]; listedAt: number }> {
  let listedAt = Infinity;
  const recent: WebhookDelivery[] = [];
  let query: URLSearchParams | null = new URLSearchParams({ status: 'failure', per_page: String(PAGE_SIZE) });
  for (let pages = 0; query && pages < MOST_PAGES; pages += 1) {
    const reply: Reply<WebhookDelivery[]> = await github.get(`${PATH}?${query}`);
    const page = reply.data.filter(({ delivered_at }) => toSeconds(delivered_at) >= since);
    recent.push(...page);
    listedAt = Math.min(listedAt, toSeconds(github.now()));
    query = page.length === reply.data.length ? linkedQuery(reply, 'next') : null;
  }
  // Older Enterprise Servers ignore the filter.
  return { failed: recent.filter(({ status_code: status }) => status < 200 || status > 299), listedAt };
}

/** Reads each failed delivery from GitHub's log and queues it. Unlike a redelivery, that needs no way in. */
export async function catchUpOnDeliveries({ connections, queue, self, log }: Services): Promise<void> {
  if (secondsUntilSpare(connections.appBudgets) > 0) return;
  const github = connections.asApp();
  const { since, handled } = (await queue.bookmarks.get<DeliveryCursor>(BOOKMARK)) ?? { since: 0, handled: [] };
  const { failed, listedAt } = await failedSince(github, since);
  const done = new Set(failed.map(({ id }) => String(id)).filter((id) => handled.includes(id)));
  const open = failed.filter(({ id }) => !done.has(String(id)));
  try {
    for (const { id, event } of open) {
      if (secondsUntilSpare(connections.appBudgets) > 0) break;
      const reply = await github
        .get<{ request?: { payload?: AppPayload | null } }>(`${PATH}/${id}`)
        .catch(onRefusal([404], null));
      await Promise.all(workFor(event, reply?.data.request?.payload ?? {}, self).map((job) => queue.add(job)));
      done.add(String(id));
    }
  } finally {
    const next = done.size === failed.length ? listedAt - LISTING_DELAY_SECONDS : since;
    await queue.bookmarks.set(BOOKMARK, { since: next, handled: [...done] } satisfies DeliveryCursor);
  }
  if (open.length > 0) log.info({ deliveries: open.length }, 'found failed deliveries');
}
