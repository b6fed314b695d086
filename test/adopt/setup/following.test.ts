// The steps of the AGENTS.md block, done as it words them.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { type Files, tempDir } from '../../support/repo.ts';
import { CI, onMain } from './checkout.ts';

const CODE: Files = Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((at) => [`src/f${at}.js`, `exports.a = ${at};\n`]));
const TASK = 'docs/working/T-1';

function setUp(preset: string) {
  const repo = onMain({ 'package.json': '{"scripts":{"test":"node --test"}}', '.github/workflows/ci.yml': CI });
  repo.warrant('init', '--yes', '--preset', preset);
  repo.commit().git('switch', '-qc', 'work');
  return repo;
}

const failing = ({ obstructions }: any) =>
  obstructions.filter(({ status }: any) => status === 'fail').map(({ gate }: any) => gate);

test("under lean, a description with the block's headings is all that a change needs", () => {
  const repo = setUp('lean').write(CODE);
  const [goal, tests, issues] = repo.read('AGENTS.md').match(/(?<=`)## [\w ]+(?=`)/g) ?? [];
  const file = path.join(tempDir(), 'description.md');
  const sections = [
    goal,
    'Add the constants that the importer needs.',
    tests,
    '- [x] each one loads',
    issues,
    'Not tried on Windows.',
  ];
  fs.writeFileSync(file, sections.join('\n\n'));
  expect(repo.check().conclusion).toBe('obstructed');
  expect(repo.check('--description', file)).toMatchObject({
    conclusion: 'waiting',
    mode: { effective: 'standard' },
    tasks: [{ source: 'description', criteria: [{ text: 'each one loads' }] }],
  });
});

test('under full, the plan is asked for its approval before the code, and only the review by another is left after it', () => {
  const repo = setUp('full');
  repo.warrant('new', 'T-1', '--mode', 'standard');
  repo.write({
    [`${TASK}/plan.md`]:
      'Mode: standard\n\n## Goal\n\nAdd constants.\n\n## Acceptance Criteria\n\n- AC-1: each loads\n\n## Files\n\n- `src/**`\n- `a.test.js`\n',
    [`${TASK}/review-self.md`]: 'The criterion can be tested.\n\nVerdict: PASS\n',
  });
  const planned = repo.commit('Plan\n\nTask: T-1').check();
  expect(failing(planned)).toEqual([]);
  expect(planned.obstructions).toContainEqual(expect.objectContaining({ gate: 'plan_approval', owner: 'brain' }));

  repo.warrant('approve', 'T-1', '--by', 'reviewer-a');
  repo.write({ ...CODE, 'a.test.js': "require('node:test')('T-1 AC-1 each loads', () => {});\n" });
  expect(repo.warrant('verify', 'T-1').status).toBe(0);
  repo.write({
    [`${TASK}/handoff.md`]:
      '## Results\n\n| Criterion | Result |\n|---|---|\n| AC-1 | PASS |\n\n## Known issues\n\nNone.\n',
  });
  expect(failing(repo.commit().check())).toEqual(['external_review']);
});
