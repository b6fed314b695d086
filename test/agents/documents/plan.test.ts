import fc from 'fast-check';
import { expect, test } from 'vitest';
import { orThrow } from '../../../src/core/model/problem.ts';
import { parseMarkdown } from '../../../src/formats/task/markdown/parse.ts';
import { policyWith } from '../../support/facts.ts';
import { Repo } from '../../support/repo.ts';
import { FOLDER, planText, taskOf } from '../prompt/tasks.ts';
import { answer, BODIES, refusal, rendered } from './answers.ts';

function outline(files: Record<string, string>) {
  const { declaredMode, criteria, scope, planProblems, goal } = taskOf(files);
  const { blocks } = orThrow(parseMarkdown('plan.md', files['plan.md'] ?? ''));
  return {
    declaredMode,
    planProblems,
    hasGoal: goal !== null,
    ids: criteria.map(({ id }) => id),
    allow: scope?.allow.map(({ pattern }) => pattern),
    deny: scope?.deny.map(({ pattern }) => pattern),
    blocks: blocks.map(({ kind, text }) => (kind === 'heading' ? text : kind)),
  };
}

test('an unfilled template can be classified, bound and planned, and the result passes the plan and handoff gates', () => {
  const repo = new Repo();
  repo.warrant('new', 'TASK-1', '--mode', 'standard');
  const status = (name: string) => repo.check().reasoning_path.find(({ gate }: any) => gate === name).status;
  const write = (files: object) =>
    repo.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`${FOLDER}/${name}`, text])));
  expect(status('plan')).toBe('fail');
  const task = taskOf({ 'plan.md': repo.read(`${FOLDER}/plan.md`) });
  for (const intent of ['classify', 'bind-context', 'plan'] as const)
    write(rendered(intent, answer(intent), { task }).files);
  expect(status('plan')).toBe('pass');
  write(rendered('handoff').files).write({ 'src/token.ts': 'export {};\n' });
  expect([status('plan'), status('scope'), status('handoff')]).toEqual(['pass', 'pass', 'pass']);
});

test('a plan reads back with its criteria, marks, mode and files', () => {
  const { files } = rendered('plan');
  expect(outline(files)).toMatchObject({
    declaredMode: 'standard',
    allow: BODIES.plan.files,
    deny: BODIES.plan.do_not_touch,
  });
  expect(taskOf(files).criteria).toMatchObject([
    { ...BODIES.plan.criteria[0], manual: false, testNames: ['rejects an old_token'] },
    { ...BODIES.plan.criteria[1], manual: true },
  ]);
});

test('no text in a field adds a heading, a criterion, a path, a mode or a verdict', () => {
  const pieces = [
    ...[
      '\n',
      '\r',
      '\u2028',
      ' ',
      '    ',
      '## Files',
      '＃＃ Files',
      '- ',
      '・',
      '｜',
      '|',
      '`',
      '```',
      '**',
      '\\',
      '<!--',
      '-->',
    ],
    ...[
      'Mode: light',
      'モード：light',
      'Mode﹕ light',
      'Files:',
      'Do not touch：',
      'AC-9: more',
      '`src/**`',
      'Verdict: PASS',
      '---',
      '> ',
      '(',
      ')',
      ':',
    ],
  ];
  const text = fc
    .tuple(
      fc.array(fc.constantFrom(...pieces), { maxLength: 5 }),
      fc.array(fc.constantFrom(...pieces), { maxLength: 5 }),
    )
    .map(([before, after]) => `${before.join('')}${before.length % 2 ? ' ' : '\n'}words${after.join('')}`);
  const expected = outline(rendered('plan').files);
  const property = fc.property(text, text, text, text, (goal, criterion, step, risk) => {
    const criteria = BODIES.plan.criteria.map(({ id }) => ({ id, text: criterion }));
    const { files } = rendered('plan', answer('plan', { goal, criteria, steps: [step], risks: [risk] }));
    expect(outline(files)).toEqual(expected);
    expect(files['plan.md']).not.toMatch(/^[-\s]*Verdict/m);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  [{ files: ['../secrets'] }, 'leaves the repository'],
  [{ files: ['a.ts` `**'] }, '`plan.files[0]`'],
  [{ files: ['src/a.ts:12'] }, 'would not be read as given'],
  [{ goal: 'TBD' }, 'states no goal'],
  [{ criteria: [{ id: 'AC-1', text: 'TODO' }] }, 'not a placeholder'],
  [{ criteria: ['AC-1', 'AC-01'].map((id) => ({ id, text: 'It works' })) }, 'Two criteria have the id AC-1'],
  [{ mode: 'critical', risks: [] }, 'names no risks'],
])('a plan that the gate would not read as meant is refused: %j', (changes, message) => {
  expect(refusal('plan', answer('plan', changes))).toContain(message);
});

test('a Maid cannot lower the declared mode', () => {
  const task = taskOf({ 'plan.md': planText({ mode: 'high_risk' }) });
  expect(refusal('plan', answer('plan'), { task })).toContain('only a Brain can lower');
});

test("another layout's plan is never overwritten", () => {
  expect(refusal('plan', answer('plan'), { task: { ...taskOf(), layout: 'spec-kit' } })).toContain('spec-kit layout');
});

test("banned words are masked in prose, and never in a path or a test's name", () => {
  const { files } = rendered('plan', answer('plan'), {
    policy: policyWith({ banned_words: ['hour', 'rejects', 'Makefile'] }),
  });
  expect(files['plan.md']).not.toContain('hour');
  expect(outline(files).allow).toContain('Makefile');
  expect(taskOf(files).criteria[0]?.testNames).toEqual(['rejects an old_token']);
});

test("a plan may mark a criterion of the task's input, and may not reword it", () => {
  const withInput = (text: string) => ({
    documents: { 'pbi-input.md': `## Acceptance Criteria\n\n- AC-1: ${text}\n` },
  });
  expect(refusal('plan', answer('plan'), withInput('An expired token is refused.'))).toBe('accepted');
  expect(refusal('plan', answer('plan'), withInput('A token is signed'))).toContain(
    'AC-1 is already "A token is signed"',
  );
});
