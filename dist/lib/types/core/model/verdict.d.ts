import type { GateId, Verdict } from '../../generated/verdict.js';
export type { ApprovalSummary, ChangeSinceApproval, ClauseSummary, Conclusion, CriterionSummary, GateId, GateStatus, Obstruction, ReasoningStep, SizelessFiles, TaskSummary, Verdict, WaiverSummary, WitnessSummary, } from '../../generated/verdict.js';
/** The gate's name. In a verdict on a PlanGate folder, whose users know its codes, the code stands beside it. */
export declare function gateLabel(gate: GateId, verdict?: Pick<Verdict, 'tasks'>): string;
