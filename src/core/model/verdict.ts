import { GATE_FACTS } from '../../generated/gate-facts.ts';
import type { GateId } from '../../generated/verdict.ts';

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

/** With PlanGate's code beside the name. */
export function gateLabel(gate: GateId): string {
  const { code } = GATE_FACTS[gate];
  return code ? `${gate} (${code})` : gate;
}
