import { expect, test } from 'vitest';
import { readWitnessRecord } from '../../src/formats/witness.ts';

const [COMMIT, HASH] = ['a'.repeat(40), `sha256:${'b'.repeat(64)}`];
const RECORD = {
  schema_version: 1,
  head: COMMIT,
  merge_base: COMMIT,
  change_digest: HASH,
  passed: true,
  profile: { name: 'default', hash: HASH },
  steps: [{ name: 'test', command: 'npm test', passed: true, duration_ms: 15 }],
  tests: [{ name: 'keeps "計画"', head: 'passed', without_change: 'failed' }],
  old_tests: [],
  uncovered: [{ path: 'a.js', lines: [[1, 20]] }],
};
const TEXT = JSON.stringify(RECORD, null, 1);
const read = (text: string) => readWitnessRecord(Buffer.from(text));

test('a record reads the same with a BOM and CRLF, and may have keys of a later release', () => {
  expect(read(`\uFEFF${TEXT.replaceAll('\n', '\r\n')}`)).toEqual({ record: RECORD });
  expect(read(JSON.stringify({ ...RECORD, later: 1 }))).toMatchObject({ record: RECORD });
});

test('a record that ends at any earlier character is cut short', () => {
  const codes = Array.from(TEXT, (_, length) => (read(TEXT.slice(0, length)) as { code?: string }).code);
  expect(new Set(codes)).toEqual(new Set(['witness_cut_short']));
});

test.each([
  ['<html>', 'it is not JSON'],
  ['\0', 'it is not text'],
  ['null', 'it must be object'],
  ['{}', "it must have required property 'schema_version'"],
  [TEXT.replace('"failed"', '"maybe"'), '`/tests/0/without_change` must be equal to one of the allowed values'],
  [TEXT.replace('"old_tests": [', `$&${'['.repeat(100_000)}${']'.repeat(100_000)}`), '`/old_tests/0` must be object'],
])('bad record %# is refused with its cause', (text, cause) => {
  expect(read(text)).toMatchObject({ code: 'witness_invalid', reason: expect.stringContaining(cause) });
});
