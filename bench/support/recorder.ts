// Stands before the sandbox for one run, then gives the same replies again, so that the sandbox's time is not counted.
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

interface Reply {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

export interface Recorder {
  url: string;
  /** Starts a run. The first is recorded; in the later ones, each reply waits this long. */
  begin(delayMs: number): void;
  /** Throws unless the run made exactly the recorded requests. */
  end(): void;
  requests(): number;
  close(): void;
}

const PASSED_ON = ['accept', 'authorization', 'content-type'];
const NOT_KEPT = ['connection', 'content-length', 'keep-alive', 'transfer-encoding'];

/** Every address in the reply becomes `origin`, so that a program which follows one stays on loopback. */
async function fetchReply(sandbox: string, origin: string, request: IncomingMessage, body: string): Promise<Reply> {
  const local = (value: string): string => value.replace(/https?:\/\/[\w.:-]+/g, origin);
  const headers = PASSED_ON.flatMap((name) => (request.headers[name] ? [[name, String(request.headers[name])]] : []));
  const reply = await fetch(sandbox + request.url, {
    method: request.method,
    headers: Object.fromEntries(headers),
    body: body || undefined,
    redirect: 'error',
  });
  const kept = [...reply.headers].filter(([name]) => !NOT_KEPT.includes(name));
  return {
    status: reply.status,
    headers: Object.fromEntries(kept.map(([name, value]) => [name, local(value)])),
    body: Buffer.from(local(await reply.text())),
  };
}

export async function startRecorder(sandbox: string): Promise<Recorder> {
  const replies = new Map<string, Reply>();
  let asked: string[] = [];
  let [runs, delay, url] = [0, 0, ''];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    // The same question may get another answer after a write, so repeats are numbered.
    const question = `${request.method} ${request.url} ${request.url === '/graphql' ? body : ''}\n`;
    const key = question + asked.filter((earlier) => earlier.startsWith(question)).length;
    asked.push(key);
    if (runs === 1) replies.set(key, await fetchReply(sandbox, url, request, body));
    else if (delay > 0) await sleep(delay);
    const reply = replies.get(key) ?? { status: 400, headers: {}, body: Buffer.from('This was not recorded.') };
    response.writeHead(reply.status, { ...reply.headers, 'content-length': reply.body.length }).end(reply.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    begin(delayMs: number): void {
      [asked, delay, runs] = [[], delayMs, runs + 1];
    },
    end(): void {
      const odd = asked.find((key) => !replies.has(key)) ?? [...replies.keys()].find((key) => !asked.includes(key));
      if (odd) throw new Error(`A run differs from the recorded one in this request: ${odd.slice(0, 300)}`);
    },
    requests: (): number => replies.size,
    close: (): void => void server.close().closeAllConnections(),
  };
}
