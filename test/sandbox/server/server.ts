import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { runTarget } from '../branches.ts';
import { executeGraphql } from '../graphql/execute.ts';
import { dispatch, type RestRequest, refusalReply, withoutPrefix } from '../rest/dispatch.ts';
import type { Reply } from '../rest/route.ts';
import { fileWitness } from '../state/artifacts.ts';
import { found, Refusal, type World } from '../state/model.ts';
import { limitHeaders, spend } from '../state/rate-limit.ts';
import { worldNamed } from '../state/repositories.ts';
import { APP_PAGE, serveAppPage } from './app-pages.ts';
import { authenticate } from './auth.ts';
import type { Fault, Faults } from './faults.ts';
import { GIT_PATH, serveGit } from './git-http.ts';
import type { LoggedRequest } from './log.ts';

export type Site = {
  world: World;
  faults: Faults;
  requests: LoggedRequest[];
  settle: () => Promise<void>;
  schedule: () => Promise<unknown>;
};

export async function listen(site: Site, port = 0): Promise<Server> {
  const { world } = site;
  const server = createServer(async (request, response) => {
    try {
      await serve(site, request, response);
    } catch (error: any) {
      if (error instanceof Refusal) send(world, response, refusalReply(error));
      else if (!request.errored) {
        world.violate(`${request.method} ${request.url} broke the sandbox: ${error.stack}`);
        send(world, response, { status: 500, body: { message: error.message } });
      }
    }
  });
  // Closing an idle connection would race with a client that is about to use it.
  server.keepAliveTimeout = 0;
  await once(server.listen(port, '127.0.0.1'), 'listening');
  world.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return server;
}

async function serve(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { world, faults } = site;
  const start = performance.now();
  const url = new URL(world.url + request.url);
  const raw = await buffer(request);
  if (GIT_PATH.test(url.pathname)) return send(world, response, await serveGit(world, request, url, raw));
  if (APP_PAGE.test(url.pathname)) return send(world, response, serveAppPage(world, request.method, url, raw));
  if (url.pathname === '/_idle' || url.pathname === '/_schedule') {
    if (url.pathname === '/_schedule') await site.schedule();
    await site.settle();
    return send(world, response, { status: 200, body: { idle: true } });
  }
  if (url.pathname === '/_witness') {
    const name = url.searchParams.get('repo');
    const within = name ? found(worldNamed(world, name)) : world;
    const target = runTarget(within, Number(url.searchParams.get('pull')));
    const state = (parseJson(raw) as { passed?: boolean } | undefined)?.passed ? 'success' : 'failure';
    const { id } = fileWitness(within, target, raw.length > 0 ? raw.toString() : null, { state });
    return send(world, response, { status: 201, body: { run: id } });
  }
  const by = authenticate(world, request.headers.authorization);
  const { method = 'GET' } = request;
  const body = parseJson(raw);
  const path = withoutPrefix(url.pathname) + url.search;
  const logged: LoggedRequest = { method, path, token: by.token, login: by.account.login, body, start };
  site.requests.push(logged);

  const fault = faults.pick(logged) ?? {};
  const respond = () => answer(world, { by, method, url, body, accept: request.headers.accept });
  const early = fault.applied ? respond() : undefined;
  const wait = faults.latency + (fault.delay ?? 0);
  if (wait > 0) await sleep(wait);
  await fault.until?.();
  if (fault.hang) {
    if (fault.hang !== true) setTimeout(() => response.destroy(), fault.hang).unref();
    return;
  }
  const reply = fault.status ? faultReply(fault.status, fault) : (early ?? respond());
  if (fault.rewrite) reply.body = fault.rewrite(JSON.parse(JSON.stringify(reply.body)));
  Object.assign(logged, { status: reply.status, end: performance.now() });
  send(world, response, reply, fault.truncate);
}

function parseJson(raw: Buffer): unknown {
  try {
    return raw.length > 0 ? JSON.parse(raw.toString()) : undefined;
  } catch {
    throw new Refusal(400, 'Problems parsing JSON');
  }
}

export function answer(world: World, request: RestRequest): Reply {
  const { by, method, url } = request;
  const path = withoutPrefix(url.pathname);
  if (path.startsWith('/app-manifests/')) return dispatch(world, request);
  if (by.token === 'anonymous' && method !== 'GET') throw new Refusal(401, 'Requires authentication');
  if (by.token === 'jwt') return dispatch(world, request);
  if (path === '/rate_limit') return { ...dispatch(world, request), headers: limitHeaders(world, by, 'core') };
  const isGraphql = method === 'POST' && path === '/graphql' && url.pathname !== '/api/v3/graphql';
  const { allowed, headers } = spend(world, by, isGraphql ? 'graphql' : 'core');
  if (!allowed) {
    const message = `API rate limit exceeded for ${by.account.login}.`;
    if (isGraphql) return { status: 200, body: { errors: [{ type: 'RATE_LIMITED', message }] }, headers };
    return { status: 403, body: { message }, headers };
  }
  const reply = isGraphql ? executeGraphql(world, by, request.body) : dispatch(world, request);
  return { ...reply, headers: { ...headers, ...reply.headers } };
}

function faultReply(status: number, { retryAfter, message, headers }: Fault): Reply {
  if (retryAfter !== undefined) {
    const body = { message: message ?? 'You have exceeded a secondary rate limit. Please wait before you try again.' };
    return { status, body, headers: { 'retry-after': String(retryAfter), ...headers } };
  }
  const usual = status === 403 ? 'Resource not accessible by integration' : STATUS_CODES[status];
  return { status, body: { message: message ?? usual }, headers };
}

function send(world: World, response: ServerResponse, { status, body, headers }: Reply, truncate = false): void {
  const whole = Buffer.isBuffer(body) ? body : Buffer.from(JSON.stringify(body) ?? '');
  const bytes = truncate ? whole.subarray(0, whole.length >> 1) : whole;
  response.writeHead(status, {
    date: new Date(world.now() * 1000).toUTCString(),
    ...(status !== 204 && { 'content-type': 'application/json; charset=utf-8', 'content-length': bytes.length }),
    ...(status === 401 && { 'www-authenticate': 'Basic realm="GitHub"' }),
    ...headers,
  });
  response.end(bytes);
}
