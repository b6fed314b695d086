import type { ApplicationFunctionOptions, Probot } from 'probot';
import { type AssembledPrompt } from './agents/prompt/assemble.js';
import type { Phase } from './agents/prompt/phases.js';
import type { Mode } from './core/model/mode.js';
import type { Verdict } from './core/model/verdict.js';
export { type Problem, WarrantError } from './core/model/problem.js';
export type { Conclusion, GateId, Obstruction } from './core/model/verdict.js';
export type { AssembledPrompt, Mode, Phase, Verdict };
export interface EvaluateOptions {
    /** A folder of the repository. Default: the current one. */
    cwd?: string;
    base?: string;
    /** Default: the working tree. */
    head?: string;
    tasks?: string[];
    /** In place of the base's policy. */
    policyFile?: string;
}
/** Judges a local change, as `warrant check` does. Throws a `WarrantError` if it cannot. */
export declare function evaluate(options?: EvaluateOptions): Promise<Verdict>;
/** Judges `OWNER/REPO#N` and writes nothing. The token and address default to GITHUB_TOKEN and GITHUB_API_URL. */
export declare function evaluatePullRequest(reference: string, options?: {
    token?: string;
    apiUrl?: string;
}): Promise<Verdict>;
export declare function renderReport(verdict: Verdict, format?: 'text' | 'markdown' | 'html' | 'json'): string;
export interface PromptOptions extends Pick<EvaluateOptions, 'cwd' | 'base'> {
    phase: Phase;
    /** Default: the one that the gate will use. */
    mode?: Mode;
    model?: string;
}
/** An agent's briefing for a task, as `warrant prompt` gives it. */
export declare function assemblePrompt(task: string, options: PromptOptions): Promise<AssembledPrompt & {
    warnings: string[];
}>;
/** The App, to load into a Probot server of your own. */
export declare function probotApp(probot: Probot, options: ApplicationFunctionOptions): Promise<void>;
