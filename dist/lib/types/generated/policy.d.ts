/**
 * Where a plan may be written. At the top level, it is set for every mode.
 *
 * @minItems 1
 */
export type PlanSources = ("folder" | "file" | "issue" | "description")[];
/**
 * Logins, "@org/team", role:write, role:maintain or role:admin.
 *
 * @minItems 1
 */
export type Brains = string[];
export type Label = string;
export type PolicyMode = ("ultra_light" | "light" | "standard" | "high_risk" | "critical");
export type GateSwitch = (true | false | "note");
/**
 * The policy, .github/warrant.yml.
 */
export interface PolicyFile {
    /**
     * The format of this file.
     */
    version?: 1;
    /**
     * The defaults for every other key. Default: full.
     */
    preset?: ("full" | "lean");
    /**
     * advise reports and never blocks.
     */
    enforcement?: ("block" | "advise");
    /**
     * Read from the default branch. per_branch names the result warrant@<base> on every other base, protected or not.
     */
    result_name?: ("shared" | "per_branch");
    /**
     * agents asks for a task only where a pull request names one or looks like the work of an agent.
     */
    require_plan?: ("always" | "agents");
    /**
     * Folders that hold task folders. Default: the root of every known layout.
     */
    task_roots?: string[];
    plan_sources?: PlanSources;
    /**
     * Markdown files that are each a whole plan. Replaces the default list.
     */
    plan_files?: string[];
    brains?: Brains;
    /**
     * Logins that never approve.
     */
    maids?: string[];
    /**
     * Lets the author of a pull request approve it.
     */
    self_approval?: boolean;
    /**
     * An approval this soon after a push does not count.
     */
    settle_seconds?: number;
    /**
     * How long a contract with pace delayed waits after the merge approval.
     */
    delay_hours?: number;
    labels?: {
        approved?: Label;
        plan_approved?: Label;
        hold?: Label;
        emergency?: Label;
    };
    /**
     * The SSH public key of each login.
     */
    signers?: {
        [k: string]: string;
    };
    /**
     * Only signed approval files and signed commands count.
     */
    require_signature?: boolean;
    /**
     * false drops the built-in floors.
     */
    default_floors?: boolean;
    /**
     * The lowest mode for a change to these paths.
     */
    floors?: Floor[];
    /**
     * Paths that have no size. Replaces the default list.
     */
    size_ignore?: string[];
    /**
     * Paths that have a size although size_ignore matches them. Replaces the default list.
     */
    size_keep?: string[];
    /**
     * A file that is moved without change has no size.
     */
    size_ignore_moves?: boolean;
    /**
     * What a removed line or file counts for, where an added one counts for 1.
     */
    size_removed_weight?: number;
    /**
     * Names of folders whose files have no size when the manifest beside the folder changes too.
     */
    vendor_folders?: string[];
    /**
     * Kinds of change that are at most light.
     */
    routine?: ("revert" | "release" | "action_versions")[];
    /**
     * Cells laid over the mode table.
     */
    modes?: {
        ultra_light?: ModeOverride;
        light?: ModeOverride;
        standard?: ModeOverride;
        high_risk?: ModeOverride;
        critical?: ModeOverride;
    };
    /**
     * Checks that must succeed on the head commit. `all` is short for the gate `checks: all` in every mode.
     */
    checks?: (NamedCheck[] | string);
    /**
     * Globs on the names of checks that `checks: all` does not count. Replaces the default list.
     */
    ignore_checks?: string[];
    /**
     * A change to some paths needs a change to others.
     */
    paired?: PairedRule[];
    /**
     * Changes that are always ultra_light. Replaces the default rules.
     */
    exempt?: ExemptRule[];
    /**
     * Paths that a contract may change only with canonical_write_allowed.
     */
    canonical?: string[];
    /**
     * Words that are masked in reports and written documents.
     */
    banned_words?: string[];
    /**
     * Named lists of steps for warrant verify and warrant witness.
     */
    verification_profiles?: {
        /**
         * @minItems 1
         */
        [k: string]: VerificationStep[];
    };
    /**
     * The workflow in which CI runs warrant witness. With it, the gate takes its evidence from there.
     */
    witness?: ({
        /**
         * Its path from the repository's root.
         */
        workflow: string;
    } | null);
    /**
     * Tests, fixtures and test settings. Replaces the default list.
     */
    test_paths?: string[];
    /**
     * The percentage of changed lines that the gate coverage asks to have run.
     */
    min_diff_coverage?: (number | null);
    /**
     * The workers that warrant run may start.
     */
    maid_registry?: {
        [k: string]: MaidEntry;
    };
    /**
     * The workers for each intent.
     */
    intent_maid_routes?: {
        [k: string]: IntentRoute;
    };
}
export interface Floor {
    paths: string[];
    mode: PolicyMode;
    brains?: Brains;
}
export interface ModeOverride {
    max_files?: (number | null);
    max_lines?: (number | null);
    /**
     * How many different Brains must approve.
     */
    approvals?: number;
    fix_loop_cap?: number;
    plan_sources?: PlanSources;
    plan_needs?: ("goal" | "criteria" | "criteria_or_tests" | "scope" | "risks")[];
    gates?: {
        plan?: GateSwitch;
        self_review?: (true | false | "note" | "if_present");
        plan_review?: (true | false | "note" | "if_present");
        plan_approval?: (true | false | "note" | "act");
        plan_first?: GateSwitch;
        scope?: (true | false | "note" | "if_listed");
        contract?: (true | false | "note" | "if_present");
        checks?: (true | false | "note" | "if_named" | "all");
        acceptance?: (true | false | "note" | "checked" | "claimed" | "recorded" | "tested" | "witnessed" | "proven");
        proof?: GateSwitch;
        coverage?: GateSwitch;
        optimization?: (true | false | "note" | "if_present");
        external_review?: (true | false | "note" | "if_present");
        release_check?: (true | false | "note" | "if_present");
        handoff?: (true | false | "note" | "if_present");
    };
}
export interface NamedCheck {
    name: string;
    /**
     * The slug of the app that must report it, such as github-actions.
     */
    app?: string;
    /**
     * Required only when these change.
     */
    paths?: string[];
}
export interface PairedRule {
    when: string[];
    also: string[];
}
export interface ExemptRule {
    /**
     * Logins, or globs such as "*[bot]".
     */
    authors: string[];
    paths: string[];
}
export interface VerificationStep {
    name: string;
    /**
     * A shell command.
     */
    run: string;
    /**
     * It installs or builds, and is run in each tree that the witness needs.
     */
    setup?: boolean;
    /**
     * A shell command that runs just some test files, which stand in place of {files}, {folders} or {names}.
     */
    only?: string;
    /**
     * A glob for the test reports that the step writes: JUnit XML, TRX, CTRF or the output of go test -json.
     */
    report?: string;
    /**
     * Another name for report.
     */
    junit?: string;
    /**
     * A glob for the coverage reports that the step writes: LCOV, Cobertura or Go's profile.
     */
    coverage?: string;
    timeout_seconds?: number;
    /**
     * Runs only when these change.
     */
    paths?: string[];
}
export interface MaidEntry {
    kind: ("script" | "acp" | "goose" | "gemini");
    /**
     * The program and its arguments, which no shell sees. For a preset, what stands in place of the program's name.
     *
     * @minItems 1
     */
    command?: string[];
    provider?: string;
    model?: string;
    /**
     * The model profile for its prompt. Default: the one that `model` names.
     */
    model_profile?: string;
    /**
     * research: starts only when its execution profile is named. limited_adoption: only for the intents whose routes list it. Default: adopted.
     */
    adoption?: ("research" | "limited_adoption" | "adopted");
    /**
     * The name that --execution-profile must give to start a research Maid.
     */
    execution_profile?: string;
    /**
     * The environment variables that it is given, by name.
     */
    env?: string[];
    /**
     * Commands that an ACP agent may run, besides the verification steps. Each must match exactly.
     */
    allow_commands?: string[];
    /**
     * The time limit of one attempt. Default: 1800.
     */
    timeout_seconds?: number;
}
export interface IntentRoute {
    /**
     * Names from maid_registry. The first that may work and is installed gets the task.
     */
    maids: string[];
    /**
     * Default: the profile whose run the gate accepts.
     */
    verification_profile?: string;
    /**
     * The environment variables that the verification steps are given, by name.
     */
    verification_env?: string[];
    /**
     * The mode's fix-loop cap applies if it is lower.
     */
    max_attempts?: number;
    direct_up_to?: PolicyMode;
}
