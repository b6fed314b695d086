import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isRecordName } from '../../../src/core/model/file-kinds.ts';
import { needsBytes } from '../../../src/formats/task/file-names.ts';
import { plangate } from '../../../src/formats/task/layouts/plangate.ts';
import { readTask } from '../../../src/formats/task/read-task.ts';
import { planTemplates, recordTemplates } from '../../../src/formats/task/templates.ts';
import { PRESETS } from '../../../src/generated/presets.ts';
import { sha256 } from '../../../src/system/hash.ts';
import { causesOf, folderOf, PLAN, planOf, taskOf, withPlan } from './folder.ts';

test('the smallest plan is read', () => {
  expect(withPlan({})).toMatchObject({
    id: 'T-1',
    layout: 'plangate',
    goal: 'Tokens expire.',
    hasRisks: false,
    planProblems: [],
  });
});

test('a folder without a plan document is not a task', () => {
  expect(readTask(folderOf({ 'notes.md': 'x', 'handoff.md': 'x' }))).toBeNull();
});

test.each([
  ['## Risks & Mitigations\n| Risk | Plan |\n|-|-|\n| slow | cache |', true],
  ['**Risks**: the cache goes stale', true],
  ['## リスク\n- 遅い', true],
  ['## Risks\n| Risk | Plan |\n|-|-|\n| {risk} | {plan} |', false],
  ['## Steps\n- Risk: low', false],
])('%j names risks: %s', (text, expected) => expect(planOf(text).hasRisks).toBe(expected));

test('a goal ends at a subheading', () => expect(planOf('## Goal\nShip.\n### Steps\n- a').goal).toBe('Ship.'));

test('a mode line is not a goal', () => expect(planOf('## Goal\n\nMode: light').goal).toBeNull());

test.each([
  ['CRLF and a BOM', { 'plan.md': `\ufeff${PLAN.replaceAll('\n', '\r\n')}` }],
  ['UTF-16', { 'plan.md': Buffer.from(`\ufeff${PLAN}`, 'utf16le') }],
  ['capitals in its name', { 'PLAN.md': PLAN }],
])('a plan with %s reads like a clean one', (_how, contents) => {
  const task = taskOf(contents);
  expect(task).toMatchObject({ declaredMode: 'standard', goal: 'Tokens expire.', planProblems: [] });
  expect(task.criteria.map(({ line }) => line)).toEqual([11, 12, 13]);
});

test.each([
  [{ 'plan.md': Buffer.from([0x89, 0x50, 0]) }, 'binary'],
  [{ 'contract.yml': { size: 2 ** 21, bytes: null } }, 'over the limit of 1 MiB'],
  [{ 'evidence/out.log': { kind: 'link' } }, 'link'],
  [{ vendor: { kind: 'submodule' } }, 'submodule'],
  [{ 'Plan.md': PLAN }, 'only by letter case'],
  [{ 'contract.yaml': 'a: 1' }, 'not read'],
  [{ 'plan.md': `${'>'.repeat(65)} deep` }, 'nested more than 64'],
  [{ 'plan.md': `${'- '.repeat(65)}deep` }, 'nested more than 64'],
  [{ 'plan.md': `${'|a'.repeat(250)}\n${'|-'.repeat(250)}\n${'x\n'.repeat(250)}\n`.repeat(5) }, 'too many'],
] as const)('a faulty folder has one plan problem (%#)', (contents, cause) => {
  const task = withPlan(contents);
  expect(causesOf(task)).toContain(cause);
  expect(task.planProblems).toHaveLength(1);
});

test('nesting of 64 is read', () => expect(planOf(`${'- '.repeat(64)}deep`).planProblems).toEqual([]));

test('the templates satisfy nothing until they are filled in', () => {
  const task = taskOf({
    ...planTemplates(plangate, 'T-1', 'critical', PRESETS.full.modes.critical),
    ...recordTemplates('T-1', PRESETS.full.modes.critical.gates, ['AC-1']),
  });
  expect(task).toMatchObject({
    declaredMode: 'critical',
    goal: null,
    criteria: [],
    scope: null,
    hasRisks: false,
    claims: [],
    planProblems: [],
  });
  expect([task.handoff, ...Object.values(task.reviews)].map(({ state }) => state)).toEqual(Array(6).fill('invalid'));
});

test('the plan digest is made of the documented bytes', () => {
  const task = taskOf({ 'plan.md': '- [x] a\r\n', 'contract.yml': { blob: 'abc', bytes: null }, 'todo.md': 'x' });
  expect(task.planDigest).toBe(sha256(`warrant-plan-v1\ncontract.yml\0blob:abc\nplan.md\0${sha256('- [ ] a\n')}\n`));
});

test('the plan digest ignores line ends, a BOM, ticks, records and the location', () => {
  const moved = taskOf({ 'plan.md': '\ufeff- [x] a\r\n  1. [X] b\r\n', 'handoff.md': 'x' }, 'elsewhere/T-2');
  expect(moved.planDigest).toBe(planOf('- [ ] a\n  1. [ ] b\n').planDigest);
});

test('the plan digest changes with anything else', () => {
  const plans = ['a[ ]\n', 'a[x]\n', 'a[ ] \n', 'a[ ]', 'a[ ]\n<!-- b -->', '- [x](u)', '- [ ](u)'].map(planOf);
  const others = ['pbi-input.md', 'test-cases.md', 'contract.yml', 'candidate.md'].map((name) =>
    taskOf({ 'plan.md': 'a[ ]\n', [name]: '' }),
  );
  expect(new Set([...plans, ...others].map(({ planDigest }) => planDigest)).size).toBe(11);
});

test('files are told apart by name, in any letter case', () => {
  const needed = [
    'Plan.MD',
    'result.json',
    '.openspec.yaml',
    'approvals/C3.json',
    'evidence/run.json',
    'specs/a/b/spec.md',
  ];
  expect([...needed, 'evidence/big.json', 'shot.png'].filter(needsBytes)).toEqual(needed);
  expect(['a.PNG', 'b.ndjson', 'c.sh', 'd.md.js', 'md'].filter(isRecordName)).toEqual(['a.PNG', 'b.ndjson']);
});

test('no content makes a reader throw', () => {
  const words = [
    '\n',
    '\n\n',
    '- ',
    '1. ',
    '> ',
    '|',
    '|-|-|\n',
    '`',
    '**',
    '(',
    ')',
    '{',
    '}',
    ':',
    ' ',
    '<!--',
    '-->',
    '..',
    '/',
  ];
  const terms = [
    '## Files\n',
    '## AC\n',
    '## Results\n',
    '## Mode\n',
    '### Requirement 1\n',
    'AC-1',
    'TC-2',
    'Verdict',
    'PASS',
    'a.ts',
    '判定',
  ];
  const text = fc
    .array(fc.constantFrom(...words, ...terms), { maxLength: 60, size: 'max' })
    .map((parts) => parts.join(''));
  const main = fc.constantFrom('plan.md', 'spec.md', 'proposal.md', 'requirements.md', 'bugfix.md');
  const others = ['test-cases.md', 'handoff.md', 'review-external.md', 'specs/a/spec.md', 'approvals/c3.json'];
  const reads = fc.property(main, text, (name, content) => {
    const task = taskOf(Object.fromEntries([name, ...others].map((each) => [each, content])));
    expect(causesOf(task)).not.toContain('Unexpected');
  });
  fc.assert(reads, { seed: 1, numRuns: 300 });
});
