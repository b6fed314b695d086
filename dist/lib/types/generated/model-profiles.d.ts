export type Effort = ("none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max");
export type Verbosity = ("low" | "medium" | "high");
/**
 * model-profiles.yaml: how each model is addressed.
 */
export interface ModelProfilesFile {
    version?: (1 | 2);
    /**
     * PlanGate's; has no effect.
     */
    defaults?: {};
    models: {
        [k: string]: ModelProfile;
    };
}
/**
 * PlanGate's other keys are accepted and have no effect.
 */
export interface ModelProfile {
    /**
     * The name of a file in adapters/, without .md.
     */
    adapter: string;
    /**
     * Globs for the model names that take this profile.
     *
     * @maxItems 200
     */
    model_ids?: string[];
    reasoning_effort_by_mode: {
        ultra_light: Effort;
        light: Effort;
        standard: Effort;
        high_risk: Effort;
        critical: Effort;
    };
    verbosity_by_phase: {
        classify: Verbosity;
        plan: Verbosity;
        execute: Verbosity;
        review: Verbosity;
        handoff: Verbosity;
    };
    /**
     * @maxItems 200
     */
    disallowed_modes?: ("ultra_light" | "light" | "standard" | "high_risk" | "critical")[];
    /**
     * This interface was referenced by `ModelProfile`'s JSON-Schema definition
     * via the `patternProperty` "^(family|role|description|notes|allowed_efforts|max_context_policy|tool_policy|validation_bias|structured_outputs|edit_interface_preference|retry_strategy|context_acquisition|provider_capabilities|telemetry_tags)$".
     */
    [k: string]: unknown;
}
