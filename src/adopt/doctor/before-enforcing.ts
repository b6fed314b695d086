// What `init` asks of the doctor, while a fault can still be corrected with a push.

import type { Policy } from '../../core/model/policy.ts';
import { describeProblem, WarrantError } from '../../core/model/problem.ts';
import type { GitHub } from '../../sources/github/client.ts';
import type { FilePlan } from '../setup/file-plan.ts';
import type { Project } from '../setup/project.ts';
import { readGroups, tooFewBrains } from './brains.ts';
import { workflowFindings } from './workflow.ts';

/** Once `warrant` is required, these would hold up every pull request, and with them their own repair. */
export function refuseGateThatCannotPublish(project: Project, { gate, writes, policy }: FilePlan): void {
  if (!gate) return;
  const { on } = gate.workflow;
  const isBeingCopied = Object.keys(writes).some((path) => `./${path}`.startsWith(gate.uses));
  const fatal = [
    'missing_permission',
    'trigger_filtered',
    ...(isBeingCopied ? [] : ['action_missing']),
    ...(on.pull_request_target || on.pull_request ? [] : ['missing_trigger']),
  ];
  const faults = workflowFindings(gate, [], project, policy).filter(
    ({ code, severity }) => severity === 'problem' && fatal.includes(code),
  );
  if (faults.length === 0) return;
  const cause = 'Pull requests would wait for a result that this workflow cannot give, so nothing was changed.';
  throw new WarrantError([...faults, { cause, fix: 'Correct the above, then run this again.' }]);
}

/** A workflow that exists stays as it is, even where the policy or the CI has outgrown it. */
export function triggerWarnings(
  project: Project,
  { gate, workflows, policy }: Pick<FilePlan, 'gate' | 'workflows' | 'policy'>,
): string[] {
  if (!gate) return [];
  return workflowFindings(gate, workflows, project, policy)
    .filter(
      ({ code, severity }) => (code === 'missing_trigger' && severity === 'problem') || code.startsWith('schedule_'),
    )
    .map(describeProblem);
}

/** Only a warning, since a lone maintainer may merge nothing but the work of others. */
export async function approvalWarnings(github: GitHub, policy: Policy): Promise<string[]> {
  const faults = tooFewBrains(policy, await readGroups(github, policy)).filter(
    ({ severity }) => severity === 'problem',
  );
  if (faults.length === 0) return [];
  const alone =
    'If you work alone, run this with --solo: once the rule binds, a change to the policy needs approval too.';
  return [...faults.map(describeProblem), alone];
}
