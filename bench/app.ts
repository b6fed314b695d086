// The warm App's verdicts a second, against a Probot app that makes the same requests and decides nothing.
import { EventEmitter, once } from 'node:events';
import { type AppInstance, type GitHubEvent, postWebhook, type Sandbox, startSandbox } from '../test/sandbox/index.ts';
import { BASE, finishedChange } from '../test/support/example.ts';
import { type Call, isWrite, recordedApi } from './app/recorded-api.ts';
import { percentile } from './load/measures.ts';

const AT_ONCE = 16;
const VERDICTS_A_LANE = 15;
const WARM_UP_ROUNDS = 2;
const ROUNDS = 5;
const TARGET = 0.5;
const GIVE_UP_MS = 60_000;

async function approvedPull(github: Sandbox): Promise<GitHubEvent> {
  github.events.hold();
  github.as('agent').commit('expiry', finishedChange());
  const pull = await github.as('agent').open('expiry');
  github.advance(60);
  await github.as('reviewer-a').label(pull, 'brain:approved');
  return github.events.last('pull_request.labeled') as GitHubEvent;
}

async function compare(github: Sandbox, apiUrl: string, calls: EventEmitter): Promise<string> {
  const event = await approvedPull(github);
  const eventIn = (name: string): GitHubEvent => ({
    ...event,
    payload: { ...event.payload, repository: { ...event.payload.repository, name, full_name: `acme/${name}` } },
  });
  const env = { WARRANT_API_URL: apiUrl };
  const warrant = await github.startApp({ env });

  const warm: Call[] = [];
  for (const listener of [(): void => {}, (call: Call): unknown => warm.push(call)]) {
    calls.on('demo-0', listener);
    await postWebhook(warrant.webhookUrl, eventIn('demo-0'));
    await github.idle();
    calls.off('demo-0', listener);
  }
  if (github.result(1)?.state !== 'success') throw new Error('The recorded pull request does not pass.');
  const writes = warm.filter(isWrite);
  const REQUESTS = JSON.stringify([warm.filter((call) => !isWrite(call)), writes]);
  const baseline = await github.startApp({ main: 'bench/app/baseline.mjs', env: { ...env, REQUESTS } });

  /** One repository's events, each sent once the one before has had its last write. */
  async function lane(app: AppInstance, name: string): Promise<void> {
    const delivery = eventIn(name);
    let written = 0;
    const count = (call: Call): unknown =>
      isWrite(call) && ++written % writes.length === 0 && calls.emit(`${name} done`);
    calls.on(name, count);
    for (let sent = 0; sent < VERDICTS_A_LANE; sent += 1) {
      const done = once(calls, `${name} done`, { signal: AbortSignal.timeout(GIVE_UP_MS) });
      await Promise.all([done, postWebhook(app.webhookUrl, delivery)]);
    }
    calls.off(name, count);
  }

  const rates = new Map([warrant, baseline].map((app) => [app, [] as number[]]));
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round += 1) {
    for (const [app, list] of rates) {
      const start = performance.now();
      await Promise.all(Array.from({ length: AT_ONCE }, (_, index) => lane(app, `demo-${index + 1}`)));
      if (round >= 0) list.push((AT_ONCE * VERDICTS_A_LANE * 1000) / (performance.now() - start));
    }
  }
  if (/"state":"(?!success)/.test(warrant.output())) throw new Error('Not every verdict was the pass.');
  const median = (list: number[]): number =>
    percentile(
      list.toSorted((a, b) => a - b),
      0.5,
    );
  const [ours = 0, theirs = 0] = [...rates.values()].map(median);
  const ratio = ours / theirs;
  return [
    `| The App, warm: ${warm.length} requests a verdict, ${AT_ONCE} at once | Verdicts a second |`,
    '|---|---|',
    `| Warrant | ${ours.toFixed(0)} |`,
    `| Probot, making the same requests and deciding nothing | ${theirs.toFixed(0)} |`,
    '',
    `Ratio ${ratio.toFixed(2)}; the target of at least ${TARGET} is ${ratio >= TARGET ? 'met' : 'missed'}.`,
  ].join('\n');
}

export async function run(): Promise<string> {
  const github = await startSandbox({ files: BASE, validate: false });
  const calls = new EventEmitter().setMaxListeners(AT_ONCE);
  const api = await recordedApi(github.url, (call) => calls.emit(call.repository ?? 'other', call));
  try {
    return await compare(github, api.url, calls);
  } finally {
    api.close();
    await github.close();
  }
}

if (process.argv[1] === import.meta.filename) console.log(await run());
