// Stands before the sandbox for one run, then gives the same replies again, so that the sandbox's time is not counted.
import { setTimeout as sleep } from 'node:timers/promises';
import { askSandbox, type Reply, type ReplyServer, serveReplies } from './replies.ts';

export interface Recorder extends ReplyServer {
  /** Starts a run. The first is recorded; in the later ones, each reply waits this long. */
  begin(delayMs: number): void;
  /** Throws unless the run made exactly the recorded requests. */
  end(): void;
  requests(): number;
  /** Of the last run: the longest chain of requests that each began after the reply to the one before. */
  roundTrips(): number;
}

export async function startRecorder(sandbox: string): Promise<Recorder> {
  const replies = new Map<string, Reply>();
  let asked: string[] = [];
  let [runs, delay, trips] = [0, 0, 0];
  const server = await serveReplies(async (question) => {
    const { method, path, body } = question;
    // The same question may get another answer after a write, so repeats are numbered.
    const name = `${method} ${path} ${path === '/graphql' ? body : ''}\n`;
    const key = name + asked.filter((earlier) => earlier.startsWith(name)).length;
    asked.push(key);
    const trip = trips + 1;
    if (runs === 1) replies.set(key, await askSandbox(sandbox, server.url, question));
    else if (delay > 0) await sleep(delay);
    trips = Math.max(trips, trip);
    return replies.get(key) ?? { status: 400, headers: {}, body: Buffer.from('This was not recorded.') };
  });
  return {
    ...server,
    begin(delayMs: number): void {
      [asked, delay, runs, trips] = [[], delayMs, runs + 1, 0];
    },
    end(): void {
      const odd = asked.find((key) => !replies.has(key)) ?? [...replies.keys()].find((key) => !asked.includes(key));
      if (odd) throw new Error(`A run differs from the recorded one in this request: ${odd.slice(0, 300)}`);
    },
    requests: (): number => replies.size,
    roundTrips: (): number => trips,
  };
}
