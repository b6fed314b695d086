import { expect, test } from 'vitest';
import { withAgentsBlock } from '../../../src/adopt/setup/agents-file.ts';
import { agentsText } from '../../../src/adopt/setup/agents-text.ts';
import { orThrow } from '../../../src/core/model/problem.ts';
import { parsePolicy } from '../../../src/formats/policy/read.ts';

const policyOf = (text: string) => orThrow(parsePolicy('policy.yml', text));
const [LEAN, FULL] = [policyOf('preset: lean'), policyOf('preset: full')];

test("the steps follow the policy's values, whatever its preset", () => {
  expect(agentsText(LEAN)).toMatch(/Create no file for the gate.*--description FILE.*in `critical` mode/s);
  expect(agentsText(FULL)).not.toContain('--description');
  expect(agentsText(policyOf('preset: lean\nplan_sources: [folder]'))).not.toContain('--description');
  expect(agentsText(policyOf('preset: lean\nplan_sources: [description]'))).not.toContain('warrant new');
  expect(agentsText(policyOf('preset: lean\nplan_sources: [issue]'))).toContain('write the plan in an issue');
});

test('a review by somebody else is named only to keep the agent from writing it', () => {
  const steps = agentsText(FULL).split(/^\d\. /m);
  expect(steps.filter((step) => /review-(plan|external)/.test(step))).toEqual([
    expect.stringMatching(/^Never write `review-(external|plan).md` or `review-(external|plan).md`/),
  ]);
});

test('a block that nobody edited follows the policy, and the text around it stays', () => {
  const around = (policy = FULL) => `${withAgentsBlock('# Ours\n', policy, [])}\nMore.\n`;
  expect(withAgentsBlock(around(), LEAN, [])).toBe(around(LEAN));
});

test.each([
  ['was edited', (block: string) => block.replace('Plan first', 'Think first')],
  ['lost its end', (block: string) => block.replace('<!-- warrant:end -->', '')],
  ['lost its stamp', (block: string) => block.replace(/<!-- warrant upgrade.*/, '')],
])('a block that %s stays as it is', (_, edit) => {
  const edited = edit(withAgentsBlock(null, FULL, []));
  expect(withAgentsBlock(edited, LEAN, [])).toBe(edited);
});
