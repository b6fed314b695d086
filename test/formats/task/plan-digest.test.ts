import { expect, test } from 'vitest';
import { sha256 } from '../../../src/system/hash.ts';
import { approvalText } from '../../support/facts.ts';
import { planOf, taskOf } from './folder.ts';

const IN_PROGRESS = ['[~]', '[-]', '[/]', '[>]', '[!]', '[?]', '[]', '［　］'];
const DONE = ['[x]', '[X]', '[✓]', '[✔]', '［x］'];
const planWith = (box: string) => `## Acceptance Criteria\n- ${box} AC-2: an old token is refused\n- [x] AC-3: logs\n`;

test.each([...IN_PROGRESS, ...DONE])('the box %s changes neither the digest nor what the plan says', (box) => {
  const task = planOf(planWith(box));
  expect(task.planDigest).toBe(planOf(planWith('[ ]')).planDigest);
  expect(task.criteria[0]).toMatchObject({ id: 'AC-2', text: 'an old token is refused' });
  expect(task.criteria[0].ticked === true).toBe(DONE.includes(box));
});

test.each(['[1]', '[P]', '[~~]', '[~](link)', 'a [~]'])('%s is no box, and changes the digest', (text) => {
  expect(planOf(planWith(text)).planDigest).not.toBe(planOf(planWith(text.replace(/\[.*\]/, '[ ]'))).planDigest);
});

test.each(['[~]', '[/]', '［x］'])('a stored approval whose digest kept %s is current until words change', (box) => {
  const kept = planWith(box).replace('[x]', '[ ]');
  const approval = approvalText('T-1', sha256(`warrant-plan-v1\nplan.md\0${sha256(kept)}\n`));
  const stateWith = (plan: string) => taskOf({ 'plan.md': plan, 'approvals/c3.json': approval }).approval;
  expect(stateWith(planWith(box))).toMatchObject({ value: { current: true } });
  expect(stateWith(planWith(box).replace('refused', 'accepted'))).toMatchObject({ value: { current: false } });
});

test.each([
  ['~  ', 'x  '],
  ['~  ', '~~ '],
  [' ~~', 'xxx'],
  ['/ /', 'x~ '],
])('a stored approval of the boxes "%s" is current with "%s", until words change', (before, after) => {
  const steps = (marks: string) => [...marks].map((mark, at) => `- [${mark}] step ${at}\n`).join('');
  const lines = `plan.md\0${sha256(planWith('[ ]').replace('[x]', '[ ]'))}\ntest-cases.md\0${sha256(steps(before))}\n`;
  const approval = approvalText('T-1', sha256(`warrant-plan-v1\n${lines}`));
  const stateWith = (cases: string) =>
    taskOf({ 'plan.md': planWith('[x]'), 'test-cases.md': cases, 'approvals/c3.json': approval }).approval;
  expect(stateWith(steps(after))).toMatchObject({ value: { current: true } });
  expect(stateWith(steps(after).replace('step 1', 'skip 1'))).toMatchObject({ value: { current: false } });
});

test('the search for earlier marks ends in a plan with hundreds of boxes', () => {
  const files = { 'plan.md': '- [ ] a step\n'.repeat(500), 'approvals/c3.json': approvalText('T-1', sha256('other')) };
  expect(taskOf(files).approval).toMatchObject({ value: { current: false } });
});
