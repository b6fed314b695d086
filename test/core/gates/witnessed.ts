import { judge } from '../../../src/core/verdict/judge.ts';
import { buildSnapshot } from '../../../src/sources/snapshot/build.ts';
import { withWitness } from '../../../src/sources/snapshot/witnessed.ts';
import { sha256 } from '../../../src/system/hash.ts';
import { BASE, HEAD, NOW, pullWith, sourceOf } from '../../support/facts.ts';
import { policyIn } from '../../support/parents.ts';

export const WORKFLOW = '.github/workflows/warrant-witness.yml';
export const STEP = { name: 'test', run: 'npm test', report: 'out.xml' };
export const DESCRIPTION =
  'Mode: high_risk\n\n## Goal\nA stolen token stops working.\n\n## Acceptance Criteria\n- AC-1: an old token is refused\n';

export const newTest = (without_change: string, more: object = {}) => ({
  name: 'refuses an old token',
  file: 'test/token.test.ts',
  change: 'added',
  head: 'passed',
  without_change,
  ...more,
});

export const oldTest = (fate: string) => ({ name: 'accepts any token', file: 'test/token.test.ts', fate });

/** An approved pull request with green CI under `lean`. `record` is laid over a passing one; null gives none. */
export async function witnessed(scene: any = {}) {
  const { title = 'fix: refuse old tokens', body = DESCRIPTION, gates, policy: own, record, reading, facts } = scene;
  const policy = {
    preset: 'lean',
    witness: { workflow: WORKFLOW },
    verification_profiles: { default: [STEP] },
    modes: { high_risk: { gates: { ...gates } } },
    ...own,
  };
  const source = sourceOf({ ...scene, policy });
  const built = await buildSnapshot({
    source,
    ...(await policyIn(source)),
    origin: { author: 'agent', branch: '', title, body, described: true, commits: [] },
    now: new Date(NOW * 1000).toISOString(),
  });
  const checks = [{ name: 'test', app: 'github-actions', state: 'success' as const }];
  const asked = { ...built, pull: pullWith({ 'reviewer-a': 1 }, { checks }), ...facts };
  const whole = {
    schema_version: 1,
    head: HEAD,
    merge_base: BASE,
    change_digest: built.changeDigest,
    passed: true,
    profile: { name: 'default', hash: built.policy.profileHashes.default },
    steps: [{ name: 'test', command: 'npm test', passed: true, duration_ms: 5 }],
    tests: [],
    old_tests: [],
    uncovered: [],
    ...record,
  };
  const found = { state: 'found', record: whole, hash: sha256('record'), link: 'https://example.com/runs/7' };
  const snapshot = record === null ? asked : withWitness(asked, reading ?? found);
  const { verdict } = judge(snapshot);
  const codesIn = (findings: any[], gate?: string) =>
    findings.flatMap((each) => (!gate || each.gate === gate ? each.code : [])).join(' ');
  return {
    snapshot,
    verdict,
    blocks: (gate?: string) => codesIn(verdict.obstructions, gate),
    notes: (gate?: string) => codesIn(verdict.notes, gate),
    status: (gate: string) => verdict.reasoning_path.find((step) => step.gate === gate)?.status,
    criteria: verdict.tasks.flatMap((task) => task.criteria.map(({ status }) => status)),
  };
}
