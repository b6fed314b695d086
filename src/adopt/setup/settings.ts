// A repository's settings on GitHub, as `init --enforce` and `doctor` read them.

import { globMatcher } from '../../core/text/glob.ts';
import { sameName } from '../../core/text/words.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { onRefusal } from '../../sources/github/errors.ts';
import { allPages } from '../../sources/github/paging.ts';
import { type Protection, readProtection } from '../../sources/github/protection.ts';

/** Every workflow's token acts as this app on github.com. */
export const ACTIONS_APP_ID = 15368;
export const RULESET_NAMES = { final: 'Warrant', firstPush: 'Warrant (admins may push the set-up)' } as const;

export interface RepositoryFacts {
  defaultBranch: string;
  isPublic: boolean;
  isAdmin: boolean;
  isEnterpriseServer: boolean;
}

export interface BranchRules extends Protection {
  /** null where the plan or the token gives no access to rulesets. */
  rulesets: { id: number; name: string; enforcement: string }[] | null;
}

export interface EventPolicy {
  id: number;
  name: string;
  source: string;
  allowed: string[];
  /** The policy has no rule but this one. */
  isOnlyRule: boolean;
}

export interface RulesetRule {
  type: string;
  parameters?: { allowed_events?: string[]; required_status_checks?: { context: string; integration_id?: number }[] };
}

interface ActionsPolicy {
  id: number;
  name: string;
  source: string;
  enforcement: string;
  rules?: RulesetRule[];
  conditions?: { workflow_path?: { include: string[]; exclude: string[] } } | null;
}

const ifHidden = onRefusal([403, 404], null);

export async function readRepository(github: GitHub): Promise<RepositoryFacts> {
  const { data, headers } = await github.get<{
    default_branch: string;
    private: boolean;
    permissions?: { admin: boolean };
  }>('~');
  return {
    defaultBranch: data.default_branch,
    isPublic: !data.private,
    isAdmin: data.permissions?.admin === true,
    isEnterpriseServer: 'x-github-enterprise-version' in headers,
  };
}

/** null when GitHub has no such branch. */
export async function readBranchRules(github: GitHub, branch: string): Promise<BranchRules | null> {
  const [protection, rulesets] = await Promise.all([
    readProtection(github, branch),
    allPages<NonNullable<BranchRules['rulesets']>[number]>(github, '~/rulesets?includes_parents=false').catch(ifHidden),
  ]);
  return protection && { ...protection, rulesets };
}

function covers({ conditions }: ActionsPolicy, path: string): boolean {
  const { include = [], exclude = [] } = conditions?.workflow_path ?? {};
  return (
    (include.length === 0 || include.includes('~ALL') || globMatcher(include)(path)) && !globMatcher(exclude)(path)
  );
}

/** The active Actions policies that limit a workflow's events. null when they cannot be read. */
export async function readEventPolicies(github: GitHub, workflowPath: string): Promise<EventPolicy[] | null> {
  const listing = await github
    .get<{ total_count: number; policies: ActionsPolicy[] }>('~/actions/policies?per_page=100')
    .catch(ifHidden);
  if (!listing || listing.data.total_count > listing.data.policies.length) return null;
  const active = listing.data.policies.filter(({ enforcement }) => enforcement === 'active');
  const detailed = await Promise.all(
    active.map(async (policy) =>
      policy.rules
        ? policy
        : (await github.get<ActionsPolicy>(`~/actions/policies/${policy.id}`).catch(ifHidden))?.data,
    ),
  );
  if (!detailed.every((policy) => policy !== undefined)) return null;
  return detailed
    .filter((policy) => covers(policy, workflowPath))
    .flatMap(({ id, name, source, rules = [] }) =>
      rules
        .filter(({ type }) => type === 'restrict_action_events')
        .map(({ parameters }) => ({
          id,
          name,
          source,
          allowed: parameters?.allowed_events ?? [],
          isOnlyRule: rules.length === 1,
        })),
    );
}

export async function missingLabels(github: GitHub, wanted: string[]): Promise<string[]> {
  const present = await allPages<{ name: string }>(github, '~/labels');
  return wanted.filter((label) => !present.some(({ name }) => sameName(name, label)));
}
