import { GATES } from '../../core/gates/registry.ts';
import type { Mode, ModeRules } from '../../core/model/mode.ts';
import type { Snapshot } from '../../core/model/snapshot.ts';
import { obstructionOf, runGate } from '../../core/verdict/run-gate.ts';
import type { RunObstruction } from './obstruction.ts';

/** What fails in the Butler's gates when the snapshot is judged as a change of code, whatever it holds so far. */
export function failuresOf(
  moment: 'before' | 'after',
  facts: Snapshot,
  mode: Mode,
  rules: ModeRules = facts.policy.modes[mode],
): RunObstruction[] {
  const input = { snapshot: { ...facts, gates: 'files' }, mode, rules, stage: 'change', authority: null } as const;
  return GATES.filter(({ butler }) => butler?.includes(moment))
    .flatMap((gate) => runGate(gate, input).findings.map((finding) => obstructionOf(gate, finding)))
    .filter(({ status }) => status === 'fail');
}
