import { MODES } from '../../core/model/mode.ts';
import type { Policy, PolicyParent, PresetName, ValueOrigin, ValueOrigins } from '../../core/model/policy.ts';
import type { FieldPath, LineOf } from '../../core/text/schema-problems.ts';
import type { ModeOverride, PolicyFile } from '../../generated/policy.ts';
import { PRESETS } from '../../generated/presets.ts';
import { sha256 } from '../../system/hash.ts';
import { DEFAULTS } from './defaults.ts';
import { profileHash } from './profile-hash.ts';

/** One valid policy file. */
export interface PolicyLayer {
  path: string;
  text: string;
  values: PolicyFile;
  lineOf: LineOf;
  /** Absent for the repository's own file. */
  parent?: PolicyParent;
}

type Values = Record<string, unknown>;

// A layer's value replaces the one below it, except under these keys.
export const ADDED_UP = ['floors', 'checks', 'paired', 'rules', 'maids', 'banned_words'];
export const MERGED_BY_KEY = ['labels', 'modes'];

function originIn(layer: PolicyLayer, field: FieldPath, value: unknown = null): ValueOrigin {
  const inner = typeof value === 'object' ? Object.entries(value ?? {}) : [];
  const inside: ValueOrigins = new Map();
  for (const [name, each] of inner) {
    const key = Array.isArray(value) ? Number(name) : name;
    inside.set(key, originIn(layer, [...field, key], each));
  }
  return { path: layer.path, line: layer.lineOf(field), inside };
}

/** The values of `below` with those of `above` laid over them. It notes in `origins` where each came from. */
function layOver(below: Values, above: Values, origins: ValueOrigins, layer: PolicyLayer, outer: FieldPath): Values {
  const laid = Object.entries(above).map(([key, value]): [string, unknown] => {
    const field = [...outer, key];
    const inside = origins.get(key)?.inside ?? new Map();
    origins.set(key, { ...originIn(layer, field), inside });
    if (Array.isArray(value) && ADDED_UP.includes(String(field[0]))) {
      const earlier = below[key] as unknown[];
      for (const [at, item] of value.entries()) inside.set(earlier.length + at, originIn(layer, [...field, at], item));
      return [key, [...earlier, ...value]];
    }
    if (value && typeof value === 'object' && !Array.isArray(value) && MERGED_BY_KEY.includes(String(field[0])))
      return [key, layOver(below[key] as Values, value as Values, inside, layer, field)];
    origins.set(key, originIn(layer, field, value));
    return [key, value];
  });
  return { ...below, ...Object.fromEntries(laid) };
}

function presetValues(name: PresetName): typeof DEFAULTS {
  const layer = { path: '', text: '', values: PRESETS[name], lineOf: (): number => 0 };
  return layOver(DEFAULTS, { ...layer.values }, new Map(), layer, []) as typeof DEFAULTS;
}

/** A file as the layers that it stands for: first what it sets for every mode at once, then the rest. */
function longForms(layer: PolicyLayer): PolicyLayer[] {
  const { version, extends: parent, locked, default_floors, plan_sources: sources, checks, ...rest } = layer.values;
  const inEveryMode = (key: string, cells: ModeOverride): PolicyLayer => ({
    ...layer,
    values: { modes: Object.fromEntries(MODES.map((mode) => [mode, cells])) },
    lineOf: (): number => layer.lineOf([key]),
  });
  return [
    ...(sources ? [inEveryMode('plan_sources', { plan_sources: sources })] : []),
    ...(typeof checks === 'string' ? [inEveryMode('checks', { gates: { checks: 'all' } })] : []),
    { ...layer, values: Array.isArray(checks) ? { ...rest, checks } : rest },
  ];
}

/** The one way to a policy: the preset, and over it each layer in turn, the repository's own file last. */
export function resolvePolicy(...layers: PolicyLayer[]): Policy {
  const origins: ValueOrigins = new Map();
  const lastSaid = <Key extends keyof PolicyFile>(key: Key): PolicyFile[Key] =>
    layers.findLast(({ values }) => key in values)?.values[key];
  let values = presetValues(lastSaid('preset') ?? DEFAULTS.preset);
  if (lastSaid('default_floors') === false) values.floors = [];
  for (const layer of layers.flatMap(longForms))
    values = layOver(values, { ...layer.values }, origins, layer, []) as typeof DEFAULTS;
  const profiles = Object.entries(values.verification_profiles);
  return {
    ...values,
    task_roots: values.task_roots.map((root) => root.replace(/\/$/, '')),
    parents: layers.flatMap(({ parent }) => parent ?? []),
    hasOwnFile: layers.some(({ parent }) => !parent),
    locks: layers.flatMap(({ path, values: { locked = [] }, lineOf }) =>
      locked.map((key, index) => ({ key, path, line: lineOf(['locked', index]) })),
    ),
    origins,
    profileHashes: Object.fromEntries(profiles.map(([name, steps]) => [name, profileHash(steps)])),
    hash: sha256(layers.map(({ text }) => text).join('\0')),
  };
}
