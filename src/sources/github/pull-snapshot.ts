import { peopleWhoActed } from '../../core/approvals/contributors.ts';
import { matchesExemptRule } from '../../core/approvals/exemption.ts';
import { neededHeads } from '../../core/approvals/needed-heads.ts';
import { brainNames, floorGroups } from '../../core/approvals/people.ts';
import { matchedRules } from '../../core/approvals/rules.ts';
import type { Policy } from '../../core/model/policy.ts';
import { actorsIn, madeAt, type PullEvent, type PullFacts } from '../../core/model/pull.ts';
import { allNamedChecks, asList } from '../../core/model/rule.ts';
import type { PullSnapshot, Snapshot } from '../../core/model/snapshot.ts';
import { contractAuthorities } from '../../core/proofs/contract/authority.ts';
import { unique } from '../../core/text/words.ts';
import { resolvePolicy } from '../../formats/policy/resolve.ts';
import { buildSnapshot } from '../snapshot/build.ts';
import { type LoadedPolicy, loadPolicy } from '../snapshot/policy-chain.ts';
import { pathDiffer } from '../snapshot/tree-diff.ts';
import { treeReader } from '../snapshot/tree-reader.ts';
import { withWitness } from '../snapshot/witnessed.ts';
import { ciQuestion, readAwaitedWorkflow, readCheckedHeads } from './awaited-ci.ts';
import { changedFilesOf, type ListedFile } from './changed-files.ts';
import { checksOf } from './checks.ts';
import type { GitHub } from './client.ts';
import { ownersSession } from './code-owners.ts';
import { commitsOf, mergeOf, parentOnBase } from './commits.ts';
import { readContributions } from './contributions.ts';
import { eventsOf, forcePushesOf, type TimelineItem, withResets } from './events.ts';
import { MOST_ISSUES } from './issue-query.ts';
import { githubObjects, type ObjectCache } from './objects.ts';
import { ownIssuesIn } from './open-pulls.ts';
import type { OwnJob } from './own-checks.ts';
import { allPages } from './paging.ts';
import { githubParents } from './parents.ts';
import { peopleReader } from './people.ts';
import { readPlanHistory } from './plan-history.ts';
import { issueSession } from './plan-issues.ts';
import { policyFileOf } from './policy-file.ts';
import { actorOf, type PullState, publisherOf, readPullState } from './pull-state.ts';
import { readPushes } from './pushes.ts';
import { rereading } from './reread.ts';
import { peopleAsked, reviewRequestsIn } from './review-requests.ts';
import { taskResets } from './task-edits.ts';
import { readTips, trunkOf } from './tips.ts';
import { treated, treatmentOf, type WithoutPolicy } from './without-policy.ts';
import { readWritingEdits } from './writing-edits.ts';
import { writingsOf } from './writings.ts';

export interface PullOptions {
  gates: Snapshot['gates'];
  /** The token publishes results, so nothing done with it is an act. */
  publishing: boolean;
  ownJob?: OwnJob;
  cache?: ObjectCache;
  /** In place of the base's. */
  policy?: LoadedPolicy;
  withoutPolicy?: WithoutPolicy;
  tasks?: string[];
  /** A description as an event told it. The issues that it names are fetched ahead, and it decides nothing. */
  foreseen?: { number: number; body: string };
  /** Told what is known so far, so that a later failure can still be published in the right place. */
  onProgress?(known: { state: PullState; policy?: Policy }): void;
}

export interface LoadedPull {
  state: PullState;
  snapshot: PullSnapshot;
}

/** The logins, roles and teams that this change's verdict asks about. */
function teamsToAsk(snapshot: Snapshot): string[] {
  const ofRules = matchedRules(snapshot).flatMap(({ rule }) => asList(rule.then.brains));
  const ofFloors = floorGroups(snapshot).flatMap(({ brains }) => brains);
  return [...brainNames(snapshot), ...ofFloors, ...ofRules, ...contractAuthorities(snapshot)];
}

async function signedEvents(
  github: GitHub,
  state: PullState,
  policy: Policy,
  events: PullEvent[],
): Promise<PullEvent[]> {
  const signed = writingsOf(state).filter(({ body }) => body.includes('warrant-signature'));
  if (signed.length === 0) return events;
  const { withSignatures } = await import('../../trust/signing/verify-commands.ts');
  const bodies = new Map(signed.map(({ key, body }) => [key, body]));
  return withSignatures(events, { repository: github.repository, number: state.number, policy, bodies });
}

/** A clone may lack `origin/HEAD`, so only a default branch with a usual name goes without saying. */
function unusualBaseOf({ baseRefName: name, defaultBranch }: PullState): string | undefined {
  return name === defaultBranch && ['main', 'master'].includes(name) ? undefined : `origin/${name}`;
}

/** Two round trips in the usual case: the pull request, then its task's files together with the people's standing. */
async function readPull(
  github: GitHub,
  number: number,
  options: PullOptions,
): Promise<LoadedPull | { state: PullState }> {
  const withActs = options.gates === 'all';
  const likelyIssues = options.foreseen?.number === number ? ownIssuesIn(options.foreseen.body, github) : [];
  const reading = readPullState(github, number, unique(likelyIssues).slice(0, MOST_ISSUES));
  const lists = Promise.all([
    allPages<ListedFile>(github, `~/pulls/${number}/files`),
    withActs ? allPages<TimelineItem>(github, `~/issues/${number}/timeline`) : [],
  ]);
  // Its failure is met below, once the head that must show it is known.
  lists.catch(() => {});
  const state = await reading;
  options.onProgress?.({ state });
  if (options.publishing && state.state !== 'OPEN') return { state };
  const objects = githubObjects(github, options.cache);
  const tips = await readTips(github, state);
  const trunk = { branch: trunkOf(state), tip: tips.trusted, defaultBranch: state.defaultBranch };
  const treatment = await treatmentOf(github, trunk, options.withoutPolicy);
  if (treatment === 'skip') return { state };
  const parents = githubParents(github, options.cache);
  const parsed =
    options.policy ?? treated(await loadPolicy(await policyFileOf(objects, tips.trusted), parents), treatment);
  const policy = parsed.ok ? parsed.value : resolvePolicy();
  options.onProgress?.({ state, policy });
  const workflow = withActs ? policy.witness?.workflow : undefined;
  const readWitness =
    workflow && (await import('./witness/read.ts')).witnessReader({ github, state, workflow, cache: options.cache });
  const [listed, timeline] = await lists;
  const [{ files, contents }, commits, edits] = await Promise.all([
    changedFilesOf(listed, { github, state, objects, base: tips.base.oid }),
    commitsOf(github, state, tips.base.oid),
    withActs ? readWritingEdits(github, state) : null,
  ]);

  const head = state.headRefOid;
  const source = {
    base: tips.base.oid,
    trusted: tips.trusted.oid,
    head,
    files,
    contents,
    read: treeReader(objects),
    diff: pathDiffer(objects),
    history: {
      objects,
      parentOnBase: (id: string): Promise<string | null> => parentOnBase(github, tips.base.oid, id),
      mergeOf: (pull: number): Promise<string | null> => mergeOf(github, pull),
    },
  };
  const author = actorOf(state.author);
  const origin = {
    author: author.login,
    branch: state.headRefName,
    bases: unique([state.baseRefName, trunkOf(state)]),
    defaultBranch: state.defaultBranch,
    title: state.title,
    body: state.body,
    described: true,
    commits,
  };
  const events = edits ? eventsOf(state, timeline, policy, edits) : [];
  const people = peopleReader(github);
  const issues = issueSession({ github, state, policy, people: withActs ? people : null });
  const checks = state.contextsHidden ? null : checksOf(state, allNamedChecks(policy), options.ownJob);
  const paths = files.map(({ path }) => path);
  const ci = withActs ? ciQuestion({ github, objects, state, policy, ownJob: options.ownJob, paths }, checks) : null;
  const reviewRequests = policy.request_reviews ? reviewRequestsIn(timeline, github.repository) : undefined;
  const involved = [...actorsIn(events), ...peopleAsked(reviewRequests)];
  const owners =
    withActs && policy.code_owners !== 'off'
      ? ownersSession({ github, objects, people, policy, tip: tips.trusted, files, actors: involved })
      : null;
  const ownership = owners?.ownership ?? null;
  const [built, earlyPushes, awaitedWorkflow, accounts] = await Promise.all([
    buildSnapshot({
      source,
      policy: parsed,
      parents,
      origin,
      tasks: options.tasks,
      readIssues: issues.read,
      ownership,
      now: github.now(),
    }),
    withActs ? readPushes(github, state) : null,
    ci ? readAwaitedWorkflow(ci, tips.base.oid) : undefined,
    owners?.readOwners(),
    people.read(involved, policy.brains),
  ]);
  const planIssues = built.planTexts ? await issues.found() : [];
  const actors = [...involved, ...actorsIn(planIssues.flatMap(({ label }) => label ?? []))];
  const [pushes, resets] = await Promise.all([
    earlyPushes ?? (matchesExemptRule(built) ? readPushes(github, state) : []),
    events.length > 0 ? taskResets(state, built, source) : [],
    people.read(actors, teamsToAsk(built)),
  ]);
  const forcePushes = forcePushesOf(state);
  const replaced = forcePushes.flatMap(({ before }) => before ?? []);
  const signed = await signedEvents(github, state, policy, events);
  const firstActAt = signed.reduce(
    (first, event) => Math.min(first, event.kind === 'reset' ? first : madeAt(event)),
    Infinity,
  );
  const pull: PullFacts = {
    repository: github.repository,
    number,
    repositoryUrl: state.repositoryUrl,
    head,
    author,
    publisher: options.publishing ? state.viewer : publisherOf(state),
    labels: state.labels.map(({ name }) => name),
    events: withResets(signed, resets),
    ...readPlanHistory({ repository: github.repository, state, snapshot: built, issues: planIssues, firstActAt }),
    pushes,
    forcePushes,
    commitIds: unique([head, ...commits.map(({ id }) => id), ...pushes.map(({ after }) => after), ...replaced]),
    earlierHeads: {},
    people: people.known,
    accounts,
    reviewRequests,
    checks,
    awaitedWorkflow,
  };
  const snapshot = { ...built, gates: options.gates, pull, unusualBase: unusualBaseOf(state) };
  if (peopleWhoActed(snapshot).length > 0)
    Object.assign(pull, await readContributions({ github, state, snapshot, commits }));
  const heads = neededHeads(snapshot);
  if (heads.length > 0) {
    const { readEarlierHeads } = await import('./earlier-heads.ts');
    [pull.earlierHeads, pull.checkedHeads] = await Promise.all([
      readEarlierHeads({ github, objects, source, snapshot }, heads),
      ci && !ci.hasChecks && awaitedWorkflow === undefined ? readCheckedHeads(ci, heads) : [],
    ]);
    await owners?.addDropped(snapshot);
  }
  return {
    state: { ...state, otherIssues: [...state.otherIssues, ...issues.asked] },
    snapshot: readWitness ? withWitness(snapshot, await readWitness({ github, objects, source, snapshot })) : snapshot,
  };
}

/** A pull request's live facts. When publishing, a closed one gives only its state, as does one that is skipped. */
export async function loadPull(
  github: GitHub,
  number: number,
  options: PullOptions,
): Promise<LoadedPull | { state: PullState }> {
  return rereading(() => readPull(github, number, options));
}
