/**
 * A plan approval, approvals/c3.json.
 */
export interface ApprovalFile {
    task_id: string;
    phase: "C-3";
    c3_status: ("APPROVED" | "CONDITIONAL" | "REJECTED");
    conditions?: string;
    rejection_reason?: string;
    approved_by: string;
    approved_at: string;
    plan_hash: string;
    _warrant?: {
        version: 1;
        plan_digest: string;
        base_commit?: string;
        /**
         * An SSH signature, armoured.
         */
        signature?: string;
    };
    /**
     * This interface was referenced by `ApprovalFile`'s JSON-Schema definition
     * via the `patternProperty` "^_".
     */
    [k: string]: unknown;
}
