import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { listOf, shellWord, shorten, unique } from '../../core/text/words.ts';
import type { IntentRoute, MaidEntry } from '../../generated/policy.ts';
import { findProfile, profileFor } from '../prompt/profiles.ts';
import type { Intake } from './intake.ts';

export interface Maid {
  name: string;
  entry: MaidEntry;
}

/** What the user asked for by name. */
export interface MaidChoice {
  maid?: string;
  executionProfile?: string;
}

export interface Routing {
  /** Those that may work, the first choice first. */
  maids: Maid[];
  /** Why each of the others may not. */
  barred: string[];
}

function refuseUnknown(name: string | undefined, what: string, known: string[]): void {
  if (name === undefined || known.includes(name)) return;
  const fix = known.length > 0 ? `Choose ${listOf(known, 10, 'or')}.` : 'Add it to `maid_registry` on the base branch.';
  throw new WarrantError({
    path: POLICY_PATH,
    cause: `The base's policy has no ${what} \`${shorten(name, 80)}\`.`,
    fix,
  });
}

export function checkMaidChoice({ maid_registry: registry }: Policy, { maid, executionProfile }: MaidChoice): void {
  refuseUnknown(maid, 'Maid', Object.keys(registry));
  const profiles = Object.values(registry).flatMap((entry) => entry.execution_profile ?? []);
  refuseUnknown(executionProfile, 'execution profile', unique(profiles));
}

export function modelOf({ model_profile: profile, model }: MaidEntry): string | undefined {
  return profile ?? model;
}

/** Why this Maid's model may not do work of this mode, if so. */
export function modelBar(
  { name, entry }: Maid,
  { mode, overrides }: Pick<Intake, 'mode' | 'overrides'>,
): string | null {
  // A mistyped name would otherwise fall back to a profile that bars nothing.
  if (entry.model_profile && !findProfile(entry.model_profile, overrides.profiles)) {
    return `${name} names the model profile \`${entry.model_profile}\`, which does not exist.`;
  }
  const { name: profileName, profile } = profileFor(modelOf(entry), overrides.profiles);
  return profile.disallowed_modes?.includes(mode)
    ? `${name} has the model profile ${profileName}, which is not allowed in ${mode} mode.`
    : null;
}

function adoptionBar({ name, entry }: Maid, route: IntentRoute, { executionProfile }: MaidChoice): string | null {
  if (entry.adoption === 'research' && executionProfile !== entry.execution_profile) {
    return `${name} is a research Maid, and starts only with \`--execution-profile ${shellWord(entry.execution_profile ?? '')}\`.`;
  }
  const offRoute = entry.adoption === 'limited_adoption' && !route.maids.includes(name);
  return offRoute ? `${name} has limited adoption, and this intent's route does not list it.` : null;
}

/** The named Maid; else those of the named execution profile; else the route's. */
export function routeTo(intake: Intake, route: IntentRoute, choice: MaidChoice): Routing {
  const registry = intake.policy.maid_registry;
  const { maid, executionProfile: profile } = choice;
  const ofProfile = (name: string): boolean => registry[name]?.execution_profile === profile;
  const routed = profile === undefined ? route.maids : [...route.maids, ...Object.keys(registry)].filter(ofProfile);
  const judged = unique(maid === undefined ? routed : [maid]).map((name) => {
    const each = { name, entry: registry[name] as MaidEntry };
    return { each, bar: adoptionBar(each, route, choice) ?? modelBar(each, intake) };
  });
  return {
    maids: judged.flatMap(({ each, bar }) => (bar ? [] : [each])),
    barred: judged.flatMap(({ bar }) => bar ?? []),
  };
}
