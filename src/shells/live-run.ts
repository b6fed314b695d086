// What the command and the Action both need while they run a project's steps.
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Progress } from '../core/model/step.ts';
import { printable } from '../core/text/printable.ts';
import { progressLine } from '../report/steps.ts';

export interface LiveOutput {
  onProgress(progress: Progress): void;
  onOutput(chunk: Buffer): unknown;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A child has a process group of its own, which the terminal's Ctrl-C does not reach. The reason is the exit status. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const name of STOP_SIGNALS) process.on(name, () => stop.abort(128 + constants.signals[name]));
  return stop.signal;
}

/** Progress and the steps' output share one stream, and a slow reader holds the step back. */
export function liveOutput(stream: NodeJS.WriteStream = process.stderr): LiveOutput {
  let midLine = false;
  let closed = false;
  stream.on('error', () => {
    closed = true;
  });
  return {
    onProgress(progress: Progress): void {
      stream.write(`${midLine ? '\n' : ''}${printable(progressLine(progress))}\n`);
      midLine = false;
    },
    onOutput(chunk: Buffer): unknown {
      midLine = chunk.at(-1) !== 0x0a;
      return closed || stream.write(chunk) || once(stream, 'drain');
    },
  };
}
