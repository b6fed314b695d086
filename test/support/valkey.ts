import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { freePort } from '../sandbox/drivers/app.ts';

export type Valkey = Awaited<ReturnType<typeof startValkey>>;

/** A Valkey server of its own on loopback, which keeps its data as compose.yml's does. */
export async function startValkey() {
  const program = path.join(process.env.WARRANT_TOOLS ?? '.tools', 'conda/bin/valkey-server');
  if (!fs.existsSync(program)) throw new Error(`${program} is missing. Run .ci/install-tools, or set WARRANT_TOOLS.`);
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'warrant-valkey-'));
  const port = await freePort();
  let server: ChildProcess;

  function start(): Promise<void> {
    const settings = { bind: '127.0.0.1', port, dir, save: '', appendonly: 'yes', appendfsync: 'always' };
    const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
    server = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    let output = '';
    return new Promise((resolve, reject) => {
      server.once('exit', () => reject(new Error(`Valkey ended. It printed:\n${output}`)));
      server.stdout?.on('data', (text) => {
        output += text;
        if (output.includes('Ready to accept connections')) resolve();
      });
    });
  }

  async function kill(): Promise<void> {
    if (server.kill('SIGKILL')) await once(server, 'exit');
  }

  await start();
  return {
    url: `redis://127.0.0.1:${port}`,
    pid: () => server.pid as number,
    start,
    kill,
    loseData: () => fs.rmSync(path.join(dir, 'appendonlydir'), { recursive: true }),
    async close(): Promise<void> {
      await kill();
      fs.rmSync(dir, { recursive: true, force: true });
    },
  };
}
