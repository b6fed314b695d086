import { demand } from '../../state/accounts.ts';
import { createCheckRun, createStatus, updateCheckRun } from '../../state/checks.ts';
import { type CheckRun, found, Refusal } from '../../state/model.ts';
import { resolveCommit } from '../../state/refs.ts';
import { latestResults, resultsOf, statusState, worstState } from '../../state/results.ts';
import { apiUrl, repoJson, webUrl } from '../json/repos.ts';
import { checkRunJson, statusJson } from '../json/results.ts';
import { type Call, created, ok, paged, type Routes } from '../route.ts';

export function commitOf({ world }: Call, revision: string): string {
  const sha = resolveCommit(world, world.repo, revision);
  if (!sha) throw new Refusal(422, `No commit found for SHA: ${revision}`);
  return sha;
}

function readCheckRun({ world, by, params }: Call): CheckRun {
  demand(by, 'checks:read');
  return found(world.checkRuns.get(Number(params.check_run_id)));
}

export const resultRoutes: Routes = {
  'POST ~/statuses/{sha}': (call) => {
    const { world, by, params, body } = call;
    demand(by, 'statuses:write', 'write');
    if (!/^[0-9a-f]{40}$/.test(params.sha))
      throw new Refusal(422, 'Validation Failed: sha must be a 40 character SHA1');
    return created(statusJson(world, createStatus(world, by, commitOf(call, params.sha), body)));
  },
  'GET ~/commits/{ref}/statuses': (call) => {
    demand(call.by, 'statuses:read');
    const { statuses } = resultsOf(call.world, commitOf(call, call.params.ref));
    return paged(call, statuses.toReversed(), (status) => statusJson(call.world, status));
  },
  'GET ~/commits/{ref}/status': (call) => {
    const { world, by, params } = call;
    demand(by, 'statuses:read');
    const sha = commitOf(call, params.ref);
    const { statuses } = latestResults(world, sha);
    const commit_url = `${apiUrl(world)}/commits/${sha}`;
    const summary = { state: worstState(statuses.map(statusState)), sha, total_count: statuses.length };
    const links = { repository: repoJson(world, world.repo), commit_url, url: `${commit_url}/status` };
    const toJson = (status: any) => ({ ...statusJson(world, status), creator: undefined });
    return paged(call, statuses, toJson, (page) => ({ ...summary, statuses: page, ...links }));
  },
  'POST ~/check-runs': (call) => {
    const { world, by, body } = call;
    demand(by, 'checks:write', 'write');
    return created(checkRunJson(world, createCheckRun(world, by, commitOf(call, body.head_sha), body)));
  },
  'GET ~/check-runs/{check_run_id}': (call) => ok(checkRunJson(call.world, readCheckRun(call))),
  'PATCH ~/check-runs/{check_run_id}': (call) => {
    demand(call.by, 'checks:write', 'write');
    const run = readCheckRun(call);
    updateCheckRun(call.world, call.by, run, call.body);
    return ok(checkRunJson(call.world, run));
  },
  'GET ~/check-runs/{check_run_id}/annotations': (call) => {
    const run = readCheckRun(call);
    const blank = { start_column: null, end_column: null, title: null, raw_details: null };
    const blobs = `${webUrl(call.world)}/blob/${run.suite.sha}`;
    return paged(call, run.annotations, (note) => ({ ...blank, ...note, blob_href: `${blobs}/${note.path}` }));
  },
  'GET ~/commits/{ref}/check-runs': (call) => {
    const { world, by, params, query } = call;
    demand(by, 'checks:read');
    const runs = (query.filter === 'all' ? resultsOf : latestResults)(world, commitOf(call, params.ref))
      .checkRuns.filter(
        (run) => run.name === (query.check_name ?? run.name) && run.status === (query.status ?? run.status),
      )
      .filter((run) => !query.app_id || run.suite.app.id === Number(query.app_id))
      .sort((a, b) => b.id - a.id);
    return paged(
      call,
      runs,
      (run) => checkRunJson(world, run),
      (page) => ({ total_count: runs.length, check_runs: page }),
    );
  },
};
