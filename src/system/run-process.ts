import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { tailOf } from './tail.ts';

export interface ProcessRequest {
  /** A program and its arguments, which no shell sees; or one string for the shell. */
  command: readonly string[] | string;
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: NodeJS.ProcessEnv;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Without it, standard input is empty. */
  stdin?: string | Readable;
  /** Gets all output as it comes. While a promise that it returns is pending, the child is held back. */
  onOutput?: (chunk: Buffer, stream: 'stdout' | 'stderr') => unknown;
  tailBytes?: number;
}

export type ProcessEnd =
  | { outcome: 'exited'; status: number }
  | { outcome: 'signalled'; signal: string }
  | { outcome: 'timed_out' | 'aborted' }
  | { outcome: 'not_installed' | 'not_started'; cause: string };

export type ProcessResult = ProcessEnd & {
  durationMs: number;
  /** The end of both output streams, in the order of arrival. */
  tail: string;
  outputBytes: number;
};

const TAIL_BYTES = 16 * 1024;
const GRACE_MS = 2000;
const DRAIN_MS = 1000;
const POLL_MS = 20;
const WINDOWS = process.platform === 'win32';

/** Whether any process was there to get the signal. */
function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

/** Asks a process group to end, and after a short grace makes it. */
async function endProcessGroup(pid: number): Promise<void> {
  if (WINDOWS) return void spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
  if (!signalGroup(pid, 'SIGTERM')) return;
  const deadline = performance.now() + GRACE_MS;
  while (performance.now() < deadline) {
    await delay(POLL_MS);
    if (!signalGroup(pid, 0)) return;
  }
  signalGroup(pid, 'SIGKILL');
}

function startFailure({ command, cwd }: ProcessRequest, error: unknown): ProcessEnd {
  const program = typeof command === 'string' ? 'The shell' : `\`${command[0] ?? ''}\``;
  const { code } = error as NodeJS.ErrnoException;
  // A missing folder gives the same error code as a missing program.
  if (!existsSync(cwd)) return { outcome: 'not_started', cause: `The folder ${cwd} does not exist.` };
  if (code === 'ENOENT') return { outcome: 'not_installed', cause: `${program} is not installed, or not on the PATH.` };
  return { outcome: 'not_started', cause: `${program} could not be started (${code ?? error}).` };
}

function start({ command, cwd, env }: ProcessRequest): Promise<ChildProcessWithoutNullStreams> {
  return new Promise((resolve, reject) => {
    const shell = typeof command === 'string';
    const [program = '', ...args] = shell ? [command] : command;
    const child = spawn(program, args, { cwd, env, shell, detached: !WINDOWS, windowsHide: true });
    child.once('spawn', () => resolve(child)).on('error', reject);
  });
}

type Output = Pick<ProcessResult, 'tail' | 'outputBytes'>;

/** What it returns reads the rest. A process that escaped the group may hold the pipes open, so that waits little. */
function collectOutput(child: ChildProcessWithoutNullStreams, request: ProcessRequest): () => Promise<Output> {
  const { onOutput, tailBytes = TAIL_BYTES } = request;
  const streams = [child.stdout, child.stderr];
  const closed = Promise.all(streams.map((stream) => new Promise((resolve) => stream.once('close', resolve))));
  const tail = tailOf(tailBytes);
  let finishing = false;
  const watch = (stream: Readable, name: 'stdout' | 'stderr'): void => {
    const resume = (): void => void stream.resume();
    stream.on('error', resume).on('data', (chunk: Buffer) => {
      tail.add(chunk);
      const pending = onOutput?.(chunk, name);
      if (!(pending instanceof Promise)) return;
      if (!finishing) stream.pause();
      pending.then(resume, resume);
    });
  };
  watch(child.stdout, 'stdout');
  watch(child.stderr, 'stderr');
  return async (): Promise<Output> => {
    finishing = true;
    for (const stream of streams) stream.resume();
    await Promise.race([closed, delay(DRAIN_MS, null, { ref: false })]);
    for (const stream of [child.stdin, ...streams]) stream.destroy();
    const [text, outputBytes] = [tail.bytes().toString(), tail.total()];
    return { tail: outputBytes > tailBytes ? text.replace(/^\ufffd{1,3}/, '') : text, outputBytes };
  };
}

function firstEnd(child: ChildProcessWithoutNullStreams, { timeoutMs, signal }: ProcessRequest): Promise<ProcessEnd> {
  return new Promise((resolve) => {
    const settle = (end: ProcessEnd): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      resolve(end);
    };
    const abort = (): void => settle({ outcome: 'aborted' });
    const timer = timeoutMs === undefined ? undefined : setTimeout(settle, timeoutMs, { outcome: 'timed_out' });
    child.once('exit', (status, by) =>
      settle(status === null ? { outcome: 'signalled', signal: String(by) } : { outcome: 'exited', status }),
    );
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
  });
}

/** Runs a child in a process group of its own, and ends that whole group however the child ends. Never rejects. */
export async function runProcess(request: ProcessRequest): Promise<ProcessResult> {
  const nothing = { durationMs: 0, tail: '', outputBytes: 0 };
  if (request.signal?.aborted) return { outcome: 'aborted', ...nothing };
  const started = performance.now();
  let child: ChildProcessWithoutNullStreams;
  try {
    child = await start(request);
  } catch (error) {
    return { ...startFailure(request, error), ...nothing };
  }
  const pid = child.pid as number;
  const killOnExit = (): void => void signalGroup(pid, 'SIGKILL');
  process.once('exit', killOnExit);
  const finishOutput = collectOutput(child, request);
  // A child is free not to read its input.
  child.stdin.on('error', () => {});
  if (typeof request.stdin === 'object') request.stdin.pipe(child.stdin);
  else child.stdin.end(request.stdin);
  const end = await firstEnd(child, request);
  const durationMs = Math.round(performance.now() - started);
  await endProcessGroup(pid);
  process.off('exit', killOnExit);
  return { ...end, durationMs, ...(await finishOutput()) };
}
