import { baseName } from '../../core/model/files.ts';
import { globMatcher } from '../../core/text/glob.ts';
import type { ModelProfile, Verbosity } from '../../generated/model-profiles.ts';
import { PROFILES } from '../../generated/prompt-texts.ts';
import type { Phase } from './phases.ts';

export type Profiles = Record<string, ModelProfile>;

export const FALLBACK_PROFILE = 'legacy_or_unknown';

/** `gpt-5.5` and `gpt-5_5` are one name. */
function keyOf(name: string): string {
  return name.toLowerCase().replace(/[-.\s]/g, '_');
}

/** By a profile's name, else by its `model_ids`. The repository's profiles come before the shipped ones. */
export function findProfile(model: string, added: Profiles = {}): { name: string; profile: ModelProfile } | null {
  const all = [...Object.entries(added), ...Object.entries({ ...PROFILES, ...added })];
  const names = [model, baseName(model)];
  const shippedIds = (name: string): string[] => (Object.hasOwn(PROFILES, name) && PROFILES[name]?.model_ids) || [];
  const found =
    all.find(([name]) => names.map(keyOf).includes(keyOf(name))) ??
    all.find(([name, { model_ids: ids = shippedIds(name) }]) => names.some(globMatcher(ids, { ignoreCase: true })));
  return found ? { name: found[0], profile: found[1] } : null;
}

export function profileFor(model: string | undefined, added: Profiles = {}): { name: string; profile: ModelProfile } {
  const profile = { ...PROFILES, ...added }[FALLBACK_PROFILE] as ModelProfile;
  return (model ? findProfile(model, added) : null) ?? { name: FALLBACK_PROFILE, profile };
}

export function verbosityOf({ verbosity_by_phase: byPhase }: ModelProfile, phase: Phase): Verbosity | null {
  return phase === 'approve-wait' ? null : byPhase[phase === 'verify' ? 'review' : phase];
}
