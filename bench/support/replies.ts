// What a server needs in order to give the sandbox's replies again.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Question {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

export interface ReplyServer {
  url: string;
  close(): void;
}

const PASSED_ON = ['accept', 'authorization', 'content-type'];
const NOT_KEPT = ['connection', 'content-length', 'keep-alive', 'transfer-encoding'];

/** Every address in the reply becomes `origin`, so that a program which follows one stays on loopback. */
export async function askSandbox(sandbox: string, origin: string, question: Question): Promise<Reply> {
  const local = (value: string): string => value.replace(/https?:\/\/[\w.:-]+/g, origin);
  const headers = Object.entries(question.headers).filter(([name]) => PASSED_ON.includes(name));
  const reply = await fetch(sandbox + question.path, {
    method: question.method,
    headers: Object.fromEntries(headers.map(([name, value]) => [name, String(value)])),
    body: question.body || undefined,
    redirect: 'error',
  });
  const kept = [...reply.headers].filter(([name]) => !NOT_KEPT.includes(name));
  return {
    status: reply.status,
    headers: Object.fromEntries(kept.map(([name, value]) => [name, local(value)])),
    body: Buffer.from(local(await reply.text())),
  };
}

async function questionOf(request: IncomingMessage): Promise<Question> {
  const { method = 'GET', url: path = '', headers } = request;
  return { method, path, headers, body: await text(request) };
}

export async function serveReplies(answer: (question: Question) => Promise<Reply>): Promise<ReplyServer> {
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    const { status, headers, body } = await answer(await questionOf(request));
    response.writeHead(status, { ...headers, 'content-length': body.length }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: (): void => server.close().closeAllConnections(),
  };
}
