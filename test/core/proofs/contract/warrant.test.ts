import { describe, expect, it } from 'vitest';
import { toTime } from '../../../../src/core/model/pull.ts';
import { contractAuthorities } from '../../../../src/core/proofs/contract/authority.ts';
import {
  approvalText,
  BASE,
  contractText,
  judged,
  NOW,
  PLAN,
  pullWith,
  type Scene,
  snapshotOf,
} from '../../../support/facts.ts';

const EVIDENCE = 'warrant_required.evidence_required[0]';
const AUTHORITY = 'warrant_required.authority_required[0]';
const PRECEDENT = 'warrant_required.precedent_citations[0]';
const PACE = 'warrant_required.calibration.pace';
const needing = (warrant_required: object, scene: Scene = {}): Scene => ({ contract: { warrant_required }, ...scene });

describe('a verification step', () => {
  const policy = {
    verification_profiles: {
      default: [
        { name: 'types', run: 'tsc' },
        { name: 'web', run: 'web', paths: ['web/**'] },
      ],
    },
  };

  async function withRun(scene: Scene, exit: number, more: object = {}): Promise<Scene> {
    const snapshot = await snapshotOf(scene);
    const run = {
      schema_version: 1,
      task_id: 'TASK-1',
      change_digest: snapshot.changeDigest,
      plan_digest: snapshot.tasks[0]?.task.planDigest,
      passed: exit === 0,
      profile: { name: 'default', hash: snapshot.policy.profileHashes.default },
      steps: [{ name: 'types', command: 'tsc', passed: exit === 0, exit_status: exit, duration_ms: 1 }],
      criteria: [],
      ...more,
    };
    return { ...scene, records: { 'evidence/run.json': JSON.stringify(run) } };
  }

  const invariant = (step: string): Scene => ({
    policy,
    contract: { contract: { invariants: [{ invariant: 'It compiles', step }] } },
  });

  it.each([
    ['contract.invariants[0]', invariant('types')],
    [EVIDENCE, needing({ evidence_required: ['types'] }, { policy })],
  ])('holds %s only by passing in the current run', async (field, scene) => {
    expect((await judged(await withRun(scene, 0))).clause(field)).toBe('held');
    expect((await judged(await withRun(scene, 1))).breaches).toEqual([`step_failed ${field}`]);
    expect((await judged(scene)).breaches).toEqual([`step_not_run ${field}`]);
    const stale = await withRun(scene, 0, { change_digest: `sha256:${'0'.repeat(64)}` });
    expect((await judged(stale)).breaches).toEqual([`step_not_run ${field}`]);
  });

  it('fails if the profile does not have it', async () => {
    expect((await judged(invariant('tpyes'))).breaches).toEqual(['step_unknown contract.invariants[0]']);
  });

  it('is left for the Brain if it does not run on the changed paths', async () => {
    expect((await judged(invariant('web'))).clause('contract.invariants[0]')).toBe('for_brain');
  });
});

describe('required evidence', () => {
  const e2e = needing({ evidence_required: ['e2e'] }, { policy: { checks: [{ name: 'e2e', app: 'ci' }] } });

  it.each([
    ['success', 'ci', 'held'],
    ['failure', 'ci', 'breached'],
    ['running', 'ci', 'waiting'],
    ['success', 'impostor', 'waiting'],
  ] as const)('is a check: %s from %s is %s', async (state, app, status) => {
    expect(
      (await judged(e2e, { pull: pullWith({}, { checks: [{ name: 'e2e', app, state }] }) })).clause(EVIDENCE),
    ).toBe(status);
  });

  it('waits for a check without GitHub, and leaves it out where only files are judged', async () => {
    expect((await judged(e2e)).status).toBe('waiting');
    expect((await judged(e2e, { gates: 'files' })).status).toBe('pass');
  });

  it.each(['release_check', 'V-4'])('is a gate, even one that the mode does not ask for: %s', async (name) => {
    const scene = needing({ evidence_required: [name] });
    expect((await judged(scene)).breaches).toEqual([`gate_not_passed ${EVIDENCE}`]);
    const records = { 'release-check.md': 'The roll-out is staged.\n\nVerdict: PASS\n' };
    expect((await judged({ ...scene, records })).clause(EVIDENCE)).toBe('held');
  });

  it('is a file that is not empty or a blank template', async () => {
    const withFile = (name: string, text: string) =>
      judged(needing({ evidence_required: [name] }, { records: { [name]: text } }));
    expect((await withFile('evidence/load.txt', '9 ms')).clause(EVIDENCE)).toBe('held');
    expect((await withFile('evidence/load.txt', '')).breaches).toEqual([`evidence_file_missing ${EVIDENCE}`]);
    expect((await withFile('handoff.md', '## Results\n\n{results}\n')).clause(EVIDENCE)).toBe('breached');
  });

  it.each(['tset', 'contract'])('fails under the name %s, which is nothing that can be shown', async (name) => {
    expect((await judged(needing({ evidence_required: [name] }))).breaches).toEqual([`evidence_unknown ${EVIDENCE}`]);
  });
});

describe('required authority', () => {
  it.each([
    ['@acme/security', 'reviewer-b', 'held'],
    ['@acme/security', 'reviewer-a', 'waiting'],
    ['@Reviewer-A', 'reviewer-a', 'held'],
    ['Brain', 'reviewer-a', 'held'],
    ['role:admin', 'reviewer-a', 'waiting'],
    ['role:boss', 'reviewer-a', 'breached'],
    ['@acme/unreadable', 'reviewer-a', 'breached'],
  ])('%s, approved by %s, is %s', async (name, login, status) => {
    const { clause } = await judged(needing({ authority_required: [name] }), { pull: pullWith({ [login]: 1 }) });
    expect(clause(AUTHORITY)).toBe(status);
  });

  it.each(['outsider', '@acme/security'])('makes nobody a Brain by naming %s', async (name) => {
    const { verdict, clause } = await judged(needing({ authority_required: [name] }), {
      pull: pullWith({ outsider: 1 }),
    });
    expect([clause(AUTHORITY), verdict.approvals]).toEqual(['waiting', []]);
  });

  it('waits without GitHub, and is left out where only files are judged', async () => {
    const scene = needing({ authority_required: ['acme/Security', 'Somebody from legal'] });
    expect((await judged(scene)).breaches).toEqual([`authority_needed ${AUTHORITY}`]);
    expect((await judged(scene, { gates: 'files' })).status).toBe('pass');
    expect(contractAuthorities(await snapshotOf(scene))).toEqual(['@acme/security']);
  });
});

describe('pace', () => {
  const paced = (pace: string, policy?: object) => needing({ calibration: { pace } }, { policy });

  it('blocks at hold, and only flags urgency at immediate', async () => {
    expect((await judged(paced('hold'))).breaches).toEqual([`pace_hold ${PACE}`]);
    expect(await judged(paced('immediate'))).toMatchObject({
      notes: ['pace_immediate'],
      verdict: { conclusion: 'waiting' },
    });
  });

  it('is delayed for a day from the approval', async () => {
    expect((await judged(paced('delayed'), { pull: pullWith() })).clause(PACE)).toBe('waiting');
    const early = await judged(paced('delayed'), { pull: pullWith({ 'reviewer-a': 23 }) });
    expect(early.verdict).toMatchObject({ conclusion: 'waiting', recheck_at: toTime(NOW + 3600) });
    const due = await judged(paced('delayed'), { pull: pullWith({ 'reviewer-a': 24, 'reviewer-b': 1 }) });
    expect(due.verdict.conclusion).toBe('clear');
  });

  it.each([
    { modes: { ultra_light: { approvals: 2 } } },
    { floors: [{ paths: ['src/**'], mode: 'ultra_light', brains: ['@acme/security'] }] },
  ])("counts the policy's hours from the last approval that was needed: %j", async (policy) => {
    const pull = pullWith({ 'reviewer-a': 50, 'reviewer-b': 1 });
    const { verdict } = await judged(paced('delayed', { ...policy, delay_hours: 3 }), { pull });
    expect(verdict.recheck_at).toBe(toTime(NOW + 2 * 3600));
  });
});

describe('a precedent', () => {
  const calibration = { target: 'token expiry', severity: 'medium' };
  const OLD = 'docs/working/TASK-0';

  function citing(earlier: Record<string, any> = {}, scene: Scene = {}, name = 'TASK-0'): Scene {
    const warrant_required = { calibration, evidence_required: ['old.md'], ...earlier.warrant_required };
    const base = {
      [`${OLD}/plan.md`]: PLAN,
      [`${OLD}/contract.yml`]: contractText({ ...earlier, warrant_required }),
      [`${OLD}/approvals/c3.json`]: approvalText('TASK-0', ''),
      ...scene.base,
    };
    return needing({ calibration, precedent_citations: [name], evidence_required: ['new.md'] }, { ...scene, base });
  }

  it("makes its evidence enough, beside the contract's own", async () => {
    const { status, clause } = await judged(citing({}, { records: { 'old.md': 'shown' } }));
    expect([status, clause(PRECEDENT), clause(EVIDENCE)]).toEqual(['pass', 'held', 'for_brain']);
    expect((await judged(citing({}, { records: { 'new.md': 'shown' } }))).status).toBe('pass');
    expect((await judged(citing())).breaches).toEqual([`evidence_file_missing ${EVIDENCE}`]);
  });

  it('asks for its authority too', async () => {
    const scene = citing(
      { warrant_required: { authority_required: ['@acme/security'] } },
      { records: { 'old.md': 'shown' } },
    );
    expect((await judged(scene, { pull: pullWith({ 'reviewer-a': 1 }) })).breaches).toEqual([
      `authority_needed ${PRECEDENT}`,
    ]);
    expect((await judged(scene, { pull: pullWith({ 'reviewer-b': 1 }) })).status).toBe('pass');
    expect(contractAuthorities(await snapshotOf(scene))).toEqual(['@acme/security']);
  });

  it.each([
    ['the base has no such task', citing({}, {}, 'TASK-9')],
    ['it is this task', citing({}, {}, 'TASK-1')],
    ['not approved', citing({}, { base: { [`${OLD}/plan.md`]: `${PLAN}more\n` } })],
    ['its target is "billing"', citing({ warrant_required: { calibration: { ...calibration, target: 'billing' } } })],
    ['its severity is low', citing({ warrant_required: { calibration: { ...calibration, severity: 'low' } } })],
    ['do not cover src/token.ts', citing({ contract: { allowed_operations: ['modify web/**', 'Anything else'] } })],
  ])('is refused where %s', async (why, scene) => {
    expect((await judged({ ...scene, records: { 'old.md': 'shown' } })).obstructions).toMatchObject([
      { code: 'precedent_invalid', affected_contract_field: PRECEDENT, reason: expect.stringContaining(why) },
      { code: 'evidence_file_missing' },
    ]);
  });
});

describe('an invalidation condition', () => {
  const FIELD = 'projection_required.invalidation_conditions[0]';
  const THEN = 'a'.repeat(40);
  const contract = {
    projection_required: { invalidation_conditions: [{ condition: 'The format changes', paths: ['spec/*.md'] }] },
  };
  const approvedAt = (commit?: string) => ({
    'approvals/c3.json': approvalText('TASK-1', `sha256:${'0'.repeat(64)}`, commit),
  });

  it('holds until one of its paths differs on the base', async () => {
    const since = (path: string) => judged({ contract, records: approvedAt(THEN), diffs: { [THEN]: [path] } });
    expect((await judged({ contract, records: approvedAt(BASE) })).clause(FIELD)).toBe('held');
    expect((await since('README.md')).clause(FIELD)).toBe('held');
    expect((await since('spec/token.md')).breaches).toEqual([`contract_invalidated ${FIELD}`]);
  });

  it.each([{}, approvedAt(), approvedAt(THEN), approvedAt('HEAD')])(
    'fails without a known base commit (%#)',
    async (records) => {
      expect((await judged({ contract, records, diffs: { HEAD: [] } })).breaches).toEqual([
        `invalidation_unknown ${FIELD}`,
      ]);
    },
  );

  it('is, with a precedent, all that makes a contract read more', async () => {
    const callsFor = async (scene: Scene) => {
      const calls: string[] = [];
      await snapshotOf({ ...scene, records: approvedAt(THEN), calls });
      return calls;
    };
    const plain = await callsFor({});
    expect(plain).toEqual(await callsFor({ base: { 'docs/working/TASK-1/contract.yml': '' } }));
    expect(await callsFor({ contract })).toEqual([...plain, 'diff']);
  });
});

it('one word that was meant as prose is explained', async () => {
  const warrant_required = { evidence_required: ['screenshots'], authority_required: ['Maintainer'] };
  expect((await judged({ contract: { warrant_required } })).obstructions).toMatchObject([
    { code: 'evidence_unknown', next_needed_decision: expect.stringContaining('in several words') },
    { code: 'authority_needed', reason: expect.stringContaining('read as a GitHub login') },
  ]);
});
