import { MODES, type Mode, type ModeRules, type ModeTable } from '../../core/model/mode.ts';
import type { Policy } from '../../core/model/policy.ts';
import { MODE_TABLE } from '../../generated/modes.ts';
import type { PolicyFile } from '../../generated/policy.ts';
import { sha256 } from '../../system/hash.ts';
import { DEFAULT_TASK_ROOTS } from '../task/layouts.ts';
import { DEFAULT_EXEMPT, DEFAULT_FLOORS, DEFAULT_LABELS, DEFAULT_SIZE_IGNORE } from './defaults.ts';
import { profileHash } from './profile-hash.ts';

function rulesOf(file: PolicyFile, mode: Mode): ModeRules {
  const cells = file.modes?.[mode];
  return { ...MODE_TABLE[mode], ...cells, gates: { ...MODE_TABLE[mode].gates, ...cells?.gates } };
}

/** Fills in the defaults. `text` is what the file held, which the policy's hash covers. */
export function resolvePolicy(file: PolicyFile = {}, text: string = ''): Policy {
  const { version: _version, default_floors: withDefaultFloors = true, ...given } = file;
  const profiles = Object.entries(file.verification_profiles ?? {});
  return {
    enforcement: 'block',
    require_plan: 'always',
    brains: ['role:write'],
    maids: [],
    self_approval: false,
    settle_seconds: 10,
    delay_hours: 24,
    signers: {},
    require_signature: false,
    size_ignore: DEFAULT_SIZE_IGNORE,
    checks: [],
    paired: [],
    exempt: DEFAULT_EXEMPT,
    canonical: [],
    banned_words: [],
    verification_profiles: {},
    maid_registry: {},
    intent_maid_routes: {},
    ...given,
    task_roots: (file.task_roots ?? DEFAULT_TASK_ROOTS).map((root) => root.replace(/\/$/, '')),
    labels: { ...DEFAULT_LABELS, ...file.labels },
    floors: [...(withDefaultFloors ? DEFAULT_FLOORS : []), ...(file.floors ?? [])],
    modes: Object.fromEntries(MODES.map((mode) => [mode, rulesOf(file, mode)])) as ModeTable,
    overrides: file.modes ?? {},
    profileHashes: Object.fromEntries(profiles.map(([name, steps]) => [name, profileHash(steps)])),
    hash: sha256(text),
  };
}
