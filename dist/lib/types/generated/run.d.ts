/**
 * What warrant verify recorded, evidence/run.json.
 */
export interface RunRecord {
    schema_version: 1;
    task_id: string;
    /**
     * The code that was run.
     */
    change_digest: string;
    plan_digest: string;
    /**
     * Every step passed and the code stayed as it was. A reader checks the steps too.
     */
    passed: boolean;
    profile: {
        /**
         * null for a command given on the command line.
         */
        name: (string | null);
        hash: string;
    };
    /**
     * In order. A step whose paths did not change is left out.
     */
    steps: StepRecord[];
    /**
     * Why the run is not evidence, whatever its steps say.
     */
    failure?: {
        cause: string;
        fix: string;
    };
    /**
     * When the run ended, in UTC. No gate reads it.
     */
    recorded_at?: string;
    criteria: CriterionProof[];
}
export interface StepRecord {
    name: string;
    command: string;
    passed: boolean;
    /**
     * null when the step did not start, ran out of time or was ended by a signal.
     */
    exit_status: (number | null);
    duration_ms: number;
    /**
     * The glob of its reports.
     */
    junit?: string;
    tests?: TestCounts;
    /**
     * The first few tests that failed.
     */
    failed_tests?: string[];
    /**
     * Why the step failed.
     */
    failure?: string;
}
export interface TestCounts {
    passed: number;
    failed: number;
    skipped: number;
    /**
     * How many of the passed tests needed a rerun.
     */
    flaky?: number;
}
/**
 * The tests that name a criterion, or that it names.
 */
export interface CriterionProof {
    id: string;
    passed: number;
    failed: number;
    skipped: number;
    /**
     * The first few that decide: those that failed, else those that passed, else those skipped.
     */
    tests: string[];
    /**
     * Tests that the criterion names, and the first few of its test cases, that did not pass.
     */
    missing?: string[];
}
