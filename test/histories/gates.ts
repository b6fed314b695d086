// The Action and the App in this process: each takes GitHub's events through its own routing to `reconcile`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bot } from '../../src/bot/evaluation.ts';
import type { ReconcileResult } from '../../src/bot/outcome.ts';
import { publishCheckRun, publishStatus } from '../../src/bot/publishers.ts';
import { reconcile, targetKey } from '../../src/bot/reconcile.ts';
import { descriptionIn, type Target, targetsOf } from '../../src/bot/targets.ts';
import { workThrough } from '../../src/shells/action/agenda.ts';
import { jobsOf } from '../../src/shells/app/intake.ts';
import { createClient } from '../../src/sources/github/client.ts';
import { isForApp } from '../sandbox/drivers/webhooks.ts';
import { workflowFrom } from '../sandbox/drivers/workflow-file.ts';
import type { InProcessSandbox } from '../sandbox/in-process.ts';
import type { GitHubEvent } from '../sandbox/index.ts';
import { PROJECT_ROOT } from '../sandbox/project.ts';
import { fullName } from '../sandbox/state/refs.ts';
import { BASES } from './repository.ts';

export interface Gate {
  /** False for an event that GitHub keeps from it. */
  hears(event: GitHubEvent): boolean;
  handle(events: GitHubEvent[]): Promise<void>;
  /** Looks at every open pull request, as the schedule does. */
  sweep(): Promise<void>;
}

const MOST_JOBS = 100;
const WORKFLOW = workflowFrom(
  readFileSync(join(PROJECT_ROOT, 'examples/warrant.yml'), 'utf8').replace('branches: [main]', `branches: [${BASES}]`),
);

function botOn(github: InProcessSandbox, token: string) {
  const { repo, url } = github.world;
  const client = createClient({ repository: fullName(repo), apiUrl: url, transport: github.transport(token) });
  return { github: client, gates: 'all', comment: true, cache: new Map() } as const;
}

function failOnErrors({ errors }: ReconcileResult): void {
  if (errors.length > 0) throw errors[0];
}

function action(github: InProcessSandbox): Gate {
  async function job(event: string, payload: object): Promise<void> {
    const foreseen = descriptionIn(payload);
    const bot: Bot = { ...botOn(github, 'actions'), publish: publishStatus, overlapping: true, foreseen };
    (await workThrough(bot, targetsOf(event, payload), { budgets: {}, retrySeconds: 0 })).forEach(failOnErrors);
    // They are its own token's doing, and start no run.
    github.events.length = 0;
  }
  return {
    hears: ({ by }) => by.token !== 'actions',
    async handle(events) {
      for (const { name, payload } of events) {
        const event = name === 'pull_request' ? 'pull_request_target' : name;
        if (WORKFLOW.startsJob(event, payload)) await job(event, payload);
      }
    },
    sweep: () => job('schedule', {}),
  };
}

function app(github: InProcessSandbox): Gate {
  const bot: Bot = { ...botOn(github, 'warrant'), publish: publishCheckRun, overlapping: false };
  const self = { id: github.world.app.id, login: 'warrant[bot]' };
  const targetsIn = (events: GitHubEvent[]) =>
    events
      .filter((event) => isForApp(github.world, event))
      .flatMap(({ name, payload }) => jobsOf(name, payload, self))
      .flatMap((job) => (job.kind === 'reconcile' ? job.target : []));

  /** As in its queue, a target that is already waiting is not added again. */
  async function work(first: Target[]): Promise<void> {
    const waiting = new Map(first.map((target) => [targetKey(target), target]));
    let jobs = 0;
    for (const [key, target] of waiting) {
      if (++jobs > MOST_JOBS) throw new Error('The App keeps giving itself work.');
      waiting.delete(key);
      const outcome = await reconcile(bot, target);
      failOnErrors(outcome);
      for (const next of [...outcome.followUps, ...targetsIn(github.events.splice(0))])
        waiting.set(targetKey(next), next);
    }
  }
  return { hears: () => true, handle: (events) => work(targetsIn(events)), sweep: () => work([{ kind: 'all' }]) };
}

export const GATES = { action, app };
