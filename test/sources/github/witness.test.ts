import { describe, expect, test } from 'vitest';
import { WITNESS_FILE, WITNESS_WORKFLOW } from '../../../src/core/model/witness.ts';
import { BAD_RECORDS } from '../../bot/bad-records.ts';
import { handlesFor, lines, SMALL_CHANGE, type Stage, type StageOptions, stage } from '../../bot/stage.ts';
import { recordOf, WITNESS_BASE, WITNESS_POLICY } from '../../bot/witnessed.ts';
import { cleanEnv, tempDir } from '../../support/repo.ts';
import { runCli } from '../../support/warm-cli/index.ts';

async function witnessed(options: StageOptions = {}) {
  const pr = await stage({ base: WITNESS_BASE, ...options });
  return { ...pr, record: await recordOf(pr.github, pr.pull) };
}

/** The status of the gate, then its findings. */
async function seen(pr: Stage, gate = 'proof', overrides?: Parameters<Stage['judge']>[0]): Promise<string> {
  const { gates, verdict, outcome } = await pr.judge(overrides);
  if (!verdict) return `error: ${outcome.result?.markdown}`;
  return [gates[gate], ...verdict.obstructions.flatMap((each) => (each.gate === gate ? each.code : []))].join(' ');
}

const askedOfActions = ({ github }: Stage) => github.requests.filter(({ path }) => path.includes('/actions/'));
const [NOT_STARTED, RUNNING] = ['waiting witness_not_started', 'waiting witness_running'];

test('a record costs three requests and one download, and none of the last two while it is cached', async () => {
  const pr = await witnessed();
  const cache = new Map();
  pr.github.witness(pr.pull, pr.record);
  expect([await seen(pr, 'proof', { cache }), askedOfActions(pr).length]).toEqual(['pass', 3]);
  expect([await seen(pr, 'proof', { cache }), askedOfActions(pr).length]).toEqual(['pass', 5]);
  expect(pr.github.downloads).toEqual([{ path: expect.any(String), authorization: undefined }]);
});

test('`check --pr` reads it too', async () => {
  const { github, pull, record } = await witnessed();
  github.witness(pull, record);
  const env = { ...cleanEnv, GITHUB_TOKEN: 'owner', GITHUB_API_URL: github.url };
  const { stdout } = await runCli(['check', '--pr', `acme/demo#${pull}`, '--format', 'json'], { cwd: tempDir(), env });
  expect(JSON.parse(stdout).witness).toMatchObject({ head: record.head, totals: { proving: 1 } });
});

test('nothing is asked without a witness in the policy, or with `gates: files`', async () => {
  const [plain, pr] = [await stage(), await witnessed()];
  await plain.judge();
  await pr.judge({ gates: 'files' });
  expect([...askedOfActions(plain), ...askedOfActions(pr)]).toEqual([]);
});

test.each(BAD_RECORDS)('a record that %s is refused as %s', async (_, code, spoil) => {
  const pr = await witnessed();
  pr.github.witness(pr.pull, ...spoil(pr.record));
  expect(await seen(pr)).toBe(`fail ${code}`);
});

test('an artifact that is listed as too large or expired is not downloaded', async () => {
  const pr = await witnessed();
  for (const claims of [{ size: 2 ** 30 }, { expired: true }]) {
    pr.github.witness(pr.pull, pr.record, claims);
    await pr.judge();
  }
  expect(pr.github.downloads).toEqual([]);
});

test.each([
  ['unzipped', { artifact: WITNESS_FILE }, true],
  ['with no digest', { digest: null }, false],
  ['whose run gives its path with a ref', { path: `${WITNESS_WORKFLOW}@refs/pull/1/merge` }, false],
])('a record %s counts', async (_, options, isRaw) => {
  const pr = await witnessed();
  pr.github.witness(pr.pull, isRaw ? Buffer.from(JSON.stringify(pr.record)) : pr.record, options);
  expect(await seen(pr)).toBe('pass');
});

test.each([
  ['queued', RUNNING, 'waiting check_running'],
  ['in_progress', RUNNING, 'waiting check_running'],
  ['action_required', 'waiting witness_needs_approval', 'waiting check_needs_approval'],
  ['skipped', 'waiting witness_skipped', 'pass'],
  ['failure', 'fail witness_run_failed', 'fail check_failed'],
])('a run that is %s gives no proof, whatever it has uploaded, and counts as a check', async (state, proof, checks) => {
  const pr = await witnessed();
  expect([await seen(pr), await seen(pr, 'checks')]).toEqual([NOT_STARTED, 'waiting check_not_started']);
  pr.github.witness(pr.pull, pr.record, { state });
  expect([await seen(pr), await seen(pr, 'checks')]).toEqual([proof, checks]);
});

test('the newest run counts, unless it skipped its job', async () => {
  const pr = await witnessed();
  pr.github.witness(pr.pull, pr.record);
  pr.github.witness(pr.pull, null, { state: 'skipped' });
  expect(await seen(pr)).toBe('pass');
  pr.github.witness(pr.pull, { ...pr.record, passed: false });
  expect(await seen(pr)).toBe('fail witness_failed');
});

test('a run is found behind a page of other runs', async () => {
  const pr = await witnessed({ sandbox: { validate: false } });
  pr.github.witness(pr.pull, pr.record);
  for (let runs = 0; runs < 100; runs++) pr.github.ci(pr.pull, {}, { workflow: 'Labels', state: 'skipped' });
  expect(await seen(pr)).toBe('pass');
});

test("a fork's run does not speak for the same commit in another repository", async () => {
  const pr = await witnessed();
  pr.github.as('outsider').forcePush('outsider:copy', pr.pull);
  pr.github.witness(await pr.github.as('outsider').open('outsider:copy'), pr.record);
  expect(await seen(pr)).toBe('fail witness_other_workflow');
});

test('a run that lists only other pull requests does not count, unless they are of another repository', async () => {
  const pr = await witnessed();
  pr.github.witness(pr.pull, pr.record);
  const listing = (repository: number) => (body: any) => {
    body.workflow_runs[0].pull_requests = [{ number: 99, base: { repo: { id: repository } } }];
    return body;
  };
  pr.github.faults.add({ path: '/actions/runs?', times: 1 }, { rewrite: listing(pr.github.world.repo.id) });
  expect(await seen(pr)).toBe('fail witness_other_workflow');
  pr.github.faults.add({ path: '/actions/runs?' }, { rewrite: listing(77) });
  expect(await seen(pr)).toBe('pass');
});

test('a list of runs that lags behind the checks is read again', async () => {
  const pr = await witnessed();
  pr.github.witness(pr.pull, pr.record);
  const rewrite = (body: any) => ({ workflow_runs: [{ ...body.workflow_runs[0], status: 'in_progress' }] });
  pr.github.faults.add({ path: '/actions/runs?', times: 1 }, { rewrite });
  expect(await seen(pr)).toBe('pass');
});

test('a token without `actions: read` is named, and the other gates are still judged', async () => {
  const pr = await witnessed();
  pr.github.witness(pr.pull, pr.record);
  pr.github.setPermissions('warrant', { actions: 'none' });
  expect([await seen(pr), await seen(pr, 'checks')]).toEqual(['fail witness_unreadable', 'pass']);
});

test.each([
  ['/zip', { status: 410 }],
  ['/stored/', { status: 404 }],
])('an artifact that is gone when %s is asked has expired', async (path, fault) => {
  const pr = await witnessed();
  pr.github.witness(pr.pull, pr.record);
  pr.github.faults.add({ path }, fault);
  expect(await seen(pr)).toBe('fail witness_expired');
});

test.each([
  ['/actions/runs?', { status: 502 }],
  ['/artifacts?', { status: 403, retryAfter: 0 }],
  ['/artifacts?', { truncate: true }],
  ['/zip', { status: 500 }],
  ['/stored/', { status: 403 }],
  ['/stored/', { truncate: true }],
  ['/stored/', { hang: 1 }],
])('a passing failure of %s (%o) is tried again, and is an error if it lasts', async (path, fault) => {
  const pr = await witnessed();
  pr.github.witness(pr.pull, pr.record);
  pr.github.faults.add({ path, times: 1 }, fault);
  expect(await seen(pr)).toBe('pass');
  pr.github.faults.add({ path }, fault);
  const report = await seen(pr);
  expect(report).toMatch(/^error: .*try again/is);
  expect(report).not.toContain('until=');
});

describe("an earlier head's record", () => {
  async function afterFirstRun(options?: StageOptions) {
    const pr = await witnessed(options);
    pr.github.witness(pr.pull, pr.record);
    return pr;
  }

  test.each(['live', 'empty'] as const)('stands in after a rebase, with %s push records', async (activity) => {
    const pr = await afterFirstRun();
    pr.github.quirks.activity = activity;
    pr.moveBase({ 'other.txt': 'new\n' });
    pr.by('agent').rebase(pr.pull);
    expect(await seen(pr)).toBe('pass');
    const run = pr.github.witness(pr.pull, null, { state: 'in_progress' });
    expect(await seen(pr)).toBe('pass');
    run.finish(await recordOf(pr.github, pr.pull, { passed: false }));
    expect(await seen(pr)).toBe('fail witness_failed');
    await pr.by('owner').press(run, 'rerun');
    expect(await seen(pr)).toBe(RUNNING);
  });

  test("stands in after a push of a task's records alone", async () => {
    const plan = 'docs/working/TASK-0001/plan.md';
    const pr = await afterFirstRun({ change: { ...SMALL_CHANGE, [plan]: '# Plan\n\n## Goal\n\nFix a line.\n' } });
    pr.push({ [plan]: '# Plan\n\n## Goal\n\nFix the third line.\n' });
    expect(await seen(pr)).toBe('pass');
  });

  test('is not even looked for after a push that edits code', async () => {
    const pr = await afterFirstRun();
    pr.push({ 'notes.txt': lines({ 2: 'fixed again' }) });
    expect([await seen(pr), askedOfActions(pr).filter(({ path }) => /runs|zip/.test(path)).length]).toEqual([
      NOT_STARTED,
      1,
    ]);
  });

  test('does not stand in on its own word, when that head held more than this one', async () => {
    const pr = await witnessed();
    const forging = pr.push({ 'forge.js': 'writeRecord();\n' });
    pr.github.witness(pr.pull, { ...pr.record, head: forging });
    pr.push({ 'forge.js': null });
    expect((await recordOf(pr.github, pr.pull)).change_digest).toBe(pr.record.change_digest);
    expect(await seen(pr)).toBe(NOT_STARTED);
  });

  test('does not stand in if its run failed, or if the base has edited the same file', async () => {
    const failed = await witnessed();
    failed.github.witness(failed.pull, { ...failed.record, passed: false });
    failed.by('agent').amend(failed.pull);
    const rebased = await afterFirstRun();
    rebased.moveBase({ 'notes.txt': lines({ 20: 'theirs' }) });
    rebased.by('agent').rebase(rebased.pull);
    expect([await seen(failed), await seen(rebased)]).toEqual([NOT_STARTED, NOT_STARTED]);
  });
});

test("a stacked pull request is witnessed against its own base, under the stack's policy", async () => {
  const pr = await witnessed({
    change: { '.github/warrant.yml': JSON.stringify({ ...WITNESS_POLICY, witness: null }) },
  });
  pr.by('agent').commit('top', SMALL_CHANGE, { from: 'fix' });
  const top = await pr.by('agent').open('top', { base: 'fix' });
  pr.github.stack(pr.pull, top);
  const upper = handlesFor(pr.github, top);
  expect(await seen(upper)).toBe(NOT_STARTED);
  pr.github.witness(top, await recordOf(pr.github, top));
  expect(await seen(upper)).toBe('pass');
});
