import { expect, test } from 'vitest';
import { planOf, taskOf, withPlan } from './folder.ts';

const STEPS =
  '- [x] a clock\n- [-] a store\n- [~] a page\n- [ ]* more tests\n  - [ ] of them\n- [ ] {a step}\n\n> - [ ] quoted\n';

test.each([
  ['specs/001-a', 'spec.md'],
  ['openspec/changes/a', 'proposal.md'],
  ['.kiro/specs/a', 'requirements.md'],
])('the boxes of %s are the steps of tasks.md that must be done', (folder, main) => {
  expect(taskOf({ [main]: '- [ ] no step', 'tasks.md': STEPS }, folder).boxes).toEqual([
    { text: 'a clock', ticked: true },
    { text: 'a store', ticked: false },
    { text: 'a page', ticked: false },
  ]);
});

test('a PlanGate folder has no boxes', () => {
  expect(withPlan({ 'todo.md': STEPS, 'tasks.md': STEPS }).boxes).toEqual([]);
});

test('a criterion with a ticked box is ticked', () => {
  const { criteria } = planOf('## Acceptance Criteria\n\n- [X] tokens expire\n- [ ] sessions end');
  expect(criteria.map(({ ticked }) => ticked)).toEqual([true, undefined]);
});

test.each([
  ['## Known issues\n\n- It crashes\n  on Windows', ['It crashes on Windows']],
  ['## 2. 既知課題一覧\n\n| 課題 | 重要度 |\n|---|---|\n| 遅い | minor |\n| なし | - |', ['遅い — minor']],
  ['Known issues: it is slow', ['it is slow']],
  ['## Known issues\n\nNone.', []],
  ['## 既知課題\n\nなし', []],
  ['## Known issues\n\n- Windows support: none\n\n**Critical issues**: none', ['Windows support: none']],
  ['## Known issues\n\n{what is left open, or "None"}', []],
])("the handoff %j gives its known issues in the author's words", (handoff, issues) => {
  expect(withPlan({ 'handoff.md': handoff }).knownIssues).toEqual(issues);
});

test.each([
  ['- src/a.ts\n- the pages that mention it', true],
  ['- src/a.ts など', true],
  ['New:\n\n- src/a.ts (the clock)\n\n### Do not touch\n\n- anything about money', undefined],
])('whether the file list %j is partial is %s', (list, partial) => {
  expect(planOf(`## Files\n\n${list}`).scope?.partial).toBe(partial);
});
