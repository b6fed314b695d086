import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { RESULT_NAMES } from '../../core/model/pull.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { requires } from '../../sources/github/protection.ts';
import { sourcesOf } from '../doctor/app.ts';
import { creation, type SetupStep } from './apply.ts';
import { eventSteps } from './events.ts';
import type { FilePlan } from './file-plan.ts';
import { fileOnBranch, gateRunsOnBranch, policyOnBranch } from './on-branch.ts';
import {
  ACTIONS_APP_ID,
  type BranchRules,
  missingLabels,
  type RepositoryFacts,
  RULESET_NAMES,
  type RulesetRule,
  readBranchRules,
} from './settings.ts';

export interface GitHubPlan {
  steps: SetupStep[];
  /**
   * - `required`: `warrant` is required of everybody.
   * - `first_push`: required too, but admins may push, since the set-up has yet to arrive that way.
   * - `deferred`: not required yet, since a pull request would wait for a workflow that is not there.
   * - `stranded`: required by an earlier rule, though the workflow is not there.
   */
  protection: 'required' | 'first_push' | 'deferred' | 'stranded';
  /** Whether an admin can still push to the default branch after the steps. */
  takesPushes: boolean;
  /** Whether the policy that is on the default branch now lets everything pass. */
  advisesStill: boolean;
  warnings: string[];
}

type ProtectionPlan = Pick<GitHubPlan, 'steps' | 'protection'>;

export interface EnforceRequest {
  github: GitHub;
  facts: RepositoryFacts;
  files: Pick<FilePlan, 'policy' | 'gate'>;
  /** The branch that is checked out. */
  branch: string;
  /** The App that publishes the result, where no workflow does. */
  appId?: number;
}

const LABELS: Record<keyof Policy['labels'], { color: string; description: string }> = {
  approved: { color: '1a7f37', description: 'A Brain approves this change as it is now' },
  plan_approved: { color: '0969da', description: 'A Brain approves the plan' },
  hold: { color: 'cf222e', description: 'A Brain holds the merge' },
  emergency: { color: 'bf8700', description: 'Gates were waived in an emergency; follow up' },
};
const ADMINS = { actor_type: 'RepositoryRole', actor_id: 5, bypass_mode: 'always' };

async function labelSteps({ github, files: { policy } }: EnforceRequest): Promise<SetupStep[]> {
  const missing = await missingLabels(github, Object.values(policy.labels));
  return Object.entries(LABELS).flatMap(([key, look]) => {
    const name = policy.labels[key as keyof typeof LABELS];
    return missing.includes(name)
      ? [creation(github, `create the label ${name}`, '~/labels', { name, ...look }, name)]
      : [];
  });
}

function rulesetCreation({ github, facts, files, appId }: EnforceRequest, firstPush: boolean): SetupStep {
  // Pinned to Actions, the status cannot be posted with a person's token. Enterprise Server has its own app ids.
  const source = appId ?? (files.gate?.filesOnly || facts.isEnterpriseServer ? undefined : ACTIONS_APP_ID);
  const parameters = {
    required_status_checks: [{ context: RESULT_NAMES.all, integration_id: source }],
    strict_required_status_checks_policy: false,
  };
  const body = {
    name: firstPush ? RULESET_NAMES.firstPush : RULESET_NAMES.final,
    target: 'branch',
    enforcement: 'active',
    conditions: { ref_name: { include: ['~DEFAULT_BRANCH'], exclude: [] } },
    bypass_actors: firstPush ? [ADMINS] : [],
    rules: [{ type: 'required_status_checks', parameters }],
  };
  const from = appId ? ` from the App ${appId}` : '';
  const what = `require \`warrant\`${from} on ${facts.defaultBranch}, in the ruleset "${body.name}"`;
  return creation(github, what, '~/rulesets', body);
}

function endOfFirstPush({ github, facts }: EnforceRequest, id: number): SetupStep {
  return {
    what: `stop admins from pushing past the gate to ${facts.defaultBranch}`,
    async run(): Promise<() => Promise<unknown>> {
      const path = `~/rulesets/${id}`;
      const { name, bypass_actors = [] } = (await github.get<{ name: string; bypass_actors?: (typeof ADMINS)[] }>(path))
        .data;
      const others = bypass_actors.filter(
        (actor) => actor.actor_type !== ADMINS.actor_type || actor.actor_id !== ADMINS.actor_id,
      );
      await github.send('PUT', path, { name: RULESET_NAMES.final, bypass_actors: others });
      return () => github.send('PUT', path, { name, bypass_actors });
    },
  };
}

function ownRuleset({ rulesets }: BranchRules): { id: number; name: string } | undefined {
  return rulesets?.find(({ name }) => Object.values<string>(RULESET_NAMES).includes(name));
}

/** Moves Warrant's own ruleset over to the App. Any other rule is left to whoever made it. */
async function planPin(
  { github, facts, appId }: EnforceRequest,
  branchRules: BranchRules,
): Promise<Pick<GitHubPlan, 'steps' | 'warnings'>> {
  const others = sourcesOf(branchRules).filter((source) => source !== appId);
  if (!appId || others.length === 0) return { steps: [], warnings: [] };
  const own = ownRuleset(branchRules);
  const path = `~/rulesets/${own?.id}`;
  const before = own ? ((await github.get<{ rules?: RulesetRule[] }>(path)).data.rules ?? []) : [];
  const rules = structuredClone(before);
  const checks = rules
    .flatMap(({ parameters }) => parameters?.required_status_checks ?? [])
    .filter(({ context, integration_id: source }) => context === RESULT_NAMES.all && source !== appId);
  for (const check of checks) check.integration_id = appId;
  const step: SetupStep = {
    what: `take \`warrant\` only from the App ${appId}, in the ruleset "${own?.name}"`,
    async run(): Promise<() => Promise<unknown>> {
      await github.send('PUT', path, { rules });
      return () => github.send('PUT', path, { rules: before });
    },
  };
  const foreign = `A rule of your own on ${facts.defaultBranch} requires \`warrant\`, and not from the App ${appId}. Set its source to the App.`;
  return { steps: checks.length > 0 ? [step] : [], warnings: others.length > checks.length ? [foreign] : [] };
}

/** Without a policy the App may publish nothing, or ask the set-up itself for a task folder. */
async function hasArrived({ github, facts, files: { gate } }: EnforceRequest): Promise<boolean> {
  if (gate) return gateRunsOnBranch(github, gate.workflow.path, facts.defaultBranch);
  return (await fileOnBranch(github, POLICY_PATH, facts.defaultBranch)) !== null;
}

async function planProtection(request: EnforceRequest, rules: BranchRules): Promise<ProtectionPlan> {
  const { github, facts } = request;
  const [arrived, own] = [await hasArrived(request), ownRuleset(rules)];
  if (requires(rules, RESULT_NAMES.all)) {
    if (own?.name !== RULESET_NAMES.firstPush) return { steps: [], protection: arrived ? 'required' : 'stranded' };
    return arrived
      ? { steps: [endOfFirstPush(request, own.id)], protection: 'required' }
      : { steps: [], protection: 'first_push' };
  }
  if (!rules.rulesets) {
    throw new WarrantError({
      cause: `${github.repository} offers no rulesets, as is so for a private repository on GitHub Free.`,
      fix: 'Make it public or change its plan. Without --enforce, Warrant still reports.',
    });
  }
  if (own) {
    throw new WarrantError({
      cause: `The ruleset "${own.name}" exists, but was switched off or no longer requires \`warrant\`.`,
      fix: "Restore it or delete it under the repository's Settings, Rules, then run this again.",
    });
  }
  if (arrived) return { steps: [rulesetCreation(request, false)], protection: 'required' };
  const open = await github.get<unknown[]>(
    `~/pulls?state=open&per_page=1&base=${encodeURIComponent(facts.defaultBranch)}`,
  );
  const canPush = request.branch === facts.defaultBranch && !rules.mayRefusePushes;
  if (!canPush || open.data.length > 0) return { steps: [], protection: 'deferred' };
  return { steps: [rulesetCreation(request, true)], protection: 'first_push' };
}

/** Reads only. The ruleset comes last, so that nothing is required before it can be met. */
export async function planGitHub(request: EnforceRequest): Promise<GitHubPlan> {
  const { github, facts } = request;
  if (!facts.isAdmin) {
    throw new WarrantError({
      cause: `The token has no admin rights on ${github.repository}, which a ruleset needs.`,
      fix: "Use an admin's token. Or run this without a token to write the files, and have an admin run it again.",
    });
  }
  const rules = await readBranchRules(github, facts.defaultBranch);
  if (!rules) {
    const cause = `${github.repository} has no branch ${facts.defaultBranch} yet.`;
    throw new WarrantError({ cause, fix: 'Push your first commit, then run this again.' });
  }
  const { gate } = request.files;
  const [labels, events, pin, { steps, protection }, inForce] = await Promise.all([
    labelSteps(request),
    gate && eventSteps(github, facts, gate.workflow),
    planPin(request, rules),
    planProtection(request, rules),
    policyOnBranch(github, facts.defaultBranch),
  ]);
  return {
    steps: [...labels, ...(events ?? []), ...pin.steps, ...steps],
    warnings: pin.warnings,
    protection,
    takesPushes: protection === 'first_push' || (protection === 'deferred' && !rules.mayRefusePushes),
    advisesStill: inForce.ok && inForce.value.enforcement === 'advise',
  };
}
