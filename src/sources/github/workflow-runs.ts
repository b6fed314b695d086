// The checks that come from GitHub Actions, where one workflow may run many times on a commit.
import type { CheckFacts } from '../../core/model/pull.ts';
import { unique } from '../../core/text/words.ts';
import type { CheckRunNode, SuiteNode, SuiteOrigin } from './check-query.ts';
import { checkRunFacts, checkStateOf } from './check-states.ts';
import { isOwnWorkflow, isThisJob, type OwnJob } from './own-checks.ts';

export interface RunOfWorkflow {
  origin: SuiteOrigin;
  /** Absent if the run began between the two parts of GitHub's answer. */
  suite?: SuiteNode;
  /** Oldest first. */
  jobs: CheckRunNode[];
}

const ACTIONS = 'github-actions';
// A run for another event, such as a schedule, only happens to be filed under the commit.
const EVENTS_OF_A_CHANGE = ['pull_request', 'pull_request_target', 'push'];
const NOT_STARTED = ['QUEUED', 'REQUESTED', 'PENDING'];

export function isFromActions({ app, workflowRun }: SuiteOrigin): boolean {
  return workflowRun !== null || app?.slug === ACTIONS;
}

/** The runs of each workflow for each event, oldest first. Without `actions: read` no two runs belong together. */
export function runsByWorkflow(jobs: CheckRunNode[], suites: SuiteNode[]): RunOfWorkflow[][] {
  const runs = new Map<number, RunOfWorkflow>(
    suites.map((suite) => [suite.databaseId, { origin: suite, suite, jobs: [] }]),
  );
  for (const job of jobs) {
    const { checkSuite: origin } = job;
    if (!runs.has(origin.databaseId)) runs.set(origin.databaseId, { origin, jobs: [] });
    runs.get(origin.databaseId)?.jobs.push(job);
  }
  const workflows = new Map<string, RunOfWorkflow[]>();
  for (const [id, run] of [...runs].sort(([a], [b]) => a - b)) {
    const { workflowRun: known } = run.origin;
    const key = known ? `${known.workflow.databaseId} ${known.event}` : String(id);
    workflows.set(key, [...(workflows.get(key) ?? []), run]);
  }
  return [...workflows.values()];
}

function isSkipped({ suite, jobs }: RunOfWorkflow): boolean {
  const parts = suite && (jobs.length === 0 || suite.conclusion !== 'SUCCESS') ? [suite] : jobs;
  return parts.every((part) => checkStateOf(part) === 'skipped');
}

/** Two jobs of one name are two attempts or two legs of a matrix. Only the run's success shows that the first is past. */
function currentJobs({ suite, jobs }: RunOfWorkflow): CheckRunNode[] {
  const awaitsRerun = NOT_STARTED.includes(suite?.status ?? '') && jobs.every(({ status }) => status === 'COMPLETED');
  if (awaitsRerun) return [];
  return suite?.conclusion === 'SUCCESS' ? [...new Map(jobs.map((job) => [job.name, job])).values()] : jobs;
}

/** Nothing if another run has taken the job's place. Any event can start a run that skips it, which mends nothing. */
function unlessReplaced(job: CheckRunNode, others: RunOfWorkflow[]): CheckFacts[] {
  const facts = checkRunFacts(job);
  if (job.status !== 'COMPLETED') return [facts];
  const namesakes = others
    .flatMap(({ jobs }) => jobs)
    .filter(({ name, databaseId }) => name === job.name && databaseId > job.databaseId);
  if (namesakes.length === 0) {
    // A job that is cancelled early bears its name with the matrix not filled in, and gets no namesake.
    const later = others.filter(({ origin }) => origin.databaseId > job.checkSuite.databaseId);
    return job.conclusion === 'CANCELLED' && !later.every(isSkipped) ? [] : [facts];
  }
  const onlySkipped = namesakes.every((other) => checkStateOf(other) === 'skipped');
  return facts.state === 'failure' && onlySkipped ? [{ ...facts, skippedSince: true }] : [];
}

export function jobChecks(runs: RunOfWorkflow[], counts: (job: CheckRunNode) => boolean): CheckFacts[] {
  return runs.flatMap((run) => {
    const others = runs.filter((other) => other !== run);
    return currentJobs(run)
      .filter(counts)
      .flatMap((job) => unlessReplaced(job, others));
  });
}

/** The state of a run that is not green, unless one of its jobs shows it. That job may then be ignored by name. */
function stateBeyondJobs(run: RunOfWorkflow, suite: SuiteNode): CheckFacts['state'] | null {
  const state = suite.conclusion === 'ACTION_REQUIRED' ? 'needs_approval' : checkStateOf(suite);
  if (state === 'success' || state === 'skipped') return null;
  const shows = (job: CheckRunNode): boolean =>
    state === 'failure' ? checkStateOf(job) === 'failure' : job.status !== 'COMPLETED';
  return currentJobs(run).some(shows) ? null : state;
}

/** A check for each run that has failed, is unfinished or awaits approval while its jobs look green or are absent. */
export function wholeRunChecks(runs: RunOfWorkflow[], own?: OwnJob): CheckFacts[] {
  const jobs = unique(runs.flatMap((run) => run.jobs.map(({ name }) => name)));
  return runs.flatMap((run, index): CheckFacts[] => {
    const { suite } = run;
    const known = suite?.workflowRun;
    if (!suite || isOwnWorkflow(known?.workflow.name, own) || run.jobs.some((job) => isThisJob(job, own))) return [];
    if (known && jobs.length === 0 && !EVENTS_OF_A_CHANGE.includes(known.event)) return [];
    const state = stateBeyondJobs(run, suite);
    if (!state || (state !== 'running' && !runs.slice(index + 1).every(isSkipped))) return [];
    return [
      { name: known?.workflow.name ?? 'GitHub Actions', app: ACTIONS, state, link: known?.url ?? suite.url, jobs },
    ];
  });
}
