// The tips of the branches that a pull request goes into, and the policy that each holds.
import { kindOfMode } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import { type Parsed, WarrantError } from '../../core/model/problem.ts';
import { readPolicy } from '../../formats/policy/read.ts';
import type { GitHub, GraphqlFault } from './client.ts';
import type { GitHubObjects } from './objects.ts';
import { BRANCH_QUERY, type BranchAnswer, type PullFields, type TipNode } from './pull-query.ts';

export interface BranchFacts {
  /** null when there is no such branch. */
  tip: TipNode | null;
  defaultBranch: string;
  /** How many open pull requests have it as their base. */
  openPulls: number;
}

export function isMissingPolicy({ type, path = [] }: GraphqlFault): boolean {
  return type === 'NOT_FOUND' && path.at(-1) === 'policy';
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

export async function policyOf(objects: GitHubObjects, { policy: entry }: TipNode): Promise<Parsed<Policy>> {
  if (!entry) return readPolicy(null);
  objects.learn(entry.object);
  const [kind, size] = [kindOfMode(entry.mode), entry.object?.byteSize];
  const bytes = size !== undefined && size <= LIMITS.policyBytes ? await objects.bytes(entry.oid) : null;
  return readPolicy({ path: POLICY_PATH, kind, blob: entry.oid, size: size ?? 0, bytes });
}
