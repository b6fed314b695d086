// The long mode, `npm run histories`. It runs as a bundle, since a loader of TypeScript slows every history down.
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { sandboxSeries } from '../sandbox/in-process.ts';
import { randomHistories, withReviewersPushing } from './histories.ts';
import { explain, faultIn, noFigures } from './play.ts';

interface Share {
  seed: number;
  count: number;
  threads: number;
  thread: number;
}

const MOST_EXPLAINED = 10;
const PROGRESS_EVERY = 1000;

function wholeNumber(name: string, usual: number): number {
  const text = process.env[name] || String(usual);
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  console.error(`${name} is "${text}". Set it to a whole number above 0, such as ${usual}.`);
  process.exit(2);
}

async function playShare({ seed, count, threads, thread }: Share) {
  const series = sandboxSeries();
  const figures = { ...noFigures(), histories: 0, 'wrong pass': 0, 'wrong block': 0, other: 0 };
  let failed = 0;
  const usual = randomHistories(seed, count);
  const histories = process.env.WARRANT_PUSHERS === 'reviewers' ? withReviewersPushing(usual) : usual;
  for (const [index, history] of histories.entries()) {
    if (index % threads !== thread) continue;
    const fault = await faultIn(series, history, figures);
    figures.histories++;
    if (fault) figures[fault.kind]++;
    if (fault && ++failed <= MOST_EXPLAINED)
      console.error(`History ${index + 1}, ${await explain(series, history, fault)}`);
    if ((index + 1) % PROGRESS_EVERY === 0) console.error(`At history ${index + 1} of ${count}.`);
  }
  series.close();
  return figures;
}

async function main(): Promise<void> {
  const [count, seed] = [wholeNumber('WARRANT_HISTORIES', 20_000), wholeNumber('WARRANT_SEED', 1)];
  const threads = wholeNumber('WARRANT_THREADS', availableParallelism());
  const shares = await Promise.all(
    Array.from({ length: threads }, async (_, thread): ReturnType<typeof playShare> => {
      const worker = new Worker(new URL(import.meta.url), { workerData: { seed, count, threads, thread } });
      return (await once(worker, 'message'))[0];
    }),
  );
  const sum = (figure: keyof (typeof shares)[number]) => shares.reduce((total, share) => total + share[figure], 0);
  const { user, system } = process.cpuUsage();
  console.log(`seed              ${seed}
histories         ${sum('histories')}
steps             ${sum('steps')}
merges tried      ${sum('mergesTried')} (${sum('triedEarly')} before the gate had caught up)
merges allowed    ${sum('mergesAllowed')} (${sum('allowedEarly')} before the gate had caught up)
results compared  ${sum('resultsCompared')} (on bases that require none)
wrong passes      ${sum('wrong pass')}
wrong blocks      ${sum('wrong block')}
other faults      ${sum('other')}
seconds           ${Math.round(process.uptime())} (${Math.round((user + system) / 1e6)} of processor time, without git's)`);
  process.exitCode = sum('wrong pass') + sum('wrong block') + sum('other') > 0 ? 1 : 0;
}

if (isMainThread) await main();
else parentPort?.postMessage(await playShare(workerData));
