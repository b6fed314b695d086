import { expect, test } from 'vitest';
import { causesOf, planOf, taskOf } from './folder.ts';

test.each([
  ['Mode: standard', 'standard'],
  ['## Goal\nShip it.\nMode: light', 'light'],
  ['## Files\n- a.ts\nMode: light', 'light'],
  ['- **Mode:** High Risk', 'high_risk'],
  ['## Mode: ultra-light', 'ultra_light'],
  ['## Mode判定\n**モード**: `full`', 'high_risk'],
  ['## Mode 判定\nモード：　ｌｉｇｈｔ', 'light'],
  ['## Mode\n**critical**（light にはしない）', 'critical'],
  ['## Mode\n- ファイル数: 3 → light\n- **最終判定（確定）**: standard。理由は上記', 'standard'],
  ['> Owner: x / Mode: **high-risk**\n\n## Mode\nhigh_risk', 'high_risk'],
  ['Mode: light (small) → standard', 'standard'],
  ['Mode: standard, since light would skip the review', 'standard'],
  ['| Key | Value |\n|---|---|\n| Mode | light |', 'light'],
  ['---\nmode: critical\n---\n# T', 'critical'],
  ['## Mode\nFull coverage comes later.', null],
  ['## Goal\nHighlight the critical path in light mode.', null],
  ['## Notes\n- mode: dark', null],
  ['```\nMode: light\n```', null],
  ['<!-- Mode: light -->\n\ntext <!--\nMode: light\n-->', null],
  ['## Notes\n> Mode: light', null],
])('%j declares %s', (text, mode) => {
  expect(planOf(text)).toMatchObject({ declaredMode: mode, planProblems: [] });
});

test.each([
  'Mode: turbo',
  '## Goal\nx\n\nMode: lite',
  '## Mode\nmedium',
  'Mode: light / standard',
  'Mode: lightweight',
  'Mode: light → turbo',
])('%j is an unknown mode', (text) => {
  expect(planOf(text).declaredMode).toBeNull();
  expect(causesOf(planOf(text))).toContain('not one known mode');
});

test('contradictory modes are a problem, and the higher one stands', () => {
  const task = planOf('> Mode: critical\n\n## Mode\nlight');
  expect(task.declaredMode).toBe('critical');
  expect(task.planProblems).toMatchObject([{ line: 4, cause: expect.stringContaining('both critical and light') }]);
});

test('a mode in the input document has been superseded', () => {
  const task = taskOf({ 'plan.md': 'Mode: light', 'pbi-input.md': 'Mode: critical' });
  expect(task).toMatchObject({ declaredMode: 'light', planProblems: [] });
});
