import { expect, test } from 'vitest';
import { Project, planOf, RIGHT, record, scripted, TASK } from './project.ts';

const CODE_ONLY = scripted.bind(null, `write('src/add.js', ${JSON.stringify(RIGHT)})`);
const lean = (policy: object = {}) => ({
  policy: { preset: 'lean', ...policy },
  files: { [`${TASK}/review-self.md`]: null },
  approved: false,
});

test('where an act approves and CI is the evidence, a plan alone is enough, and the Maid writes only code', async () => {
  const result = await new Project(CODE_ONLY(), lean()).run();
  expect(result).toMatchObject({ outcome: 'completion_candidate', mode: 'standard', obstructions: [] });
  expect(result.files).toEqual([`${TASK}/evidence/run.json`, 'src/add.js']);
  expect(record(result, 1, 'prompt.md')).not.toMatch(/handoff\.md|review-\w+\.md/);
});

test('where the plan has to come first, the Maid waits for it under act too', async () => {
  const project = new Project(CODE_ONLY(), lean({ modes: { standard: { gates: { plan_first: true } } } }));
  project.write({ [`${TASK}/plan.md`]: planOf('standard').replace('their sum', 'the sum') });
  expect(await project.run()).toMatchObject({ outcome: 'awaiting_approval', codes: ['approval_missing'] });
});

test('a review that nobody asked for still stops the run if it rejects', async () => {
  const project = new Project(CODE_ONLY(), lean());
  project.write({ [`${TASK}/review-self.md`]: 'The criterion cannot be tested.\n\nVerdict: FAIL\n' });
  expect(await project.run()).toMatchObject({ outcome: 'awaiting_approval', codes: ['review_rejected'] });
});
