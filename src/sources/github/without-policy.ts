// A repository that has no policy file of its own, where the App's operator has said what is to happen.
import { lockOn } from '../../core/model/locks.ts';
import type { LoadedPolicy } from '../snapshot/policy-chain.ts';
import type { GitHub } from './client.ts';
import type { TipNode } from './pull-query.ts';
import { readTip } from './tips.ts';

/** `block` treats it like any other repository. */
export type WithoutPolicy = 'block' | 'advise' | 'skip';

export interface BaseFacts {
  branch: string;
  tip: TipNode;
  defaultBranch: string;
}

/** A branch that merely lacks the default branch's policy is still gated. A read that fails throws. */
export async function treatmentOf(
  github: GitHub,
  { branch, tip, defaultBranch }: BaseFacts,
  setting: WithoutPolicy = 'block',
): Promise<WithoutPolicy> {
  if (setting === 'block' || tip.policy !== null) return 'block';
  return branch === defaultBranch || (await readTip(github, defaultBranch)).policy === null ? setting : 'block';
}

/** A parent that cannot be used still blocks. So does a lock, which deleting a policy must not get round. */
export function treated(policy: LoadedPolicy, treatment: WithoutPolicy): LoadedPolicy {
  return policy.ok && treatment === 'advise' && !lockOn(policy.value, ['enforcement'])
    ? { ...policy, value: { ...policy.value, enforcement: 'advise' } }
    : policy;
}
