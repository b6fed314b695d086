import type { CheckRun, Published, Results, Status, World } from './model.ts';

export function resultsOf(world: World, sha: string): Results {
  if (!world.results.has(sha)) world.results.set(sha, { statuses: [], checkRuns: [] });
  return world.results.get(sha) as Results;
}

const lastOfEach = <T>(items: T[], key: (item: T) => string) => [...new Map(items.map((i) => [key(i), i])).values()];

/** The newest status of each context, and the newest check run of each name in each suite. */
export function latestResults(world: World, sha: string): Results {
  const { statuses, checkRuns } = resultsOf(world, sha);
  return {
    statuses: lastOfEach(statuses, (status) => status.context.toLowerCase()),
    checkRuns: lastOfEach(checkRuns, (run) => `${run.suite.id} ${run.name}`),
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
