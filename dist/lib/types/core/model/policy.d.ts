import type { PolicyFile } from '../../generated/policy.js';
import type { ModeTable } from './mode.js';
export declare const POLICY_PATH = ".github/warrant.yml";
/** Where a value was written, and the same for each key or item inside it. */
export interface ValueOrigin {
    path: string;
    line: number;
    inside: ValueOrigins;
}
export type ValueOrigins = Map<string | number, ValueOrigin>;
/** The preset, with every policy file laid over it. */
export type Policy = Required<Omit<PolicyFile, 'version' | 'modes' | 'labels' | 'default_floors'>> & {
    labels: Required<NonNullable<PolicyFile['labels']>>;
    modes: ModeTable;
    /** By top-level key. Ask `originOf`. */
    origins: ValueOrigins;
    /** The hash of each verification profile, since a gate cannot hash. */
    profileHashes: Record<string, string>;
    hash: string;
};
/** The file and line of a field such as `['floors', 2, 'paths', 0]`; undefined where the value is the preset's. */
export declare function originOf({ origins }: Policy, [key, ...rest]: (string | number)[]): ValueOrigin | undefined;
