// A project whose policy has a witness, and records as one would write them.
import { readFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { WITNESS_WORKFLOW } from '../../src/core/model/witness.ts';
import type { WitnessRecord } from '../../src/generated/witness.ts';
import { type LoadedPull, loadPull } from '../../src/sources/github/pull-snapshot.ts';
import type { Sandbox } from '../sandbox/index.ts';
import { botOn, POLICY, SMALL_BASE } from './stage.ts';

export const WITNESS_POLICY = {
  witness: { workflow: WITNESS_WORKFLOW },
  verification_profiles: { default: [{ name: 'test', run: 'npm test' }] },
  modes: { ultra_light: { gates: { proof: true, checks: 'all' } } },
};

export const WITNESS_BASE = {
  ...SMALL_BASE,
  [POLICY]: stringify(WITNESS_POLICY),
  [WITNESS_WORKFLOW]: readFileSync('examples/warrant-witness.yml', 'utf8'),
};

export const PROVING_TEST = { name: 'refuses an old token', head: 'passed', without_change: 'failed' } as const;

/** An honest record of the pull request as it is now. Reading for it leaves no request in the log. */
export async function recordOf(github: Sandbox, pull: number, more: Partial<WitnessRecord> = {}) {
  const client = botOn(github, 'owner').github;
  const { snapshot } = (await loadPull(client, pull, { gates: 'files', publishing: false })) as LoadedPull;
  github.requests.splice(0, Infinity, ...github.requests.filter(({ token }) => token !== 'owner'));
  const passed = more.passed ?? true;
  return {
    schema_version: 1,
    head: snapshot.head as string,
    merge_base: snapshot.base,
    change_digest: snapshot.changeDigest,
    passed,
    profile: { name: 'default', hash: snapshot.policy.profileHashes.default as string },
    steps: [{ name: 'test', command: 'npm test', passed, duration_ms: 5 }],
    tests: [PROVING_TEST],
    old_tests: [],
    uncovered: [],
    ...more,
  } satisfies WitnessRecord;
}
