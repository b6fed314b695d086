export type Conclusion = ("clear" | "waiting" | "obstructed");
export type Mode = ("ultra_light" | "light" | "standard" | "high_risk" | "critical");
export type LayoutName = ("plangate" | "spec-kit" | "openspec" | "kiro");
export type PlanSource = ("folder" | "file" | "issue" | "description");
export type GateId = ("policy" | "plan" | "self_review" | "plan_review" | "plan_approval" | "plan_first" | "scope" | "paired" | "contract" | "checks" | "acceptance" | "proof" | "coverage" | "optimization" | "external_review" | "release_check" | "handoff" | "owners" | "hold" | "merge_approval");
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
    size_details?: {
        /**
         * The files that add most to the size, the largest first.
         */
        largest?: SizedFile[];
        /**
         * What has no size, and why. Task records are left out.
         */
        ignored?: SizelessFiles[];
    };
    /**
     * The checks of the head that were counted. Absent where GitHub was not asked.
     */
    checks?: CheckSummary[];
    witness?: WitnessSummary;
    /**
     * The acts that count.
     */
    approvals: ApprovalSummary[];
    /**
     * Waivers and overrides in force.
     */
    waivers: WaiverSummary[];
    /**
     * The policy's rules that fire, and those that may where GitHub was not asked.
     */
    rules?: RuleSummary[];
    /**
     * For each approval that went stale and was not given again, what this pull request changed after it.
     */
    changed_since?: ChangeSinceApproval[];
    /**
     * When a delay runs out.
     */
    recheck_at?: string;
}
export interface TaskSummary {
    id: string;
    /**
     * Its folder or file; else `description`, or its first issue as `#12`.
     */
    path: string;
    /**
     * markdown for a plan that is not a folder.
     */
    layout: (LayoutName | "markdown");
    source?: PlanSource;
    /**
     * The issues that the plan was read from.
     */
    issues?: number[];
    /**
     * It is only proposed beside the change, and was judged as a plan.
     */
    plan_only?: boolean;
    plan_digest: string;
    goal: (string | null);
    /**
     * What the author admits: known issues, and what was not tested.
     */
    known_issues?: string[];
    /**
     * The steps of the plan that are not ticked.
     */
    open_boxes?: string[];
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
     * proven: the witness saw its test fail without the change. open: nothing shows it yet, and that does not block.
     */
    status: ("proven" | "tested" | "claimed" | "failed" | "unproven" | "open");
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
    /**
     * Markdown to paste into the pull request's description.
     */
    snippet?: string;
}
export interface SizedFile {
    path: string;
    added: number;
    deleted: number;
}
export interface SizelessFiles {
    /**
     * listed: it matches size_ignore.
     */
    why: ("listed" | "generated" | "moved" | "vendored");
    paths: string[];
}
export interface CheckSummary {
    name: string;
    state: ("success" | "failure" | "running" | "skipped" | "needs_approval");
    link?: string;
}
/**
 * What the witness showed, in the terms of witness.schema.json. Absent where no record counts.
 */
export interface WitnessSummary {
    /**
     * SHA-256 of the record's bytes.
     */
    hash: string;
    /**
     * The commit that was run.
     */
    head: string;
    /**
     * The workflow run's page.
     */
    link?: string;
    passed: boolean;
    /**
     * The change says so.
     */
    keeps_behaviour?: boolean;
    /**
     * The tests that the change adds or edits, and others that fail without it. The best proof comes first.
     */
    tests: {
        name: string;
        file?: string;
        head: ("passed" | "failed" | "skipped" | "flaky");
        without_change: ("failed" | "did_not_load" | "passed" | "not_run");
        reason?: string;
    }[];
    not_compared?: string;
    old_tests: {
        name: string;
        file?: string;
        fate: ("removed" | "skipped" | "expectation_changed" | "did_not_load");
    }[];
    old_tests_unknown?: string;
    uncovered: {
        path: string;
        lines: number[][];
    }[];
    coverage?: {
        lines: number;
        ran: number;
    };
    /**
     * A long list is cut. These are the whole lengths, and how many of the tests prove the change.
     */
    totals: {
        tests: number;
        proving: number;
        old_tests: number;
        uncovered: number;
    };
}
export interface ApprovalSummary {
    /**
     * owned_files: a code owner approved their own files, and not the merge.
     */
    kind: ("merge" | "plan" | "owned_files");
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
export interface RuleSummary {
    name: string;
    /**
     * A rule that is unknown asks for nothing in this verdict.
     */
    status: ("fired" | "unknown");
    /**
     * Why each condition holds.
     */
    reasons: string[];
    /**
     * The conditions that could not be known.
     */
    unknown?: string[];
    needs: string[];
    note?: string;
    /**
     * The policy file that has the rule.
     */
    path?: string;
    line?: number;
}
export interface ChangeSinceApproval {
    by: string;
    at: string;
    /**
     * The commit that was approved, if that is known.
     */
    head: (string | null);
    /**
     * Files whose change differs. The base's own changes are not among them.
     */
    paths: string[];
    /**
     * Each edit to the plan's text, as a clause.
     */
    plan: string[];
    /**
     * GitHub's comparison of the two commits.
     */
    link?: string;
    /**
     * The base has moved between them, so the comparison mixes in its changes.
     */
    link_shows_base?: boolean;
}
