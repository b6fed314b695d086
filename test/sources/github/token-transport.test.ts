import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tokenTransport } from '../../../src/sources/github/token-transport.ts';

const JSON_TYPE = { 'content-type': 'application/json' };
const GET = { method: 'GET', url: '/thing' } as const;
// Loopback too, in a spelling that the toolkit does not exempt from the proxy.
const PROXIED_HOST = '[::ffff:7f00:1]';

const echo: RequestListener = async (request, response) => {
  const heard = { path: request.url, token: request.headers.authorization ?? null, body: await text(request) };
  response.writeHead(200, JSON_TYPE).end(JSON.stringify(heard));
};

async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { server, port, url: `http://127.0.0.1:${port}` };
}

/** A proxy to that port, or one that never answers, or one that refuses. */
async function proxyTo(port: number | null | 'refuse') {
  const { server, url } = await serve(echo);
  const credentials: unknown[] = [];
  server.on('connect', (request, socket) => {
    credentials.push(request.headers['proxy-authorization']);
    onTestFinished(() => void socket.destroy());
    if (port === null) return;
    if (port === 'refuse') return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(port, '127.0.0.1')).pipe(socket);
  });
  vi.stubEnv('http_proxy', url.replace('//', '//user:secret@'));
  for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
  onTestFinished(() => void vi.unstubAllEnvs());
  return credentials;
}

test('a request carries the token and its whole body', async () => {
  const reply = await tokenTransport('t', (await serve(echo)).url)({ ...GET, method: 'POST', body: { name: '計画' } });
  expect(reply).toMatchObject({ status: 200, data: { path: '/thing', token: 'token t', body: '{"name":"計画"}' } });
});

test('a compressed reply is unpacked, and a refusal keeps its headers', async () => {
  const { url } = await serve((_, response) => {
    response.writeHead(429, { ...JSON_TYPE, 'content-encoding': 'gzip', 'retry-after': '3' });
    response.end(gzipSync('{"message":"Slow down"}'));
  });
  expect(await tokenTransport('t', url)(GET)).toMatchObject({
    status: 429,
    headers: { 'retry-after': '3' },
    data: { message: 'Slow down' },
  });
});

test.each([
  ['127.0.0.1', 'token t'],
  ['localhost', null],
])('a redirect to %s is followed with the token %s', async (host, token) => {
  const { url, port } = await serve((request, response) => {
    if (request.url === '/thing') response.writeHead(301, { location: `http://${host}:${port}/moved` }).end();
    else echo(request, response);
  });
  expect((await tokenTransport('t', url)(GET)).data).toMatchObject({ path: '/moved', token });
});

test.each<[string, RequestListener]>([
  ['never comes', () => {}],
  ['stops half way', (_, response) => response.writeHead(200, JSON_TYPE).write('[]')],
  ['is cut off', (_, response) => response.writeHead(200, JSON_TYPE).write('[]', () => response.destroy())],
  [
    'is not the gzip that it claims',
    (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end('[]'),
  ],
])('a reply that %s counts as none', async (_, listener) => {
  expect((await tokenTransport('t', (await serve(listener)).url, 500)(GET)).status).toBe(0);
});

test('requests go through the proxy that the environment names', async () => {
  const { port } = await serve(echo);
  const credentials = await proxyTo(port);
  expect((await tokenTransport('t', `http://${PROXIED_HOST}:${port}`)(GET)).data).toMatchObject({ path: '/thing' });
  expect(credentials).toEqual([`Basic ${btoa('user:secret')}`]);
});

test('a proxy that never answers counts as no reply', async () => {
  const { port } = await serve(echo);
  await proxyTo(null);
  expect((await tokenTransport('t', `http://${PROXIED_HOST}:${port}`, 500)(GET)).status).toBe(0);
});

test('a proxy that refuses is named as the cause', async () => {
  const { port } = await serve(echo);
  await proxyTo('refuse');
  expect(await tokenTransport('t', `http://${PROXIED_HOST}:${port}`)(GET)).toMatchObject({
    status: 0,
    data: { message: expect.stringMatching(/tunnel.*403/) },
  });
});
