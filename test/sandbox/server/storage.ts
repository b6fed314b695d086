// The host that holds the bytes of artifacts. As on GitHub it is another origin, which no token may reach.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { World } from '../state/model.ts';
import type { Faults } from './faults.ts';

export type Download = { path: string; authorization?: string };

export async function listenForDownloads(world: World, faults: Faults, downloads: Download[]): Promise<Server> {
  const server = createServer(async ({ url: path = '', headers: { authorization } }, response) => {
    downloads.push({ path, authorization });
    if (authorization) world.violate(`GET ${path}: a token was sent to the host of artifacts.`);
    const fault = faults.pick({ method: 'GET', path, token: '', login: '', start: performance.now() }) ?? {};
    await sleep(faults.latency + (fault.delay ?? 0));
    await fault.until?.();
    if (fault.hang) return void (fault.hang !== true && setTimeout(() => response.destroy(), fault.hang).unref());
    const [, id, until] = /^\/stored\/(\d+)\?until=(\d+)$/.exec(path) ?? [];
    const bytes = world.worlds
      .flatMap(({ artifacts }) => artifacts)
      .find((artifact) => artifact.id === Number(id))?.bytes;
    const refusal = fault.status ?? (world.now() > Number(until) ? 403 : undefined);
    if (refusal || !bytes) return void response.writeHead(refusal ?? 404, fault.headers).end();
    response.writeHead(200, { 'content-type': 'application/octet-stream', 'content-length': bytes.length });
    if (fault.truncate) response.write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
    else response.end(bytes);
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  world.storageUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return server;
}
