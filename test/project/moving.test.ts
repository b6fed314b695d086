import { expect, test } from 'vitest';
import { parseLayer } from '../../src/formats/policy/read.ts';
import { page } from './manual.ts';

test("each of Warrant's snippets in the tables for users of other tools is a valid policy", () => {
  const { name, text } = page('docs/guides/move-from-policy-bot-or-mergify.md');
  const rows = text.split('\n').filter((line) => line.split('|').length === 6 && !/^\|(---| You want)/.test(line));
  const problems = rows.flatMap((row) => {
    const parsed = parseLayer(name, /`(.+?)`/.exec(row.split('|')[4] ?? '')?.[1] ?? 'no snippet');
    return parsed.ok ? [] : parsed.problems;
  });
  expect(problems).toEqual([]);
  expect(rows.length).toBeGreaterThan(20);
});
