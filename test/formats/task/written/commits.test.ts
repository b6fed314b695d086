import { expect, test } from 'vitest';
import { describeCommits } from '../../../../src/formats/task/written/read-plan.ts';
import { GOAL, read } from './texts.ts';

function planOf(...messages: string[]) {
  const { title, text } = describeCommits(messages);
  const { goal, criteria } = read(text, { title });
  return { title, goal, criteria: criteria.map((criterion) => criterion.text) };
}

test("one commit's subject is the title, and its body the text", () => {
  expect(describeCommits([`Expire tokens\r\n\r\n${GOAL}\r\n`])).toEqual({ title: 'Expire tokens', text: GOAL });
  expect(planOf('Expire tokens\n\nSigned-off-by: Ann Lee <ann@example.com>').goal).toBeNull();
  expect(describeCommits([])).toEqual({ title: '', text: '' });
});

test('wrapped and indented prose and lists are not taken for code', () => {
  const plan = planOf(
    'Expire tokens\n\n    A session ends after\n    an hour of rest.\n\nTested:\n    - by hand\n    - in CI',
  );
  expect(plan).toMatchObject({ goal: GOAL, criteria: ['by hand', 'in CI'] });
});

test("a squash message gives its commits' bodies, and no section runs into the next commit", () => {
  const commits = `* Expire tokens\n\n${GOAL}\n\nTesting:\n- old ones are refused\n\n* Document the lifetime\n\n* wip`;
  const plan = planOf(`Expire tokens (#3)\n\n${commits}\n\n---------\n\nCo-authored-by: Ann <ann@example.com>`);
  expect(plan).toEqual({ title: 'Expire tokens (#3)', goal: GOAL, criteria: ['old ones are refused'] });
});

test('later subjects say something about the change, unless they are housekeeping', () => {
  const noise = [
    'wip',
    'fixup! Add a clock',
    "Merge branch 'main' into expiry\n\nConflicts in the store",
    'Address review comments',
  ];
  expect(planOf('Initial plan', 'Expire tokens', ...noise)).toEqual({
    title: 'Expire tokens',
    goal: null,
    criteria: [],
  });
  expect(planOf('Expire tokens', 'Add a clock', ...noise, 'Drop old rows').goal).toBe('Add a clock\nDrop old rows');
});

test("a dependency bot's data is no goal", () => {
  expect(
    planOf('Bump a\n\n---\nupdated-dependencies:\n- dependency-name: left-pad\n  type: direct\n...\n').goal,
  ).toBeNull();
});
