import { type CheckRun, iso, type Status, type Suite, type World } from '../../state/model.ts';
import { checkState, latestResults, worstState } from '../../state/results.ts';
import { apiUrl, appJson, userJson, webUrl } from './repos.ts';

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

export function suiteJson(world: World, suite: Suite): any {
  const { id, sha, app } = suite;
  const runs = latestResults(world, sha).checkRuns.filter((run) => run.suite === suite);
  const completed = runs.every((run) => run.conclusion);
  return {
    id,
    node_id: `CS_${id}`,
    head_sha: sha,
    head_branch: branchAt(world, sha),
    app: appJson(world, app),
    status: completed ? 'completed' : 'in_progress',
    conclusion: completed ? worstState(runs.map(checkState)) : null,
    pull_requests: pullsAtJson(world, sha),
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
