// The tips of the branches that a pull request goes into, and the policy that each holds.
import { WarrantError } from '../../core/model/problem.ts';
import { type LoadedPolicy, loadPolicy } from '../snapshot/policy-chain.ts';
import type { GitHub, GraphqlFault } from './client.ts';
import { githubObjects, type ObjectCache } from './objects.ts';
import { githubParents } from './parents.ts';
import { policyFileOf } from './policy-file.ts';
import { BRANCH_QUERY, type BranchAnswer, type PullFields, type TipNode } from './pull-query.ts';

export interface BranchFacts {
  /** null when there is no such branch. */
  tip: TipNode | null;
  defaultBranch: string;
  /** How many open pull requests have it as their base. */
  openPulls: number;
}

export function isMissingPolicy({ type, path = [] }: GraphqlFault): boolean {
  return type === 'NOT_FOUND' && /^(policy|owners\d)$/.test(String(path.at(-1)));
}

export function goneBranch(name: string): WarrantError {
  return new WarrantError({
    cause: `The base branch \`${name}\` no longer exists.`,
    fix: 'Give the pull request another base.',
  });
}

export async function readBranch(github: GitHub, branch: string): Promise<BranchFacts> {
  const variables = { branch, ref: `refs/heads/${branch}` };
  const { data } = await github.graphql<BranchAnswer>(BRANCH_QUERY, variables, isMissingPolicy);
  const { ref, defaultBranchRef, pullRequests } = data.repository;
  return { tip: ref?.target ?? null, defaultBranch: defaultBranchRef.name, openPulls: pullRequests.totalCount };
}

export async function readTip(github: GitHub, branch: string): Promise<TipNode> {
  const { tip } = await readBranch(github, branch);
  if (!tip) throw goneBranch(branch);
  return tip;
}

/** The branch whose rules a pull request must meet: for a stacked one, the stack's base. */
export function trunkOf({ stack, baseRefName }: PullFields): string {
  return stack?.baseRefName ?? baseRefName;
}

/** The base's tip, and the tip that holds the rules. */
export async function readTips(github: GitHub, state: PullFields): Promise<{ base: TipNode; trusted: TipNode }> {
  const base = state.baseRef?.target;
  if (!base) throw goneBranch(state.baseRefName);
  return { base, trusted: trunkOf(state) === state.baseRefName ? base : await readTip(github, trunkOf(state)) };
}

/** The policy at a tip, with its parents. */
export async function policyOf(github: GitHub, tip: TipNode, cache?: ObjectCache): Promise<LoadedPolicy> {
  return loadPolicy(await policyFileOf(githubObjects(github, cache), tip), githubParents(github, cache));
}
