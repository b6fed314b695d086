import { setTimeout as sleep } from 'node:timers/promises';
import type { ParentAddress } from '../../core/model/policy.ts';
import { GitHubError } from './errors.ts';
import { noReply, type Reply, type Request, type Transport } from './transport.ts';

export interface GraphqlFault {
  type?: string;
  message: string;
  path?: (string | number)[];
}

export interface GraphqlReply<T> {
  data: T;
  /** Only those that the caller said it tolerates. */
  errors: GraphqlFault[];
}

export interface ClientOptions {
  /** `owner/name`. */
  repository: string;
  transport: Transport;
  apiUrl: string;
  /** The pause before each further try of a request that failed in passing. */
  retryPausesMs?: number[];
  /** A rate limit that asks for longer is thrown, so that the caller can first withdraw an outdated result. */
  longestWaitSeconds?: number;
  /** The parent of every policy that is read through this client. */
  orgPolicy?: ParentAddress;
  /** Told before a rate limit is waited out. */
  onWait?(seconds: number): void;
  /** Awaited before each parent is read, even one that turns out to be missing. */
  onParent?(address: ParentAddress): Promise<void>;
}

/** In a path, a leading `~` stands for the repository. */
export interface GitHub extends Pick<ClientOptions, 'repository' | 'orgPolicy' | 'onParent'> {
  get<T>(path: string): Promise<Reply<T>>;
  /** For a write that does no harm when repeated. */
  send<T>(method: Request['method'], path: string, body?: unknown): Promise<T>;
  /** Never sent again after a failure that GitHub may have carried out. */
  postOnce<T>(path: string, body: unknown): Promise<T>;
  /** What the path's redirect leads to. The token is not sent there. */
  download(path: string, maxBytes: number): Promise<Buffer>;
  /** `$owner` and `$name` are filled in. */
  graphql<T>(query: string, variables: object, tolerates?: (fault: GraphqlFault) => boolean): Promise<GraphqlReply<T>>;
  /** GitHub's clock as last seen, since every time that it is compared with is GitHub's. */
  now(): string;
  /** The same client, for the requests that withdraw a pass. */
  urgently(): GitHub;
  /** The same client, for another repository. */
  at(repository: string): GitHub;
}

const DEFAULT_WAIT_SECONDS = 60;

type Body = { message?: string; data?: unknown; errors?: GraphqlFault[] } | null;

export function rateLimitWait({ status, headers, data }: Reply, now: number): number | undefined {
  const body = data as Body;
  const spent = String(headers['x-ratelimit-remaining']) === '0';
  const refused =
    status === 403 && (spent || headers['retry-after'] !== undefined || /rate limit/i.test(body?.message ?? ''));
  const ofGraphql =
    status === 200 && Array.isArray(body?.errors) && body.errors.some(({ type }) => type?.startsWith('RATE_LIMIT'));
  if (status !== 429 && !refused && !ofGraphql) return undefined;
  const asked = Number(
    headers['retry-after'] ?? (spent ? Number(headers['x-ratelimit-reset']) - now / 1000 : Number.NaN),
  );
  return Number.isFinite(asked) ? Math.max(0, Math.ceil(asked)) : DEFAULT_WAIT_SECONDS;
}

function graphqlStatus({ type, message }: GraphqlFault): number {
  if (type === 'NOT_FOUND') return 404;
  if (type === 'FORBIDDEN' || type === 'INSUFFICIENT_SCOPES') return 403;
  return /doesn't exist on type|Cannot query field/.test(message) ? 422 : 502;
}

async function followed(reply: Reply, maxBytes: number): Promise<Reply> {
  const { status, headers } = reply;
  if (status === 302) return (await import('./download.ts')).download(String(headers.location), maxBytes);
  return status === 200 ? noReply('it gave no link') : reply;
}

export function createClient(options: ClientOptions): GitHub {
  const { repository, transport, retryPausesMs = [200, 1000, 3000], longestWaitSeconds = 10 } = options;
  const [owner, name] = repository.split('/');
  const graphqlUrl = `${options.apiUrl.replace(/\/$/, '').replace(/\/v3$/, '')}/graphql`;
  let clock = Date.now();

  async function attempt(request: Request, tolerates?: (fault: GraphqlFault) => boolean): Promise<Reply | GitHubError> {
    const first = await transport(request);
    const reply = request.linkedBytes ? await followed(first, request.linkedBytes) : first;
    const { status, headers } = reply;
    const body = reply.data as Body;
    clock = Date.parse(String(headers.date)) || clock;
    const label = `${request.method} ${request.url.replace(/^https?:\/\/[^/]+|\?.*/g, '')}`;
    const failure = (code: number, message: string, waitSeconds?: number): GitHubError =>
      new GitHubError({ request: label, status: code, message, waitSeconds });
    const wait = rateLimitWait(reply, clock);
    if (wait !== undefined) return failure(status === 200 ? 429 : status, 'the rate limit is used up', wait);
    if (status < 200 || status > 299) return failure(status, body?.message ?? 'no reason was given');
    // Octokit hands over a body that was cut short as text.
    if (status !== 204 && (typeof body !== 'object' || body === null)) return failure(0, 'the reply was cut short');
    const fault = tolerates && body?.errors?.find((each) => !tolerates(each));
    if (fault) return failure(graphqlStatus(fault), fault.message);
    return tolerates && !body?.data ? failure(0, 'the reply holds no data') : reply;
  }

  async function call<T>(
    request: Request,
    once: boolean,
    tolerates?: (fault: GraphqlFault) => boolean,
  ): Promise<Reply<T>> {
    const url = request.url.replace(/^~/, `/repos/${repository}`);
    for (let tries = 0; ; tries += 1) {
      const outcome = await attempt({ ...request, url }, tolerates);
      if (!(outcome instanceof GitHubError)) return outcome as Reply<T>;
      const [pause, wait] = [retryPausesMs[tries], outcome.waitSeconds];
      const mayRetry = wait === undefined ? outcome.transient && !once : wait <= longestWaitSeconds;
      if (pause === undefined || !mayRetry) throw outcome;
      if (wait !== undefined) options.onWait?.(wait);
      await sleep(Math.max(pause, (wait ?? 0) * 1000));
    }
  }

  return {
    repository,
    orgPolicy: options.orgPolicy,
    onParent: options.onParent,
    get: <T>(url: string): Promise<Reply<T>> => call({ method: 'GET', url }, false),
    send: async <T>(method: Request['method'], url: string, body?: unknown): Promise<T> =>
      (await call<T>({ method, url, body }, false)).data,
    postOnce: async <T>(url: string, body: unknown): Promise<T> =>
      (await call<T>({ method: 'POST', url, body }, true)).data,
    download: async (url: string, linkedBytes: number): Promise<Buffer> =>
      (await call<Buffer>({ method: 'GET', url, linkedBytes }, false)).data,
    async graphql<T>(
      query: string,
      variables: object,
      tolerates?: (fault: GraphqlFault) => boolean,
    ): Promise<GraphqlReply<T>> {
      const body = { query, variables: { owner, name, ...variables } };
      const { data } = await call<Partial<GraphqlReply<T>>>(
        { method: 'POST', url: graphqlUrl, body },
        false,
        tolerates ?? ((): boolean => false),
      );
      return { data: data.data as T, errors: data.errors ?? [] };
    },
    now: (): string => new Date(clock).toISOString(),
    at: (other: string): GitHub => createClient({ ...options, repository: other }),
    urgently: (): GitHub =>
      createClient({
        ...options,
        transport: (request: Request): Promise<Reply> => transport({ ...request, urgent: true }),
      }),
  };
}
