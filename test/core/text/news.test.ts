import { expect, test } from 'vitest';
import { saysSomethingNew, withoutSpacing } from '../../../src/core/text/news.ts';

test('spacing is removed however long it runs', () => {
  expect(withoutSpacing(`あ${' '.repeat(16_000_000)}い`)).toBe('あい');
});

const RECORD = '## Results\n\n| AC-1 | ❌ |\n- [ ] AC-2\n\n## Known issues\n\nClocks may drift.\n';

test.each([
  ['blank lines', `\n${RECORD}\n\n`, false],
  ['spaces', RECORD.replaceAll('\n', '  \n'), false],
  ['a wrapped line', RECORD.replace('may ', 'may\n'), false],
  ['letter case', RECORD.toUpperCase(), false],
  ['emphasis and a rule', `${RECORD.replace('Clocks', '**Clocks**')}\n---\n`, false],
  ['a comment', `${RECORD}<!-- seen\nagain -->\n`, false],
  ['invisible characters', `${RECORD}\u200b\u3164\ufe0f\n`, false],
  ['a repeated line', `${RECORD}Clocks may drift.\n`, false],
  ['lines in another order', RECORD.split('\n').reverse().join('\n'), false],
  ['a removed line', RECORD.replace('- [ ] AC-2\n', ''), false],
  ['a new sentence', `${RECORD}Checked again with two servers.\n`, true],
  ['a sentence in Japanese', `${RECORD}再確認した。\n`, true],
  ['another sign', RECORD.replace('❌', '✅'), true],
  ['a tick', RECORD.replace('[ ]', '[x]'), true],
])('whether a record says something new with %s', (_, after, isNew) => {
  expect(saysSomethingNew(RECORD, after)).toBe(isNew);
});
