import type { Policy, PresetName } from '../../core/model/policy.ts';
import { PRESETS } from '../../generated/presets.ts';

/** The policy under test, and the same policy with `preset` set to each other one. */
export interface PolicyUnderTest {
  policy: Policy;
  variants: Policy[];
}

/** `read` gives the policy as it is written, or with the preset that it is given. */
export function withEachPreset(read: (preset?: PresetName) => Policy): PolicyUnderTest {
  const policy = read();
  const others = (Object.keys(PRESETS) as PresetName[]).filter((preset) => preset !== policy.preset);
  return { policy, variants: others.map((preset) => read(preset)) };
}
