import type { GateId } from '../../generated/verdict.js';
export type { ApprovalSummary, ClauseSummary, Conclusion, CriterionSummary, GateId, GateStatus, Obstruction, ReasoningStep, TaskSummary, Verdict, WaiverSummary, } from '../../generated/verdict.js';
/** With PlanGate's code beside the name. */
export declare function gateLabel(gate: GateId): string;
