import { demand } from '../../state/accounts.ts';
import { suiteFor } from '../../state/checks.ts';
import { found, Refusal, type Suite } from '../../state/model.ts';
import { checkState, resultsOf, suiteState } from '../../state/results.ts';
import { workflowFiles } from '../../state/workflow-files.ts';
import { approveRun, cancelRun, jobsOf, rerun, runsOf, suiteOfRun } from '../../state/workflow-runs.ts';
import { jobJson, suiteJson, workflowJson, workflowRunJson } from '../json/results.ts';
import { type Call, created, noContent, ok, paged, type Routes } from '../route.ts';
import { commitOf } from './results.ts';

function readRun({ world, by, params }: Call, level: 'read' | 'write' = 'read'): Suite {
  demand(by, `actions:${level}`, level === 'write' ? 'write' : 'none');
  return suiteOfRun(world, params.run_id);
}

const listed = <T>(call: Call, key: string, items: T[], toJson: (item: T) => unknown) =>
  paged(call, items, toJson, (page) => ({ total_count: items.length, [key]: page }));

export const runRoutes: Routes = {
  'GET ~/commits/{ref}/check-suites': (call) => {
    const { world, by, params, query } = call;
    demand(by, 'checks:read');
    const suites = resultsOf(world, commitOf(call, params.ref)).suites.filter(
      ({ app }) => !query.app_id || app.id === Number(query.app_id),
    );
    return listed(call, 'check_suites', suites, (suite) => suiteJson(world, suite));
  },
  'POST ~/check-suites': (call) => {
    const { world, by, body } = call;
    demand(by, 'checks:write', 'write');
    if (!by.app) throw new Refusal(403, 'You must authenticate via a GitHub App.');
    return created(suiteJson(world, suiteFor(world, by, commitOf(call, body.head_sha))));
  },
  'GET ~/actions/workflows': (call) => {
    const { world, by } = call;
    demand(by, 'actions:read');
    const paths = workflowFiles(world).map(({ path }) => path);
    return listed(call, 'workflows', paths, (path) => workflowJson(world, path, paths.indexOf(path) + 1));
  },
  'PUT ~/actions/workflows/{workflow_id}/disable': ({ world, by, params }) => {
    demand(by, 'actions:write', 'write');
    world.disabledWorkflows.set(`.github/workflows/${params.workflow_id}`, 'disabled_manually');
    return noContent;
  },
  'GET ~/actions/runs': (call) => {
    const { world, by, query } = call;
    demand(by, 'actions:read');
    const runs = runsOf(world)
      .filter(({ sha, run }) => sha === (query.head_sha ?? sha) && run?.event === (query.event ?? run?.event))
      .filter((suite) => !query.status || Object.values(suiteState(world, suite)).includes(query.status))
      .sort((a, b) => b.id - a.id);
    return listed(call, 'workflow_runs', runs, (suite) => workflowRunJson(world, suite));
  },
  'GET ~/actions/runs/{run_id}': (call) => ok(workflowRunJson(call.world, readRun(call))),
  'GET ~/actions/runs/{run_id}/jobs': (call) =>
    listed(call, 'jobs', jobsOf(call.world, readRun(call)), (job) => jobJson(call.world, job)),
  'POST ~/actions/runs/{run_id}/approve': (call) => {
    approveRun(call.world, readRun(call, 'write'));
    return created({});
  },
  'POST ~/actions/runs/{run_id}/cancel': (call) => {
    cancelRun(call.world, readRun(call, 'write'));
    return { status: 202, body: {} };
  },
  'POST ~/actions/runs/{run_id}/rerun': (call) => {
    rerun(call.world, readRun(call, 'write'), () => true);
    return created({});
  },
  'POST ~/actions/runs/{run_id}/rerun-failed-jobs': (call) => {
    rerun(call.world, readRun(call, 'write'), (job) => checkState(job) === 'failure');
    return created({});
  },
  'POST ~/actions/jobs/{job_id}/rerun': ({ world, by, params }) => {
    demand(by, 'actions:write', 'write');
    const job = found(world.checkRuns.get(Number(params.job_id)));
    rerun(world, found(job.suite.run && job.suite), (other) => other === job);
    return created({});
  },
};
