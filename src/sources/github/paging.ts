import type { GitHub } from './client.ts';
import { InconsistentReply } from './errors.ts';
import type { Reply } from './transport.ts';

export const PAGE_SIZE = 100;
const PAGES_AT_ONCE = 30;

export interface Connection<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';

/** The query string of a `Link` header's address. Only that is used, so a token never goes to another host. */
export function linkedQuery({ headers }: Reply, relation: 'next' | 'last'): URLSearchParams | null {
  const link = String(headers.link ?? '')
    .split(',')
    .find((each) => each.includes(`rel="${relation}"`));
  const query = link && /\?([^>]*)>/.exec(link)?.[1];
  return query ? new URLSearchParams(query) : null;
}

export function getPage<T>(github: GitHub, path: string, page: number): Promise<Reply<T>> {
  return github.get<T>(`${path}${path.includes('?') ? '&' : '?'}per_page=${PAGE_SIZE}&page=${page}`);
}

/** Every item of a numbered list. The first page tells how many there are, and the rest are fetched together. */
export async function allPages<T>(github: GitHub, path: string): Promise<T[]> {
  const pages = [await getPage<T[]>(github, path, 1)];
  for (let tail = pages[0] as Reply; linkedQuery(tail, 'next'); tail = pages.at(-1) as Reply) {
    const remaining = Number(linkedQuery(tail, 'last')?.get('page') ?? 0) - pages.length;
    const numbers = Array.from(
      { length: Math.min(Math.max(remaining, 1), PAGES_AT_ONCE) },
      (_, index) => pages.length + 1 + index,
    );
    pages.push(...(await Promise.all(numbers.map((page) => getPage<T[]>(github, path, page)))));
  }
  if (!pages.every(({ data }) => Array.isArray(data))) throw new InconsistentReply(`${path} did not give a list`);
  return pages.flatMap(({ data }) => data);
}

/** The same for a list that comes under a key, beside its count. */
export async function allListed<T>(github: GitHub, path: string, key: string): Promise<T[]> {
  const items: T[] = [];
  for (let page = 1; ; page += 1) {
    const reply = await getPage<Record<string, unknown>>(github, path, page);
    const listed = reply.data[key];
    if (!Array.isArray(listed)) throw new InconsistentReply(`${path} did not give a list`);
    items.push(...listed);
    if (!linkedQuery(reply, 'next')) return items;
  }
}

export async function allNodes<T>(
  first: Connection<T>,
  after: (cursor: string) => Promise<Connection<T>>,
): Promise<T[]> {
  const nodes = [...first.nodes];
  for (let { pageInfo } = first; pageInfo.hasNextPage; ) {
    if (!pageInfo.endCursor) throw new InconsistentReply('a list has more pages and no cursor');
    const page = await after(pageInfo.endCursor);
    nodes.push(...page.nodes);
    pageInfo = page.pageInfo;
  }
  return nodes;
}
