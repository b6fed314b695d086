import { expect, test } from 'vitest';
import { issuesNamedIn } from '../../../../src/formats/task/written/issue-references.ts';
import { BOT_SECTIONS, boundOf, DESCRIPTIONS, GOAL, read } from './texts.ts';

const NOTHING = read('');
const scopeOf = (text: string) => boundOf(read(text)).scope;

test.each([
  [
    '## Known issues\n\n- It crashes\n  on Windows\n  - and on BSD\n- It is slow',
    ['It crashes on Windows and on BSD', 'It is slow'],
  ],
  ['## Limitations\n\n| # | Issue | Plan |\n|---|---|---|\n| 1 | It is slow | later |', ['It is slow — later']],
  ['## Not tested\n\n- Windows', ['Not tested: Windows']],
  [`${GOAL}\nCaveat: it is slow`, ['it is slow']],
  [`- ${GOAL}\n- Known issue: it is slow`, ['Known issue: it is slow']],
  ['## Follow-ups\n\nNone, but it is slow.', ['None, but it is slow.']],
  ['## Known issues\n\nNone known.\n\n## 既知の課題\n\n特になし', []],
])('the known issues of %j are in the words of the author', (text, issues) => {
  expect(read(text).knownIssues).toEqual(issues);
});

test.each([
  '## Files\n\n- `src/a.ts`\n- test/',
  '## Scope\n\n- src/a.ts (the clock)\n- `test/`',
  '## Files to touch\n\n- The code\n  - src/a.ts\n\nTests:\n- test/',
  '### Task 1\n\n**Files:**\n- Modify: `src/a.ts:10-20,31`\n- Test: `test/`\n\n- [ ] Edit `b.ts`\n\nRun it.',
  '---\nfiles_modified: [src/a.ts, test/]\n---\n',
])('%j is a whole file list', (text) => {
  expect(scopeOf(text)).toEqual([undefined, ['src/a.ts', 'test/'], []]);
});

test.each([
  ...[', etc.', ' and their tests', '\n- …', '\n- ...', '\n- whatever the build needs'].map(
    (end) => `## Files\n\n- src/a.ts${end}`,
  ),
  '### File List\n\n- src/a.ts',
  '## Files changed\n\n- src/a.ts',
  '## Scope\n\n- src/a.ts\n- `parseToken` takes a clock',
])('%j is a partial file list', (text) => {
  expect(scopeOf(text)).toEqual([true, ['src/a.ts'], []]);
});

test.each([
  '## Changes\n\n- `src/a.ts`: adds a clock',
  '## Scope\n\n- `parseToken` only',
  'Scope: read/write, with `a.ts` unchanged',
])('%j is no file list', (text) => expect(scopeOf(text)).toBeNull());

test('what must not be touched is read with or without a list of what may', () => {
  expect(scopeOf('## Do not touch\n\n- db/')).toEqual([undefined, [], ['db/']]);
  expect(scopeOf('## Files\n\n- src/\n\n### Do not touch\n\n- src/db/')).toEqual([undefined, ['src/'], ['src/db/']]);
});

test('risks count once they are written', () => {
  expect([read('## Risks\n\n- Clocks drift').hasRisks, read('## Risks\n\n_No response_').hasRisks]).toEqual([
    true,
    false,
  ]);
});

test.each([
  ['Mode: critical', 'critical', 0],
  ['## Notes\n\n**Mode:** high-risk (it is about money)', 'high_risk', 0],
  ['### Mode\n\nstandard', 'standard', 0],
  ...['Mode: dark', 'mode: strict', 'Mode: night', 'Mode: light and dark both work', '> Mode: critical'].map((text) => [
    text,
    null,
    0,
  ]),
  ...['Mode: critcal', '## Notes\n\nMode: ligth', 'Mode: light or critical'].map((text) => [text, null, 1]),
  ['Mode: light\n\nMode: critical', 'critical', 1],
] as [string, string | null, number][])('%j declares %s, with %d problems', (text, mode, problems) => {
  const plan = read(text);
  expect([plan.declaredMode, plan.planProblems.length]).toEqual([mode, problems]);
});

const TEMPLATE = `## Summary

Tell us what this is for,
and who asked.

## Testing

<!-- For example: the suite passes -->
- [ ] I ran the linter

## Checklist

- [ ] The manual is current
`;

test('a template supplies nothing, whether it is ticked or wrapped anew', () => {
  for (const text of [TEMPLATE, TEMPLATE.replaceAll('[ ]', '[x]').replace(',\n', ', ').replaceAll('\n', '\r\n')]) {
    expect(read(text, { templates: [TEMPLATE] })).toEqual(NOTHING);
  }
});

test("what is written into a template is read under the template's headings", () => {
  const text = TEMPLATE.replace('asked.', `asked.\n${GOAL}`).replace('linter', 'linter\n- the suite passes');
  expect(read(text, { templates: [TEMPLATE] })).toMatchObject({
    goal: GOAL,
    criteria: [{ text: 'the suite passes' }],
    boxes: [],
  });
});

test("an issue form's default value supplies nothing", () => {
  const form =
    'body:\n  - type: textarea\n    attributes:\n      label: Problem\n      value: "Something broke today"\n';
  expect(read('### Problem\n\nSomething broke today', { templates: [form] })).toEqual(NOTHING);
});

const PLAN = `${GOAL}\n\nMode: critical\n\n## Testing\n\n- tokens expire\n\nFixes #1`;
test.each([
  ...[`<!--\n${PLAN}\n-->`, `<!-- ${PLAN}`, `<div>\n<!--\n\n${PLAN}`, `<div title="\n\n${PLAN}`, `<?x\n${PLAN}\n?>`],
  ...[`<div hidden>\n\n${PLAN}\n\n</div>`, `<template>\n\n${PLAN}`, `<details>\n\n${PLAN}`, `<blockquote>\n\n${PLAN}`],
  ...[`\`\`\`\n${PLAN}\n\`\`\``, PLAN.replace(/^/gm, '> '), `~~${GOAL}~~`, `<img\nalt="${GOAL}">`, `![${GOAL}](a.png)`],
  ...[
    `[//]: # (${GOAL})`,
    `ok\n[//]: # (${GOAL})`,
    `[^1]: ${GOAL}`,
    `[](a "so (it) is: ${GOAL}")`,
    `[a]: b "\n<br>\n${GOAL}"`,
  ],
  ...['\u3164\u3164 \u3164', '&nbsp; &emsp;', `ok <a title="${GOAL}"></a>`],
])('what is hidden, quoted or struck out in %j supplies nothing', (text) => {
  expect([read(text), issuesNamedIn(text)]).toEqual([NOTHING, []]);
});

test('markup in code is text', () => {
  const goal = 'Keeps `<!-- notes -->` and `<details>` in place.';
  expect(read(goal).goal).toBe(goal);
});

test.each(Object.entries(BOT_SECTIONS))("%s's section leaves every reading as it was", (_, section) => {
  for (const text of [
    '',
    '---\nTesting: tokens expire',
    '## Testing',
    'Hi <!-- coderabbit: off -->\n\nTokens lasted.',
    ...Object.values(DESCRIPTIONS),
  ]) {
    const longer = `${text}\n\n${section}`;
    expect([read(longer), issuesNamedIn(longer)]).toEqual([read(text), issuesNamedIn(text)]);
  }
});

test("what the author writes after a bot's section is read", () => {
  expect(read(`${BOT_SECTIONS.CodeRabbit}\n\n${GOAL}`).goal).toBe(GOAL);
  expect(read(`${DESCRIPTIONS.Copilot}\n\nMode: critical`).declaredMode).toBe('critical');
});

test.each(Object.entries(DESCRIPTIONS))(
  "ticks and other sections do not alter what is approved in %s's text",
  (_, text) => {
    const edits = [
      text.replaceAll('[ ]', '[x]'),
      text.replaceAll('[x]', '[ ]').replaceAll('✅ ', ''),
      text.replace(/^- \[.\] /gm, '$&✅ '),
      `${text}\n\n## Screenshots\n\nThe new dialog.`,
    ];
    for (const edit of edits) expect(boundOf(read(edit))).toEqual(boundOf(read(text)));
  },
);

test.each(['- BOX old is refused', 'BOX old is refused', '| Check | By |\n|-|-|\n| BOX old is refused | hand |'])(
  'a mark of progress in %j alters nothing that is approved, and claims nothing',
  (form) => {
    const withBox = (box: string) => read(`${GOAL}\n\n## Acceptance Criteria\n\n${form.replace('BOX', box)}`);
    for (const box of ['[~]', '[-]', '[/]']) {
      expect(boundOf(withBox(box))).toEqual(boundOf(withBox('[ ]')));
      expect(withBox(box)).toMatchObject({ claims: [], criteria: [{ text: expect.stringMatching(/^old is/) }] });
    }
  },
);

test('a text that is nested too deep gives a problem and nothing else', () => {
  const plan = read(`${GOAL}\n\n${'- '.repeat(70)}deep`);
  expect(plan).toMatchObject({ goal: null, planProblems: [{ path: 'description', line: 3 }] });
});
