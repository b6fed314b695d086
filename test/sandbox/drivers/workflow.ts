import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import PQueue from 'p-queue';
import { parse } from 'yaml';
import { PROJECT_ROOT } from '../project.ts';
import { workflowRunJson } from '../rest/json/results.ts';
import { ACTIONS_APP, callerNamed } from '../state/accounts.ts';
import { createCheckRun, updateCheckRun } from '../state/checks.ts';
import { buildEvent } from '../state/events.ts';
import { DEFAULT_BRANCH, type GitHubEvent, type World } from '../state/model.ts';
import { type ActionOptions, type ActionRun, JOB, WORKFLOW } from './action.ts';

export type WorkflowOptions = ActionOptions & {
  /** Runs at once. Default 1. */
  concurrency?: number;
  /** False leaves out the check run that a job puts on the head commit. */
  jobCheck?: boolean;
  onRun?: (run: ActionRun) => void;
};
export type RunAction = (event: string, payload: any, options?: ActionOptions) => Promise<ActionRun>;

const TRIGGERS: Record<string, { types?: string[] } | null> = parse(
  readFileSync(join(PROJECT_ROOT, 'examples/warrant.yml'), 'utf8'),
).on;

function isListed(event: string, { action = '', payload }: GitHubEvent): boolean {
  if (event === 'push') return payload.ref === `refs/heads/${DEFAULT_BRANCH}`;
  return event in TRIGGERS && (TRIGGERS[event]?.types?.includes(action) ?? true);
}

/** The job's `if`, apart from reviews on forks, which `runJob` relays. */
function isSkipped({ name, action, payload }: GitHubEvent): boolean {
  if (name === 'issues') return action === 'edited' && !payload.changes.body;
  if (name === 'issue_comment') return !payload.issue.pull_request;
  return ['warrant', 'warrant/files'].includes(payload.context ?? payload.check_run?.name);
}

/** Plays the part of examples/warrant.yml, with every other workflow listed under `workflow_run`. */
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
    if (!readOnly) return;
    const relay = {
      id: run.id,
      sha,
      app: ACTIONS_APP,
      run,
      attempt: 1,
      createdAt: world.now(),
      updatedAt: world.now(),
    };
    const workflow_run = workflowRunJson(world, { ...relay, state: { status: 'completed', conclusion } });
    start('workflow_run', buildEvent(world, by, 'workflow_run', { action: 'completed', workflow_run }).payload);
  }

  function start(event: string, payload: object): void {
    queue
      .add(() => runJob(event, payload))
      .catch((error) => world.violate(`The Action could not be run: ${error.message}`));
  }

  function trigger(event: GitHubEvent): void {
    const { app, run } = event.by;
    // What a workflow's token does starts no workflow, and only another workflow's run is listened to.
    if (event.name === 'workflow_run' ? run?.name === name : app?.id === ACTIONS_APP.id) return;
    const trigger = event.name === 'pull_request' ? 'pull_request_target' : event.name;
    if (isListed(trigger, event) && !isSkipped(event)) start(trigger, event.payload);
  }

  return { queue, trigger };
}
