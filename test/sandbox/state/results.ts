import type { CheckRun, Progress, Published, Results, Status, Suite, World } from './model.ts';

export function resultsOf(world: World, sha: string): Results {
  if (!world.results.has(sha)) world.results.set(sha, { statuses: [], checkRuns: [], suites: [] });
  return world.results.get(sha) as Results;
}

const lastOfEach = <T>(items: T[], key: (item: T) => string) => [...new Map(items.map((i) => [key(i), i])).values()];

/** The newest status of each context, and the newest check run of each name in each suite. */
export function latestResults(world: World, sha: string): Results {
  const { statuses, checkRuns, suites } = resultsOf(world, sha);
  const { listedJobs } = world.quirks;
  const listed = checkRuns.filter(({ rerun }) => !rerun || listedJobs !== 'current');
  const jobId = ({ id, leg }: CheckRun) => (leg === undefined || listedJobs === 'last_of_name' ? '' : id);
  return {
    suites,
    statuses: lastOfEach(statuses, (status) => status.context.toLowerCase()),
    checkRuns: lastOfEach(listed, (run) => `${run.suite.id} ${jobId(run)} ${run.name}`),
  };
}

export function statusState({ state }: Status): Published['state'] {
  return state === 'success' || state === 'pending' ? state : 'failure';
}

/** As branch protection reads it, where neutral and skipped pass. */
export function checkState({ conclusion }: CheckRun): Published['state'] {
  if (!conclusion) return 'pending';
  return ['success', 'neutral', 'skipped'].includes(conclusion) ? 'success' : 'failure';
}

export function worstState(states: Published['state'][]): Published['state'] {
  if (states.includes('failure')) return 'failure';
  return states.length === 0 || states.includes('pending') ? 'pending' : 'success';
}

/** A suite with no check runs stays queued, as those of most installed apps do. */
export function suiteState(world: World, suite: Suite): Progress {
  if (suite.state) return suite.state;
  const runs = latestResults(world, suite.sha).checkRuns.filter((run) => run.suite === suite);
  if (runs.every(({ status }) => status === 'queued')) return { status: 'queued', conclusion: null };
  if (runs.some(({ conclusion }) => !conclusion)) return { status: 'in_progress', conclusion: null };
  return { status: 'completed', conclusion: worstState(runs.map(checkState)) };
}

export function statusView(sha: string, status: Status): Published {
  const texts = { title: status.description ?? '', summary: '', text: '', annotations: [] };
  const state = statusState(status);
  return { kind: 'status', name: status.context, sha, state, ...texts, app: status.app?.slug, at: status.at };
}

export function checkView(world: World, run: CheckRun): Published {
  const { sha, app } = run.suite;
  const texts = { title: run.title ?? '', summary: run.summary ?? '', text: run.text ?? '' };
  const state = checkState(run);
  const annotations = [...run.annotations];
  return { kind: 'check_run', name: run.name, sha, state, ...texts, annotations, app: app.slug, at: world.now() };
}
