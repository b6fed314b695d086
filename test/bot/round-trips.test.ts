// What one run of the Action costs, counted in this process so that a busy machine cannot change the count.
import { setTimeout as sleep } from 'node:timers/promises';
import { getOctokit } from '@actions/github';
import { describe, expect, test } from 'vitest';
import { createClient } from '../../src/sources/github/client.ts';
import { octokitTransport, type Transport } from '../../src/sources/github/transport.ts';
import { ACTS, ISSUE, type LeanOptions, type LeanStage, leanStage, PLAN } from './lean.ts';
import { APPROVED, PLAN_APPROVED } from './stage.ts';

/** Answers all waiting requests at once, when the run has nothing more to send. Each such batch is a round trip. */
async function costOf({ github, pull, judge }: LeanStage, { described = true, token = 'actions' } = {}) {
  const send = octokitTransport(getOctokit(token, { baseUrl: github.url }));
  const batches: (() => Promise<() => void>)[][] = [];
  let gathering: (typeof batches)[number] | null = null;
  async function release(batch: (typeof batches)[number]) {
    // Several turns of the event loop, however long each takes.
    for (let turn = 0; turn < 10; turn++) await sleep(1);
    gathering = null;
    for (const answer of await Promise.all(batch.map((ask) => ask()))) answer();
  }
  const transport: Transport = (request) =>
    new Promise((resolve) => {
      if (!gathering) {
        gathering = [];
        batches.push(gathering);
        void release(gathering);
      }
      gathering.push(() => send(request).then((reply) => () => resolve(reply)));
    });
  const client = createClient({ repository: github.repository, apiUrl: github.url, transport });
  const foreseen = described ? { number: pull, body: github.pull(pull).body ?? '' } : undefined;
  const { state, outcome } = await judge({ github: client, overlapping: true, foreseen });
  expect(outcome.errors).toEqual([]);
  return `${state}: ${batches.flat().length} in ${batches.length}`;
}

const labelled: LeanOptions['first'] = ({ by }) => by('reviewer-b').label(ISSUE, PLAN_APPROVED);

// A review adds the request that sets the label, and a comment the reaction too. A labelled issue adds its timeline
// and the permission of the Brain who labelled it.
describe.each<[string, LeanOptions, number]>([
  ['a described plan', {}, 0],
  ['a ticket key', { body: `${PLAN}\nTask: SHOP-123\n` }, 0],
  ['`Fixes #1`', { body: 'Fixes #1' }, 0],
  ['`Task: #1`', { body: 'Task: #1' }, 0],
  ['`Fixes #1`, labelled', { body: 'Fixes #1', first: labelled }, 2],
  ['`Task: #1`, labelled', { body: 'Task: #1', first: labelled }, 2],
])('requests and round trips with %s', (_, options, more) => {
  test.each([
    ['label', 9],
    ['review', 10],
    ['comment', 11],
  ] as const)('before an approval by %s, after it, and with nothing new', async (act, requests) => {
    const pr = await leanStage({ ...options, token: 'actions' });
    const costs = [await costOf(pr)];
    await ACTS[act](pr);
    costs.push(await costOf(pr), await costOf(pr));
    expect(costs).toEqual([
      `pending: ${8 + more} in 4`,
      `success: ${requests + more} in 4`,
      `success: ${7 + more} in 3`,
    ]);
  });
});

test.each<[string, LeanOptions, string]>([
  ['`Fixes #1`, labelled', { body: 'Fixes #1', first: labelled }, 'pending: 10 in 4'],
  ['`Task: #1`', { body: 'Task: #1' }, 'pending: 9 in 4'],
  ['`Task: #1`, labelled', { body: 'Task: #1', first: labelled }, 'pending: 11 in 5'],
])('%s, for an event that does not carry the description', async (_, options, cost) => {
  expect(await costOf(await leanStage({ ...options, token: 'actions' }), { described: false })).toBe(cost);
});

// The file comes with the policy. What is asked about its owners goes beside other requests.
test.each<[string, object, string, string[]]>([
  ['a note', {}, '* @reviewer-a', ['pending: 8 in 4', 'success: 10 in 4']],
  ['a login', { code_owners: 'require' }, '* @reviewer-a', ['pending: 9 in 4', 'success: 10 in 4']],
  ['a team', { code_owners: 'require' }, '* @acme/core', ['pending: 8 in 4', 'success: 12 in 4']],
  [
    'a team of others',
    { code_owners: 'require' },
    '* @acme/others @acme/core',
    ['pending: 8 in 4', 'success: 14 in 4'],
  ],
  ['an address', { code_owners: 'require' }, '* a@example.com @reviewer-a', ['pending: 10 in 4', 'success: 11 in 4']],
  ['a review request', { request_reviews: true }, '* @reviewer-a', ['pending: 10 in 4', 'success: 10 in 4']],
])('CODEOWNERS adds no round trip for %s', async (_, policy, owners, expected) => {
  const pr = await leanStage({ token: 'warrant', policy, base: { CODEOWNERS: owners } });
  pr.github.addTeam('core', ['reviewer-a']);
  pr.github.addTeam('others', ['reviewer-b']);
  const costs = [await costOf(pr, { token: 'warrant' })];
  await pr.by('reviewer-a').review(pr.pull);
  expect([...costs, await costOf(pr, { token: 'warrant' })]).toEqual(expected);
});

describe('the label that repeats an approving review', () => {
  const states = ({ github, pull }: LeanStage) => github.result(pull)?.history.map(({ state }) => state);

  test('comes before the result until a comment has shown that the token may write', async () => {
    const pr = await leanStage({ token: 'actions' });
    await ACTS.review(pr);
    expect(await costOf(pr)).toBe('success: 10 in 5');
  });

  test('leaves no pass if it cannot be set', async () => {
    const pr = await leanStage({ token: 'actions' });
    await pr.judge();
    await ACTS.review(pr);
    pr.github.faults.add({ method: 'POST', path: '/labels' }, { status: 403 });
    const { state, codes, report, outcome } = await pr.judge({ overlapping: true });
    expect([state, codes, outcome.errors.length]).toEqual(['pending', ['label_missing'], 1]);
    expect(report).toContain('is not on the pull request');
  });

  test('does not hide that a Brain took it off while the run wrote', async () => {
    const pr = await leanStage({ token: 'actions' });
    await pr.judge();
    await ACTS.review(pr);
    const write = pr.github.faults.hold({ method: 'POST', path: '/labels' }, { applied: true });
    const run = pr.judge({ overlapping: true });
    await write.reached;
    await pr.by('reviewer-b').unlabel(pr.pull, APPROVED);
    write.release();
    await run;
    expect(states(pr)).toEqual(['pending', 'success', 'pending']);
  });
});
