import { expect, test } from 'vitest';
import { criteriaOf, DESCRIPTIONS, read } from './texts.ts';

const RULE = 'an old token is refused';

test.each([
  ...[
    'Acceptance Criteria',
    'Test plan',
    'How has this been tested?',
    'Done when',
    'Expected behaviour',
    '動作確認',
  ].map((title) => `## ${title}\n\n- ${RULE}\n\n## Notes\n\n- something else`),
  `Tokens lasted.\nVerified:\n- ${RULE}\n\nLater we test more.`,
  `Testing: ${RULE}\nRollback: revert the build`,
  `## Testing\n\n### By hand\n\nSteps taken:\n\n1. ${RULE}\n\nThanks!`,
  `## Testing\n\n- In a browser:\n  - [x] ${RULE}`,
  `## Testing\n\n| Check | Before | After |\n|---|---|---|\n| ${RULE} | ❌ | ✅ |`,
  `<details><summary>Test plan</summary>\n\n- ${RULE}\n\n</details>\n\n- something else`,
  `<success_criteria>\n- ${RULE}\n</success_criteria>\n<output>\nRun the summary.\n</output>`,
  `---\nmust_haves:\n  truths:\n    - "${RULE}"\n---\n`,
  `## Acceptance Criteria\n\n1. ${RULE}\n\n## Dev Notes\n\n### Testing\n\n- use the fake clock`,
])('one criterion is read from %j', (text) => {
  expect(criteriaOf(text)).toEqual([RULE]);
  expect(read(text).claims.filter(({ result }) => result === 'fail')).toEqual([]);
});

test.each(['N/A', 'none', 'Not run', 'TBD', '{a check}', 'ok', 'x', 'PASS', 'No tests needed.', 'なし', '[ ]'])(
  '%j is no criterion',
  (text) => expect([...criteriaOf(`## Testing\n\n- ${text}`), ...criteriaOf(`## Testing\n\n${text}`)]).toEqual([]),
);

test('a sentence that says how it was checked is a criterion, and an admission after it is not', () => {
  const plan = read('## Testing\n\nRan the unit tests. Could not test on Windows.');
  expect(plan).toMatchObject({
    criteria: [{ text: 'Ran the unit tests.' }],
    knownIssues: ['Could not test on Windows.'],
  });
});

test('fenced commands are a criterion only under testing, and only where nothing else is listed', () => {
  const fence = '```sh\n$ npm test\n12 passed\n```';
  expect(criteriaOf(`## Testing\n\n${fence}`)).toEqual(['`npm test`']);
  expect(criteriaOf(`## Testing\n\n- ${RULE}\n\n${fence}`)).toEqual([RULE]);
  expect(read(`## Summary\n\n${fence}`)).toEqual(read(''));
});

test('a table of features claims no failure, and code that is no command is no criterion', () => {
  expect(read('## Testing\n\n| Command | Offline |\n|---|---|\n| restart | ❌ Not supported |').claims).toEqual([]);
  expect(criteriaOf('## Testing\n\n```go\nfunc main() {}\n```')).toEqual([]);
});

test('the steps of a scenario are one criterion', () => {
  const steps = ['Given a token', 'When it is old', 'Then it is refused'];
  for (const scenario of [steps.join('\n'), `- ${steps.join('\n- ')}`]) {
    expect(criteriaOf(`## Acceptance Criteria\n\n${scenario}\n\n${scenario}`)).toEqual([
      steps.join(' '),
      steps.join(' '),
    ]);
  }
});

test('a repeated id is no problem, and both wordings are kept', () => {
  const plan = read('## Acceptance Criteria\n\n- AC-1: tokens expire\n- AC-1: sessions end');
  expect(plan.planProblems).toEqual([]);
  expect(plan.criteria.map(({ id, text }) => `${id} ${text}`)).toEqual([
    'AC-1 tokens expire',
    'AC-2 AC-1: sessions end',
  ]);
});

test('a ticked box sets `ticked`, and other boxes are steps', () => {
  const claude = read(DESCRIPTIONS['Claude Code']);
  expect(claude.criteria.map(({ ticked, line }) => [ticked, line])).toEqual([
    [true, 5],
    [undefined, 6],
  ]);
  expect(claude).toMatchObject({ boxes: [], claims: [] });
  expect(read(DESCRIPTIONS.Copilot)).toMatchObject({
    criteria: [],
    boxes: [
      { text: 'Add the clock', ticked: true },
      { text: 'Document the lifetime', ticked: false },
    ],
  });
});

test("a reviewer's open checklist claims nothing", () => {
  expect(read(DESCRIPTIONS.Devin)).toMatchObject({ criteria: [{ id: 'AC-1' }], claims: [], boxes: [] });
});

test.each([
  ...['✅ `npm test`', 'PASS: `npm test`', '`npm test` ✅', '`npm test` — PASS'].map((line) => [line, 'pass']),
  ...['❌ `npm test`', '**FAIL** `npm test`', '`npm test` *(fails: 2 assertions)*', '[x] `npm test`: ❌'].map(
    (line) => [line, 'fail'],
  ),
  ...['`npm test` failed', '`npm test`: 2 failed, 1 skipped', '`npm test` (fails: proxy sends no header)'].map(
    (line) => [line, 'fail'],
  ),
])('%j claims a %s, which is no part of its text', (line, result) => {
  const plan = read(`## Testing\n\n- tokens expire\n- ${line}`);
  expect(plan.claims).toMatchObject([{ criterion: 'AC-2', result, line: 4 }]);
  expect(plan.criteria[1]?.text).toBe('`npm test`');
});

test.each([
  '## Testing\n\n- ✅ Unit tests\n  - ❌ expiry',
  '## Testing\n\n| Check | Result |\n|---|---|\n| expiry | failed |',
  '## Testing\n\n- ⚠️ `npm test` (fails: 2 assertions in the network test)',
  'Tests: FAIL',
  'Tests: 2 failed',
])('a failure is claimed in %j', (text) => {
  expect(read(text).claims).toMatchObject([{ criterion: 'AC-1', result: 'fail' }]);
});

test.each([
  '⚠️ `npm run e2e`',
  '`npm test` (not run)',
  '`npm test` (fails: no network)',
  '❌ `pytest` (fails: pytest is not installed)',
  '`make lint` (fails: golangci-lint: command not found)',
  'Ran `pytest`, which failed due to missing dependencies.',
  'Not run (not requested)',
  '結合テストは未実施',
])('%j is a known issue, and neither a failure nor a criterion', (line) => {
  expect(read(`## Testing\n\n- ${line}`)).toMatchObject({ criteria: [], claims: [], knownIssues: [line] });
});

test.each([
  'an expired token fails with 401',
  'the test fails without the fix',
  'the new test (fails without the fix)',
  'the hook is not run when it is off',
  'a gate shows ❌ or ✅ beside its name',
  '`FAIL: x` is read as a rejection',
  '`npm test`: 40 passed, 0 failed',
  'OK closes the dialog',
])('%j is about the code, and claims nothing', (text) => {
  expect(read(`## Testing\n\n- ${text}`)).toMatchObject({ criteria: [{ text }], claims: [], knownIssues: [] });
});

test.each([
  ['✅ expiry is not implemented', 'fail'],
  ['[x] expiry is not implemented', 'fail'],
  ['✅ `npm test` (10 passed, 2 failed)', 'fail'],
  ['✅ expiry works, but fails on Windows', 'fail'],
  ['✅ expiry (pending CI)', 'other'],
  ['[x] expiry (to be verified)', 'other'],
  ['✅ an old token is rejected with 401', 'pass'],
  ['✅ old token: rejected', 'pass'],
  ['Valid coupon: ❌ rejected with 400', 'fail'],
  ['Expired coupon: ❌ rejected with 500', 'fail'],
  ['Expired coupon: ❌ rejected with 400, should be 410', 'fail'],
  ['Expired coupon: ❌ accepted', 'fail'],
  ['GET /health: ❌ returns 404', 'fail'],
  ['`npm publish`: ❌ fails with 403', 'fail'],
  ['❌ Expired coupon is rejected with 400', 'fail'],
])('%j claims %s', (line, result) => {
  expect(read(`## Testing\n\n- ${line}`).claims).toMatchObject([{ result }]);
});

test.each([
  '- Expired coupon: ❌ rejected with 400',
  '- ❌ rejected with 400',
  '- [x] A negative amount → ❌ rejected with 400',
  '- Guest: ❌ denied (403)',
  '- No valid token: ❌ 401 Unauthorized',
  '| Input | Expected | Actual |\n|-|-|-|\n| 11 MB file | ❌ rejected with 413 | ❌ rejected with 413 |',
  '- [x] No longer crashes on Windows',
  '- [x] Draft PRs cannot be merged',
  '- [x] If the token is old, the API gives 401',
  '- Second use → ❌ refused with 409, as expected',
  '| Case | Result |\n|-|-|\n| Expired coupon | ❌ rejected with 400 |',
  '- [x] the build fails when a link is broken',
])('%j pictures what the code should do, and claims nothing', (body) => {
  expect(read(`## Testing\n\n${body}`)).toMatchObject({ criteria: [{ id: 'AC-1' }], claims: [] });
});

test.each(['Files to avoid', 'Protected files'])('%j forbids its paths', (title) => {
  expect(read(`## ${title}\n\n- src/db.ts`).scope).toMatchObject({ allow: [], deny: [{ pattern: 'src/db.ts' }] });
});
