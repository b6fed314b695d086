// The warm App's verdicts a second, against a Probot app that makes the same requests and decides nothing.
import { EventEmitter, once } from 'node:events';
import { type AppInstance, type GitHubEvent, postWebhook, type Sandbox, startSandbox } from '../test/sandbox/index.ts';
import { BASE, finishedChange } from '../test/support/example.ts';
import { type Call, isWrite, recordedApi } from './app/recorded-api.ts';
import { amount, section, table } from './support/figures.ts';
import { takeTurns } from './support/measure.ts';
import { approvedPull, PULL } from './support/pull.ts';

const AT_ONCE = 16;
const VERDICTS_A_LANE = 15;
const WARM_UP_ROUNDS = 2;
const ROUNDS = 11;
const GIVE_UP_MS = 60_000;

async function compare(github: Sandbox, apiUrl: string, calls: EventEmitter): Promise<string> {
  const event = await approvedPull(github, finishedChange());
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
  if (github.result(PULL)?.state !== 'success') throw new Error('The recorded pull request does not pass.');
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

  const rateOf = (app: AppInstance) => async (): Promise<number> => {
    const start = performance.now();
    await Promise.all(Array.from({ length: AT_ONCE }, (_, index) => lane(app, `demo-${index + 1}`)));
    return (AT_ONCE * VERDICTS_A_LANE * 1000) / (performance.now() - start);
  };
  const { ours, theirs } = await takeTurns({ ours: rateOf(warrant), theirs: rateOf(baseline) }, ROUNDS, WARM_UP_ROUNDS);
  if (/"state":"(?!success)/.test(warrant.output())) throw new Error('Not every verdict was the pass.');
  const method =
    `The warm App judges ${AT_ONCE} approved pull requests at once, with ${warm.length} requests a verdict and ` +
    `recorded replies. Medians of ${ROUNDS} rounds of ${AT_ONCE * VERDICTS_A_LANE} verdicts.`;
  const rows = [
    ['Warrant', amount(ours)],
    ['Probot, making the same requests and deciding nothing', amount(theirs)],
  ];
  return section([method, table(['', 'Verdicts a second'], rows)]);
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
