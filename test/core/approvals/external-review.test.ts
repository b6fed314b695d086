import { describe, expect, test } from 'vitest';
import { type Stage, stage } from '../../bot/stage.ts';
import { BASE, UNREVIEWED } from '../../support/example.ts';

const MOVES = {
  nothing: () => {},
  'a clean rebase': (pr: Stage) => pr.moveBase({ 'other.txt': 'other\n' }) && pr.by('agent').rebase(pr.pull),
  'a force-push of other content': (pr: Stage) => pr.by('agent').amend(pr.pull, { 'more.txt': 'more\n' }),
  'such a force-push in its own second': (pr: Stage) => pr.github.as('agent').amend(pr.pull, { 'more.txt': 'more\n' }),
  'a push of other content': (pr: Stage) => pr.push({ 'more.txt': 'more\n' }),
};

const staged = () => stage({ base: BASE, change: UNREVIEWED });

describe('an approving review as the external review', () => {
  test.each([
    ['live', 'head', 'nothing', 'pass'],
    ['live', 'head', 'a clean rebase', 'pass'],
    ['live', 'head', 'a force-push of other content', 'fail'],
    ['live', 'head', 'such a force-push in its own second', 'fail'],
    ['live', 'head', 'a push of other content', 'fail'],
    ['live', 'null', 'a clean rebase', 'pass'],
    ['live', 'null', 'such a force-push in its own second', 'fail'],
    ['empty', 'head', 'nothing', 'pass'],
    ['empty', 'head', 'a force-push of other content', 'fail'],
    ['lagging', 'head', 'a force-push of other content', 'fail'],
    ['empty', 'reviewed', 'a clean rebase', 'pass'],
    ['empty', 'reviewed', 'a push of other content', 'fail'],
  ] as const)(
    'with %s push records and its commit read as %s, after %s: %s',
    async (activity, reviewCommit, move, status) => {
      const pr = await staged();
      Object.assign(pr.github.quirks, { activity, reviewCommit });
      await pr.by('reviewer-a').review(pr.pull);
      MOVES[move](pr);
      const { gates, report } = await pr.judge();
      expect([gates.external_review, report.includes('GitHub review by reviewer-a does not count')]).toEqual([
        status,
        status === 'fail',
      ]);
    },
  );

  test.each([
    ['/warrant approve', 'pass'],
    ['/warrant approve plan', 'fail'],
    ['/warrant hold', 'fail'],
  ])('with the text %j: %s', async (body, status) => {
    const pr = await staged();
    await pr.by('reviewer-a').review(pr.pull, 'APPROVE', { body });
    expect((await pr.judge()).gates.external_review).toBe(status);
  });
});
