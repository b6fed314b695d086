import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PROJECT_ROOT } from '../project.ts';
import { appPrivateKey, WEBHOOK_SECRET } from '../server/auth.ts';
import type { World } from '../state/model.ts';

export type AppOptions = {
  env?: Record<string, string | undefined>;
  node?: string;
  /** Default `dist/cli.js`. */
  main?: string;
  onOutput?: (text: string) => void;
};

export type AppInstance = {
  url: string;
  webhookUrl: string;
  pid: number;
  output: () => string;
  /** True once it has ended without being told to. */
  crashed: () => boolean;
  /** Evaluations queued or running; undefined while it does not answer. */
  pending: () => Promise<number | undefined>;
  stop: (signal?: NodeJS.Signals) => Promise<number | null>;
};

const START_MS = 60_000;
const STOP_MS = 10_000;

export const appEnvironment = (world: World) => ({
  APP_ID: String(world.app.id),
  PRIVATE_KEY: appPrivateKey(),
  WEBHOOK_SECRET,
  WARRANT_API_URL: world.url,
  // Recovery would add requests and repair lost events behind a test's back.
  WARRANT_RECOVERY_MINUTES: '0',
});

export function builtFile(path: string): string {
  const file = resolve(PROJECT_ROOT, path);
  if (!existsSync(file)) throw new Error(`${file} does not exist. Run \`npm run build\` first.`);
  return file;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

export async function spawnApp(world: World, cwd: string, options: AppOptions): Promise<AppInstance> {
  const main = builtFile(options.main ?? 'dist/cli.js');
  const PORT = options.env?.PORT ?? String(await freePort());
  const url = `http://127.0.0.1:${PORT}`;
  const env = { PATH: process.env.PATH, ...appEnvironment(world), HOST: '127.0.0.1', PORT, ...options.env };
  const child = spawn(options.node ?? process.execPath, [main, 'serve'], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let [output, ended, stopping] = ['', false, false];
  const collect = (text: string) => {
    output += text;
    options.onOutput?.(text);
  };
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', collect);
  child.on('error', (error) => collect(error.message));
  const closed = new Promise<number | null>((done) => child.on('close', done)).finally(() => {
    ended = true;
  });

  async function pending(): Promise<number | undefined> {
    if (ended) return 0;
    try {
      const health: any = await (await fetch(`${url}/healthz`, { signal: AbortSignal.timeout(5000) })).json();
      return health.pending;
    } catch {
      return undefined;
    }
  }

  function stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    stopping = true;
    child.kill(signal);
    const timer = setTimeout(() => child.kill('SIGKILL'), STOP_MS);
    return closed.finally(() => clearTimeout(timer));
  }

  const deadline = Date.now() + START_MS;
  while ((await pending()) === undefined && Date.now() < deadline) await sleep(25);
  if (ended || Date.now() >= deadline) {
    await stop('SIGKILL');
    throw new Error(`The App did not come to answer GET /healthz. It printed:\n${output}`);
  }
  const crashed = () => ended && !stopping;
  return {
    url,
    webhookUrl: `${url}/api/github/webhooks`,
    pid: child.pid as number,
    output: () => output,
    crashed,
    pending,
    stop,
  };
}
