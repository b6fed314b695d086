import { namesOf } from '../../core/model/files.ts';
import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import type { Parsed } from '../../core/model/problem.ts';
import type { PolicyFacts } from '../../core/model/snapshot.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { readPolicy } from '../../formats/policy/read.ts';

const DERIVED_KEYS = ['hash', 'profileHashes', 'origins'];

function changedKeys(before: Policy, after: Policy): string[] {
  const keys = (Object.keys(after) as (keyof Policy)[]).filter((key) => !DERIVED_KEYS.includes(key));
  return keys.filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
}

export async function readPolicyFacts(source: ChangeSource, base: Parsed<Policy>): Promise<PolicyFacts> {
  const baseProblems = base.ok ? [] : base.problems;
  if (!source.files.some((file) => namesOf(file).includes(POLICY_PATH)))
    return { baseProblems, proposedProblems: [], changedKeys: [] };
  const { files } = await source.read({ files: [{ revision: source.head, path: POLICY_PATH }] });
  const proposed = readPolicy(files[0] ?? null);
  return {
    baseProblems,
    proposedProblems: proposed.ok ? [] : proposed.problems,
    changedKeys: base.ok && proposed.ok ? changedKeys(base.value, proposed.value) : [],
  };
}
