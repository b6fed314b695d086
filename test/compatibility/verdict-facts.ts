import type { Verdict } from '../../src/index.ts';

/** A verdict without its sentences, which may be reworded. */
export function verdictFacts(verdict: Verdict) {
  const { conclusion, stage, enforcement, size, subject, policy_hash, change_digest, approvals, waivers } = verdict;
  return {
    ...{ conclusion, stage, enforcement, size, subject, policy_hash, change_digest, approvals, waivers },
    mode: verdict.mode.effective,
    gates: Object.fromEntries(verdict.reasoning_path.map(({ gate, status }) => [gate, status])),
    obstructions: verdict.obstructions
      .map((each) => [each.gate, each.code, each.owner, ...each.paths].join(' '))
      .sort(),
    tasks: verdict.tasks.map(({ id, layout, plan_digest, steps, criteria, clauses }) => ({
      ...{ id, layout, plan_digest, steps },
      criteria: Object.fromEntries(criteria.map(({ id, status }) => [id, status])),
      clauses: Object.fromEntries(clauses.map(({ field, status }) => [field, status])),
    })),
  };
}
