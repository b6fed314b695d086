export type OperationItem = (string | {
    /**
     * create, modify, delete, rename or change, then globs, as in "modify src/token.ts". Anything else is left for the Brain, unless paths makes it checkable.
     */
    operation: string;
    /**
     * The paths that the operation is about.
     *
     * @minItems 1
     * @maxItems 200
     */
    paths?: string[];
});
/**
 * A task's transition contract, contract.yml. A list item may be a plain string.
 */
export interface ContractFile {
    /**
     * Who may do what to get from one state to another, and on what warrant.
     */
    transition_contract: {
        /**
         * A name for this contract.
         */
        id?: (string | number);
        /**
         * Who does the work.
         */
        actor: {
            /**
             * An ai must write result.json with its code. Default: ai.
             */
            type?: ("human" | "ai" | "tool" | "organization");
            /**
             * Only the Executor may change code.
             */
            role?: ("Context Binder" | "Contract Writer" | "Transition Designer" | "Decision Support" | "Executor" | "Observer" | "Evaluator");
        };
        /**
         * The state now, and the state to reach.
         */
        transition: {
            /**
             * How things are now.
             */
            current_state: (string | {
                /**
                 * In a sentence or two.
                 */
                summary?: string;
                /**
                 * Where this can be seen.
                 *
                 * @maxItems 200
                 */
                references?: ((string | {
                    /**
                     * A path or an address.
                     */
                    ref: string;
                })[] | null);
            });
            /**
             * How things are when the work is done.
             */
            desired_state: (string | {
                /**
                 * In a sentence or two.
                 */
                summary?: string;
                /**
                 * Where this can be seen.
                 *
                 * @maxItems 200
                 */
                references?: ((string | {
                    /**
                     * A path or an address.
                     */
                    ref: string;
                })[] | null);
                /**
                 * They join the plan's acceptance criteria.
                 *
                 * @maxItems 200
                 */
                acceptance_conditions?: ((string | {
                    /**
                     * As in "AC-1: an expired token is refused".
                     */
                    condition: string;
                })[] | null);
            });
        };
        /**
         * The limits of the work.
         */
        contract: {
            /**
             * What the change may do. An empty list allows nothing.
             *
             * @maxItems 200
             */
            allowed_operations: (OperationItem[] | null);
            /**
             * What the change must not do. Forbidden beats allowed.
             *
             * @maxItems 200
             */
            forbidden_operations: (OperationItem[] | null);
            /**
             * What must stay true.
             *
             * @maxItems 200
             */
            invariants: ((string | {
                /**
                 * Left for the Brain, unless unchanged or step makes it checkable.
                 */
                invariant: string;
                /**
                 * Paths that must not change.
                 *
                 * @minItems 1
                 * @maxItems 200
                 */
                unchanged?: string[];
                /**
                 * A verification step that must pass in the recorded run.
                 */
                step?: string;
            })[] | null);
            /**
             * What the Maid may read and rely on, compared with result.json.
             */
            context_sources?: {
                /**
                 * Sources that may be read.
                 *
                 * @maxItems 200
                 */
                allowed?: ((string | {
                    /**
                     * A path, folder, glob or address.
                     */
                    ref: string;
                    /**
                     * Whether the work may rest on it. Default: consult_only.
                     */
                    reliance?: ("allowed" | "consult_only");
                })[] | null);
                /**
                 * Sources that must not be used.
                 *
                 * @maxItems 200
                 */
                excluded?: ((string | {
                    /**
                     * A path, folder, glob or address.
                     */
                    ref: string;
                    /**
                     * Why it is excluded.
                     */
                    reason?: string;
                })[] | null);
            };
            /**
             * When the Maid must stop and ask a Brain.
             *
             * @maxItems 200
             */
            stop_conditions: ((string | {
                /**
                 * Left for the Brain, unless paths makes it checkable.
                 */
                condition: string;
                /**
                 * A change to one of these meets the condition.
                 *
                 * @minItems 1
                 * @maxItems 200
                 */
                paths?: string[];
            })[] | null);
        };
        /**
         * What must be shown before the change merges.
         */
        warrant_required: {
            /**
             * How grave and how urgent the change is.
             */
            calibration?: {
                /**
                 * What the change acts on. A precedent must have the same target.
                 */
                target?: string;
                /**
                 * Sets the lowest mode: light, standard, high_risk or critical.
                 */
                severity?: ("low" | "medium" | "high" | "incident");
                /**
                 * hold blocks, delayed waits the policy's delay_hours after the merge approval, and immediate only flags urgency. Default: normal.
                 */
                pace?: ("normal" | "immediate" | "delayed" | "hold");
            };
            /**
             * Approved tasks on the base whose evidence and authority are enough for this change too.
             *
             * @maxItems 10
             */
            precedent_citations?: ((string | {
                /**
                 * A task's id or folder.
                 */
                precedent: string;
            })[] | null);
            /**
             * What must have passed, or be there.
             *
             * @maxItems 200
             */
            evidence_required?: ((string | {
                /**
                 * A verification step, a check, a gate or a file in the task folder.
                 */
                evidence: string;
            })[] | null);
            /**
             * Who must be among the Brains that approve the merge. This makes nobody a Brain.
             *
             * @maxItems 10
             */
            authority_required?: ((string | {
                /**
                 * A login, "@org/team", role:write, role:maintain or role:admin.
                 */
                authority: string;
            })[] | null);
            /**
             * The way back, if the change goes wrong.
             */
            rollback_or_recovery?: string;
        };
        /**
         * What the Maid does where it has to guess, compared with result.json.
         */
        uncertainty_handling: {
            /**
             * Whether the Maid may make inferences. Default: false.
             */
            may_infer?: boolean;
            /**
             * Whether the committed work may rest on one. Default: false.
             */
            may_commit_inference?: boolean;
            /**
             * An inference that affects the transition always stops the work.
             */
            if_affects_transition?: "stop_as_obstruction";
            /**
             * What any other permitted inference leads to. Default: return_as_completion_candidate.
             */
            otherwise?: ("return_as_completion_candidate" | "stop_as_obstruction");
        };
        /**
         * What the finished work must leave behind.
         */
        projection_required: {
            /**
             * The form of the report, such as markdown.
             */
            output_format?: string;
            /**
             * What the report must hold.
             *
             * @maxItems 200
             */
            required_fields?: ((string | {
                /**
                 * A section of handoff.md, or a key of result.json.
                 */
                field: string;
            })[] | null);
            /**
             * Whether the policy's canonical paths may change. Default: false.
             */
            canonical_write_allowed?: boolean;
            /**
             * When the contract stops being valid.
             *
             * @maxItems 200
             */
            invalidation_conditions?: ((string | {
                /**
                 * Left for the Brain, unless paths makes it checkable.
                 */
                condition: string;
                /**
                 * The contract is invalid once one of these differs on the base from the commit recorded at approval.
                 *
                 * @minItems 1
                 * @maxItems 200
                 */
                paths?: string[];
            })[] | null);
        };
        /**
         * How the Maid reports what stops it.
         */
        obstruction_handling: {
            /**
             * The keys of each obstruction in result.json. Default: reason, affected_contract_field and next_needed_decision.
             *
             * @maxItems 200
             */
            required_fields?: ((string | {
                /**
                 * A key.
                 */
                field: string;
            })[] | null);
        };
    };
}
