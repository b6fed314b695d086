import { highestMode, type Mode } from '../../core/model/mode.ts';
import type { Policy } from '../../core/model/policy.ts';
import { WarrantError } from '../../core/model/problem.ts';
import type { Effort, Verbosity } from '../../generated/model-profiles.ts';
import { TEXTS } from '../../generated/prompt-texts.ts';
import { sha256 } from '../../system/hash.ts';
import { expectedMode } from './expected-mode.ts';
import { NO_OVERRIDES, type Overrides } from './overrides.ts';
import type { Phase } from './phases.ts';
import { profileFor, verbosityOf } from './profiles.ts';
import { riskRules } from './risk-mode.ts';
import { type TaskBriefing, taskContext } from './task-context.ts';
import { fill } from './template.ts';

export const LAYERS = [
  'base_contract',
  'phase_contract',
  'risk_mode_contract',
  'model_adapter',
  'task_context',
] as const;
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
  layers: { name: LayerName; text: string; hash: string }[];
  prompt: string;
  phase: Phase;
  mode: Mode;
  profile: string;
  adapter: string;
  verbosity: Verbosity | null;
  reasoning_effort: Effort;
}

/** Pure. Throws a WarrantError when the model's profile disallows the mode, or the task's higher one. */
export function assemblePrompt(request: PromptRequest): AssembledPrompt {
  const { task, policy, mode, phase, verdict, overrides = NO_OVERRIDES } = request;
  const { name: profileName, profile } = profileFor(request.model, overrides.profiles);
  const expected = expectedMode(task, policy, verdict);
  const barred = [mode, highestMode([mode, expected])].find((each) => profile.disallowed_modes?.includes(each));
  if (barred) {
    throw new WarrantError({
      cause: `The model profile ${profileName} is not allowed in ${barred} mode: its \`disallowed_modes\` lists it.`,
      fix: 'Choose another model for this task.',
    });
  }
  const { adapter } = profile;
  const style = { verbosity: verbosityOf(profile, phase), reasoning_effort: profile.reasoning_effort_by_mode[mode] };
  const text = (name: string, values?: Record<string, string | null>): string => {
    const template = overrides.texts[name] ?? TEXTS[name];
    if (template === undefined) throw new WarrantError({ cause: `There is no text ${name}.`, fix: 'Add it.' });
    return fill(template, values);
  };
  const texts: Record<LayerName, string> = {
    base_contract: text('base.md'),
    phase_contract: text(`phases/${phase}.md`),
    risk_mode_contract: text('risk-mode.md', {
      mode,
      rules: riskRules(policy, mode, expected),
    }),
    model_adapter: text(`adapters/${adapter}.md`, style),
    task_context: text('task-context.md', { task: taskContext(request) }),
  };
  const layers = LAYERS.map((name) => ({ name, text: texts[name], hash: sha256(texts[name]) }));
  const prompt = layers.map((layer) => layer.text).join('\n\n');
  return { layers, prompt, phase, mode, profile: profileName, adapter, ...style };
}
