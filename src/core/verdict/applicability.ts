import { isSparedAPlan } from '../approvals/agents.ts';
import { changesApproval } from '../approvals/approval-state.ts';
import { FILES_ONLY, type Gate, type GateInput, type Stage, settingOf } from '../model/gate.ts';
import type { Snapshot } from '../model/snapshot.ts';

/** `off` still lets a gate raise what it raises in any mode; `skip` does not. */
export type Applicability = { as: 'block' | 'note' } | { as: 'off' | 'skip'; because: string };

export function stageOf({ files, retiresTasks }: Snapshot): 'plan' | 'change' {
  return retiresTasks || (files.length > 0 && files.every((file) => file.role === 'record')) ? 'plan' : 'change';
}

function needsNoTask(snapshot: Snapshot): boolean {
  const hasTask = snapshot.tasks.length > 0 || snapshot.taskProblems.length > 0 || snapshot.touchesTask;
  return !hasTask && isSparedAPlan(snapshot);
}

function skippedBecause({ needsGitHub, needsTask, stages }: Gate, { snapshot, stage }: GateInput): string | null {
  if (needsGitHub && snapshot.gates === 'files') return FILES_ONLY;
  if (needsTask && snapshot.retiresTasks) return 'the change only removes or archives tasks';
  if (needsTask && needsNoTask(snapshot)) return 'the policy asks only agents for a task, and none was seen';
  if (!stages) return null;
  const now: Stage = stage === 'plan' && snapshot.tasks.some(changesApproval) ? 'approval' : stage;
  if (stages.includes(now)) return null;
  return stage === 'plan' ? 'only task records changed' : 'it judges a plan that lands alone';
}

export function applicability(gate: Gate, input: GateInput): Applicability {
  const because = skippedBecause(gate, input);
  if (because) return { as: 'skip', because };
  const setting = settingOf(gate, input.rules);
  if (setting === 'note') return { as: 'note' };
  const on = setting !== false || (gate.guardsEveryPlan && input.stage === 'plan');
  return on ? { as: 'block' } : { as: 'off', because: `${input.mode} does not need it` };
}
