import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Depth } from './jobs.ts';
import type { Services } from './services.ts';

/** Resolves to false for a request that is not its own, as Probot's `addHandler` expects. */
export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<boolean>;

export function answer(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function pendingOf(depth: Depth | null): number | null {
  return depth && depth.waiting + depth.running + depth.soon;
}

export function statusRoutes(services: Services): Handler {
  const { queue, metrics, connections } = services;
  return async (request, response) => {
    const path = request.url?.split('?')[0] ?? '';
    if (!['GET', 'HEAD'].includes(request.method ?? '') || !['/healthz', '/readyz', '/metrics'].includes(path))
      return false;
    const depth = await queue.depth().catch(() => null);
    if (path === '/metrics') {
      const text = await metrics.render(depth, connections.allBudgets());
      response.writeHead(200, { 'content-type': metrics.contentType }).end(text);
      return true;
    }
    const status = services.stopping ? 'stopping' : depth ? 'ok' : 'queue_unreachable';
    // A restart does not bring the queue back, so only readiness fails.
    answer(response, path === '/readyz' && status !== 'ok' ? 503 : 200, { status, pending: pendingOf(depth) });
    return true;
  };
}
