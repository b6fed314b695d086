import type { Obstruction, TaskSummary, Verdict } from '../../src/core/model/verdict.ts';

const DIGEST = `sha256:${'ab'.repeat(32)}`;

export function finding(changes: Partial<Obstruction> = {}): Obstruction {
  return {
    gate: 'scope',
    code: 'out_of_scope',
    owner: 'maid',
    status: 'fail',
    paths: ['src/db.ts'],
    reason: "src/db.ts is not in the plan's file list.",
    affected_contract_field: 'contract.allowed_operations',
    next_needed_decision: 'Revert the file, or add it to the plan.',
    ...changes,
  };
}

export const awaitedApproval = finding({
  gate: 'merge_approval',
  code: 'approval_needed',
  owner: 'brain',
  status: 'waiting',
  paths: [],
  reason: 'No Brain has approved this change.',
  next_needed_decision: 'Review the change, then apply the label `brain:approved`.',
  command: '/warrant approve',
});

export const unbackedPlan = finding({
  ...awaitedApproval,
  gate: 'plan_approval',
  code: 'approval_unbacked',
  reason: 'No Brain has approved the plan yet.',
  next_needed_decision: 'Read the plan and comment `/warrant approve plan`.',
  command: '/warrant approve plan',
});

export const staleLabel = finding({
  gate: 'merge_approval',
  owner: 'brain',
  status: 'waiting',
  code: 'approval_stale',
  paths: ['src/late.ts'],
  reason: 'The label by reviewer-a does not count: src/late.ts changed since.',
  next_needed_decision: 'Read what changed since, then approve again.',
});

export function task(changes: Partial<TaskSummary> = {}): TaskSummary {
  return {
    id: 'TASK-0042',
    path: 'docs/working/TASK-0042',
    layout: 'plangate',
    plan_digest: DIGEST,
    goal: 'Tokens expire after an hour.',
    criteria: [
      { id: 'AC-1', text: 'An expired token is refused', status: 'tested', proof: 'test `refuses an old token`' },
      { id: 'AC-2', text: 'The login page says why', status: 'claimed', proof: 'handoff.md:9' },
    ],
    steps: [{ name: 'test', command: 'npm test', passed: true }],
    clauses: [
      { field: 'contract.invariants[0]', text: 'The API stays', status: 'held', because: 'src/index.ts is unchanged' },
      { field: 'contract.invariants[1]', text: 'Logins stay fast', status: 'for_brain', because: 'it is prose' },
    ],
    ...changes,
  };
}

/** A task that was read from a pull request's description. */
export function described(changes: Partial<TaskSummary> = {}): TaskSummary {
  const origin = { id: 'description', path: 'description', layout: 'markdown', source: 'description' } as const;
  return task({ ...origin, criteria: [], steps: [], clauses: [], ...changes });
}

export function obstructed(changes: Partial<Verdict> = {}): Verdict {
  return {
    schema_version: 1,
    conclusion: 'obstructed',
    stage: 'change',
    mode: { effective: 'standard', declared: 'light', reasons: ['7 files changed; light allows 5'] },
    tasks: [task()],
    change_digest: DIGEST,
    reasoning_path: [
      { gate: 'plan', status: 'pass', because: 'the plan has a goal and 2 criteria' },
      { gate: 'plan_review', status: 'not_required', because: 'standard mode does not ask for it' },
      { gate: 'scope', status: 'fail', because: '1 of 7 files is outside the plan' },
      { gate: 'release_check', status: 'not_required', because: 'standard mode does not ask for it' },
      { gate: 'merge_approval', status: 'waiting', because: '0 of 1 approvals' },
    ],
    obstructions: [awaitedApproval, finding()],
    notes: [],
    enforcement: 'block',
    gates: 'all',
    policy_hash: DIGEST,
    subject: { repository: 'acme/demo', pull_request: 7, base: '1a'.repeat(20), head: '2b'.repeat(20) },
    size: { files: 7, lines: 120 },
    approvals: [],
    waivers: [],
    ...changes,
  };
}

export function waiting(changes: Partial<Verdict> = {}): Verdict {
  const steps = obstructed().reasoning_path.filter((step) => step.status !== 'fail');
  return obstructed({ conclusion: 'waiting', reasoning_path: steps, obstructions: [awaitedApproval], ...changes });
}

export function clear(changes: Partial<Verdict> = {}): Verdict {
  return obstructed({
    conclusion: 'clear',
    reasoning_path: [{ gate: 'merge_approval', status: 'pass', because: '1 of 1 approvals' }],
    obstructions: [],
    approvals: [
      {
        kind: 'merge',
        by: 'reviewer-a',
        via: 'label',
        at: '2026-05-17T09:30:00Z',
        head: '2b'.repeat(20),
        signed: false,
      },
    ],
    ...changes,
  });
}
