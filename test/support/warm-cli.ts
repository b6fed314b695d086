// Starting the CLI costs ten times what most commands do, so it stays loaded in a thread.
// A test of signals, of inherited streams or of start-up itself needs a real process.
import { once } from 'node:events';
import path from 'node:path';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';

export const CLI = path.resolve(import.meta.dirname, '../../dist/cli.js');

export type CliOptions = { cwd: string; env: NodeJS.ProcessEnv };
export type CliRun = { status: number; stdout: string; stderr: string };
type Answer = CliRun & { threadEnded: boolean };

const HUNG_MS = 100_000;

function startThread() {
  const { port1, port2 } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const worker = new Worker(path.join(import.meta.dirname, 'cli-thread.mjs'), {
    execArgv: [],
    workerData: { cli: CLI, port: port2, answered },
    transferList: [port2],
  });
  worker.unref();
  return { worker, port: port1, answered };
}

let thread: ReturnType<typeof startThread> | undefined;
let busy = false;

function send(args: string[], { cwd, env }: CliOptions) {
  if (busy) throw new Error('The warm CLI runs one command at a time. Await the last one, or start a process.');
  const home = process.cwd();
  // A thread has no working directory of its own.
  process.chdir(cwd);
  busy = true;
  thread ??= startThread();
  const { worker, port, answered } = thread;
  Atomics.store(answered, 0, 0);
  port.postMessage({ args, env });

  function finish(answer: Answer | undefined): CliRun {
    busy = false;
    process.chdir(home);
    if (!answer || answer.threadEnded) {
      thread = undefined;
      void worker.terminate();
    }
    if (!answer) throw new Error(`warrant ${args.join(' ')} did not end.`);
    return { status: answer.status, stdout: answer.stdout, stderr: answer.stderr };
  }

  return { port, answered, finish };
}

export function runCliSync(args: string[], options: CliOptions): CliRun {
  const { port, answered, finish } = send(args, options);
  Atomics.wait(answered, 0, 0, HUNG_MS);
  return finish(receiveMessageOnPort(port)?.message);
}

/** Does not block, so a sandbox in this process can answer. */
export async function runCli(args: string[], options: CliOptions): Promise<CliRun> {
  const { port, answered, finish } = send(args, options);
  const [answer] = await once(port, 'message', { signal: AbortSignal.timeout(HUNG_MS) }).catch(() => []);
  // The flag follows the message, and the next command must not take it for its own.
  if (answer) Atomics.wait(answered, 0, 0);
  return finish(answer);
}
