import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AppInstance,
  type Fault,
  type GitHubEvent,
  type Sandbox,
  startSandbox,
} from '../../test/sandbox/index.ts';
import { BASE } from '../../test/support/example.ts';
import { startValkey, type Valkey } from '../../test/support/valkey.ts';
import { audit } from './audit.ts';
import { peakMib, type Sent, secondsToVerdict } from './measures.ts';
import { type People, people, seeded } from './people.ts';

export interface LoadPlan {
  deliveries: number;
  pulls: number;
  perSecond: number;
  seed: number;
  env?: Record<string, string>;
}

export interface LoadResult {
  faults: string[];
  secondsToVerdict: number[];
  peakMib: { app: number; redis: number };
  seconds: number;
  counts: Record<'sent' | 'repeated' | 'refused' | 'requests' | 'faulted' | 'passes', number>;
}

const FAULT_RATE = 0.05;
const FAULTS: Fault[] = [
  { status: 500 },
  { status: 502, applied: true },
  { truncate: true },
  { hang: 2000 },
  { hang: 2000, applied: true },
  { status: 403, retryAfter: 1 },
  { status: 429, retryAfter: 1 },
];
// Few, since each holds a worker until the App's own time limit.
const NEVER_ANSWERED_RATE = 0.001;
// A delivery is drawn from so many that wait, so it comes late and out of order.
const SHUFFLED_AMONG = 100;
const UNLIMITED = 1e9;
const OUTAGE_MS = 3000;
const CATCH_UP_MS = 130_000;
const SETTLE_MS = 20 * 60_000;

/** Sends what people's acts give, shuffled and with every tenth delivery a repeat. The App's own events go as they come. */
async function send(github: Sandbox, crowd: People, plan: LoadPlan, onShare: (share: number) => void): Promise<Sent[]> {
  const draw = seeded(plan.seed + 1);
  const { events: waiting } = github.events.hold(({ by }) => by.app?.id !== github.appId);
  const sent: Sent[] = [];
  const start = Date.now();
  let fresh = plan.deliveries - Math.floor(plan.deliveries / 10);
  while (sent.length < plan.deliveries || waiting.length > 0) {
    while (waiting.length < Math.min(SHUFFLED_AMONG, fresh)) await crowd.act();
    const repeats = sent.length % 10 === 9;
    const event = repeats ? sent[draw(sent.length)]?.event : waiting.splice(draw(waiting.length), 1)[0];
    if (!repeats) fresh -= 1;
    sent.push({ event: event as GitHubEvent, at: Date.now() });
    github.events.deliver(event as GitHubEvent);
    onShare(sent.length / plan.deliveries);
    await sleep(start + (sent.length * 1000) / plan.perSecond - Date.now());
  }
  return sent;
}

/** Until no job or timer is left. Resolves to false if a failed delivery is then not read from GitHub's log in time. */
async function settle(github: Sandbox, app: AppInstance): Promise<boolean> {
  const deadline = Date.now() + SETTLE_MS;
  const unread = (): boolean => {
    const read = new Set(github.requests.filter(({ status }) => status === 200).map(({ path }) => path));
    return github.deliveries.some(({ id, status }) => status !== 200 && !read.has(`/app/hook/deliveries/${id}`));
  };
  const hasJobs = async (): Promise<boolean> =>
    /^warrant_queue_jobs.* [1-9]|^warrant_queue_up 0/m.test(await (await fetch(`${app.url}/metrics`)).text());
  for (let busyAt = Date.now(); ; ) {
    await github.idle(deadline - Date.now());
    const caughtUp = !unread();
    if (await hasJobs()) busyAt = Date.now();
    else if (caughtUp || Date.now() - busyAt > CATCH_UP_MS) return caughtUp;
    if (Date.now() > deadline) throw new Error('The run did not settle in time.');
    await sleep(1000);
  }
}

async function play(github: Sandbox, valkey: Valkey, plan: LoadPlan): Promise<LoadResult> {
  // One installation makes several hours' requests here. A sweep would rightly pause, and the run never settle.
  github.setRateLimit('warrant', UNLIMITED, UNLIMITED);
  const [doomed, survivor] = [await github.startApp(), await github.startApp()];
  await github.idle();
  const faults = [
    github.faults.random({ rate: NEVER_ANSWERED_RATE, seed: plan.seed + 2, faults: [{ hang: true }] }),
    github.faults.random({ rate: FAULT_RATE - NEVER_ANSWERED_RATE, seed: plan.seed + 3, faults: FAULTS }),
  ];
  const peaks = { app: [0], redis: [0] };

  // The load balancer takes a while to notice, and a supervisor to start another.
  async function killInstance(): Promise<void> {
    peaks.app.push(peakMib(doomed.pid));
    const exit = doomed.stop('SIGKILL');
    github.webhookUrls.push(doomed.webhookUrl);
    await Promise.all([exit, sleep(OUTAGE_MS)]);
    github.webhookUrls.splice(github.webhookUrls.indexOf(doomed.webhookUrl), 1);
    await github.startApp();
  }
  async function restartRedis(): Promise<void> {
    peaks.redis.push(peakMib(valkey.pid()));
    await valkey.kill();
    await sleep(OUTAGE_MS);
    await valkey.start();
  }

  const crowd = people(github, plan.pulls, seeded(plan.seed));
  const start = Date.now();
  let killed: Promise<void> | undefined;
  let restarted: Promise<void> | undefined;
  const sent = await send(github, crowd, plan, (share) => {
    if (share >= 1 / 3) killed ??= killInstance();
    if (share >= 2 / 3) restarted ??= killed?.then(restartRedis);
  });
  await restarted;
  const caughtUp = await settle(github, survivor);
  const seconds = (Date.now() - start) / 1000;
  github.faults.clear();
  const counts = {
    sent: sent.length,
    repeated: sent.length - new Set(sent.map(({ event }) => event)).size,
    refused: github.deliveries.filter(({ status }) => status !== 200).length,
    requests: github.requests.length,
    faulted: faults.reduce((sum, { hits }) => sum + hits, 0),
    passes: github.published.filter(({ name, state }) => name === 'warrant' && state === 'success').length,
  };
  peaks.app.push(...github.apps.slice(1).map(({ pid }) => peakMib(pid)));
  peaks.redis.push(peakMib(valkey.pid()));
  // Stopped, so that nothing is repaired during the audit.
  await Promise.all(github.apps.map((app) => app.stop()));
  const logs = github.apps.map((app) => app.output());
  const waits = secondsToVerdict(sent, logs);
  const losses = [
    !caughtUp && 'a failed delivery was never caught up on',
    waits.includes(Infinity) && 'a delivery was never followed by a verdict',
  ].filter((loss) => loss !== false);
  return {
    faults: [...losses, ...(await audit(github, crowd))],
    secondsToVerdict: waits,
    peakMib: { app: Math.max(...peaks.app), redis: Math.max(...peaks.redis) },
    seconds,
    counts,
  };
}

/** Two instances on one Valkey, with failing API calls. One is killed a third of the way in, and Valkey at two thirds. */
export async function runLoad(plan: LoadPlan): Promise<LoadResult> {
  const valkey = await startValkey();
  try {
    const env = { REDIS_URL: valkey.url, WARRANT_RECOVERY_MINUTES: '60', ...plan.env };
    const github = await startSandbox({ files: BASE, validate: false, app: { env } });
    return await play(github, valkey, plan).finally(github.close);
  } finally {
    await valkey.close();
  }
}
