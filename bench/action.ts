// The built Action beside Danger and a bare label check, on the same pull request.
import { copyFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { prepareAction } from '../test/sandbox/drivers/action.ts';
import { type Sandbox, startSandbox } from '../test/sandbox/index.ts';
import { bundleLabelCheck, DANGER_VERSION, installDanger } from './baselines/install.ts';
import { changeOf, describedChangeOf, FILES_A_FOLDER } from './support/change.ts';
import { amount, atMost, section, table, timesAtMost, under } from './support/figures.ts';
import { BARE_NODE, type Program, peakMemory, race, runOnce } from './support/measure.ts';
import { approvedPull, PULL } from './support/pull.ts';
import { startRecorder } from './support/recorder.ts';
import { type Files, inScratchFolder } from './support/repository.ts';

const ROUNDS = 15;
const DELAY_MS = 100;

interface Entrant {
  label: string;
  change: { main: Files; change: Files; description?: string };
  /** Turns the step that would run the Action into this program. */
  adapt(step: Required<Pick<Program, 'args' | 'cwd' | 'env'>>): Program;
  /** Whether the recorded run did the whole job. */
  worked(github: Sandbox): boolean;
}

interface Recorded {
  label: string;
  requests: number;
  roundTrips(): number;
  at(delayMs: number): Program;
  close(): void;
}

/** Opens and approves the pull request on a sandbox of its own, and records one run there. */
async function record(folder: string, { label, change, adapt, worked }: Entrant): Promise<Recorded> {
  const github = await startSandbox({ files: change.main });
  const recorder = await startRecorder(github.url);
  try {
    github.world.url = recorder.url;
    const { payload } = await approvedPull(github, change.change, change.description);
    const { main, cwd, env } = prepareAction(github.world, join(folder, label), 'pull_request_target', payload, {});
    const program = adapt({ args: [main], cwd, env });
    const at = (delayMs: number): Program => ({
      ...program,
      before: () => recorder.begin(delayMs),
      after: recorder.end,
    });
    const { stdout } = await runOnce(at(0));
    if (!worked(github)) throw new Error(`${label} did not do its work:\n${stdout}`);
    return { label, requests: recorder.requests(), roundTrips: recorder.roundTrips, at, close: recorder.close };
  } catch (error) {
    recorder.close();
    throw error;
  } finally {
    await github.close();
  }
}

async function entrants(folder: string): Promise<Record<'labels' | 'danger' | 'action' | 'lean' | 'huge', Entrant>> {
  const [labelCheck, danger, change] = [await bundleLabelCheck(folder), installDanger(), changeOf(10)];
  const shows = (github: Sandbox, name: string, state: string): boolean =>
    github.result(PULL, name)?.state === state && github.comments(PULL).length === 1;
  return {
    labels: {
      label: 'A label check',
      change,
      adapt: (step) => ({ ...step, args: [labelCheck] }),
      worked: (github) => github.requests.length === 1,
    },
    danger: {
      label: `Danger ${DANGER_VERSION}`,
      change,
      adapt({ cwd, env }): Program {
        copyFileSync(resolve(import.meta.dirname, 'baselines/dangerfile.js'), join(cwd, 'dangerfile.js'));
        const own = { GITHUB_TOKEN: 'actions', DANGER_GITHUB_API_BASE_URL: env.GITHUB_API_URL };
        // Danger starts `node` by name, which must be this binary too.
        const PATH = `${resolve(process.execPath, '..')}:${env.PATH}`;
        return { args: [danger, 'ci'], cwd, env: { ...env, ...own, PATH } };
      },
      worked: (github) => shows(github, 'Danger', 'success'),
    },
    action: {
      label: 'Warrant, 10 files',
      change,
      adapt: (step) => step,
      worked: (github) => shows(github, 'warrant', 'success'),
    },
    lean: {
      label: 'Warrant, 10 files, lean',
      change: describedChangeOf(10),
      adapt: (step) => step,
      worked: (github) => shows(github, 'warrant', 'success'),
    },
    // A change of this size is high risk, and its task lacks what that mode asks for.
    huge: {
      label: 'Warrant, 3,000 files',
      change: changeOf(3000 - (Object.keys(change.change).length - 10)),
      adapt: (step) => ({ ...step, statuses: [1] }),
      worked: (github) =>
        shows(github, 'warrant', 'failure') && /high.risk/i.test(github.comments(PULL)[0]?.body ?? ''),
    },
  };
}

async function compare(recorded: Record<string, Recorded>): Promise<string> {
  const all = Object.entries(recorded);
  const at = (delayMs: number): Record<string, Program> =>
    Object.fromEntries([['bare', BARE_NODE], ...all.map(([name, each]) => [name, each.at(delayMs)])]);
  const [quick, slow, mib] = [await race(at(0), ROUNDS), await race(at(DELAY_MS), ROUNDS), new Map<string, number>()];
  const trips = new Map(all.map(([name, each]) => [name, each.roundTrips()]));
  for (const [name, program] of Object.entries(at(0))) mib.set(name, (await peakMemory(program)).mib);
  const rows = [['bare', { label: '`node -e 0`', requests: 0 }] as const, ...all].map(([name, { label, requests }]) => [
    label,
    ...[quick, slow].map((ms) => amount(Number(ms[name]), 'ms')),
    amount(requests),
    amount(trips.get(name) ?? 0),
    amount(Number(mib.get(name)), 'MiB'),
  ]);
  const ratio = (ms: Record<string, number>, one: string, other: string): number => Number(ms[one]) / Number(ms[other]);
  const method =
    'A standard pull request with a full task has just been approved with a label. The Action judges it, and posts ' +
    'its status and first report. Danger checks one file and one label, and posts a status and a comment. The label ' +
    'check is our own script, which makes one request with @actions/github. Each gets recorded replies over ' +
    'loopback. The lean pull request has its plan in its description, and green CI. ' +
    `The large pull request has ${FILES_A_FOLDER} files to a folder. Medians of ${ROUNDS} runs.`;
  return section(
    [method, table(['', 'No delay', `${DELAY_MS} ms a request`, 'Requests', 'Round trips', 'Memory'], rows)],
    [
      timesAtMost(`Against Danger, ${DELAY_MS} ms a request`, ratio(slow, 'action', 'danger'), 0.45),
      atMost('Requests', Number(recorded.action?.requests), 9),
      atMost('Round trips', Number(trips.get('action')), 4),
      atMost('Requests, lean', Number(recorded.lean?.requests), 9),
      atMost('Round trips, lean', Number(trips.get('lean')), 4),
      under('Memory', Number(mib.get('action')), 100, 'MiB'),
      timesAtMost('Against the label check, no delay', ratio(quick, 'action', 'labels'), 1.5),
      timesAtMost(`3,000 files against 10, ${DELAY_MS} ms a request`, ratio(slow, 'huge', 'action'), 3),
    ],
  );
}

export function run(): Promise<string> {
  return inScratchFolder(async (folder) => {
    const recorded: Record<string, Recorded> = {};
    try {
      for (const [name, entrant] of Object.entries(await entrants(folder)))
        recorded[name] = await record(folder, entrant);
      return await compare(recorded);
    } finally {
      for (const { close } of Object.values(recorded)) close();
    }
  });
}
