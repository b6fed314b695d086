import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Probot, ProbotOctokit } from 'probot';
import { WarrantError } from '../../core/model/problem.ts';
import { VERSION } from '../../generated/version.ts';
import { startApp } from './index.ts';
import { createLog, describeError } from './log.ts';
import { answer } from './routes.ts';
import type { Settings } from './settings.ts';

// GitHub sends no larger payload. Probot's own server would read any size before it checks the signature.
const MOST_BODY_BYTES = 25 * 2 ** 20;
const STOP_MS = 25_000;
// Longer than load balancers keep a connection, so that none is closed under a delivery.
const KEEP_ALIVE_MS = 75_000;

/** null if it is too large. */
async function readBody(request: IncomingMessage): Promise<string | null> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MOST_BODY_BYTES) chunks.push(chunk);
  }
  return size <= MOST_BODY_BYTES ? Buffer.concat(chunks).toString() : null;
}

async function listen(server: Server, { host, port }: Settings): Promise<void> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new WarrantError({
      cause: `The App cannot listen on ${host}:${port} (${(error as NodeJS.ErrnoException).code}).`,
      fix: 'Set HOST and PORT to an address of this machine that is free.',
    });
  }
}

/** Runs the App until SIGTERM or SIGINT, and then ends the process. */
export async function serve(settings: Settings): Promise<void> {
  const { appId, privateKey, secret, apiUrl } = settings;
  const log = createLog(settings.logLevel);
  const Octokit = ProbotOctokit.defaults((options: object) => ({
    ...options,
    throttle: { enabled: false },
    retry: { enabled: false },
    userAgent: `warrant/${VERSION}`,
  }));
  const probot = new Probot({ appId, privateKey, secret, baseUrl: apiUrl, log, Octokit });

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { app, webhooks } = await started;
    if (await app.routes(request, response)) return;
    const body = await readBody(request);
    if (body === null) return answer(response, 413, { error: 'The payload is too large.' });
    if (!(await webhooks(Object.assign(request, { body }), response))) answer(response, 404, { error: 'Not found.' });
  }

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) =>
    handle(request, response).catch((error) => {
      log.warn({ error: describeError(error) }, 'request failed');
      if (!response.headersSent) answer(response, 400, { error: 'The request is not a webhook delivery.' });
    }),
  );
  const signalled = new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  // First, so that an instance which cannot listen starts no job.
  await listen(server, settings);
  const started = startApp(probot, settings).then(async (app) => ({ app, webhooks: await probot.getNodeMiddleware() }));
  const { app } = await started.catch((error) => {
    server.close().closeAllConnections();
    throw error;
  });
  log.info({ address: server.address(), version: VERSION, queue: settings.redisUrl ? 'redis' : 'memory' }, 'listening');

  log.info({ signal: await signalled }, 'stopping');
  const finished = await Promise.race([app.stop().then(() => true), sleep(STOP_MS, false)]);
  log[finished ? 'info' : 'warn']({ finished }, 'stopped');
  // Idle connections, and any job that ran out of time, would keep the process alive.
  process.exit(finished ? 0 : 1);
}
