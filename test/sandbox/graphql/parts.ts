import { GraphQLError } from 'graphql';
import { tokenAllows } from '../state/accounts.ts';
import type { Account, Caller, World } from '../state/model.ts';

/** A node is plain data whose fields are values, or functions of the field's arguments. */
export type Node = Record<string, unknown>;
export type Scope = { world: World; by: Caller };

/** An error that GitHub gives too. Any other is a fault of the query or of the sandbox. */
export const gitHubError = (type: string, message: string) => new GraphQLError(message, { extensions: { type } });

export function permit({ by }: Scope, ...scopes: string[]): void {
  if (!scopes.some((scope) => tokenAllows(by, scope, 'read'))) {
    throw gitHubError('FORBIDDEN', 'Resource not accessible by integration');
  }
}

const cursorOf = (index: number) => Buffer.from(`cursor:${index}`).toString('base64');

function indexOf(cursor: string): number {
  const match = /^cursor:(\d+)$/.exec(Buffer.from(cursor, 'base64').toString());
  if (!match) throw new Error(`\`${cursor}\` does not appear to be a valid cursor.`);
  return Number(match[1]);
}

export function connection<T>(args: any, items: T[], toNode: (item: T) => Node | null, edge?: (item: T) => Node): Node {
  const [first, last] = [args.first ?? undefined, args.last ?? undefined];
  const size = first ?? last;
  if (first !== undefined && last !== undefined) throw new Error('Passing both `first` and `last` is not supported.');
  if (size > 100 || size < 0) throw new Error(`Requesting ${size} records exceeds the limit of 100 records.`);
  let start = args.after ? indexOf(args.after) + 1 : 0;
  let end = args.before ? indexOf(args.before) : items.length;
  if (first !== undefined) end = Math.min(end, start + first);
  if (last !== undefined) start = Math.max(start, end - last);
  const page = () => {
    if (size === undefined) throw new Error('You must provide a `first` or `last` value to properly paginate.');
    return items.slice(start, end);
  };
  return {
    totalCount: items.length,
    nodes: () => page().map((item) => toNode(item)),
    edges: () =>
      page().map((item, index) => ({ cursor: cursorOf(start + index), node: toNode(item), ...edge?.(item) })),
    pageInfo: {
      hasNextPage: end < items.length,
      hasPreviousPage: start > 0,
      startCursor: end > start ? cursorOf(start) : null,
      endCursor: end > start ? cursorOf(end - 1) : null,
    },
  };
}

export function actorNode({ world }: Scope, account: Account | undefined): Node | null {
  if (!account) return null;
  const login = account.login.replace(/\[bot]$/, '');
  const resourcePath = account.type === 'Bot' ? `/apps/${login}` : `/${login}`;
  const ids = { id: `U_${account.id}`, databaseId: account.id };
  return { __typename: account.type, ...ids, login, name: null, resourcePath, url: world.url + resourcePath };
}

/** Where the schema allows only a User, as for `viewer` and a commit's author, a bot keeps its `[bot]`. */
export function userNode(scope: Scope, account: Account | undefined): Node | null {
  return account ? { ...actorNode(scope, account), __typename: 'User', login: account.login } : null;
}

export const identifiers = (prefix: string, id: number) => ({
  id: `${prefix}_${id}`,
  databaseId: id,
  fullDatabaseId: String(id),
});
