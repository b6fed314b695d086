import { baseName } from '../../core/model/files.ts';
import type { Policy } from '../../core/model/policy.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { readWorkflowStates } from '../../sources/github/disabled-workflows.ts';
import { hasDelay } from '../setup/schedule-file.ts';
import { type RepositoryFacts, readEventPolicies } from '../setup/settings.ts';
import { RELAY_NAME } from '../setup/workflow-file.ts';
import { findScheduledJob, type GateJob, type Workflow } from '../setup/workflows.ts';
import { type DoctorFinding, note, problem } from './finding.ts';
import { blockedEvents } from './protection.ts';

const WHY: Record<string, string> = {
  disabled_inactivity: 'GitHub disabled this workflow after 60 days without activity',
  disabled_fork: 'This workflow starts disabled in a fork',
};

/** Those of Warrant's workflows that are disabled, and a schedule that an Actions policy blocks. */
export async function stoppedWorkflows(
  { github, facts }: { github: GitHub; facts: RepositoryFacts },
  gate: GateJob | null,
  workflows: Workflow[],
  policy: Policy | null,
): Promise<(DoctorFinding | string)[]> {
  const scheduled = findScheduledJob(workflows);
  const [states, policies] = await Promise.all([
    readWorkflowStates(github),
    scheduled && readEventPolicies(github, scheduled.workflow.path),
  ]);
  const blocked = scheduled && policies ? blockedEvents(policies, facts, scheduled) : [];
  if (!states) return [...blocked, 'the token may not list the workflows'];
  const disabled = (workflow: Workflow | undefined, report: typeof note, outcome: string): DoctorFinding[] => {
    const state = workflow && states.get(workflow.path);
    if (!state?.startsWith('disabled') || !workflow) return [];
    const cause = `${WHY[state] ?? 'This workflow is disabled'}, so ${outcome}.`;
    const fix = `Enable it on the repository's Actions tab, or run \`gh workflow enable ${baseName(workflow.path)}\`.`;
    return [report('workflow_disabled', { path: workflow.path, cause, fix })];
  };
  const relay = workflows.find(({ name }) => name === RELAY_NAME);
  const witness = workflows.find(({ path }) => path === policy?.witness?.workflow);
  const needsClock = policy !== null && hasDelay(policy);
  return [
    ...disabled(gate?.workflow, problem, 'Warrant does not hear what happens to a pull request'),
    ...disabled(relay, problem, "a review of a fork's pull request changes no verdict"),
    ...disabled(witness, problem, 'no change gets a record'),
    ...disabled(
      scheduled?.workflow,
      needsClock ? problem : note,
      'no delay runs out, and no missed event is made up for',
    ),
    ...blocked,
  ];
}
