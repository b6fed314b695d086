import { expect, test } from 'vitest';
import { toTime } from '../../../src/core/model/pull.ts';
import { mayBeOutdated, type PullGlance } from '../../../src/shells/app/recovery/outdated-pulls.ts';
import type { Sandbox } from '../../sandbox/index.ts';
import { sandboxForTest } from '../../sandbox/start.ts';
import { contractText, FOLDER, PLAN } from '../../support/facts.ts';
import { APPROVED, approve, evaluations, eventually, metrics, openSmall, unannounced } from './steps.ts';

const RECOVERING = { env: { WARRANT_RECOVERY_MINUTES: '60' } };

async function restart(github: Sandbox, meanwhile: () => Promise<unknown>) {
  await github.idle();
  await github.apps[0]?.stop('SIGKILL');
  await meanwhile();
  github.requests.length = 0;
  const app = await github.startApp(RECOVERING);
  await github.idle();
  return app;
}

async function approvedWithDelay(hours: number, clock: 'real' | 'virtual') {
  const github = await sandboxForTest({
    with: 'app',
    clock,
    files: { '.github/warrant.yml': `delay_hours: ${hours}\n` },
  });
  github.as('agent').commit('slow', {
    'token.txt': 'expires\n',
    [`${FOLDER}/plan.md`]: PLAN,
    [`${FOLDER}/contract.yml`]: contractText({ warrant_required: { calibration: { pace: 'delayed' } } }),
  });
  const pull = await github.as('agent').open('slow');
  await approve(github, pull);
  return { github, pull };
}

test('failed deliveries are caught up on at the start, even if no sweep is possible', async () => {
  const github = await sandboxForTest();
  const pull = await openSmall(github);
  await approve(github, pull);
  github.faults.add({ path: '/installation/repositories' }, { status: 403 });
  await github.startApp(RECOVERING);
  await github.idle();
  expect(github.result(pull)?.state).toBe('success');
});

test('a failed delivery is found behind several hundred newer ones', async () => {
  const github = await sandboxForTest({ validate: false });
  const pull = await openSmall(github);
  for (let count = 0; count < 520; count++) await github.as('triager').comment(pull, 'Any news?');
  github.faults.add({ path: '/installation/repositories' }, { status: 403 });
  await github.startApp(RECOVERING);
  await github.idle();
  expect(github.result(pull)?.state).toBe('pending');
});

test('a sweep gives a result to every open pull request, beyond the first page', async () => {
  const github = await sandboxForTest({ validate: false });
  const pulls = await unannounced(github, () =>
    Promise.all(Array.from({ length: 55 }, (_, index) => openSmall(github, `fix-${index}`))),
  );
  await github.startApp(RECOVERING);
  await github.idle();
  expect(pulls.filter((pull) => github.result(pull)?.state !== 'pending')).toEqual([]);
});

test('a sweep withdraws a pass whose event was lost, and leaves a quiet pull request unread', async () => {
  const github = await sandboxForTest({ with: 'app' });
  const [quiet, revoked] = [await openSmall(github, 'quiet'), await openSmall(github, 'revoked')];
  await approve(github, revoked);
  await restart(github, async () => {
    expect(github.result(revoked)?.state).toBe('success');
    await unannounced(github, () => github.as('reviewer-a').unlabel(revoked, APPROVED));
    github.advance(7200);
  });
  expect(github.result(revoked)?.state).toBe('pending');
  expect(evaluations(github, quiet)).toBe(0);
});

test('a sweep finds an edit to a named issue, and a run with no jobs, whose events were lost', async () => {
  const github = await sandboxForTest({ with: 'app' });
  const pulls = [await openSmall(github, 'a'), await openSmall(github, 'b'), await openSmall(github, 'c')] as const;
  const issue = await github.as('owner').openIssue();
  await github.as('agent').edit(pulls[0], { body: `Fixes #${issue}` });
  await restart(github, async () => {
    github.advance(7200);
    await unannounced(github, async () => {
      await github.as('owner').edit(issue, { body: 'Another goal' });
      github.ci(pulls[1], {}, { state: 'startup_failure' });
    });
  });
  expect(pulls.map((pull) => evaluations(github, pull))).toEqual([1, 1, 0]);
});

test('a sweep leaves half of the rate limit to events', async () => {
  const github = await sandboxForTest();
  const pull = await unannounced(github, () => openSmall(github));
  github.setRateLimit('warrant', 2000);
  const app = await github.startApp(RECOVERING);
  await github.idle();
  expect(github.result(pull)).toBeUndefined();
  expect(await metrics(app.url)).toContain('warrant_queue_jobs{state="delayed"} 1');
  await approve(github, pull);
  await github.idle();
  expect(github.result(pull)?.state).toBe('success');
});

test('a delay ends with no event', async () => {
  const { github, pull } = await approvedWithDelay(0.002, 'real');
  await eventually(() => github.result(pull)?.state).toBe('success');
  expect(github.result(pull)?.history.at(-2)?.summary).toContain('the delay ends at');
});

test('a delay that ran out while the App was down ends at the start', async () => {
  const { github, pull } = await approvedWithDelay(24, 'virtual');
  await restart(github, async () => {
    expect(github.result(pull)?.state).toBe('pending');
    github.advance(25 * 3600);
  });
  expect(github.result(pull)?.state).toBe('success');
});

test('a delay that is still running gets its timer back at the start', async () => {
  const { github, pull } = await approvedWithDelay(24, 'virtual');
  const app = await restart(github, async () => github.advance(3 * 3600));
  expect(github.result(pull)?.state).toBe('pending');
  expect(await metrics(app.url)).toContain('warrant_queue_jobs{state="delayed"} 1');
});

const NOW = 1_800_000_000;
const ago = (hours: number) => toTime(NOW - hours * 3600);
const OWN = { name: 'warrant', startedAt: ago(5), externalId: 'digest', checkSuite: { app: { slug: 'warrant' } } };

function glance(checks: object[], updated = 5, baseMoved = 9): PullGlance {
  return {
    number: 1,
    headRefOid: 'c'.repeat(40),
    updatedAt: ago(updated),
    baseRef: { target: { committedDate: ago(baseMoved) } },
    commits: { nodes: [{ commit: { statusCheckRollup: { contexts: { nodes: checks as any } } } }] },
  };
}

test.each([
  ['a quiet result', glance([OWN]), false, false],
  ['no result', glance([]), true, true],
  ["another app's result", glance([{ ...OWN, checkSuite: { app: { slug: 'other' } } }]), true, true],
  ['an error', glance([{ ...OWN, externalId: 'digest 0' }]), true, true],
  ['a running delay', glance([{ ...OWN, externalId: `digest ${NOW + 1}` }]), false, true],
  ['a quiet pass', glance([{ ...OWN, conclusion: 'SUCCESS' }]), false, true],
  ['an update since the last sweep', glance([OWN], 0.5), true, true],
  ['an update that the last sweep saw', glance([OWN], 2), false, true],
  ['a check that ended since the last sweep', glance([OWN, { name: 'test', completedAt: ago(0.5) }]), true, true],
  ['a pass whose base moved since the last sweep', glance([{ ...OWN, conclusion: 'SUCCESS' }], 5, 0.5), true, true],
  ['a base that moved after the result', glance([OWN], 5, 2), false, true],
])('a sweep with its bookmark, and one without, judge %s', (_, pull, withBookmark, without) => {
  const moment = { viewer: 'warrant[bot]', now: NOW };
  expect([mayBeOutdated(pull, { ...moment, since: NOW - 3600 }), mayBeOutdated(pull, moment)]).toEqual([
    withBookmark,
    without,
  ]);
});
