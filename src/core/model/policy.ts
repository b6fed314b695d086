import type { NamedCheck, PolicyFile } from '../../generated/policy.ts';
import type { PlanSource } from '../../generated/verdict.ts';
import type { ModeTable } from './mode.ts';

export const POLICY_PATH = '.github/warrant.yml';
/** Where `warrant init` copies the Action. */
export const ACTION_FOLDER = '.github/warrant/action';

/** Where a value was written, and the same for each key or item inside it. */
export interface ValueOrigin {
  path: string;
  line: number;
  inside: ValueOrigins;
}

export type ValueOrigins = Map<string | number, ValueOrigin>;

export type PresetName = NonNullable<PolicyFile['preset']>;

/** The preset, with every policy file laid over it. */
export type Policy = Required<
  Omit<PolicyFile, 'version' | 'extends' | 'locked' | 'modes' | 'labels' | 'default_floors' | 'checks' | 'plan_sources'>
> & {
  checks: NamedCheck[];
  labels: Required<NonNullable<PolicyFile['labels']>>;
  modes: ModeTable;
  /** By top-level key. Ask `originOf`. */
  origins: ValueOrigins;
  /** The hash of each verification profile, since a gate cannot hash. */
  profileHashes: Record<string, string>;
  hash: string;
};

type PresetKey =
  'modes' | 'plan_files' | 'ignore_checks' | 'vendor_folders' | 'routine' | Extract<keyof Policy, `size_${string}`>;

/** The files of `contracts/presets/`. `full` is whole, and any other holds only what differs from it. */
export type Presets = Record<Exclude<PresetName, 'full'>, PolicyFile> & { full: Pick<Policy, PresetKey> };

export type RoutineKind = Policy['routine'][number];

/** Where a plan may be written in any mode. The mode is known only once the plan is read. */
export function planSourcesOf({ modes }: Policy): Set<PlanSource> {
  return new Set(Object.values(modes).flatMap((rules) => rules.plan_sources));
}

/** The file and line of a field such as `['floors', 2, 'paths', 0]`; undefined where the value is the preset's. */
export function originOf({ origins }: Policy, [key = '', ...rest]: (string | number)[]): ValueOrigin | undefined {
  return rest.reduce((outer: ValueOrigin | undefined, part) => outer?.inside.get(part), origins.get(key));
}
