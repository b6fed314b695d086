import { execSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { contractOf, gateStatus, Project, record, scripted, TASK } from './project.ts';

const answer = (content: object) =>
  `console.log(${JSON.stringify(JSON.stringify({ reasoning_path: ['I read the task.'], conclusion: 'completed', ...content }))});`;
const REVIEW = answer({ review: { summary: 'The sum ignores its arguments.', findings: [] } });
const review = (code: string) => new Project(scripted(code), { intent: 'review' });

test('broken JSON is retried and never rendered, and the plan that follows passes the plan gate', async () => {
  const plan = {
    goal: 'Sums are right.',
    mode: 'standard',
    criteria: [{ id: 'AC-1', text: '2 and 3 give 5' }],
    files: ['src/add.js'],
  };
  const maid = `JSON.parse(fs.readFileSync('warrant-answer.schema.json')); if (attempt === 1) console.log('{"plan": '); else ${answer({ plan })}`;
  const project = new Project(scripted(maid), { intent: 'plan', approved: false });
  const result = await project.run('--intent', 'plan');
  expect(result).toMatchObject({ exit: 0, files: [`${TASK}/plan.md`] });
  expect(record(result, 2, 'prompt.md')).toContain('The answer cannot be used.');
  expect(JSON.parse(record(result, 2, 'document.json'))).toMatchObject({ maid: 'worker' });
  expect(gateStatus(project.check('--head', result.branch), 'plan')).toBe('pass');
});

test('a Maid that never gives a valid answer leaves no branch', async () => {
  const project = review(answer({ review: { verdict: 'PASS' } }));
  const result = await project.run('--intent', 'review');
  expect(new Set(result.codes)).toEqual(new Set(['invalid_output']));
  expect(project.git('branch', '--list', 'warrant*')).toBe('');
});

test('a document intent that changes code fails, and the change reaches no branch', async () => {
  const result = await review(`if (attempt === 1) work(); ${REVIEW}`).run('--intent', 'review');
  expect(result.attempts[0].obstructions).toMatchObject([{ code: 'role_changed_files' }]);
  expect(result).toMatchObject({ exit: 0, role: 'Evaluator', files: [`${TASK}/findings.md`] });
});

test('an obstruction in the answer ends the loop at once', async () => {
  const raised = {
    reason: 'There is no code yet.',
    affected_contract_field: 'transition',
    next_needed_decision: 'Implement first.',
  };
  const result = await review(answer({ conclusion: 'obstructed', obstructions: [raised] })).run('--intent', 'review');
  expect(result).toMatchObject({ outcome: 'obstructed', obstructions: [raised], attempts: [{ number: 1 }] });
});

test('select starts no Maid before there are candidates', async () => {
  const result = await new Project(scripted(''), { intent: 'select' }).run('--intent', 'select');
  expect(result).toMatchObject({ outcome: 'obstructed', attempts: [], codes: ['not_ready'] });
});

test.each([
  ['the diff', 'exports.add = () => 1;\n', '+exports.add = () => 1;'],
  [
    'the names of the files, where the diff is too long',
    'line\n'.repeat(1 << 18),
    'these files changed:\nsrc/add.js\n',
  ],
])('a reviewer is handed %s, without excluded sources', async (_, code, expected) => {
  const maid = scripted(`console.error(fs.readFileSync('warrant-change.diff', 'utf8')); ${REVIEW}`);
  const project = new Project(maid, {
    intent: 'review',
    files: contractOf({ context_sources: { excluded: ['old/'] } }),
  });
  project.write({ 'src/add.js': code, 'old/design.md': 'superseded\n' }).commit();
  const result = await project.run('--intent', 'review');
  expect(record(result, 1, 'prompt.md')).toContain('warrant-change.diff');
  expect(record(result, 1, 'output.log')).toContain(expected);
  expect(record(result, 1, 'output.log')).not.toContain('old/');
  expect(result.files).toEqual([`${TASK}/findings.md`]);
});

test.each([true, false])('the printed command takes a candidate (task committed: %s)', async (committed) => {
  const project = review(REVIEW);
  if (!committed) project.write({ [`${TASK}/findings.md`]: 'Older.\n', [`${TASK}/notes.md`]: 'Mine.\n' });
  const { take_command: take, branch } = await project.run('--intent', 'review');
  execSync(take, { cwd: `${project.dir}/src`, env: project.env });
  expect(project.git('rev-parse', 'HEAD')).toBe(project.git('rev-parse', branch));
  expect(project.git('status', '--short')).toBe('');
});
