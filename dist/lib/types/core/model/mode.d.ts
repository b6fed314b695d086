import type { ModeOverride } from '../../generated/policy.js';
import type { Mode } from '../../generated/verdict.js';
export type { Mode };
/** From the least risk to the most. */
export declare const MODES: readonly Mode[];
export type GateSettings = Required<NonNullable<ModeOverride['gates']>>;
export type ModeRules = Required<Omit<ModeOverride, 'gates'>> & {
    gates: GateSettings;
};
export type ModeTable = Record<Mode, ModeRules>;
export declare function isAbove(mode: Mode, other: Mode): boolean;
export declare function highestMode(modes: Mode[]): Mode;
/** A mode as people spell it: any letter case, with a hyphen or a space, or PlanGate's old name `full`. */
export declare function parseMode(word: string): Mode | null;
