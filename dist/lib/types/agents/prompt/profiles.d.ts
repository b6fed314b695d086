import type { ModelProfile, Verbosity } from '../../generated/model-profiles.js';
import type { Phase } from './phases.js';
export type Profiles = Record<string, ModelProfile>;
export declare const FALLBACK_PROFILE = "legacy_or_unknown";
/** By a profile's name, else by its `model_ids`. The repository's profiles come before the shipped ones. */
export declare function findProfile(model: string, added?: Profiles): {
    name: string;
    profile: ModelProfile;
} | null;
export declare function profileFor(model: string | undefined, added?: Profiles): {
    name: string;
    profile: ModelProfile;
};
export declare function verbosityOf({ verbosity_by_phase: byPhase }: ModelProfile, phase: Phase): Verbosity | null;
