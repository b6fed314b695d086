import type { GateId } from '../../generated/verdict.ts';

export { GATE_IDS } from '../../generated/gate-ids.ts';
export type {
  ApprovalSummary,
  ClauseSummary,
  Conclusion,
  CriterionSummary,
  GateId,
  GateStatus,
  Obstruction,
  ReasoningStep,
  TaskSummary,
  Verdict,
  WaiverSummary,
} from '../../generated/verdict.ts';

/** PlanGate's code for a gate, shown beside its name. */
export const PLANGATE_CODES: Partial<Record<GateId, string>> = {
  self_review: 'C-1',
  plan_review: 'C-2',
  plan_approval: 'C-3',
  merge_approval: 'C-4',
  checks: 'L-0',
  acceptance: 'V-1',
  optimization: 'V-2',
  external_review: 'V-3',
  release_check: 'V-4',
};

export function gateLabel(gate: GateId): string {
  const code = PLANGATE_CODES[gate];
  return code ? `${gate} (${code})` : gate;
}
