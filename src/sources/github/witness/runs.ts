// Which workflow run may speak for a commit of a pull request.
import type { WitnessLacking } from '../../../core/model/witness.ts';
import { sameName } from '../../../core/text/words.ts';
import type { GitHub } from '../client.ts';
import { allListed } from '../paging.ts';
import type { PullState } from '../pull-state.ts';

export interface WorkflowRun {
  id: number;
  path: string;
  event: string;
  status: string | null;
  conclusion: string | null;
  run_attempt?: number;
  check_suite_id?: number;
  html_url: string;
  head_sha: string;
  repository: { id: number; full_name: string };
  head_repository: { full_name: string } | null;
  pull_requests: { number: number; base: { repo: { id: number } } }[] | null;
}

export interface RunQuestion {
  github: GitHub;
  state: PullState;
  /** The path that the policy names. */
  workflow: string;
}

/** GitHub's description shows a path with `@ref` after it. A workflow's own name can hold an `@` too. */
function fileOf({ path }: WorkflowRun): string {
  return path.replace(/@(?!.*\.ya?ml)[^@]*$/i, '');
}

/** A fork's run lists no pull request, or those of other repositories. */
function isForThisPull(run: WorkflowRun, { number, headRepository }: PullState): boolean {
  const listed = (run.pull_requests ?? []).filter(({ base }) => base.repo.id === run.repository.id);
  return (
    headRepository !== null &&
    sameName(run.head_repository?.full_name ?? '', headRepository.nameWithOwner) &&
    (listed.length === 0 || listed.some((pull) => pull.number === number))
  );
}

/** The newest on this commit. One that skipped its job has nothing to say, and does not replace one that ran. */
export async function readWitnessRun(
  { github, state, workflow }: RunQuestion,
  head: string,
): Promise<WorkflowRun | undefined> {
  const path = `~/actions/runs?head_sha=${head}&event=pull_request`;
  const runs = (await allListed<WorkflowRun>(github, path, 'workflow_runs'))
    .filter((run) => fileOf(run) === workflow && run.event === 'pull_request' && run.head_sha === head)
    .filter((run) => isForThisPull(run, state))
    .sort((a, b) => b.id - a.id);
  return runs.find(({ conclusion }) => conclusion !== 'skipped') ?? runs[0];
}

export function notStarted(workflow: string): WitnessLacking {
  return {
    state: 'waiting',
    code: 'witness_not_started',
    reason: `The witness (${workflow}) has not started on the head commit.`,
    next:
      'Wait for it. GitHub does not start it during a merge conflict, so resolve any. If it still does not start, ' +
      'push a commit without `[skip ci]`, or close and reopen the pull request.',
  };
}

/** null for a run that has finished. */
export function waitFor({ status, conclusion, run_attempt: attempt = 1 }: WorkflowRun): WitnessLacking | null {
  const waiting = (code: string, reason: string, next: string): WitnessLacking => ({
    state: 'waiting',
    code,
    reason,
    next,
  });
  if (status === 'waiting' || [status, conclusion].includes('action_required')) {
    const next = 'Check that the change is safe to run, then open the run and approve it.';
    return {
      ...waiting('witness_needs_approval', 'The witness will not run until a maintainer approves it.', next),
      owner: 'brain',
    };
  }
  if (status !== 'completed')
    return waiting('witness_running', `The witness is running${attempt > 1 ? ' again' : ''}.`, 'Wait for it.');
  if (conclusion !== 'skipped') return null;
  const next = "Meet the condition in the job's `if`, then push, or close and reopen the pull request.";
  return waiting('witness_skipped', "The witness's workflow skipped its job on the head commit.", next);
}
