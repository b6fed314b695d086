// Runs of other workflows than Warrant's. Nothing is executed: a test says how each job fares.
import { callerNamed } from './accounts.ts';
import { createCheckRun, raiseOnRun, suiteFor, updateCheckRun } from './checks.ts';
import { type Caller, type CheckRun, found, Refusal, type Suite, type World } from './model.ts';
import { resultsOf, suiteState } from './results.ts';

/** By name, a conclusion, `queued`, `in_progress` or `waiting`. A list stands for several jobs of one name. */
export type Jobs = Record<string, string | string[]>;
export type RunOptions = {
  workflow?: string;
  /** Its file. By default it follows from the name. */
  path?: string;
  event?: string;
  /** The run's own status or conclusion. By default it follows from the jobs. */
  state?: string;
};

export type RunTarget = Pick<Suite, 'sha' | 'pull'>;

const UNFINISHED = ['queued', 'in_progress', 'waiting', 'pending', 'requested'];

export const progressOf = (state: string) =>
  UNFINISHED.includes(state) ? { status: state, conclusion: null } : { status: 'completed', conclusion: state };

export const runsOf = (world: World) =>
  [...world.results.values()].flatMap(({ suites }) => suites).filter(({ run }) => run);

export const suiteOfRun = (world: World, id: number | string) =>
  found(runsOf(world).find(({ run }) => run?.id === Number(id)));

export const jobsOf = (world: World, suite: Suite) =>
  resultsOf(world, suite.sha).checkRuns.filter((job) => job.suite === suite && !job.rerun);

const runner = (world: World, { run }: Suite): Caller => ({ ...callerNamed(world, 'actions'), run });

function setJobs(world: World, suite: Suite, jobs: Jobs): void {
  const by = runner(world, suite);
  for (const [name, states] of Object.entries(jobs)) {
    for (const [leg, state] of [states].flat().entries()) {
      const job = jobsOf(world, suite).find((other) => other.name === name && other.leg === leg);
      if (job) updateCheckRun(world, by, job, progressOf(state));
      else createCheckRun(world, by, suite.sha, { name, ...progressOf(state) }, leg);
    }
  }
}

/** Adds or changes jobs, and moves the run on. GitHub tells of a run's start and end, and of no job between. */
export function updateRun(world: World, suite: Suite, jobs: Jobs, state?: string): void {
  const before = suiteState(world, suite).status;
  suite.state = progressOf('in_progress');
  setJobs(world, suite, jobs);
  const ends = jobsOf(world, suite).map(({ conclusion }) => conclusion);
  const worst = ['cancelled', 'failure', 'timed_out', 'success', 'skipped'].find((end) => ends.includes(end));
  const derived = ends.includes(null) ? 'in_progress' : (worst ?? 'queued');
  suite.state = progressOf(state ?? derived);
  suite.updatedAt = world.now();
  const { status } = suite.state;
  if (status === 'completed' || (status === 'in_progress' && before !== status)) raiseOnRun(world, suite, status);
}

export function startRun(world: World, { sha, pull }: RunTarget, jobs: Jobs, options: RunOptions): Suite {
  const { workflow: name = 'CI', event = 'pull_request', path, state } = options;
  const by = { ...callerNamed(world, 'actions'), run: { id: world.nextId(), name, event, path } };
  const suite = suiteFor(world, by, sha);
  Object.assign(suite, { state: progressOf('queued'), pull });
  raiseOnRun(world, suite, 'requested');
  updateRun(world, suite, jobs, state);
  return suite;
}

/** The run keeps its id and suite, and no event tells of it until a job starts. */
function requeue(world: World, suite: Suite, jobs: CheckRun[]): void {
  for (const job of jobs) job.rerun = true;
  Object.assign(suite, { state: progressOf('queued'), attempt: suite.attempt + 1, updatedAt: world.now() });
}

export function rerun(world: World, suite: Suite, again: (job: CheckRun) => boolean): void {
  if (suiteState(world, suite).status !== 'completed') throw new Refusal(403, 'This workflow is already running');
  requeue(world, suite, jobsOf(world, suite).filter(again));
}

export function approveRun(world: World, suite: Suite): void {
  if (suite.state?.conclusion !== 'action_required') throw new Refusal(403, 'This run is not waiting for approval');
  requeue(world, suite, []);
}

export function cancelRun(world: World, suite: Suite): void {
  if (suiteState(world, suite).status === 'completed')
    throw new Refusal(409, 'Cannot cancel a workflow run that is completed.');
  suite.state = progressOf('in_progress');
  for (const job of jobsOf(world, suite).filter(({ conclusion }) => !conclusion))
    updateCheckRun(world, runner(world, suite), job, progressOf('cancelled'));
  updateRun(world, suite, {}, 'cancelled');
}
