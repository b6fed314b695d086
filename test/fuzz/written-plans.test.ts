import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/core/model/limits.ts';
import { issuesNamedIn } from '../../src/formats/task/written/issue-references.ts';
import { describeCommits } from '../../src/formats/task/written/read-plan.ts';
import { BOT_SECTIONS, boundOf, DESCRIPTIONS, GOAL, read } from '../formats/task/written/texts.ts';
import { filled } from './at-limits.ts';
import { markdown } from './grammars.ts';
import { expectClear, holds } from './holds.ts';
import { joined, mutated } from './mutations.ts';

const anyText = fc.oneof(markdown, mutated(fc.constantFrom(...Object.values(DESCRIPTIONS))));

/** `@` stands where a box may be ticked, and `%` where a mark may be set. */
const PIECES = [
  ...[
    '## Summary',
    '## Test plan',
    '## Files',
    '## Known issues',
    '## Notes',
    '### Mode',
    'Testing:',
    '**Files:**',
    '---',
    '',
  ],
  ...[
    GOAL,
    '- [@] %tokens expire',
    '  - [@] %`npm test`',
    '- %AC-1: sessions end',
    '%Ran the suite',
    '1. [@] src/a.ts',
  ],
  ...[
    '- [@] critical',
    '- [@] %ok',
    '- ❌ `npm run lint`',
    '- [@] Not tested: BSD',
    '| a | b |\n|-|-|\n| the clock | % |',
  ],
];
const wellFormed = joined(fc.constantFrom(...PIECES), 12, '\n');
const ticked = (text: string, box: string, mark: string) => text.replaceAll('@', box).replaceAll('%', mark);

test('any text gives a plan or a clear problem, however it is saved', () =>
  holds(150, anyText, (text) => {
    const plan = read(text);
    expectClear(plan.planProblems);
    expect(plan.claims.filter(({ criterion }) => !plan.criteria.some(({ id }) => id === criterion))).toEqual([]);
    expect(plan.knownIssues.join()).not.toContain('\n');
    const saved = `\ufeff${text.replace(/^\ufeff/, '').replace(/\r\n?|\n/g, '\r\n')}`;
    expect([read(saved), issuesNamedIn(saved)]).toEqual([plan, issuesNamedIn(text)]);
    expectClear(read(describeCommits([text, text]).text).planProblems);
  }));

test('no tick alters what an approval is bound to', () =>
  holds(150, wellFormed, (text) => {
    expect(boundOf(read(ticked(text, 'x', '✅ ')))).toEqual(boundOf(read(ticked(text, ' ', ''))));
  }));

test("no bot's section alters a reading", () =>
  holds(150, fc.tuple(wellFormed, fc.constantFrom(...Object.values(BOT_SECTIONS))), ([text, section]) => {
    const own = ticked(text, 'x', '');
    expect(read(`${own}\n\n${section}`)).toEqual(read(own));
  }));

test('no template supplies anything, ticked or not', () =>
  holds(150, wellFormed, (text) => {
    expect(read(ticked(text, 'x', ''), { templates: [ticked(text, ' ', '')] })).toEqual(read(''));
  }));

// In quadratic time, any of these would take many minutes.
test.each(['a ', '<a "', '![', '](a "', '`` `', '(fails: ', '✅ ', 'missing ', '<!-- cubic -->', ' '])(
  'a file of the largest size that repeats %j is read',
  (piece) => {
    const text = filled(LIMITS.documentBytes, `${GOAL}\n\n## Testing\n\n- ❌ x `, () => piece);
    expect(read(text)).toMatchObject({ goal: GOAL, planProblems: [] });
  },
);
