import { GATE_FACTS, LAYOUTS_WITH_CODES } from '../../generated/gate-facts.ts';
import type { GateId, Verdict } from '../../generated/verdict.ts';

export type {
  ApprovalSummary,
  ChangeSinceApproval,
  ClauseSummary,
  Conclusion,
  CriterionSummary,
  GateId,
  GateStatus,
  Obstruction,
  ReasoningStep,
  SizelessFiles,
  TaskSummary,
  Verdict,
  WaiverSummary,
  WitnessSummary,
} from '../../generated/verdict.ts';

/** The gate's name. In a verdict on a PlanGate folder, whose users know its codes, the code stands beside it. */
export function gateLabel(gate: GateId, verdict?: Pick<Verdict, 'tasks'>): string {
  const { code } = GATE_FACTS[gate];
  return code && verdict?.tasks.some(({ layout }) => LAYOUTS_WITH_CODES.includes(layout)) ? `${gate} (${code})` : gate;
}
