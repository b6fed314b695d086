import type { Policy, PresetName } from '../../core/model/policy.ts';
import { orThrow } from '../../core/model/problem.ts';
import { policyFrom } from '../../formats/policy/read.ts';
import type { PolicyLayer } from '../../formats/policy/resolve.ts';
import { PRESETS } from '../../generated/presets.ts';

/** The policy under test, and the same policy with `preset` set to each other one that its parents allow. */
export interface PolicyUnderTest {
  policy: Policy;
  variants: Policy[];
}

export function withEachPreset(layers: PolicyLayer[]): PolicyUnderTest {
  const policy = orThrow(policyFrom(layers));
  const others = (Object.keys(PRESETS) as PresetName[]).filter((preset) => preset !== policy.preset);
  const variants = others.flatMap((preset) => {
    const variant = policyFrom([...layers, { path: '', text: '', values: { preset }, lineOf: (): number => 0 }]);
    return variant.ok ? variant.value : [];
  });
  return { policy, variants };
}
