import { type Parsed } from '../../core/model/problem.js';
import type { Read } from '../../core/model/source.js';
import type { Profiles } from './profiles.js';
export declare const OVERRIDES_PATH = ".github/warrant/contracts";
/** A repository's own texts, by their names in contracts/, and its own model profiles. */
export interface Overrides {
    texts: Record<string, string>;
    profiles: Profiles;
}
export declare const NO_OVERRIDES: Overrides;
/** `texts` are the repository's own, which may add adapters. */
export declare function parseProfiles(path: string, text: string, texts?: Overrides['texts']): Parsed<Profiles>;
/** Give the base's revision, as for the policy, so that a branch cannot rewrite its own briefing. */
export declare function loadOverrides(read: Read, revision: string): Promise<Parsed<Overrides>>;
