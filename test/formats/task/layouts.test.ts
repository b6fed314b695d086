import { expect, test } from 'vitest';
import { storedValue } from '../../../src/core/model/task.ts';
import { readTask } from '../../../src/formats/task/read-task.ts';
import { causesOf, folderOf, idsOf, taskOf } from './folder.ts';

const empty = (names: string[]) => Object.fromEntries(names.map((name) => [name, '']));

test.each([
  ['specs/001-a', ['spec.md', 'plan.md', 'tasks.md'], 'spec-kit'],
  ['work/a', ['spec.md', 'plan.md'], 'spec-kit'],
  ['specs/a', ['plan.md'], 'plangate'],
  ['web/openspec/changes/a', ['proposal.md', 'design.md'], 'openspec'],
  ['.kiro/specs/a', ['bugfix.md'], 'kiro'],
  ['docs/working/a', ['requirements.md', 'tasks.md'], 'kiro'],
])('%s with %j is %s', (path, names, layout) => {
  expect(taskOf(empty(names), path)).toMatchObject({ layout, planProblems: [] });
});

test.each([
  ['specs/a', ['spec.md', 'proposal.md']],
  ['specs/a', ['spec.md', 'plan.md', 'pbi-input.md']],
  ['docs/working/a', ['plan.md', 'spec.md']],
])('%s with %j fits two layouts', (path, names) => {
  expect(causesOf(taskOf(empty(names), path))).toContain('fits more than one layout');
});

test('a shared document makes a task only under a root that has it', () => {
  expect(causesOf(taskOf({ 'design.md': 'x' }, '.kiro/specs/a'))).toBe('The task has no requirements.md.');
  expect(readTask(folderOf({ 'design.md': 'x' }))).toBeNull();
});

const SPEC = `# Feature: export
## Overview
Users export their notes.
## Edge cases
- FR-001 also holds offline
## Requirements
- **FR-001**: notes are exported
  - as Markdown
- **FR-001a (Names)**: names are kept
- **FR-002**: System MUST [capability, e.g., "sign in"]
## Success criteria
- **SC-001**: it takes a second
`;

test('spec-kit criteria are its requirements and success criteria', () => {
  const task = taskOf({ 'spec.md': SPEC }, 'specs/001-export');
  expect(task).toMatchObject({ id: '001-export', goal: 'Users export their notes.', scope: null, planProblems: [] });
  expect(idsOf(task)).toEqual(['FR-001', 'FR-001a', 'SC-001']);
});

test('an open question makes a spec-kit plan incomplete, and talk of the marker does not', () => {
  const read = (line: string) => taskOf({ 'spec.md': `${SPEC}\n${line}` }, 'specs/a').planProblems;
  expect(read('Kept for [NEEDS CLARIFICATION: how long?]')).toMatchObject([{ line: 14 }]);
  expect(read('No [NEEDS CLARIFICATION] is left; see `[NEEDS CLARIFICATION]`.')).toEqual([]);
});

test('a mode, a file list and records are read in any layout', () => {
  const contents = { 'spec.md': SPEC, 'plan.md': 'Mode: light\n## Files\n- src/', 'review-self.md': 'Verdict: PASS' };
  const task = taskOf({ ...contents, 'handoff.md': '| Id | Result |\n|-|-|\n| FR-001..FR-001a | PASS |' }, 'specs/a');
  expect(task).toMatchObject({ declaredMode: 'light', scope: { allow: [{ pattern: 'src/' }] } });
  expect(task.claims.map(({ criterion }) => criterion)).toEqual(['FR-001', 'FR-001a']);
  expect(storedValue(task.reviews.self)?.verdict).toBe('pass');
});

const CHANGE = {
  'proposal.md': '## Why\nNotes are locked in.',
  'tasks.md': '- [ ] 1.1 Write it',
  'specs/notes/spec.md':
    '## ADDED Requirements\n### Requirement: Export notes\nIt SHALL export.\n```\n### Requirement: Example\n```',
  'handoff.md': '| Requirement | Result |\n|-|-|\n| Export notes | PASS |',
};

test('an OpenSpec change keeps its id and digest when it is ticked off and archived', () => {
  const open = taskOf(CHANGE, 'openspec/changes/add-export');
  const archived = taskOf(
    { ...CHANGE, 'tasks.md': '- [x] 1.1 Write it' },
    'openspec/changes/archive/2026-03-01-add-export',
  );
  expect(idsOf(open)).toEqual(['Export notes']);
  expect(open.claims).toMatchObject([{ criterion: 'Export notes', result: 'pass' }]);
  expect(archived).toMatchObject({ id: 'add-export', goal: 'Notes are locked in.', planDigest: open.planDigest });
});

test.each([
  ['skip_specs: true', true, 0],
  ['skip_specs: false', false, 0],
  ['', false, 0],
  ['skip_specs: [', false, 1],
])('.openspec.yaml with %j lets a change do without specs: %s', (settings, criteriaOptional, problems) => {
  const task = taskOf({ 'proposal.md': 'x', '.openspec.yaml': settings }, 'openspec/changes/a');
  expect([task.criteriaOptional, task.planProblems.length]).toEqual([criteriaOptional, problems]);
});

test.each([
  [
    'requirements.md',
    '### Requirement 1\n#### Acceptance Criteria\n1. a\n1. b\n### Requirement 2: x\n1. c',
    ['1.1', '1.2', '2.1'],
  ],
  ['requirements.md', '### 要件１\n#### 受け入れ基準\n1. あ\n### 要件２\n#### 受入条件\n1. い', ['1.1', '2.1']],
  [
    'requirements.md',
    '#### US-001: x\n**Acceptance Criteria:**\n- WHEN a\n- THE SYSTEM SHALL b\n- WHEN c\n- THE SYSTEM SHALL d',
    ['1.1', '1.2'],
  ],
  [
    'bugfix.md',
    '### Current Behavior\n1.1 WHEN a\n### Expected Behavior (Correct)\n2.1 WHEN b\n2.2 WHEN c\n### Unchanged Behavior\n- d',
    ['2.1', '2.2', '3.1'],
  ],
])('Kiro criteria are numbered by position (%s, %#)', (name, text, ids) => {
  expect(idsOf(taskOf({ [name]: text }, '.kiro/specs/a'))).toEqual(ids);
});
