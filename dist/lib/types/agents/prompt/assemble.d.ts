import { type Mode } from '../../core/model/mode.js';
import type { Policy } from '../../core/model/policy.js';
import type { Effort, Verbosity } from '../../generated/model-profiles.js';
import { type Overrides } from './overrides.js';
import type { Phase } from './phases.js';
import { type TaskBriefing } from './task-context.js';
export declare const LAYERS: readonly ['base_contract', 'phase_contract', 'risk_mode_contract', 'model_adapter', 'task_context'];
export type LayerName = (typeof LAYERS)[number];
export interface PromptRequest extends TaskBriefing {
    policy: Policy;
    /** Usually `expectedMode`. Below that, the risk layer warns the agent. */
    mode: Mode;
    phase: Phase;
    /** A profile's name, or a model's. */
    model?: string;
    overrides?: Overrides;
}
export interface AssembledPrompt {
    layers: {
        name: LayerName;
        text: string;
        hash: string;
    }[];
    prompt: string;
    phase: Phase;
    mode: Mode;
    profile: string;
    adapter: string;
    verbosity: Verbosity | null;
    reasoning_effort: Effort;
}
/** Pure. Throws a WarrantError when the model's profile disallows the mode, or the task's higher one. */
export declare function assemblePrompt(request: PromptRequest): AssembledPrompt;
