import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { type Target, targetsOf } from '../../src/bot/targets.ts';
import { jobsOf } from '../../src/shells/app/intake.ts';
import { workflowFile } from '../sandbox/drivers/workflow-file.ts';

const DEFINITIONS: { name: string; examples: any[] }[] = createRequire(import.meta.url)('@octokit/webhooks-examples');
const APP = { id: 1, login: 'warrant[bot]' };
const [gate, relay] = [workflowFile('examples/warrant.yml'), workflowFile('examples/warrant-review-relay.yml')];

const EXAMPLES = DEFINITIONS.flatMap(({ name, examples }) =>
  examples.map((payload) => ({ event: name, payload, kind: [name, payload.action].filter(Boolean).join('.') })),
);
const triggerOf = (event: string) => (event === 'pull_request' ? 'pull_request_target' : event);

/** All that a target may be about, read from the payload without the routing's help. */
function namedBy({ pull_request: pull, issue, merge_group: group, ...payload }: any): object[] {
  const run = payload.check_run ?? payload.check_suite ?? payload.workflow_run;
  const ownPulls = (run?.pull_requests ?? []).filter(({ base }: any) => base.repo.id === payload.repository.id);
  return [
    pull && { kind: 'pull', number: pull.number, head: pull.head.sha },
    issue && { kind: issue.pull_request ? 'pull' : 'issue', number: issue.number },
    issue && !payload.comment && { kind: 'issue', number: issue.number },
    ...ownPulls.map(({ number }: any) => ({ kind: 'pull', number })),
    (run?.head_sha ?? payload.sha) && { kind: 'commit', sha: run?.head_sha ?? payload.sha },
    group && { kind: 'queue', branch: group.base_ref.replace('refs/heads/', ''), sha: group.head_sha },
    payload.pusher && { kind: 'base', branch: payload.ref.replace('refs/heads/', '') },
    !pull && !issue && (payload.label || 'inputs' in payload) && { kind: 'all' },
  ].filter(Boolean);
}

const isAbout = (target: Target, named: object) =>
  Object.entries(named).every(([key, value]) => target[key as keyof Target] === value);

test('each target names what its payload names', () => {
  expect(EXAMPLES.length).toBeGreaterThan(300);
  const strays = EXAMPLES.flatMap(({ event, payload, kind }) =>
    targetsOf(event, payload)
      .filter((target) => !namedBy(payload).some((named) => isAbout(target, named)))
      .map((target) => ({ kind, target })),
  );
  expect(strays).toEqual([]);
});

test('only events that can change a verdict have a target', () => {
  const kinds = EXAMPLES.filter(({ event, payload }) => targetsOf(event, payload).length > 0).map(({ kind }) => kind);
  expect([...new Set(kinds)].sort()).toMatchInlineSnapshot(`
    [
      "check_run.completed",
      "check_run.created",
      "check_run.requested_action",
      "check_run.rerequested",
      "check_suite.completed",
      "check_suite.rerequested",
      "issues.deleted",
      "issues.labeled",
      "issues.reopened",
      "issues.transferred",
      "issues.unlabeled",
      "label.deleted",
      "merge_group.checks_requested",
      "pull_request.closed",
      "pull_request.converted_to_draft",
      "pull_request.labeled",
      "pull_request.opened",
      "pull_request.ready_for_review",
      "pull_request.reopened",
      "pull_request.synchronize",
      "pull_request.unlabeled",
      "pull_request_review.dismissed",
      "push",
      "status",
      "workflow_dispatch",
      "workflow_run.completed",
      "workflow_run.requested",
    ]
  `);
});

test("the App queues each target for the payload's installation and repository", () => {
  for (const { event, payload, kind } of EXAMPLES) {
    if (!payload.installation) expect(jobsOf(event, payload, APP), kind).toEqual([]);
    const jobs = jobsOf(event, { ...payload, installation: { id: 7 } }, APP);
    const added = payload.repositories_added?.map(({ full_name }: any) => [full_name, { kind: 'all' }]);
    const wanted = added ?? targetsOf(event, payload).map((target) => [payload.repository.full_name, target]);
    const queued = jobs.flatMap((job) => (job.kind === 'reconcile' ? [[job.repository, job.target]] : []));
    expect(queued, kind).toEqual(wanted);
    for (const job of jobs) expect(job, kind).toMatchObject({ installation: 7 });
  }
});

test("the workflow's condition skips no event that has a target, unless the relay takes it", () => {
  const lost = EXAMPLES.filter(({ event, payload }) => {
    const trigger = triggerOf(event);
    const starts = gate.holds(trigger, payload) || relay.startsJob(trigger, payload);
    return targetsOf(trigger, payload).length > 0 && !starts;
  });
  expect(lost.map(({ kind }) => kind)).toEqual([]);
});

// The Action makes no check run with buttons, and a draft is judged like any other pull request.
test('of the events with a target, the workflow leaves out only those that change nothing for the Action', () => {
  const unheard = EXAMPLES.filter(
    ({ event, payload }) =>
      event !== 'push' && targetsOf(event, payload).length > 0 && !gate.listensTo(triggerOf(event), payload),
  );
  expect([...new Set(unheard.map(({ kind }) => kind))].sort()).toMatchInlineSnapshot(`
    [
      "check_run.requested_action",
      "check_run.rerequested",
      "check_suite.rerequested",
      "pull_request.converted_to_draft",
    ]
  `);
});
