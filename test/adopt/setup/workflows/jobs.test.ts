import { expect, test } from 'vitest';
import { commandsIn } from '../../../../src/core/approvals/commands.ts';
import { workflowFile } from '../../../sandbox/drivers/workflow-file.ts';
import { sandboxForTest } from '../../../sandbox/start.ts';
import { CI } from '../checkout.ts';
import { CI_PATH, GATE, POLICY, RELAY, SCHEDULE } from './files.ts';

const [gate, relay] = [workflowFile('examples/warrant.yml'), workflowFile('examples/warrant-review-relay.yml')];
const repository = { full_name: 'acme/demo', default_branch: 'main' };
const starts = (event: string, payload: object) => gate.startsJob(event, { repository, ...payload }, 'tip');

/** Whether a job starts for a comment, a review, and a review on a fork. */
function forText(action: string, body: string | null, changes?: object): boolean[] {
  const user = { login: 'reviewer' };
  const review = (full_name: string) => ({
    repository,
    action: action === 'created' ? 'submitted' : action,
    changes,
    review: { state: 'commented', body },
    pull_request: { head: { repo: { full_name } } },
  });
  return [
    starts('issue_comment', { action, changes, issue: { pull_request: {} }, comment: { body, user }, sender: user }),
    starts('pull_request_review', review('acme/demo')),
    relay.startsJob('pull_request_review', review('outsider/demo')),
  ];
}

const [ALL, NONE] = [Array(3).fill(true), Array(3).fill(false)];

test.each([
  '/warrant hold',
  '/WARRANT Hold',
  'Wait.\r\n\r\n  /warrant hold',
  '\ufeff/warrant hold',
  '／warrant hold',
  '\u3000／ｗａｒｒａｎｔ\u3000ｈｏｌｄ',
  ' /ＷＡＲＲＡＮＴ hold',
  '/Wａｒｒａｎｔ hold',
  'Wait.\n/𝐰𝐚𝐫𝐫𝐚𝐧𝐭 hold',
  '/𝐰𝐚𝐫𝐫𝐚𝐧𝐭 hold',
  '/rebase\n/warrant hold',
  '- **/warrant: hold**',
  '> quote\n/warrant hold',
  'See .github/warrant.yml\n\n**/warrant:hold**',
  'See .github/warrant.yml\n\u3000/warrant\u00a0hold',
])('the command %j starts a job when it is written, edited in or edited away', (text) => {
  expect(commandsIn(text)).toMatchObject([{ name: 'hold' }]);
  expect(forText('created', text)).toEqual(ALL);
  expect(forText('edited', text, { body: { from: 'Fine.' } })).toEqual(ALL);
  expect(forText('edited', 'Fine.', { body: { from: text } })).toEqual(ALL);
  expect(forText('deleted', text)[0]).toBe(true);
});

test.each([
  'Thanks!',
  'See src/a.ts and https://example.com/web.',
  'Warrant is right, and/or I am.',
  'See .github/warrant.yml',
  '/rebase',
  '/LGTM',
  null,
])('the talk %j starts no job, unless an edit does not say what stood before', (text) => {
  expect(forText('created', text)).toEqual(NONE);
  expect(forText('edited', text, { body: { from: 'Fine.' } })).toEqual(NONE);
  expect(forText('deleted', text)).toEqual(NONE);
  expect(forText('edited', text, {})).toEqual(ALL);
});

const report = { issue: { pull_request: {} }, comment: { body: '<!-- warrant:report -->', user: { login: 'bot' } } };
const ownReview = (action: string, state: string) => ({
  action,
  review: { state },
  pull_request: { head: { repo: repository } },
});
const run = (action: string, fields: object = {}) => ({
  action,
  workflow_run: { name: 'CI', event: 'pull_request', head_branch: 'fix', run_attempt: 1, pull_requests: [], ...fields },
});
const onMain = { event: 'schedule', head_branch: 'main' };

test.each<[boolean, string, string, object]>([
  [true, 'a stack', 'pull_request_target', { action: 'stacked' }],
  [true, 'a title, which can name the task', 'pull_request_target', { action: 'edited', changes: { title: {} } }],
  [true, 'a closing', 'pull_request_target', { action: 'closed', pull_request: { state: 'closed' } }],
  [true, 'a label', 'pull_request_target', { action: 'labeled', pull_request: { state: 'open' } }],
  [false, 'a label after closing', 'pull_request_target', { action: 'labeled', pull_request: { state: 'closed' } }],
  [false, 'an edit after closing', 'pull_request_target', { action: 'edited', pull_request: { state: 'closed' } }],
  ...['check_run', 'check_suite'].flatMap((event): [boolean, string, string, object][] => {
    const on = (head_sha: string, pull_requests: object[]) => ({
      action: 'completed',
      [event]: { head_sha, head_branch: 'main', pull_requests },
    });
    return [
      [false, `a ${event} on main`, event, on('tip', [])],
      [true, `a ${event} on main while it is a head`, event, on('tip', [{}])],
      [true, `a ${event} on a fork's branch main`, event, on('other', [])],
    ];
  }),
  [true, 'a status on main, which may be a head', 'status', { context: 'deploy', sha: 'tip' }],
  [false, 'an assignment', 'pull_request_target', { action: 'assigned' }],
  [true, 'an approving review', 'pull_request_review', ownReview('submitted', 'approved')],
  [true, 'a request for changes', 'pull_request_review', ownReview('submitted', 'changes_requested')],
  [true, 'a dismissal', 'pull_request_review', ownReview('dismissed', 'dismissed')],
  [true, 'a deleted report', 'issue_comment', { ...report, action: 'deleted', sender: { login: 'agent' } }],
  [
    true,
    'a forged report',
    'issue_comment',
    { ...report, action: 'edited', changes: { body: {} }, sender: { login: 'agent' } },
  ],
  [
    false,
    'a command on an issue',
    'issue_comment',
    { action: 'created', issue: {}, comment: { body: '/warrant hold' } },
  ],
  [true, "an issue's text", 'issues', { action: 'edited', changes: { body: { from: '' } } }],
  [false, "an issue's title", 'issues', { action: 'edited', changes: { title: { from: 'a' } } }],
  [true, 'a deleted label', 'label', { action: 'deleted' }],
  [true, 'a renamed label', 'label', { action: 'edited', changes: { name: { from: 'a' } } }],
  [false, "a label's colour", 'label', { action: 'edited', changes: { color: { from: 'fff' } } }],
  [true, 'a push to the base', 'push', { ref: 'refs/heads/main', deleted: false }],
  [false, 'a deleted base', 'push', { ref: 'refs/heads/main', deleted: true }],
  [false, 'a tag', 'push', { ref: 'refs/tags/main' }],
  [true, 'a new run', 'workflow_run', run('requested')],
  [false, 'a run that leaves its queue', 'workflow_run', run('in_progress')],
  [true, 'a re-run', 'workflow_run', run('in_progress', { run_attempt: 2 })],
  [true, "a run for a fork's branch main", 'workflow_run', run('completed', { head_branch: 'main' })],
  [false, 'a nightly run', 'workflow_run', run('completed', onMain)],
  [true, 'a run on main while it is a head', 'workflow_run', run('completed', { ...onMain, pull_requests: [{}] })],
  [false, 'an idle relay', 'workflow_run', run('completed', { name: relay.name, conclusion: 'skipped' })],
  [true, 'a relay that failed', 'workflow_run', run('completed', { name: relay.name, conclusion: 'failure' })],
])('a job starts (%s) for %s', (expected, _, event, payload) => expect(starts(event, payload)).toBe(expected));

test.each([
  ...['warrant', 'Warrant', 'warrant/files', 'warrant@release/1.x', 'warrant/files@develop'].map((name) => [
    name,
    false,
  ]),
  ...['warranty', 'warrant-tests', 'warrant/lint', 'ci/warrant@main'].map((name) => [name, true]),
])('a result named %s starts a job: %s', (name, expected) => {
  const asCheck = starts('check_run', { action: 'completed', check_run: { name } });
  expect([starts('status', { context: name }), asCheck]).toEqual([expected, expected]);
});

test("this repository's own workflows start as the examples do", () => {
  for (const file of [GATE, RELAY, SCHEDULE]) {
    const [own, example] = [workflowFile(file), workflowFile(file.replace('.github/workflows', 'examples'))];
    expect([own.on, own.condition]).toEqual([example.on, example.condition]);
  }
});

test('a typical pull request starts nine jobs', async () => {
  const github = await sandboxForTest({ with: 'action', files: { [POLICY]: 'preset: lean\n', [CI_PATH]: CI } });
  const [agent, reviewer] = [github.as('agent'), github.as('reviewer-a')];
  const runCi = async (target: number | string, event?: string) => {
    const ci = github.ci(target, { test: 'in_progress' }, { event });
    await github.idle();
    ci.set({ test: 'success' });
    await github.idle();
  };
  agent.commit('change', { a: 'a\n' });
  const pull = await agent.open('change');
  await runCi(pull);
  await reviewer.review(pull, 'COMMENT', { body: 'One question.' });
  await agent.comment(pull, 'Answered in the next push.');
  agent.commit('change', { a: 'b\n' });
  await runCi(pull);
  github.advance(60);
  await reviewer.review(pull);
  await reviewer.comment(pull, 'Thanks!');
  await github.idle();
  expect((await reviewer.merge(pull)).status).toBe(200);
  await runCi('main', 'push');
  const ofCi = ['workflow_run.requested', 'workflow_run.completed'];
  expect(github.runs.map(({ event, payload }) => [event, payload.action].filter(Boolean).join('.')).sort()).toEqual(
    [
      ...['pull_request_target.opened', ...ofCi],
      ...['pull_request_target.synchronize', ...ofCi],
      ...['pull_request_review.submitted', 'pull_request_target.closed', 'push'],
    ].sort(),
  );
});

test('an idle month with nightly CI starts only the daily job', async () => {
  const github = await sandboxForTest({ with: 'action' });
  for (let day = 0; day < 31; day++) {
    github.leaveIdle(1);
    github.ci('main', { test: 'success' }, { event: 'schedule' });
    github.asApp('scanner').check('main', 'scan');
  }
  await github.idle();
  expect(github.runs).toEqual([]);
  expect([gate.on.schedule, workflowFile('examples/warrant-schedule.yml').on.schedule]).toEqual([
    undefined,
    [{ cron: expect.stringMatching(/^\d+ \d+ \* \* \*$/) }],
  ]);
});
