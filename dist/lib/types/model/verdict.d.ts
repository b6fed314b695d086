import type { GateId } from '../generated/verdict.js';
export { GATE_IDS } from '../generated/gate-ids.js';
export type { ApprovalSummary, ClauseSummary, Conclusion, CriterionSummary, GateId, GateStatus, Obstruction, ReasoningStep, TaskSummary, Verdict, WaiverSummary, } from '../generated/verdict.js';
/** PlanGate's code for a gate, shown beside its name. */
export declare const PLANGATE_CODES: Partial<Record<GateId, string>>;
export declare function gateLabel(gate: GateId): string;
