import { describe, expect, test } from 'vitest';
import { annotationsOf } from '../../src/report/annotations.ts';
import { DESCRIPTION, newTest, oldTest, STEP, witnessed } from '../core/gates/witnessed.ts';
import { expectInOrder, FORMATS, inView } from './reading.ts';

const record = {
  tests: [
    newTest('passed', { name: 'exists' }),
    newTest('did_not_load', { name: 'reads the clock' }),
    newTest('failed', { name: 'AC-1 refuses an old token' }),
    newTest('not_run', { name: 'twice', reason: 'Two tests have this name.' }),
    newTest('failed', { name: 'sometimes', head: 'flaky' }),
    newTest('passed', { name: 'was here before', change: 'kept' }),
  ],
  old_tests: [oldTest('expectation_changed'), { name: 'logs', fate: 'skipped' }, { name: 'counts', fate: 'removed' }],
  uncovered: [
    {
      path: 'src/token.ts',
      lines: [
        [40, 44],
        [50, 50],
      ],
    },
  ],
  coverage: { lines: 20, ran: 14 },
};
const policy = { verification_profiles: { default: [{ ...STEP, coverage: 'lcov.info' }] } };

describe.each(FORMATS)('the brief in %s', (format) => {
  const brief = async (scene: object) => inView((await witnessed(scene)).verdict, format);

  test('points at old tests and lines that did not run, then says what each test shows', async () => {
    const text = await brief({ record, policy });
    expectInOrder(text, [
      ...['Where to look', 'Old tests that no longer hold', '“accepts any token” expects something else now'],
      ...['“logs” is skipped now', '“counts” was removed', 'no test ran: 6 of 20', 'src/token.ts 40–44, 50'],
      ...['1 proven', '“AC-1 refuses an old token” fails without this change', '2 of 5 changed tests'],
      ...[
        '“reads the clock” does not load without this change (weaker proof)',
        '“exists” passes without this change too',
      ],
      ...['Two tests have this name.', '“sometimes” is flaky'],
    ]);
    expect(text).not.toContain('was here before');
    expect(text.match(/accepts any token/g)).toHaveLength(1);
  });

  test('says once what three gates lack, and as a wait for CI', async () => {
    const text = await brief({
      reading: { state: 'waiting', code: 'witness_running', reason: 'The witness is running.', next: 'Wait.' },
      gates: { acceptance: 'witnessed', coverage: true },
      policy: { ...policy, min_diff_coverage: 50 },
    });
    expect(text).toContain('waiting for CI');
    expect(text.match(/The witness is running/g)).toHaveLength(1);
  });

  test('counts the old tests that it has no room for', async () => {
    const old_tests = Array.from({ length: 500 }, (_, at) => ({ name: `old ${at}`, fate: 'removed' }));
    expect(await brief({ record: { old_tests }, body: DESCRIPTION.replace('high_risk', 'light') })).toContain(
      'and 495 more',
    );
  });
});

test('each range of lines that no test ran is annotated', async () => {
  const { verdict } = await witnessed({ record, policy });
  expect(annotationsOf(verdict).filter(({ path }) => path === 'src/token.ts')).toMatchObject([
    { line: 40, endLine: 44, level: 'notice', message: 'No test ran these changed lines.' },
    { line: 50, endLine: 50, level: 'notice', message: 'No test ran this changed line.' },
  ]);
});
