import { outsideOf, staleAtOf } from '../../../bot/publishers.ts';
import { type PullTarget, passesFirst } from '../../../bot/targets.ts';
import { botLogin, sameLogin } from '../../../core/model/login.ts';
import { POLICY_PATH } from '../../../core/model/policy.ts';
import { isOwnResult, toSeconds } from '../../../core/model/pull.ts';
import type { GitHub, GraphqlFault } from '../../../sources/github/client.ts';
import { ownIssuesIn } from '../../../sources/github/open-pulls.ts';
import { type Connection, PAGE_INFO } from '../../../sources/github/paging.ts';
import { policyFields, type TipNode } from '../../../sources/github/pull-query.ts';
import { isMissingPolicy } from '../../../sources/github/tips.ts';
import { type PolicyGlance, type PolicyLookup, policyGlancer } from './policy-glance.ts';

/** A check run or a status. */
interface Check {
  name: string;
  createdAt?: string;
  startedAt?: string | null;
  completedAt?: string | null;
  databaseId?: number;
  conclusion?: string | null;
  externalId?: string | null;
  checkSuite?: { app: { slug: string } | null };
}

interface CommitGlance {
  statusCheckRollup: { contexts: { nodes: (Check | null)[] } } | null;
  checkSuites?: { nodes: ({ updatedAt: string; workflowRun: object | null } | null)[] } | null;
}

export interface PullGlance {
  number: number;
  headRefOid: string;
  updatedAt: string;
  baseRef: { target: { committedDate?: string } } | null;
  commits: { nodes: { commit: CommitGlance }[] };
  /** When each issue that it names last changed. */
  issuesUpdatedAt?: string[];
}

export interface SweepContext {
  viewer: string;
  now: number;
  /** When the last sweep began. Without one, queued jobs may have been lost. */
  since?: number;
}

const QUERY = `query($owner: String!, $name: String!, $after: String) { viewer { login }
  tracker: repository(owner: $owner, name: $name) {
    issues(first: 100, orderBy: { field: UPDATED_AT, direction: DESC }) { nodes { number updatedAt } } }
  repository(owner: $owner, name: $name) {
  defaultBranchRef { name target { oid ... on Commit { ${policyFields(`"${POLICY_PATH}"`)} } } }
  pullRequests(states: OPEN, first: 50, after: $after) { ${PAGE_INFO} nodes {
    number headRefOid updatedAt body baseRef { target { oid ... on Commit { committedDate
      policy: file(path: "${POLICY_PATH}") { mode oid object { ... on Blob { byteSize } } } } } }
    commits(last: 1) { nodes { commit {
      checkSuites(last: 20) { nodes { updatedAt workflowRun { databaseId } } }
      statusCheckRollup { contexts(first: 100) { nodes {
      ... on CheckRun { name startedAt completedAt databaseId conclusion externalId checkSuite { app { slug } } }
      ... on StatusContext { name: context createdAt } } } } } } } } } } }`;

// The report is written beside the result, and counts as an update of the pull request.
const OWN_WRITES_SECONDS = 5;
// An event that came during an evaluation is older than its result, and may have been in a queue that was lost.
const LOST_QUEUE_SECONDS = 3600;

function checksOn({ commits }: PullGlance): Check[] {
  return (commits.nodes[0]?.commit.statusCheckRollup?.contexts.nodes ?? []).filter((check) => !!check);
}

/** A cancelled run is a withdrawn pass, and no verdict. */
function ownResult(pull: PullGlance, viewer: string): Check | undefined {
  return checksOn(pull)
    .filter(({ name, conclusion }) => isOwnResult(name, 'all') && conclusion !== 'CANCELLED')
    .filter(({ checkSuite }) => sameLogin(botLogin(checkSuite?.app?.slug ?? ''), viewer))
    .sort((a, b) => (a.databaseId ?? 0) - (b.databaseId ?? 0))
    .at(-1);
}

/** Errs towards yes, which costs one evaluation and changes nothing. */
export function mayBeOutdated(pull: PullGlance, { viewer, now, since }: SweepContext): boolean {
  const [head, checks, own] = [pull.commits.nodes[0]?.commit, checksOn(pull), ownResult(pull, viewer)];
  // A timer that has not run out needs setting again only if the queue was lost.
  if (!own?.startedAt || staleAtOf(own.externalId) <= (since === undefined ? Number.MAX_VALUE : now)) return true;
  const seconds = (time?: string | null): number => (time ? toSeconds(time) : 0);
  const others = checks.filter(({ name }) => !isOwnResult(name));
  const changedAt = Math.max(
    ...[pull.updatedAt, ...(pull.issuesUpdatedAt ?? [])].map(seconds),
    ...(head?.checkSuites?.nodes ?? []).map((suite) => seconds(suite?.workflowRun && suite.updatedAt)),
    ...others.map((check) => seconds(check.completedAt ?? check.startedAt ?? check.createdAt)),
  );
  const [passes, baseMovedAt] = [own.conclusion === 'SUCCESS', seconds(pull.baseRef?.target.committedDate)];
  // A push to the base leaves no trace on the pull request, and may have brought a stricter policy.
  if (since !== undefined) return changedAt >= since || (passes && baseMovedAt >= since);
  const newerThanResult = Math.max(changedAt, baseMovedAt) > seconds(own.startedAt) + OWN_WRITES_SECONDS;
  return passes || newerThanResult || changedAt >= now - LOST_QUEUE_SECONDS;
}

interface SweepAnswer {
  viewer: { login: string };
  /** Asked apart, so that a refusal costs only the issues. */
  tracker: { issues: { nodes: ({ number: number; updatedAt: string } | null)[] } } | null;
  repository: {
    defaultBranchRef: { name: string; target: TipNode } | null;
    pullRequests: Connection<PullGlance & { body: string; baseRef: { target: TipNode } | null }>;
  };
}

interface SweepStep extends PolicyLookup {
  since?: number;
  after?: string;
  onlyParents?: boolean;
  /** Called once GitHub has answered. */
  beforePolicies?(): Promise<void>;
}

function isDispensable(fault: GraphqlFault): boolean {
  return (
    isMissingPolicy(fault) ||
    ['tracker', 'statusCheckRollup', 'checkSuites'].some((field) => fault.path?.includes(field))
  );
}

/** One request looks at 50 open pull requests, and one more at each parent. `after` is absent on the last page. */
export async function outdatedPulls(
  github: GitHub,
  { since, after, onlyParents, beforePolicies, ...lookup }: SweepStep,
): Promise<{ pulls: PullTarget[]; after?: string }> {
  const { data } = await github.graphql<SweepAnswer>(QUERY, { after }, isDispensable);
  const { nodes, pageInfo } = data.repository.pullRequests;
  const moment = { viewer: data.viewer.login, now: toSeconds(github.now()), since };
  const issues = new Map(data.tracker?.issues.nodes.map((issue) => [issue?.number, issue?.updatedAt]));
  await beforePolicies?.();
  const policyOn = policyGlancer(github, data.repository.defaultBranchRef, lookup);
  const glances = await Promise.all(
    nodes.map(async ({ body, ...pull }) => ({
      ...pull,
      policy: await policyOn(pull.baseRef?.target),
      issuesUpdatedAt: ownIssuesIn(body, github).flatMap((number) => issues.get(number) ?? []),
    })),
  );
  const isDue = (pull: PullGlance & { policy: PolicyGlance }): boolean => {
    const { policy } = pull;
    const own = ownResult(pull, moment.viewer);
    if (policy.kind === 'skipped') return own !== undefined;
    const isSame = policy.kind === 'read' && policy.outside === outsideOf(own?.externalId);
    return (own !== undefined && !isSame) || (!onlyParents && mayBeOutdated(pull, moment));
  };
  const targetOf = (pull: PullGlance): PullTarget => {
    const own = ownResult(pull, moment.viewer);
    return {
      kind: 'pull',
      number: pull.number,
      head: pull.headRefOid,
      passes: own?.conclusion === 'SUCCESS' ? [own.name] : [],
    };
  };
  return {
    pulls: passesFirst(glances.filter(isDue).map(targetOf)),
    after: (pageInfo.hasNextPage && pageInfo.endCursor) || undefined,
  };
}
