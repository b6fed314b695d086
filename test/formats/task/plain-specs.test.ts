import { expect, test } from 'vitest';
import { causesOf, idsOf, taskOf } from './folder.ts';

const questionsIn = (line: string) => causesOf(taskOf({ 'spec.md': `## Summary\n\n${line}\n` }, 'specs/001-cart'));

test.each([
  'All [NEEDS CLARIFICATION] markers were resolved.',
  '- [x] No [NEEDS CLARIFICATION] markers remain',
  'There are no remaining [NEEDS CLARIFICATION] items.',
  'We resolved every [NEEDS CLARIFICATION].',
  'Each [NEEDS CLARIFICATION] in the spec has been answered.',
  'Mark unclear parts with [NEEDS CLARIFICATION].',
  'Use [NEEDS CLARIFICATION: specific question] for any guess.',
  'The words "[NEEDS CLARIFICATION]" are gone.',
  'Write `[NEEDS CLARIFICATION: why]` there.',
  '~~[NEEDS CLARIFICATION: how long?]~~ One hour.',
  '[NEEDS CLARIFICATION] はすべて解消した。',
])('%j is no open question', (line) => expect(questionsIn(line)).toBe(''));

test.each([
  '- **FR-001**: keeps items for [NEEDS CLARIFICATION: how long?]',
  '- **FR-001**: keeps all [NEEDS CLARIFICATION] items',
  '- **FR-001**: use [NEEDS CLARIFICATION: which store?]',
  'Storage: [NEEDS CLARIFICATION]',
  'There is no [NEEDS CLARIFICATION: upper or lower?] limit.',
  'Two [NEEDS CLARIFICATION] markers remain.',
  'The [NEEDS CLARIFICATION] markers are not resolved.',
  'Not all [NEEDS CLARIFICATION] markers were resolved.',
  'All [NEEDS CLARIFICATION] markers were resolved, except [NEEDS CLARIFICATION: tax?].',
  '［NEEDS CLARIFICATION：期間は？］',
  '| Limit | [NEEDS CLARIFICATION] |\n|-|-|\n| Size | [NEEDS CLARIFICATION] |',
])('%j is an open question', (line) => expect(questionsIn(line)).toContain('NEEDS CLARIFICATION'));

const LIST = '## Summary\n\nA cart.\n\n## Acceptance Criteria\n\n- keeps items\n- adds them up\n';

test.each([
  ['specs/001-cart', { 'spec.md': LIST }, ['AC-1', 'AC-2']],
  ['specs/001-cart', { 'spec.md': '## Success Criteria\n\n1. keeps items\n' }, ['AC-1']],
  ['specs/001-cart', { 'spec.md': '## Acceptance Criteria\n\n- [ ] AC-7: keeps items\n' }, ['AC-7']],
  ['specs/001-cart', { 'spec.md': 'A cart.', 'plan.md': LIST }, ['AC-1', 'AC-2']],
  ['specs/001-cart', { 'spec.md': `${LIST}\n## Requirements\n\n- **FR-001**: keeps items\n` }, ['FR-001']],
  ['openspec/changes/cart', { 'proposal.md': LIST }, ['AC-1', 'AC-2']],
  ['.kiro/specs/cart', { 'requirements.md': LIST }, ['1.1', '1.2']],
  ['.kiro/specs/cart', { 'bugfix.md': '## Done when\n\n- keeps items\n' }, ['AC-1']],
])('a plain list gives criteria in %s (%#)', (path, contents, ids) => {
  expect(idsOf(taskOf(contents, path))).toEqual(ids);
});
