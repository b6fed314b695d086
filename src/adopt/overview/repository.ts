// Reads one repository: one query, and two requests for its default branch's rules.
import { describeProblem } from '../../core/model/problem.ts';
import { RESULT_NAMES } from '../../core/model/pull.ts';
import { type ActivityStart, activityReader } from '../../sources/github/activity.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { InconsistentReply } from '../../sources/github/errors.ts';
import { githubObjects } from '../../sources/github/objects.ts';
import { policyFileOf } from '../../sources/github/policy-file.ts';
import { type Protection, readProtection } from '../../sources/github/protection.ts';
import { type LoadedPolicy, loadPolicy, type ParentSource } from '../../sources/snapshot/policy-chain.ts';
import { ACTIONS_APP_ID } from '../setup/settings.ts';
import type { GateStanding, ReportedMerge, RepositorySetup, WaitingPull } from './model.ts';
import { type LastWord, lastWordOn } from './published.ts';
import { mergedPull, waitingPull } from './pulls.ts';

export interface RepositoryOverview {
  setup: RepositorySetup;
  waiting: WaitingPull[];
  merged: ReportedMerge[];
}

interface SetupFacts {
  start: ActivityStart;
  policy: LoadedPolicy;
  protection: Pick<Protection, 'required' | 'hidesRulesets'>;
  since: string;
}

type BareSetup = Omit<RepositorySetup, 'standing' | 'doubt'>;

function standingOf(setup: BareSetup, doubt: string | null): GateStanding {
  if (!(setup.policy || setup.required || setup.publisher)) return 'not_set_up';
  if (setup.policy_error) return 'policy_error';
  if (setup.enforcement === 'advise') return 'advisory';
  if (doubt) return 'unconfirmed';
  return setup.required ? 'enforced' : 'not_required';
}

function doubtAbout(setup: BareSetup, { protection }: SetupFacts, newest?: LastWord): string | null {
  if (!setup.required)
    return protection.hidesRulesets ? 'Its branch is protected, by rules that this token may not read.' : null;
  if (!setup.publisher) return 'It requires `warrant`, but no workflow or recent result shows that the gate runs.';
  if (setup.publisher === 'app' && !setup.policy && newest?.digest?.enforcement !== 'block')
    return 'It has no policy of its own, and no recent result shows whether the App blocks or only advises.';
  if (setup.publisher === 'app' && newest?.digest?.enforcement === 'advise')
    return 'Its latest result only advised. If the App has WARRANT_ORG_POLICY, set it for this command too.';
  return null;
}

function setupOf(repository: string, facts: SetupFacts): RepositorySetup {
  const { start, policy, protection, since } = facts;
  const branch = start.defaultBranchRef?.name ?? '';
  const hasFile = Boolean(start.defaultBranchRef?.target.policy);
  const requirements = protection.required.filter(({ context }) => context === RESULT_NAMES.all);
  const pin = requirements.find(({ appId }) => appId !== null)?.appId ?? null;
  const recent = [...start.open.nodes, ...start.merged.nodes.filter(({ mergedAt }) => (mergedAt ?? '') >= since)];
  const newest = recent
    .filter(({ baseRefName }) => baseRefName === branch)
    .map((pull) => ({ ...lastWordOn(pull, { defaultBranch: branch, pin }), isOpen: pull.mergedAt === null }))
    .filter(({ result }) => result)
    .sort((a, b) => (b.result?.at ?? '').localeCompare(a.result?.at ?? ''))[0];
  // The App's own settings can make it advise, and only its reports show that.
  const isSeenAdvising = newest?.digest?.enforcement === 'advise' && (newest.isOpen || !hasFile);
  const isPinnedToApp = pin !== null && pin !== ACTIONS_APP_ID;
  const setup: BareSetup = {
    repository,
    url: start.url,
    policy: hasFile,
    parents: (policy.ok ? policy.value.parents : policy.named).map(({ name }) => name),
    policy_error: policy.ok ? null : policy.problems.slice(0, 1).map(describeProblem).join(''),
    enforcement: policy.ok ? (isSeenAdvising ? 'advise' : policy.value.enforcement) : null,
    required: requirements.length > 0,
    pinned_to: pin,
    publisher: newest?.result?.publisher ?? (isPinnedToApp ? 'app' : start.workflow ? 'action' : null),
    open: start.open.totalCount,
    drafts: null,
    results_hidden: false,
  };
  const doubt = doubtAbout(setup, facts, newest);
  const standing = standingOf(setup, doubt);
  const unused = standing === 'not_set_up' && { parents: [], policy_error: null, enforcement: null };
  return { ...setup, ...unused, standing, doubt: standing === 'unconfirmed' ? doubt : null };
}

export async function readRepository(
  github: GitHub,
  parents: ParentSource,
  since: string,
): Promise<RepositoryOverview> {
  const { repository } = github;
  const reader = activityReader(github);
  const start = await reader.start();
  const branch = start.defaultBranchRef;
  const file = branch && (await policyFileOf(githubObjects(github), branch.target));
  const [policy, protection] = await Promise.all([
    loadPolicy(file, { ...parents, repository: async () => repository }),
    branch ? readProtection(github, branch.name) : { required: [] },
  ]);
  if (!protection) throw new InconsistentReply('the default branch is not there');
  const setup = setupOf(repository, { start, policy, protection, since });
  const isGated = setup.standing !== 'not_set_up';
  const open = isGated ? await reader.open(start.open) : [];
  const merged = isGated ? await reader.merged(start.merged, since) : [];
  const ready = open.filter(({ isDraft }) => !isDraft);
  const setting = {
    setup: { ...setup, drafts: isGated ? open.length - ready.length : null, results_hidden: reader.hidResults() },
    defaultBranch: branch?.name ?? '',
    pin: setup.pinned_to,
    bannedWords: policy.ok ? policy.value.banned_words : [],
  };
  return {
    setup: setting.setup,
    waiting: ready.map((pull) => waitingPull(pull, setting)),
    merged: merged.map((pull) => mergedPull(pull, setting)),
  };
}
