import { describe, expect, test } from 'vitest';
import { CRITERION, GOAL, ISSUE, type LeanStage, leanStage, PLAN, TEMPLATE } from '../../bot/lean.ts';

async function planOf(pr: LeanStage) {
  const { verdict, outcome } = await pr.judge();
  expect(outcome.errors).toEqual([]);
  return verdict?.tasks[0];
}

describe('an issue that is the plan', () => {
  test.each([
    'Fixes #1',
    'Task: #1',
    'Closes acme/demo#1',
    'Resolves https://github.com/acme/demo/issues/1',
    'Task: https://github.com/ACME/demo/issues/1',
  ])('is named by "%s"', async (body) => {
    const pr = await leanStage({ body });
    expect(await planOf(pr)).toMatchObject({ id: '#1', source: 'issue' });
    await pr.approve();
    const { state, report, codes } = await pr.judge();
    expect([state, codes]).toEqual(['success', []]);
    for (const words of [GOAL, CRITERION]) expect(report).toContain(words);
  });

  test('is found from a pull request into another branch, which GitHub links to no issue', async () => {
    expect(await planOf(await leanStage({ body: 'Fixes #1', into: 'release' }))).toMatchObject({ id: '#1' });
  });

  test.each(['lagging', 'empty'] as const)("is the one named now, while GitHub's links are %s", async (quirk) => {
    const pr = await leanStage({ body: 'Fixes #1' });
    pr.github.quirks.closingReferences = quirk;
    const other = await pr.by('owner').openIssue({ body: PLAN.replace(GOAL, 'Baskets are kept for a month.') });
    await pr.describe(`Fixes #${other}`);
    expect(await planOf(pr)).toMatchObject({ id: `#${other}` });
    expect((await pr.judge()).report).not.toContain(GOAL);
  });

  test("is the live description's, whatever an event's description named", async () => {
    const pr = await leanStage({ body: 'Task: #1' });
    const other = await pr.by('owner').openIssue({ body: 'Baskets are kept for a month.' });
    const foreseen = { number: pr.pull, body: `Task: #${other}, #99` };
    const { verdict, report, outcome } = await pr.judge({ foreseen, overlapping: true });
    expect([verdict?.tasks.map(({ id }) => id), outcome.errors]).toEqual([['#1'], []]);
    expect(report).not.toMatch(/month|99/);
  });
});

describe.each([
  ['by itself', false],
  ['with the pull request', true],
])('an issue that is asked for %s supplies nothing, and is named, if it', (_, isForeseen) => {
  type Spoil = (pr: LeanStage) => unknown;
  const nothing: Spoil = () => {};
  test.each<[string, string, Spoil, string]>([
    ['is closed', 'Fixes #1', (pr) => pr.by('owner').close(ISSUE), '#1 is closed'],
    ['is deleted', 'Fixes #1', (pr) => pr.by('owner').deleteIssue(ISSUE), '#1 does not exist, or was deleted'],
    ['is transferred', 'Fixes #1', (pr) => pr.by('owner').transferIssue(ISSUE), 'was deleted or moved'],
    ['never existed', 'Task: #77', nothing, '#77 does not exist'],
    ['is unreadable', 'Fixes #1', (pr) => pr.github.setPermissions('actions', { issues: 'none' }), '`issues: read`'],
    ['is elsewhere', 'Fixes other/shop#1', nothing, 'other/shop#1 is in another repository'],
    ['is a pull request', 'Fixes #2', nothing, '#2 is a pull request'],
    ['is only a template', 'Fixes #1', (pr) => pr.editIssue(TEMPLATE), '#1 is empty, or only a template'],
  ])('%s', async (_, body, spoil, words) => {
    const pr = await leanStage({ body, token: 'actions' });
    await spoil(pr);
    await pr.approve();
    const foreseen = isForeseen ? { number: pr.pull, body } : undefined;
    const { state, codes, verdict, report, outcome } = await pr.judge({ foreseen, overlapping: true });
    expect([state, codes, verdict?.tasks, outcome.errors]).toEqual(['failure', ['no_task'], [], []]);
    expect(JSON.stringify(verdict)).toContain(words);
    expect(report).toContain('supplies nothing');
    expect(report).not.toContain(GOAL);
  });
});

test('an issue that supplies nothing is only a note where the description is a plan', async () => {
  const pr = await leanStage({ body: `${PLAN}\nFixes #77` });
  await pr.approve();
  expect(await pr.judge()).toMatchObject({ state: 'success', report: expect.stringContaining('does not exist') });
});
