import { expect, test } from 'vitest';
import { decodeBytes } from '../../../src/core/text/decode.ts';

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
const TEXT = 'caf\u00e9 \ufffd \u{1f600}\n';

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a BOM', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16', utf16(TEXT)],
  ['big-endian UTF-16', utf16(TEXT).swap16()],
])('%s gives its text, even a replacement character that it really holds', (_, bytes) => {
  expect(decodeBytes('plan.md', bytes)).toEqual({ ok: true, value: TEXT });
});

test.each([
  ['Latin-1', Buffer.from('caf\u00e9\n', 'latin1')],
  ['UTF-8 that is cut short', Buffer.from('caf\u00e9').subarray(0, -1)],
  ['UTF-16 that is cut short', utf16('ab').subarray(0, -1)],
  ['UTF-16 with half a pair', utf16('a\ud800b')],
])('%s is refused, so that no byte is lost to a digest', (_, bytes) => {
  expect(decodeBytes('plan.md', bytes)).toMatchObject({ ok: false, problems: [{ fix: 'Save it as UTF-8 text.' }] });
});
