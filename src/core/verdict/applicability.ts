import { changesApproval } from '../approvals/approval-state.ts';
import { FILES_ONLY, type GateInput, type TableGateId } from '../model/gate.ts';
import type { Snapshot } from '../model/snapshot.ts';
import type { GateId } from '../model/verdict.ts';
import { showsAnAgent } from './agents.ts';

/** `off` still lets a gate raise what it raises in any mode; `skip` does not. */
export type Applicability = { as: 'block' | 'note' } | { as: 'off' | 'skip'; because: string };

export const NEED_GITHUB: readonly GateId[] = ['plan_first', 'checks', 'hold', 'merge_approval'];
const WITHOUT_A_TASK: GateId[] = ['policy', 'paired', 'checks', 'hold', 'merge_approval'];
const UP_TO_APPROVAL: GateId[] = ['self_review', 'plan_review', 'plan_approval'];

export function stageOf({ files, retiresTasks }: Snapshot): 'plan' | 'change' {
  return retiresTasks || (files.length > 0 && files.every((file) => file.role === 'record')) ? 'plan' : 'change';
}

function needsNoTask(snapshot: Snapshot): boolean {
  const hasTask = snapshot.tasks.length > 0 || snapshot.taskProblems.length > 0 || snapshot.touchesTask;
  return snapshot.policy.require_plan === 'agents' && !hasTask && !showsAnAgent(snapshot);
}

function skippedBecause(id: GateId, { snapshot, stage }: GateInput): string | null {
  if (snapshot.gates === 'files' && NEED_GITHUB.includes(id)) return FILES_ONLY;
  if (WITHOUT_A_TASK.includes(id)) return null;
  if (snapshot.retiresTasks) return 'the change only removes or archives tasks';
  if (needsNoTask(snapshot)) return 'the policy asks only agents for a task, and none was seen';
  if (stage === 'change' || id === 'plan' || id === 'contract') return null;
  return UP_TO_APPROVAL.includes(id) && snapshot.tasks.some(changesApproval) ? null : 'only task records changed';
}

export function applicability(id: GateId, input: GateInput): Applicability {
  const because = skippedBecause(id, input);
  if (because) return { as: 'skip', because };
  const setting = input.rules.gates[id as TableGateId] ?? true;
  if (setting === 'note') return { as: 'note' };
  const on = setting !== false || (id === 'plan' && input.stage === 'plan');
  return on ? { as: 'block' } : { as: 'off', because: `${input.mode} does not need it` };
}
