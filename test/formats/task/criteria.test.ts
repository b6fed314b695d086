import { expect, test } from 'vitest';
import { referenceReader } from '../../../src/formats/task/references.ts';
import { causesOf, idsOf, planOf, taskOf, withPlan } from './folder.ts';

const under = (body: string) => planOf(`## Acceptance Criteria\n${body}`);

test.each([
  ['- AC-1: one\n- AC-2: two', ['AC-1 one', 'AC-2 two']],
  ['- [ ] one\n  wrapped\n- [x] two', ['AC-1 one wrapped', 'AC-2 two']],
  ['1. one\n   - detail\n2. two', ['AC-1 one detail', 'AC-2 two']],
  ['- **AC1**： one\n- **AC2:** two', ['AC1 one', 'AC2 two']],
  ['・ＡＣ－１：　one\n-　AC-2: two', ['AC-1 one', 'AC-2 two']],
  ['| ID | 基準 |\n|-|-|\n| AC-01 | one |\n| | |\n\n| AC-02 | two |', ['AC-01 one', 'AC-02 two']],
  ['| # | Kind | Criterion |\n|-|-|-|\n| 1 | api | one |', ['AC-1 one']],
  ['### AC-1: one\n- given x\n### AC-2: two', ['AC-1 one given x', 'AC-2 two']],
  ['AC-1: one\nAC-2: two', ['AC-1 one', 'AC-2 two']],
  ['- Login\n  - AC-1: one\n  - AC-2: two', ['AC-1 one', 'AC-2 two']],
  ['- AC-1: keeps AC-8 of T-7\n- parent-AC-7 holds', ['AC-1 keeps AC-8 of T-7', 'AC-2 parent-AC-7 holds']],
  ['- one\n- AC-1: two', ['AC-2 one', 'AC-1 two']],
  ['- AC-1: returns: `[]`\n- AC-2: default: {}', ['AC-1 returns: `[]`', 'AC-2 default: {}']],
  ['- AC-1: one\nMode: light', ['AC-1 one']],
  ['- AC-1: one\n```\n- AC-2: x\n```\n<!--\n- AC-3: x\n-->\n> - AC-4: x\n## Next\n- y', ['AC-1 one']],
  ['- AC-1: {fill in}\n- TBD\n- [ ] 検証可能な条件1\n- [ ]', []],
])('%j gives %j', (body, expected) => {
  expect(under(body).criteria.map(({ id, text }) => `${id} ${text}`)).toEqual(expected);
});

test.each([
  '## 受入基準（3 件）',
  '## 2. AC',
  '##　受け入れ条件',
  '**Acceptance criteria:**',
  'Acceptance Criteria\n---',
])('%j heads the criteria', (heading) => expect(idsOf(planOf(`${heading}\n\n- one`))).toEqual(['AC-1']));

test('a criterion has its line, its manual mark and the tests that it names', () => {
  const { criteria } = under('- AC-1: x (manual)\n- AC-2: `(manual)` shows (test: `a (b)`, `c`)');
  expect(criteria).toMatchObject([
    { line: 2, manual: true, testNames: [] },
    { line: 3, manual: false, testNames: ['a (b)', 'c'] },
  ]);
});

test('one id in two documents is one criterion, and different wordings without ids are all kept', () => {
  const read = (input: string, plan: string) =>
    idsOf(taskOf({ 'pbi-input.md': `## AC\n${input}`, 'plan.md': `## AC\n${plan}` }));
  expect(read('- AC1: one', '- AC-01: one, reworded')).toEqual(['AC1']);
  expect(read('- one\n- two', '- two\n- three')).toEqual(['AC-1', 'AC-2', 'AC-3']);
});

test('one id for two criteria of a document is a problem', () => {
  expect(causesOf(under('- AC-1: one\n- AC1: two'))).toContain('also the id of the criterion on line 2');
});

test.each([
  [
    '| AC | TC |\n|-|-|\n| AC-1: x | TC-1, TC-2 |\n| AC-3 | TC-08〜10 |',
    [['TC-1', 'TC-2'], [], ['TC-08', 'TC-09', 'TC-10']],
  ],
  ['| ID | AC |\n|-|-|\n| T1 | AC1-2 |\n| T2 | AC2/3 |', [['T1'], ['T1', 'T2'], ['T2']]],
  ['| 受入基準 | TC |\n|-|-|\n| The lifetime is documented | TC-E1 |', [[], [], ['TC-E1']]],
  ['### TC-1: expiry (AC-1)\n### TC-2: fresh\n- Covers: AC-2\n\n- AC-3: TC-3', [['TC-1'], ['TC-2'], ['TC-3']]],
  ['| AC | Unit | Browser | Step |\n|-|-|-|-|\n| AC-1 | TC-1 | TC-4 | T-9 |', [['TC-1', 'TC-4'], [], []]],
  ['| TC | AC | Needs |\n|-|-|-|\n| TC-2 | AC-1 | TC-1 |', [['TC-2'], [], []]],
  ['- AC-1: TC-1, 2, 3\n- AC-2: TC-4, 30 seconds', [['TC-1', 'TC-2', 'TC-3'], ['TC-4'], []]],
  ...['TC-1 to TC-3', 'TC-1 through 3', 'TC-1 - TC-3', 'TC-1—TC-3', 'TC-1 から TC-3', 'TC-1, 2 and 3.'].map(
    (cases): [string, string[][]] => [`- AC-1: ${cases}`, [['TC-1', 'TC-2', 'TC-3'], [], []]],
  ),
  ['- AC-1: TC-1 - 3 tokens\n- AC-2: TC-2 to 5 users\n- AC-3: TC-3, tc-4', [['TC-1'], ['TC-2'], ['TC-3', 'tc-4']]],
  ['| AC | TC |\n|-|-|\n| AC-1 | TC-1 |\n| | TC-2 |\n| Other | TC-3 |\n| | TC-4 |', [['TC-1', 'TC-2'], [], []]],
  ['| AC | Unit | More | Note |\n|-|-|-|-|\n| AC-1 | TC-1 | e2e: TC-2 | unlike TC-3 |', [['TC-1', 'TC-2'], [], []]],
  ['- AC-1: TC-1,\n  TC-2\n- AC-2\n  - TC-3: old\n  - TC-4 (AC-3)\n- TC-5', [['TC-1', 'TC-2'], ['TC-3'], ['TC-4']]],
  ['### AC-1: expiry\n- TC-1: old\n\nAlso:\n#### TC-2: older\n### Other\n- TC-3', [['TC-1', 'TC-2'], [], []]],
  ['- AC-1: TC-1.1, TC-1.2.', [['TC-1.1', 'TC-1.2'], [], []]],
  ['- TC-1: keeps parent-AC-1 and TASK-7 AC-2', [[], [], []]],
])('test cases are mapped by %j', (text, expected) => {
  expect(withPlan({ 'test-cases.md': text }).criteria.map(({ testCases }) => testCases)).toEqual(expected);
});

const numbered = ['AC-1', 'AC-2', 'AC-3', 'AC-10', 'FR-001', 'FR-001a', 'FR-002', 'FR-004', '2.1', '2.2', '2.10'];
const criteria = [...numbered, 'Export', 'Read, write and delete', 'OAuth 2 login'].map((id) => ({ id }));

test.each([
  ['FR-001, FR-002..FR-004', ['FR-001', 'FR-002', 'FR-004'], []],
  ['fr-1 .. fr-2', ['FR-001', 'FR-001a', 'FR-002'], []],
  ['AC1-3', ['AC-1', 'AC-2', 'AC-3'], []],
  ['AC-3〜10', ['AC-3', 'AC-10'], []],
  ['AC2/3 and FR-004', ['AC-2', 'AC-3', 'FR-004'], []],
  ['ＡＣ－１、2', ['AC-1', 'AC-2'], []],
  ['2.2-2.10', ['2.2', '2.10'], []],
  ['export, "Read, write and delete", OAuth 2 login', ['Export', 'Read, write and delete', 'OAuth 2 login'], []],
  ['AC-1, AC-9, Import files', ['AC-1'], ['AC-9', 'Import files']],
  ['AC1-99, AC3-1, AC-1..FR-002', [], ['AC1-99', 'AC3-1', 'AC-1..FR-002']],
  ['parent-AC-1', [], ['parent-AC-1']],
  ['', [], []],
])('the list %j names %j', (text, ids, unknown) => {
  expect(referenceReader(criteria)(text)).toEqual({ ids, unknown });
});
