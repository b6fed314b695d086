import { type Caller, invalid, type Repo, type World } from '../state/model.ts';

export type Call = {
  world: World;
  by: Caller;
  repo: Repo;
  url: URL;
  params: any;
  query: any;
  body: any;
  accept: string;
};
export type Reply = { status: number; body?: any; headers?: Record<string, string> };

/** Keys are OpenAPI's own, with `~` for `/repos/{owner}/{repo}`. */
export type Routes = Record<string, (call: Call) => Reply>;

export const ok = (body: unknown): Reply => ({ status: 200, body });
export const created = (body: unknown): Reply => ({ status: 201, body });
export const noContent: Reply = { status: 204 };

const pageSize = ({ query }: Call) => Math.min(100, Math.max(1, Number(query.per_page) || 30));

function linkHeader({ url }: Call, key: string, targets: Record<string, string | number | false>): Reply['headers'] {
  const links = Object.entries(targets).flatMap(([relation, value]) => {
    if (value === false) return [];
    const target = new URL(url);
    target.searchParams.set(key, String(value));
    return `<${target}>; rel="${relation}"`;
  });
  return links.length > 0 ? { link: links.join(', ') } : {};
}

export function paged<T>(
  call: Call,
  items: T[],
  toJson: (item: T) => unknown,
  wrap = (page: unknown[]): unknown => page,
): Reply {
  const size = pageSize(call);
  const page = Math.max(1, Number(call.query.page) || 1);
  const last = Math.ceil(items.length / size);
  const targets = {
    prev: page > 1 && page - 1,
    next: page < last && page + 1,
    last: page < last && last,
    first: page > 1 && 1,
  };
  const body = wrap(items.slice((page - 1) * size, page * size).map((item) => toJson(item)));
  return { status: 200, body, headers: linkHeader(call, 'page', targets) };
}

/** Paging by cursor, where `page` has no effect. */
export function cursorPaged<T extends { id: number }>(
  call: Call,
  key: string,
  items: T[],
  toJson: (item: T) => unknown,
): Reply {
  const cursorOf = (item: T) => Buffer.from(`cursor:${item.id}`).toString('base64url');
  const start = call.query[key] ? items.findIndex((item) => cursorOf(item) === call.query[key]) + 1 : 0;
  if (call.query[key] && start === 0) throw invalid(`${key} is not a valid cursor`);
  const page = items.slice(start, start + pageSize(call));
  const next = start + page.length < items.length && cursorOf(page.at(-1) as T);
  return { status: 200, body: page.map((item) => toJson(item)), headers: linkHeader(call, key, { next }) };
}
