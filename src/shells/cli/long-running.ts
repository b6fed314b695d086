import { constants } from 'node:os';
import { InvalidArgumentError } from 'commander';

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
