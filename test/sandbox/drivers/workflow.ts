import PQueue from 'p-queue';
import { repoJson } from '../rest/json/repos.ts';
import { branchAt, pullsAtJson } from '../rest/json/results.ts';
import { ACTIONS_APP, callerNamed } from '../state/accounts.ts';
import { createCheckRun, updateCheckRun } from '../state/checks.ts';
import { buildEvent } from '../state/events.ts';
import { DEFAULT_BRANCH, type GitHubEvent, type WorkflowRun, type World } from '../state/model.ts';
import { type ActionOptions, type ActionRun, JOB, WORKFLOW } from './action.ts';

export type WorkflowOptions = ActionOptions & {
  /** Runs at once. Default 1. */
  concurrency?: number;
  /** False leaves out the check run that a job puts on the head commit. */
  jobCheck?: boolean;
  onRun?: (run: ActionRun) => void;
};
export type RunAction = (event: string, payload: any, options?: ActionOptions) => Promise<ActionRun>;

const TRIGGERS: Record<string, string[]> = {
  pull_request: ['opened', 'reopened', 'synchronize', 'edited', 'labeled', 'unlabeled', 'ready_for_review', 'closed'],
  issue_comment: ['created', 'edited', 'deleted'],
  pull_request_review: ['submitted', 'edited', 'dismissed'],
  merge_group: ['checks_requested'],
};

function workflowRunPayload(world: World, run: WorkflowRun, sha: string, conclusion: string): object {
  const pull = world.pulls.find(({ state, headSha }) => state === 'open' && headSha === sha);
  const workflow_run = {
    ...run,
    status: 'completed',
    conclusion,
    head_sha: sha,
    head_branch: pull?.head ?? branchAt(world, sha),
    head_repository: repoJson(world, pull?.headRepo ?? world.repo),
    repository: repoJson(world, world.repo),
    pull_requests: pullsAtJson(world, sha),
  };
  const fields = { action: 'completed', workflow: { name: run.name }, workflow_run };
  return buildEvent(world, callerNamed(world, 'actions'), 'workflow_run', fields).payload;
}

/** The end of any check but Warrant's own stands for the end of another workflow. */
function endedWorkflow(world: World, { name, action, payload, by }: GitHubEvent, own: string): object | undefined {
  if (by.app?.id === world.app.id || by.run?.name === own) return undefined;
  const standIn = () => ({ id: world.nextId(), name: 'CI', event: 'pull_request' });
  if (name === 'check_run' && action === 'completed') {
    const { id, head_sha, conclusion } = payload.check_run;
    return workflowRunPayload(world, world.checkRuns.get(id)?.suite.run ?? standIn(), head_sha, conclusion);
  }
  const ended = name === 'status' && payload.state !== 'pending' && by.app?.id !== ACTIONS_APP.id;
  return ended
    ? workflowRunPayload(world, standIn(), payload.sha, payload.state === 'success' ? 'success' : 'failure')
    : undefined;
}

/** Plays the part of a workflow that runs the Action on every event that can change a verdict. */
export function createWorkflow(world: World, runAction: RunAction, options: WorkflowOptions) {
  const queue = new PQueue({ concurrency: options.concurrency ?? 1 });
  const name = options.workflow ?? WORKFLOW;

  async function runJob(event: string, payload: any): Promise<void> {
    const run = { id: world.nextId(), name, event };
    const by = { ...callerNamed(world, 'actions'), run };
    const sha = payload.pull_request?.head.sha ?? payload.merge_group?.head_sha;
    const shown = sha && options.jobCheck !== false;
    const job = shown && createCheckRun(world, by, sha, { name: options.job ?? JOB, status: 'in_progress' });
    const readOnly = event === 'pull_request_review' && payload.pull_request.head.repo.fork;
    const result = await runAction(event, payload, { runId: run.id, ...(readOnly && { token: 'actions-read-only' }) });
    const conclusion = result.exitCode === 0 ? 'success' : 'failure';
    if (job) updateCheckRun(world, by, job, { conclusion });
    options.onRun?.(result);
    if (readOnly) start('workflow_run', workflowRunPayload(world, run, sha, conclusion));
  }

  function start(event: string, payload: object): void {
    queue
      .add(() => runJob(event, payload))
      .catch((error) => world.violate(`The Action could not be run: ${error.message}`));
  }

  function trigger(event: GitHubEvent): void {
    const ended = endedWorkflow(world, event, name);
    if (ended) start('workflow_run', ended);
    if (event.by.app?.id === ACTIONS_APP.id) return;
    if (event.name === 'push' && event.payload.ref === `refs/heads/${DEFAULT_BRANCH}`) start('push', event.payload);
    if (TRIGGERS[event.name]?.includes(event.action ?? '')) {
      start(event.name === 'pull_request' ? 'pull_request_target' : event.name, event.payload);
    }
  }

  return { queue, trigger };
}
