import { once } from 'node:events';
import { constants } from 'node:os';
import { InvalidArgumentError } from 'commander';
import type { Progress } from '../../core/model/step.ts';
import { printable } from '../../core/text/printable.ts';
import { progressLine } from '../../report/steps.ts';

const MOST_SECONDS = 86_400;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= MOST_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give a number above 0 and up to ${MOST_SECONDS}.`);
}

/** A child has a process group of its own, which the terminal's Ctrl-C does not reach. The reason is the exit status. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const name of STOP_SIGNALS) process.on(name, () => stop.abort(128 + constants.signals[name]));
  return stop.signal;
}

/** After Ctrl-C it says so, sets the exit status and gives null. */
export async function unlessInterrupted<Result>(
  work: (signal: AbortSignal) => Promise<Result | null>,
): Promise<Result | null> {
  const signal = stopSignal();
  const result = await work(signal).catch((error: unknown) => {
    if (signal.aborted) return null;
    throw error;
  });
  if (!result) {
    process.stderr.write('\nInterrupted. Nothing was recorded.\n');
    process.exitCode = signal.reason;
  }
  return result;
}

/** Progress and the steps' output share standard error, and a slow reader holds the step back. */
export function liveOutput(): { onProgress(progress: Progress): void; onOutput(chunk: Buffer): unknown } {
  let midLine = false;
  let closed = false;
  process.stderr.on('error', () => {
    closed = true;
  });
  return {
    onProgress(progress: Progress): void {
      process.stderr.write(`${midLine ? '\n' : ''}${printable(progressLine(progress))}\n`);
      midLine = false;
    },
    onOutput(chunk: Buffer): unknown {
      midLine = chunk.at(-1) !== 0x0a;
      return closed || process.stderr.write(chunk) || once(process.stderr, 'drain');
    },
  };
}
