import type { ModeOverride } from '../../generated/policy.ts';
import type { Mode } from '../../generated/verdict.ts';
import { normalised } from './unicode.ts';

export type { Mode };

/** From the least risk to the most. */
export const MODES: readonly Mode[] = ['ultra_light', 'light', 'standard', 'high_risk', 'critical'];

export type GateSettings = Required<NonNullable<ModeOverride['gates']>>;
export type ModeRules = Required<Omit<ModeOverride, 'gates'>> & { gates: GateSettings };
export type ModeTable = Record<Mode, ModeRules>;

export function isAbove(mode: Mode, other: Mode): boolean {
  return MODES.indexOf(mode) > MODES.indexOf(other);
}

export function highestMode(modes: Mode[]): Mode {
  return modes.reduce((highest, mode) => (isAbove(mode, highest) ? mode : highest), 'ultra_light');
}

/** A mode as people spell it: any letter case, with a hyphen or a space, or PlanGate's old name `full`. */
export function parseMode(word: string): Mode | null {
  const name = normalised(word, 'NFKC').trim().toLowerCase().replace(/[-\s]/g, '_');
  return name === 'full' ? 'high_risk' : (MODES.find((mode) => mode === name) ?? null);
}
