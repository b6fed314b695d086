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
     * advise reports and never blocks.
     */
    enforcement?: ("block" | "advise");
    /**
     * agents asks for a task only where a pull request names one or looks like the work of an agent.
     */
    require_plan?: ("always" | "agents");
    /**
     * Folders that hold task folders. Default: the root of every known layout.
     */
    task_roots?: string[];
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
     * Checks that must succeed on the head commit.
     */
    checks?: NamedCheck[];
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
     * Named lists of steps for warrant verify.
     */
    verification_profiles?: {
        /**
         * @minItems 1
         */
        [k: string]: VerificationStep[];
    };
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
    plan_needs?: ("goal" | "criteria" | "scope" | "risks")[];
    gates?: {
        plan?: GateSwitch;
        self_review?: GateSwitch;
        plan_review?: GateSwitch;
        plan_approval?: GateSwitch;
        plan_first?: GateSwitch;
        scope?: GateSwitch;
        contract?: (true | false | "note" | "if_present");
        checks?: (true | false | "note" | "if_named");
        acceptance?: (true | false | "note" | "claimed" | "recorded" | "tested");
        optimization?: GateSwitch;
        external_review?: GateSwitch;
        release_check?: GateSwitch;
        handoff?: GateSwitch;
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
     * A glob for the JUnit XML reports that the step writes.
     */
    junit?: string;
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
