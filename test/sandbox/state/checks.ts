import { checkRunJson, statusJson, suiteJson, workflowRunJson } from '../rest/json/results.ts';
import { ACTIONS_APP, callerNamed } from './accounts.ts';
import { raise } from './events.ts';
import {
  type App,
  type Caller,
  type CheckRun,
  invalid,
  iso,
  Refusal,
  type Status,
  type Suite,
  type World,
} from './model.ts';
import { fullName } from './refs.ts';
import { checkView, resultsOf, statusView, suiteState } from './results.ts';

export function createStatus(world: World, by: Caller, sha: string, body: any): Status {
  const { state, context = 'default', description = null, target_url: targetUrl = null } = body;
  const { statuses } = resultsOf(world, sha);
  if ([...(description ?? '')].length > 140) throw invalid('description is too long (maximum is 140 characters)');
  if (/[\u{10000}-\u{10ffff}]/u.test(description ?? '')) throw invalid("description doesn't accept 4-byte Unicode");
  if (targetUrl && !/^https?:\/\//.test(targetUrl)) throw invalid('target_url must use http(s) scheme');
  if (statuses.filter((status) => status.context === context).length >= 1000) {
    throw invalid('This SHA and context has reached the maximum number of statuses.');
  }
  const status = {
    id: world.nextId(),
    context,
    state,
    description,
    targetUrl,
    at: world.now(),
    by: by.account,
    app: by.app,
  };
  statuses.push(status);
  world.published.push(statusView(sha, status));
  const branches = [...world.repo.refs]
    .filter(([ref, oid]) => oid === sha && ref.startsWith('refs/heads/'))
    .map(([ref]) => ({ name: ref.slice('refs/heads/'.length), commit: { sha } }));
  raise(world, by, 'status', {
    ...statusJson(world, status),
    sha,
    name: fullName(world.repo),
    commit: { sha },
    branches,
  });
  return status;
}

export function createCheckRun(world: World, by: Caller, sha: string, body: any, leg?: number): CheckRun {
  if (!by.app) throw new Refusal(403, 'You must authenticate via a GitHub App.');
  const run: CheckRun = {
    id: world.nextId(),
    suite: suiteFor(world, by, sha),
    name: body.name,
    leg,
    status: 'queued',
    conclusion: null,
    title: null,
    summary: null,
    text: null,
    externalId: '',
    detailsUrl: null,
    startedAt: iso(world.now()),
    completedAt: null,
    annotations: [],
    actions: [],
  };
  write(world, run, body);
  resultsOf(world, sha).checkRuns.push(run);
  world.checkRuns.set(run.id, run);
  raise(world, by, 'check_run', { action: 'created', check_run: checkRunJson(world, run) });
  raiseOnProgress(world, by, run);
  return run;
}

export function updateCheckRun(world: World, by: Caller, run: CheckRun, body: any): void {
  if (by.app?.id !== run.suite.app.id) throw new Refusal(403, 'Invalid app_id: the check run belongs to another app.');
  write(world, run, body);
  if (body.conclusion || body.status) raiseOnProgress(world, by, run);
}

/** An app has one suite a commit; GitHub Actions has one for each workflow run. */
export function suiteFor(world: World, by: Caller, sha: string): Suite {
  const { suites } = resultsOf(world, sha);
  const app = by.app as App;
  const isActions = app.id === ACTIONS_APP.id;
  const isIt = ({ app: other, run, state }: Suite) =>
    other.id === app.id && (!isActions || (by.run ? run?.id === by.run.id : run?.name === 'CI' && !state));
  const existing = suites.findLast(isIt);
  if (existing) return existing;
  const run = isActions ? (by.run ?? { id: world.nextId(), name: 'CI', event: 'pull_request' }) : undefined;
  const suite = { id: world.nextId(), sha, app, run, attempt: 1, createdAt: world.now(), updatedAt: world.now() };
  suites.push(suite);
  return suite;
}

export function raiseOnRun(world: World, suite: Suite, action: string): void {
  const workflow_run = workflowRunJson(world, suite);
  const by = { ...callerNamed(world, 'actions'), run: suite.run };
  raise(world, by, 'workflow_run', { action, workflow: { name: workflow_run.name }, workflow_run });
}

function write(world: World, run: CheckRun, body: any): void {
  const { output = {}, conclusion } = body;
  for (const key of ['summary', 'text']) {
    if (Buffer.byteLength(output[key] ?? '') > 65_535) throw invalid(`${key} exceeds a maximum bytesize of 65535`);
  }
  if (output.annotations?.length > 50) throw invalid('No more than 50 annotations are allowed in one request.');
  if (body.status === 'completed' && !conclusion && !run.conclusion)
    throw invalid('conclusion is missing', 'missing_field');
  run.status = conclusion ? 'completed' : (body.status ?? run.status);
  const completed = run.status === 'completed';

  if (run.conclusion && !completed && world.quirks.completedCheckRuns === 'stay_completed') run.status = 'completed';
  else {
    run.conclusion = completed ? (conclusion ?? run.conclusion) : null;
    run.completedAt = completed ? (body.completed_at ?? iso(world.now())) : null;
  }
  run.suite.updatedAt = world.now();
  run.name = body.name ?? run.name;
  run.startedAt = body.started_at ?? run.startedAt;
  run.externalId = body.external_id ?? run.externalId;
  run.detailsUrl = body.details_url ?? run.detailsUrl;
  run.actions = body.actions ?? run.actions;
  for (const key of ['title', 'summary', 'text'] as const) run[key] = output[key] ?? run[key];
  run.annotations.push(...(output.annotations ?? []));
  world.published.push(checkView(world, run));
}

function raiseOnProgress(world: World, by: Caller, run: CheckRun): void {
  const { suite, conclusion } = run;
  if (conclusion) raise(world, by, 'check_run', { action: 'completed', check_run: checkRunJson(world, run) });
  if (suite.state) return;
  if (suiteState(world, suite).status === 'completed')
    raise(world, by, 'check_suite', { action: 'completed', check_suite: suiteJson(world, suite) });
  // A check run that a workflow's token writes stands for a whole run.
  if (suite.run) raiseOnRun(world, suite, conclusion ? 'completed' : 'in_progress');
}
