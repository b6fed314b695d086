import { stringify } from 'yaml';

const HASH = `sha256:${'a'.repeat(64)}`;

export const POLICY = {
  version: 1,
  task_roots: ['docs/working', 'specs', 'openspec/changes', '.kiro/specs'],
  brains: ['role:maintain', '@acme/core'],
  maids: ['agent'],
  settle_seconds: 5,
  labels: { approved: 'go' },
  floors: [{ paths: ['src/billing/**'], mode: 'high_risk', brains: ['@acme/payments'] }],
  size_ignore: ['**/*.{md,txt}', '[a-c]*/**'],
  modes: { standard: { max_files: 20, plan_needs: ['goal'], gates: { acceptance: 'claimed' } } },
  checks: [{ name: 'test', app: 'github-actions', paths: ['src/**'] }],
  paired: [{ when: ['src/**'], also: ['docs/api/**'] }],
  exempt: [{ authors: ['renovate[bot]'], paths: ['package.json'] }],
  canonical: ['docs/adr/**'],
  banned_words: ['secret'],
  verification_profiles: { default: [{ name: 'test', run: 'npm test', junit: 'out/*.xml' }] },
  maid_registry: { format: { kind: 'script', command: ['npm', 'run', 'format'] } },
};

export const CONTRACT = {
  transition_contract: {
    actor: { type: 'ai', role: 'Executor' },
    transition: {
      current_state: 'Tokens never expire',
      desired_state: { summary: 'Tokens expire', acceptance_conditions: ['AC-9: a revoked token is refused'] },
    },
    contract: {
      allowed_operations: ['modify src/{token,clock}.ts', { operation: 'Cover it with tests', paths: ['test/**'] }],
      forbidden_operations: ['delete test/**', 'Log a token'],
      invariants: [
        { invariant: 'The exports stay', unchanged: ['src/index.ts'] },
        { invariant: 'It runs', step: 'test' },
      ],
      context_sources: {
        allowed: [{ ref: 'docs/tokens.md', reliance: 'allowed' }],
        excluded: [{ ref: 'docs/drafts/', reason: 'never agreed' }],
      },
      stop_conditions: [{ condition: 'A table must change', paths: ['db/**'] }],
    },
    warrant_required: {
      calibration: { target: 'token lifetime', severity: 'low', pace: 'normal' },
      precedent_citations: ['TASK-1'],
      evidence_required: ['V-3'],
      authority_required: ['@acme/security'],
      rollback_or_recovery: 'Revert the commit',
    },
    uncertainty_handling: { may_infer: true, may_commit_inference: false },
    projection_required: { required_fields: ['Known issues'] },
    obstruction_handling: { required_fields: ['reason'] },
  },
};

export const JSON_RECORDS = {
  'approvals/c3.json': {
    task_id: 'T-1',
    phase: 'C-3',
    c3_status: 'APPROVED',
    approved_by: 'reviewer-a',
    approved_at: '2027-01-01T00:00:00Z',
    plan_hash: HASH,
    _warrant: { version: 1, plan_digest: HASH },
  },
  'acceptance-result.json': {
    taskId: 'T-1',
    decision: 'PASS',
    acceptanceCriteria: [
      { acId: 'AC-1', decision: 'PASS' },
      { acId: 'AC-2..3', decision: 'PASS' },
    ],
  },
  'result.json': {
    relied_on: ['docs/tokens.md', { ref: 'docs/drafts/a.md' }],
    inferences: [{ text: 'Clocks agree', committed: true, affects_transition: false }],
    obstructions: [{ reason: 'A table', affected_contract_field: 'contract.stop_conditions[0]', resolved: false }],
  },
  'evidence/run.json': {
    schema_version: 1,
    task_id: 'T-1',
    change_digest: HASH,
    plan_digest: HASH,
    passed: true,
    profile: { name: 'default', hash: HASH },
    steps: [{ name: 'test', command: 'npm test', passed: true, exit_status: 0, duration_ms: 1 }],
    criteria: [{ id: 'AC-1', passed: 1, failed: 0, skipped: 0, tests: ['T-1 AC-1'] }],
  },
};

const PLAN =
  'Mode: standard\n\n## Goal\n\nTokens expire.\n\n## Acceptance Criteria\n\n- AC-1: an old token is refused\n' +
  '- [ ] AC-2: a fresh one passes (test: `fresh`)\n- AC-3: it is documented (manual)\n\n## Files\n\n' +
  '- `src/{token,clock}.ts`\n- test/** (new)\n- Do not touch: `db/`\n';

/** What lies beside the plan in a finished task. */
export const RECORDS = {
  'handoff.md':
    '## Results\n\n| AC | Result |\n|---|---|\n| AC-1 | PASS |\n| AC-2, AC-3 | ✅ |\n\n## Known issues\n\nNone.\n',
  'review-self.md': '# Self-review\n\nThe clock is passed in.\n\nVerdict: PASS\n',
  'review-external.md': '## C-2\n\nSound.\n\nVerdict: PASS\n\n## V-3\n\nNo faults.\n\n**Verdict**: approved\n',
};

/** A valid task's plan documents in each layout, by its folder. */
export const PLANS: Record<string, Record<string, string>> = {
  'docs/working/T-1': {
    'plan.md': PLAN,
    'pbi-input.md': '## 受入基準\n\n| ID | 内容 |\n|---|---|\n| AC-1 | 古いトークンを拒否する |\n',
    'test-cases.md': '| Case | AC |\n|---|---|\n| TC-1〜3 | AC-1 |\n\n### TC-4\n\nCovers: AC-2\n',
  },
  'specs/T-1': {
    'spec.md': '## Summary\n\nTokens expire.\n\n- **FR-001**: It MUST refuse old tokens\n- **SC-001**: None gets in\n',
    'plan.md': PLAN,
  },
  'openspec/changes/T-1': {
    'proposal.md': '## Why\n\nTokens are stolen.\n',
    '.openspec.yaml': stringify({ schema: 'spec-driven', skip_specs: false }),
    'specs/auth/spec.md': '## ADDED Requirements\n\n### Requirement: Expiry\n\nIt SHALL refuse old tokens.\n',
  },
  '.kiro/specs/T-1': {
    'requirements.md':
      '## Introduction\n\nTokens expire.\n\n### Requirement 1\n\n#### Acceptance Criteria\n\n1. WHEN old THEN it SHALL refuse\n',
    'bugfix.md': '## Current Behavior\n\n1.1 It passes\n\n## Expected Behavior\n\n2.1 WHEN old THEN it SHALL refuse\n',
  },
};
