import { describe, expect, test } from 'vitest';
import { targetsOf } from '../../src/bot/targets.ts';
import { SHELLS, sharedSandbox } from './built.ts';

describe.each(SHELLS)('hearing of issues, with the built %s', (shell) => {
  const { open, unheard } = sharedSandbox(shell);

  /** An issue, and a pull request for each description, in which N stands for the issue's number. */
  async function withIssue(...bodies: string[]) {
    const opened = [];
    for (const _ of bodies) opened.push(await open());
    const { github } = opened[0] as (typeof opened)[number];
    const issue = await github.as('owner').openIssue({ body: 'Tokens must expire.' });
    const pulls = opened.map(({ pull }) => pull);
    for (const [index, pull] of pulls.entries())
      await unheard(() => github.as('agent').edit(pull, { body: bodies[index]?.replace('N', String(issue)) }));
    /** For each pull request, whether the act had it evaluated. */
    async function evaluatedAfter(act: () => Promise<unknown>): Promise<boolean[]> {
      await github.idle();
      github.requests.length = 0;
      await act();
      await github.idle();
      return pulls.map((pull) => github.requests.some(({ path }) => path.includes(`/pulls/${pull}/files`)));
    }
    return { github, owner: github.as('owner'), issue, evaluatedAfter };
  }

  test('an edit has the pull requests that name the issue evaluated, and no others', async () => {
    const { github, owner, issue, evaluatedAfter } = await withIssue(
      'Fixes #N',
      'Task: ACME/demo#N',
      'Like #N',
      'Fixes other/repo#N',
      'Fixes #N0',
    );
    const evaluated = await evaluatedAfter(() => owner.edit(issue, { body: 'Tokens may expire.' }));
    expect(evaluated).toEqual([true, true, false, false, false]);
    // The job belongs to no pull request, so their verdicts do not fail it.
    expect(github.runs.at(-1)?.exitCode).toBe(shell === 'action' ? 0 : undefined);
  });

  test('so do a label, closing, reopening and deleting', async () => {
    const { owner, issue, evaluatedAfter } = await withIssue('Closes #N');
    for (const act of [
      () => owner.label(issue, 'brain:plan-approved'),
      () => owner.unlabel(issue, 'brain:plan-approved'),
      () => owner.close(issue),
      () => owner.reopen(issue),
      () => owner.deleteIssue(issue),
    ])
      expect(await evaluatedAfter(act)).toEqual([true]);
  });

  test('a new title and a comment cost no job and no request', async () => {
    const { github, owner, issue, evaluatedAfter } = await withIssue('Closes #N');
    const runs = github.runs.length;
    await evaluatedAfter(async () => {
      await owner.edit(issue, { title: 'A better title' });
      await owner.comment(issue, '/warrant approve');
    });
    expect([github.runs.length, github.requests]).toEqual([runs, []]);
  });
});

test.each([
  ['transferred', 1],
  ['assigned', 0],
  ['pinned', 0],
])('an issue that is %s gives %i targets', (action, targets) => {
  expect(targetsOf('issues', { action, issue: { number: 3 } })).toHaveLength(targets);
});
