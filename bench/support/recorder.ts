// Stands before the sandbox for one run, then gives the same replies again, so that the sandbox's time is not counted.
import { setTimeout as sleep } from 'node:timers/promises';
import { roundTrips } from '../../test/sandbox/server/log.ts';
import { askSandbox, type Reply, type ReplyServer, serveReplies } from './replies.ts';

export interface Recorder extends ReplyServer {
  /** Starts a run. The first is recorded; in the later ones, each reply waits this long. */
  begin(delayMs: number): void;
  /** Throws unless the run made exactly the recorded requests. */
  end(): void;
  requests(): number;
  /** Of the last run. */
  roundTrips(): number;
}

export async function startRecorder(sandbox: string): Promise<Recorder> {
  const replies = new Map<string, Reply>();
  let asked: string[] = [];
  let spans: { start: number; end: number }[] = [];
  let [runs, delay] = [0, 0];
  const server = await serveReplies(async (question) => {
    const { method, path, body } = question;
    // The same question may get another answer after a write, so repeats are numbered.
    const name = `${method} ${path} ${path === '/graphql' ? body : ''}\n`;
    const key = name + asked.filter((earlier) => earlier.startsWith(name)).length;
    asked.push(key);
    const start = performance.now();
    if (runs === 1) replies.set(key, await askSandbox(sandbox, server.url, question));
    else if (delay > 0) await sleep(delay);
    spans.push({ start, end: performance.now() });
    return replies.get(key) ?? { status: 400, headers: {}, body: Buffer.from('This was not recorded.') };
  });
  return {
    ...server,
    begin(delayMs: number): void {
      [asked, spans, delay, runs] = [[], [], delayMs, runs + 1];
    },
    end(): void {
      const odd = asked.find((key) => !replies.has(key)) ?? [...replies.keys()].find((key) => !asked.includes(key));
      if (odd) throw new Error(`A run differs from the recorded one in this request: ${odd.slice(0, 300)}`);
    },
    requests: (): number => replies.size,
    roundTrips: (): number => roundTrips(spans),
  };
}
