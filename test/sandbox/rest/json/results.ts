import { readCommit } from '../../git/commits.ts';
import { type CheckRun, iso, type Status, type Suite, type WorkflowRun, type World } from '../../state/model.ts';
import { latestResults, suiteState } from '../../state/results.ts';
import { apiUrl, appJson, repoJson, userJson, webUrl } from './repos.ts';

export function statusJson(world: World, { id, context, state, description, targetUrl, at, by }: Status): object {
  return {
    id,
    node_id: `SC_${id}`,
    url: `${apiUrl(world)}/statuses/${id}`,
    context,
    state,
    description,
    target_url: targetUrl,
    avatar_url: null,
    creator: userJson(world, by),
    created_at: iso(at),
    updated_at: iso(at),
  };
}

/** As on GitHub, a check or a workflow run does not name a pull request that comes from a fork. */
export function pullsAtJson(world: World, sha: string): any[] {
  const repo = { id: world.repo.id, name: world.repo.name, url: apiUrl(world) };
  return world.pulls
    .filter((pull) => pull.state === 'open' && pull.headSha === sha && pull.headRepo === world.repo)
    .map(({ id, number, head, base, baseSha }) => ({
      id,
      number,
      url: `${apiUrl(world)}/pulls/${number}`,
      head: { ref: head, sha, repo },
      base: { ref: base, sha: baseSha, repo },
    }));
}

export function branchAt(world: World, sha: string): string | null {
  const ref = [...world.repo.refs].find(([name, oid]) => oid === sha && name.startsWith('refs/heads/'));
  return ref?.[0].slice('refs/heads/'.length) ?? null;
}

/** What a suite and its workflow run have in common. */
function runningJson(world: World, suite: Suite): object {
  const { sha } = suite;
  const { tree, message, author, committer } = readCommit(world.store, sha);
  const [by, through] = [author, committer].map(({ name, email }) => ({ name, email }));
  return {
    ...suiteState(world, suite),
    head_sha: sha,
    head_branch: branchAt(world, sha),
    head_commit: { id: sha, tree_id: tree, message, timestamp: iso(committer.time), author: by, committer: through },
    repository: repoJson(world, world.repo),
    pull_requests: pullsAtJson(world, sha),
    created_at: iso(suite.createdAt),
    updated_at: iso(suite.updatedAt),
  };
}

export function suiteJson(world: World, suite: Suite): any {
  const url = `${apiUrl(world)}/check-suites/${suite.id}`;
  return {
    id: suite.id,
    node_id: `CS_${suite.id}`,
    ...runningJson(world, suite),
    app: appJson(world, suite.app),
    url,
    before: null,
    after: suite.sha,
    check_runs_url: `${url}/check-runs`,
    latest_check_runs_count: latestResults(world, suite.sha).checkRuns.filter((run) => run.suite === suite).length,
  };
}

export const runUrl = (world: World, { id }: WorkflowRun) => `${webUrl(world)}/actions/runs/${id}`;

/** A workflow is known by its name here. */
export function workflowId({ workflows }: World, { name }: WorkflowRun): number {
  return workflows.includes(name) ? workflows.indexOf(name) + 1 : workflows.push(name);
}

export function workflowJson(world: World, path: string, id: number): object {
  const url = `${apiUrl(world)}/actions/workflows/${id}`;
  const [state, at] = [world.disabledWorkflows.get(path) ?? 'active', '2026-01-01T00:00:00Z'];
  return {
    id,
    node_id: `W_${id}`,
    name: path,
    path,
    state,
    created_at: at,
    updated_at: at,
    url,
    html_url: url,
    badge_url: url,
  };
}

export function workflowRunJson(world: World, suite: Suite): any {
  const run = suite.run as WorkflowRun;
  const pull = suite.pull ?? world.pulls.find(({ state, headSha }) => state === 'open' && headSha === suite.sha);
  const url = `${apiUrl(world)}/actions/runs/${run.id}`;
  const links = ['jobs', 'logs', 'cancel', 'rerun', 'artifacts'].map((name) => [`${name}_url`, `${url}/${name}`]);
  return {
    ...run,
    node_id: `WFR_${run.id}`,
    ...runningJson(world, suite),
    ...(pull && { head_branch: pull.head }),
    ...(pull && pull.headRepo !== world.repo && { pull_requests: [] }),
    head_repository: repoJson(world, pull?.headRepo ?? world.repo),
    display_title: pull?.title ?? run.name,
    path: run.path ?? `.github/workflows/${run.name.toLowerCase().replace(/\W+/g, '-')}.yml`,
    workflow_id: workflowId(world, run),
    workflow_url: `${apiUrl(world)}/actions/workflows/${workflowId(world, run)}`,
    run_number: run.id,
    run_attempt: suite.attempt,
    check_suite_id: suite.id,
    check_suite_url: `${apiUrl(world)}/check-suites/${suite.id}`,
    url,
    html_url: runUrl(world, run),
    ...Object.fromEntries(links),
  };
}

export function jobJson(world: World, { id, suite, name, status, conclusion, ...job }: CheckRun): object {
  const run = workflowRunJson(world, suite);
  return {
    id,
    node_id: `CR_${id}`,
    name,
    status,
    conclusion,
    run_id: run.id,
    run_url: run.url,
    workflow_name: run.name,
    head_sha: run.head_sha,
    head_branch: run.head_branch,
    url: `${apiUrl(world)}/actions/jobs/${id}`,
    html_url: `${run.html_url}/job/${id}`,
    check_run_url: `${apiUrl(world)}/check-runs/${id}`,
    created_at: job.startedAt,
    started_at: job.startedAt,
    completed_at: job.completedAt,
    labels: [],
    runner_id: null,
    runner_name: null,
    runner_group_id: null,
    runner_group_name: null,
  };
}

export function checkRunJson(world: World, run: CheckRun): object {
  const { id, name, status, conclusion, title, summary, text } = run;
  const url = `${apiUrl(world)}/check-runs/${id}`;
  const suite = suiteJson(world, run.suite);
  return {
    id,
    node_id: `CR_${id}`,
    name,
    status,
    conclusion,
    head_sha: suite.head_sha,
    external_id: run.externalId,
    url,
    html_url: `${webUrl(world)}/runs/${id}`,
    details_url: run.detailsUrl,
    started_at: run.startedAt,
    completed_at: run.completedAt,
    output: { title, summary, text, annotations_count: run.annotations.length, annotations_url: `${url}/annotations` },
    check_suite: suite,
    app: suite.app,
    pull_requests: suite.pull_requests,
  };
}
