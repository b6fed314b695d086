import { setTimeout as sleep } from 'node:timers/promises';
import { InconsistentReply } from './errors.ts';

const PAUSES_MS = [100, 500, 2000];

/** Reads again while GitHub's replies disagree, since its records catch up with each other. */
export async function rereading<T>(read: () => Promise<T>): Promise<T> {
  for (const pause of PAUSES_MS) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof InconsistentReply)) throw error;
      await sleep(pause);
    }
  }
  return read();
}
