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
/**
 * Paths or globs that the change touches.
 *
 * @minItems 1
 * @maxItems 200
 */
export type OneOrMore = (string[] | string);
/**
 * Logins, or globs on them, of the pull request's author.
 *
 * @minItems 1
 * @maxItems 200
 */
export type OneOrMore1 = (string[] | string);
/**
 * Names or globs of the branch that it goes into.
 *
 * @minItems 1
 * @maxItems 200
 */
export type OneOrMore2 = (string[] | string);
/**
 * Names or globs of its labels.
 *
 * @minItems 1
 * @maxItems 200
 */
export type OneOrMore3 = (string[] | string);
/**
 * Plain text in its title.
 *
 * @minItems 1
 * @maxItems 200
 */
export type OneOrMore4 = (string[] | string);
/**
 * Plain text in a line that it adds, within `paths` if that is set.
 *
 * @minItems 1
 * @maxItems 200
 */
export type OneOrMore5 = (string[] | string);
export type RuleCheck = ({
    name: string;
    /**
     * The slug of the app that must report it, such as github-actions.
     */
    app?: string;
} | string);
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
     * The parent policy, as OWNER/REPO[:PATH][@REF]. The path defaults to .github/warrant.yml.
     */
    extends?: string;
    /**
     * In a parent: the keys that a policy which extends it may only make stricter.
     */
    locked?: string[];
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
     * With false, whoever pushed content to a pull request cannot approve it, unless self_approval is on.
     */
    contributors_may_approve?: boolean;
    /**
     * Whether each changed file needs the approval of one of its code owners.
     */
    code_owners?: ("off" | "note" | "require");
    /**
     * Asks the fewest people who can clear a change, once it is a Brain's move.
     */
    request_reviews?: boolean;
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
     * Each asks for more of the changes that it matches.
     *
     * @maxItems 200
     */
    rules?: PolicyRule[];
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
export interface PolicyRule {
    /**
     * What the report calls it.
     */
    name: string;
    /**
     * Every condition must hold. Within a list, any one item matches.
     */
    when: {
        /**
         * Whether the change shows a sign of a coding agent.
         */
        agent?: boolean;
        paths?: OneOrMore;
        authors?: OneOrMore1;
        base?: OneOrMore2;
        labels?: OneOrMore3;
        title?: OneOrMore4;
        adds?: OneOrMore5;
    };
    /**
     * What such a change needs beyond the rest of the policy.
     */
    then: {
        mode?: PolicyMode;
        /**
         * The least number of Brains who must approve.
         */
        approvals?: number;
        /**
         * One of these must be among the approvers. It makes nobody a Brain.
         *
         * @minItems 1
         */
        brains?: (string[] | string);
        /**
         * Checks that must succeed, each by its name or as {name, app}.
         *
         * @minItems 1
         */
        checks?: (RuleCheck[] | string);
        /**
         * Shown in the report.
         */
        note?: string;
    };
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
