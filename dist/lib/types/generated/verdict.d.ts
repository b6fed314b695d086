export type Conclusion = ("clear" | "waiting" | "obstructed");
export type Mode = ("ultra_light" | "light" | "standard" | "high_risk" | "critical");
export type LayoutName = ("plangate" | "spec-kit" | "openspec" | "kiro");
export type GateId = ("policy" | "plan" | "self_review" | "plan_review" | "plan_approval" | "plan_first" | "scope" | "paired" | "contract" | "checks" | "acceptance" | "optimization" | "external_review" | "release_check" | "handoff" | "hold" | "merge_approval");
export type GateStatus = ("pass" | "fail" | "waiting" | "waived" | "not_required");
/**
 * The Structure artifact of a check.
 */
export interface Verdict {
    schema_version: 1;
    conclusion: Conclusion;
    /**
     * plan when only task records changed.
     */
    stage: ("plan" | "change");
    mode: {
        effective: Mode;
        declared: (Mode | null);
        reasons: string[];
    };
    tasks: TaskSummary[];
    change_digest: string;
    /**
     * @minItems 1
     */
    reasoning_path: ReasoningStep[];
    obstructions: Obstruction[];
    notes: Obstruction[];
    enforcement: ("block" | "advise");
    /**
     * files leaves out Brains' acts, backing and checks.
     */
    gates: ("all" | "files");
    /**
     * SHA-256 of the text of the policy that applied, or of no text for the defaults.
     */
    policy_hash: string;
    subject: {
        repository: (string | null);
        pull_request: (number | null);
        base: string;
        /**
         * null for a working tree.
         */
        head: (string | null);
    };
    /**
     * What counts towards the size mode.
     */
    size: {
        files: number;
        lines: number;
    };
    /**
     * The acts that count.
     */
    approvals: ApprovalSummary[];
    /**
     * Waivers and overrides in force.
     */
    waivers: WaiverSummary[];
    /**
     * When a delay runs out.
     */
    recheck_at?: string;
}
export interface TaskSummary {
    id: string;
    path: string;
    layout: LayoutName;
    plan_digest: string;
    goal: (string | null);
    /**
     * The conditions of the plan approval.
     */
    conditions?: string;
    criteria: CriterionSummary[];
    /**
     * The steps of the recorded run.
     */
    steps: {
        name: string;
        command: string;
        passed: boolean;
    }[];
    clauses: ClauseSummary[];
}
export interface CriterionSummary {
    id: string;
    text: string;
    /**
     * open: left for a later slice.
     */
    status: ("tested" | "claimed" | "failed" | "unproven" | "open");
    proof: string;
}
export interface ClauseSummary {
    field: string;
    text: string;
    status: ("held" | "breached" | "waiting" | "for_brain");
    because: string;
}
export interface ReasoningStep {
    gate: GateId;
    status: GateStatus;
    because: string;
}
export interface Obstruction {
    gate: GateId;
    code: string;
    owner: ("brain" | "maid");
    status: ("fail" | "waiting" | "note");
    paths: string[];
    /**
     * A line of the first path.
     */
    line?: number;
    reason: string;
    affected_contract_field: string;
    next_needed_decision: string;
    /**
     * The exact command to run or post.
     */
    command?: string;
    /**
     * A page on GitHub that shows more.
     */
    link?: string;
}
export interface ApprovalSummary {
    kind: ("merge" | "plan");
    by: string;
    via: ("label" | "command" | "review" | "file");
    at: string;
    head: (string | null);
    signed: boolean;
}
export interface WaiverSummary {
    kind: ("waive" | "emergency" | "mode");
    /**
     * The gate or the mode.
     */
    target: (string | null);
    by: string;
    at: string;
    reason: string;
}
