import { expect, test } from 'vitest';
import { Repo } from '../../support/repo.ts';

function scaffold(policy: string, mode: string) {
  const run = new Repo({ '.github/warrant.yml': policy }).warrant('new', 'T-1', '--mode', mode);
  return { ...run, created: run.stdout.match(/(?<=Created docs\/working\/T-1\/).*/g) };
}

test.each(['light', 'standard', 'high_risk'])('under lean, a %s task is a plan and nothing else', (mode) => {
  expect(scaffold('preset: lean\n', mode)).toMatchObject({
    created: ['plan.md'],
    stdout: expect.stringContaining('then make the change'),
  });
});

test('a level of acceptance that reads claims brings the handoff back', () => {
  const policy = 'preset: lean\nmodes: { light: { gates: { acceptance: claimed } } }\n';
  expect(scaffold(policy, 'light').created).toEqual(['plan.md', 'handoff.md']);
});

test("the templates for other people's reviews are not the author's to fill in", () => {
  expect(scaffold('preset: full\n', 'high_risk').stdout).toContain(
    'Leave review-plan.md and review-external.md to a reviewer',
  );
});

test('a folder that the mode would not take is warned of', () => {
  expect(scaffold('plan_sources: [issue]\n', 'light').stderr).toContain('This folder will not count');
});
