import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedLines, linesInLongLines } from '../../../src/core/text/line-counts.ts';

test.each([
  ['', 'a\nb\n', 2, 0],
  ['a\nb\n', '', 0, 2],
  ['a\nb\nc\n', 'a\nB\nc\n', 1, 1],
  ['a\nb\nc\n', 'c\na\nb\n', 1, 1],
  ['a\n', 'a\na\na\n', 2, 0],
  ['a', 'a\n', 1, 1],
  ['a\nb\n__proto__', 'b\na\n__proto__', 1, 1],
])('from %j to %j, %i lines are added and %i removed', (before, after, added, deleted) => {
  expect(changedLines(before, after)).toEqual({ added, deleted });
});

test('the counts account for the difference in length, and are zero only for equal texts', () => {
  const text = fc.array(fc.constantFrom('a\n', 'b\n', 'c\n', '\n'), { maxLength: 30 });
  const holds = (before: string[], after: string[]) => {
    const { added, deleted } = changedLines(before.join(''), after.join(''));
    expect(added - deleted).toBe(after.length - before.length);
    expect(added + deleted === 0).toBe(before.join('') === after.join(''));
  };
  fc.assert(fc.property(text, text, holds), { seed: 1 });
});

test('an edit past the last line that is compared is not lost', () => {
  const blank = '\n'.repeat(600_000);
  expect(changedLines(`${blank}a`, `${blank}b`)).toEqual({ added: 500_000, deleted: 500_000 });
});

test('a reordering that is too large to compare counts in full', () => {
  const lines = Array.from({ length: 5000 }, (_, index) => `${index}\n`);
  expect(changedLines(lines.join(''), lines.toReversed().join(''))).toEqual({ added: 5000, deleted: 5000 });
});

test.each([
  ['a line of 500 characters', '', 'x'.repeat(500), 0],
  ['one of 501', '', `a\n${'x'.repeat(501)}\nb`, 6],
  ['one of 16 million', '', 'x'.repeat(16_000_000), 200_000],
  ['one of 800', '', 'x'.repeat(800), 10],
  ['a copy of a long line', `${'x'.repeat(800)}\n`, `${'x'.repeat(800)}\n${'x'.repeat(800)}\n`, 10],
  ['a picture in a notebook', '', `"image/png": "${'iVBOR'.repeat(900)}"`, 0],
  ['code after an embedded picture', '', `image/png;base64,AAAA";${'f();'.repeat(200)}`, 10],
])('%s adds its further lines', (_, before, after, added) => {
  expect(linesInLongLines(before, after)).toEqual({ added, deleted: 0 });
});
