import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Call {
  /** The name that the caller used for the repository. */
  repository?: string;
  method: string;
  path: string;
  body?: { query?: string; variables?: { name?: string } };
}

interface Recording {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

export function isWrite({ method, path }: Call): boolean {
  return method !== 'GET' && path.startsWith('/repos/');
}

/**
 * Asks the sandbox each question once, and gives that reply ever after. So the pull request always looks unjudged.
 * `acme/demo-1`, `acme/demo-2` and so on all stand for `acme/demo`.
 */
export async function recordedApi(
  sandboxUrl: string,
  onCall: (call: Call) => void,
): Promise<{ url: string; close(): void }> {
  const recordings = new Map<string, Promise<Recording>>();

  async function record({ method, path, body }: Call, authorization: string = ''): Promise<Recording> {
    const reply = await fetch(sandboxUrl + path, { method, headers: { authorization }, body: JSON.stringify(body) });
    const bytes = Buffer.from(await reply.arrayBuffer());
    return { status: reply.status, headers: Object.fromEntries(reply.headers), body: bytes };
  }

  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    const { method = 'GET', url = '' } = request;
    const body: Call['body'] = JSON.parse((await text(request)) || 'null') ?? undefined;
    const repository = body?.variables?.name ?? /demo-\d+/.exec(url)?.[0];
    if (body?.variables) body.variables.name = 'demo';
    const call = { repository, method, path: url.replace(/demo-\d+/, 'demo'), body };
    const key = `${method} ${call.path} ${body?.query ? JSON.stringify(body) : ''}`;
    if (!recordings.has(key)) recordings.set(key, record(call, request.headers.authorization));
    const { status, headers, body: bytes } = await (recordings.get(key) as Promise<Recording>);
    response.writeHead(status, headers).end(bytes);
    onCall(call);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: (): void => server.close().closeAllConnections(),
  };
}
