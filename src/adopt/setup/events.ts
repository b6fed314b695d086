import { WarrantError } from '../../core/model/problem.ts';
import { listOf, sameName, unique } from '../../core/text/words.ts';
import { RELAY_WORKFLOW, SCHEDULE_WORKFLOW } from '../../generated/setup-files.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { creation, type SetupStep } from './apply.ts';
import { type EventPolicy, type RepositoryFacts, readEventPolicies } from './settings.ts';
import { parseWorkflow, type Workflow } from './workflows.ts';

const OWN_POLICY = 'Warrant';

/** With those of the relay and the schedule, so that the policy can be widened to all of Warrant's workflows. */
function eventsFor({ on }: Workflow): string[] {
  const others = [RELAY_WORKFLOW, SCHEDULE_WORKFLOW].map((text) => (parseWorkflow('', text) as Workflow).on);
  return unique([on, ...others].flatMap(Object.keys));
}

function allowing(events: string[]): { rules: object[] } {
  return { rules: [{ type: 'restrict_action_events', parameters: { allowed_events: events } }] };
}

/** The policy that an earlier run made follows the workflow, when that gains an event. */
function widening(
  github: GitHub,
  { id, name, source, allowed, isOnlyRule }: EventPolicy,
  workflow: Workflow,
): SetupStep[] {
  const missing = eventsFor(workflow).filter((event) => !allowed.includes(event));
  if (name !== OWN_POLICY || !sameName(source, github.repository) || !isOnlyRule || missing.length === 0) return [];
  const allow = (events: string[]): Promise<unknown> =>
    github.send('PUT', `~/actions/policies/${id}`, allowing(events));
  const run = async (): Promise<() => Promise<unknown>> => {
    await allow([...allowed, ...missing]);
    return () => allow(allowed);
  };
  return [{ what: `also allow ${listOf(missing, 9)} for ${workflow.path}`, run }];
}

/** Only what follows from an earlier run's policy; null if the Actions policies cannot be read. */
export async function wideningSteps(github: GitHub, workflow: Workflow): Promise<SetupStep[] | null> {
  const policies = await readEventPolicies(github, workflow.path);
  return policies?.flatMap((policy) => widening(github, policy, workflow)) ?? null;
}

/** What lets the workflow run on each of its events; null if the Actions policies cannot be read. */
export async function eventSteps(
  github: GitHub,
  facts: RepositoryFacts,
  workflow: Workflow,
): Promise<SetupStep[] | null> {
  const { path, on } = workflow;
  if (!on.pull_request_target) return [];
  const policies = await readEventPolicies(github, path);
  if (!policies) return null;
  const blocking = policies.find(({ allowed }) => !allowed.includes('pull_request_target'));
  if (blocking) {
    throw new WarrantError({
      cause: `The Actions policy "${blocking.name}" of ${blocking.source} blocks \`pull_request_target\`, so the gate would never run.`,
      fix: `Allow that event there, or exclude ${path}, then run this again.`,
    });
  }
  if (!facts.isPublic || policies.length > 0) return policies.flatMap((policy) => widening(github, policy, workflow));
  const body = {
    name: OWN_POLICY,
    enforcement: 'active',
    conditions: { workflow_path: { include: [path], exclude: [] } },
    ...allowing(eventsFor(workflow)),
  };
  return [creation(github, `allow pull_request_target for ${path} alone`, '~/actions/policies', body)];
}
