import { InvalidArgumentError } from 'commander';
import { stopSignal } from '../live-run.ts';

const MOST_SECONDS = 86_400;

export function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= MOST_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give a number above 0 and up to ${MOST_SECONDS}.`);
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
