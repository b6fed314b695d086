import { expect, test } from 'vitest';
import { DESCRIPTIONS, GOAL, read } from './texts.ts';

test.each(Object.entries(DESCRIPTIONS))('the goal is found as %s describes a change', (_, text) => {
  expect(read(text)).toMatchObject({ goal: GOAL, planProblems: [], scope: null });
});

test.each([
  `Hello there, reviewers.\n\n## Why\n\n${GOAL}\n\n## Notes\n\nOther words.`,
  `# Plan\n\n**Goal:** ${GOAL}\n**Architecture:** One clock.`,
  `<objective>\n${GOAL}\n</objective>\n\n<context>\nOther words here.\n</context>`,
  `<objective>${GOAL}</objective>`,
  `<h2>Summary</h2>\n\n${GOAL}`,
  `### Version\n\nVersion two\n\n### What happened?\n\n${GOAL}\n\n### Logs\n\n_No response_`,
  `## Background\n\nOlder words here.\n\n## 🎯 Goal\n\n${GOAL}`,
  `## 概要\n\n${GOAL}`,
  `\ufeff## Summary\r\n\r\n${GOAL}\r\n`,
  `Expire old tokens\n\nFixes #12\n\n${GOAL}\n\nA later remark.`,
  `## Summary\n\nok\n\n## Changes\n\n- ${GOAL}`,
  `- [x] ✅ ${GOAL}`,
  `Mode: light\n${GOAL}`,
  `**Date:** 2026-01-02\n**Author:** Ann Lee\n\n\u001b[32m${GOAL}\u001b[0m\0`,
  `<details><summary>Original prompt</summary>\n\n> ${GOAL}\n\n</details>`,
  `Original issue description:\n\n> ${GOAL}`,
])('the goal is found in %j', (text) => {
  expect(read(text).goal).toBe(GOAL);
});

test.each(['Fix typo.', '誤字を修正', 'Behaviour: a session ends', 'Describe the lifetime in the README.'])(
  'the short sentence %j is a goal',
  (text) => expect(read(text).goal).toBe(text),
);

test.each([
  ...['', 'ok', 'x', 'PASS', 'fix', 'wip', 'n/a', 'See title.', 'Minor bug fix', 'タイトルの通りです', '修正しました'],
  ...['https://example.com/a-b', '[the design](https://example.com)', 'Fixes #12', 'Closes a/b#1, #2', 'Task: T-1'],
  ...['Expire old tokens', 'fix(auth): Expire old tokens. (#9)', 'This PR expires old tokens.', '{what it is for}'],
  ...['_No response_', 'Signed-off-by: Ann Lee <ann@example.com>', 'Please include a summary of the change.'],
])('%j is no goal, alone or under a heading', (text) => {
  expect([read(text).goal, read(`## Summary\n\n${text}`).goal]).toEqual([null, null]);
});

test('a Japanese title is no goal when it is repeated', () => {
  expect(read('トークンの期限を追加しました。', { title: 'feat: トークンの期限を追加' }).goal).toBeNull();
});

test('a checklist is no goal', () => {
  expect(read('## Checklist\n\n- [x] I have read the guide for contributors').goal).toBeNull();
});
