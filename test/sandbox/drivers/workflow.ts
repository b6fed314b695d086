import PQueue from 'p-queue';
import { workflowRunJson } from '../rest/json/results.ts';
import { ACTIONS_APP, callerNamed } from '../state/accounts.ts';
import { createCheckRun, updateCheckRun } from '../state/checks.ts';
import { buildEvent } from '../state/events.ts';
import type { GitHubEvent, World } from '../state/model.ts';
import { DEFAULT_BRANCH } from '../state/model.ts';
import { tipOf } from '../state/refs.ts';
import { type ActionOptions, type ActionRun, JOB, WORKFLOW } from './action.ts';
import { workflowFile } from './workflow-file.ts';

export type WorkflowOptions = ActionOptions & {
  /** Runs at once. Default 1. */
  concurrency?: number;
  /** False leaves out the check run that a job puts on the head commit. */
  jobCheck?: boolean;
  onRun?: (run: ActionRun) => void;
};
export type RunAction = (event: string, payload: any, options?: ActionOptions) => Promise<ActionRun>;

const GATE = workflowFile('examples/warrant.yml');
const RELAY = workflowFile('examples/warrant-review-relay.yml');

/** Plays the part of the workflows in examples/, with every other workflow listed under `workflow_run`. */
export function createWorkflow(actionOf: (world: World) => RunAction, options: WorkflowOptions) {
  const queue = new PQueue({ concurrency: options.concurrency ?? 1 });
  const name = options.workflow ?? WORKFLOW;

  const isDisabled = (world: World, file: string) => world.disabledWorkflows.has(`.github/workflows/${file}`);

  async function runJob(world: World, event: string, payload: any): Promise<void> {
    const run = { id: world.nextId(), name, event };
    const by = { ...callerNamed(world, 'actions'), run };
    const sha = payload.pull_request?.head.sha ?? payload.merge_group?.head_sha;
    const shown = sha && options.jobCheck !== false;
    const job = shown && createCheckRun(world, by, sha, { name: options.job ?? JOB, status: 'in_progress' });

    const result = await actionOf(world)(event, payload, { runId: run.id });
    if (job) updateCheckRun(world, by, job, { conclusion: result.exitCode === 0 ? 'success' : 'failure' });
    options.onRun?.(result);
  }

  function start(world: World, event: string, payload: object): void {
    if (isDisabled(world, 'warrant.yml') || !GATE.startsJob(event, payload, tipOf(world.repo, DEFAULT_BRANCH))) return;
    queue
      .add(() => runJob(world, event, payload))
      .catch((error) => world.violate(`The Action could not be run: ${error.message}`));
  }

  /** A run whose only job is skipped still starts and ends. */
  function relay(world: World, event: string, payload: any): void {
    const run = { id: world.nextId(), name: RELAY.name, event };
    const by = { ...callerNamed(world, 'actions'), run };
    const sha = payload.pull_request.head.sha;
    const suite = {
      id: run.id,
      sha,
      app: ACTIONS_APP,
      run,
      attempt: 1,
      createdAt: world.now(),
      updatedAt: world.now(),
    };
    const conclusion = RELAY.startsJob(event, payload) ? 'success' : 'skipped';
    const states = {
      requested: { status: 'queued', conclusion: null },
      completed: { status: 'completed', conclusion },
    } as const;
    for (const [action, state] of Object.entries(states)) {
      const workflow_run = workflowRunJson(world, { ...suite, state });
      start(world, 'workflow_run', buildEvent(world, by, 'workflow_run', { action, workflow_run }).payload);
    }
  }

  function trigger(world: World, { name: event, payload, by: { app, run } }: GitHubEvent): void {
    // What a workflow's token does starts no workflow, and only another workflow's run is listened to.
    if (event === 'workflow_run' ? run?.name === name : app?.id === ACTIONS_APP.id) return;
    start(world, event === 'pull_request' ? 'pull_request_target' : event, payload);
    if (!isDisabled(world, 'warrant-review-relay.yml') && RELAY.listensTo(event, payload)) relay(world, event, payload);
  }

  return { queue, trigger };
}
