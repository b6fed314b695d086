import { expect, test } from 'vitest';
import { newTest, oldTest, witnessed } from '../gates/witnessed.ts';

const path = 'test/token.test.ts';
const testEdits = ['deleted', 'skipped', 'focused'].map((kind) => ({ kind, path, line: 3, name: 'accepts any token' }));
const ALL = 'tests_deleted tests_skipped tests_focused';

test.each<[string, object | null, string]>([
  ['has yet to report', null, ALL],
  ['compared the file', { tests: [newTest('failed')] }, 'tests_focused'],
  ['saw an old test of the file go', { old_tests: [oldTest('removed')] }, 'tests_focused'],
  ['names the test without its file', { old_tests: [{ ...oldTest('removed'), file: undefined }] }, 'tests_focused'],
  ['ran only other files', { tests: [newTest('failed', { file: 'test/other.test.ts' })] }, ALL],
  ['could not compare the file', { tests: [newTest('not_run')] }, ALL],
  ['could not run the old tests', { tests: [newTest('failed')], old_tests_unknown: 'The run hung.' }, ALL],
  [
    'saw a new test that is skipped',
    { tests: [newTest('failed'), newTest('not_run', { head: 'skipped' })] },
    'tests_skipped tests_focused',
  ],
])('the hints that stay where the witness %s', async (_, record, expected) => {
  expect((await witnessed({ record, facts: { testEdits } })).notes('policy')).toBe(expected);
});
